// The worker's side of the viewer. One job runs at a time, and frames are drawn in its pauses.
import { type Identification, identifyAsync } from "../../analysis/identify.js";
import { badInput, HashLifeError } from "../../base/errors.js";
import type { Progress } from "../../base/job-options.js";
import { withoutGrid } from "../../formats/embedded-rule.js";
import type { Cell } from "../../pattern/cells.js";
import { gridRect } from "../../pattern/grid.js";
import { contains, type Rect, type Tree } from "../../pattern/tree.js";
import { stateColors } from "../../render/palette.js";
import { bundledRules } from "../../rules/parse.js";
import type { AdvanceOptions } from "../../universe/method-types.js";
import { Universe } from "../../universe/universe.js";
import { travelled } from "../shared/camera.js";
import type { Calls, Frame, FrameRequest, Input, PatternInfo, Start } from "../shared/protocol.js";
import { LayerSampler } from "./frames.js";
import { Rewindable } from "./rewindable.js";
import { ruleFilesIn, UserRules } from "./user-rules.js";

/** A long jump stops at an exact generation this often, in seconds. Only there can it be drawn, or kept if cancelled. */
const PACE = 2;

export class Simulator implements Calls {
  private pattern = new Rewindable(Universe.empty());
  private readonly userRules = new UserRules();
  private readonly sampler = new LayerSampler();
  private memory?: number;
  /** A pattern that could not be opened for want of its rule. */
  private awaitingRule?: Input;
  private controller = new AbortController();
  /** Whether the latest call in the queue is `advance`. */
  private advancing = false;
  private queue: Promise<unknown> = Promise.resolve();
  /** The figures of the tree that was last drawn, which need no new count when only the camera has moved. */
  private measured?: { readonly tree: Tree; readonly population: bigint; readonly bounds: Rect | null };

  constructor(private readonly onProgress: (progress: Progress) => void) {}

  configure({ rules = [], memory }: Start): Promise<void> {
    return this.interruptWith(() => {
      this.memory = memory;
      for (const file of rules.toReversed()) this.userRules.add(file);
    });
  }

  open(inputs: readonly Input[]): Promise<PatternInfo> {
    return this.interruptWith(() => {
      const ruleFiles = inputs.map(ruleFilesIn);
      const names = ruleFiles.flat().map((file) => this.userRules.add(file));
      const patterns = inputs.filter((_, i) => ruleFiles[i].length === 0);
      const pattern = patterns.at(0) ?? this.awaitingRule;
      if (pattern) return this.read(pattern, patterns.length > 1 ? [`only ${pattern.file} was opened`] : []);
      const { rule } = this.pattern.current;
      return this.changeRule(names.includes(withoutGrid(rule)) ? rule : names[0]);
    });
  }

  clear(): Promise<PatternInfo> {
    return this.interruptWith(() => {
      const { rule } = this.pattern.current;
      return this.switchTo(Universe.empty({ rule, sources: this.userRules.sources, memory: this.memory }), true);
    });
  }

  setRule(rule: string): Promise<PatternInfo> {
    return this.interruptWith(() => this.changeRule(rule));
  }

  advance(generations: bigint): Promise<void> {
    if (!this.advancing) this.stop();
    this.advancing = true;
    return this.enqueue(async (options) => {
      await this.pattern.current.advanceAsync(generations, options);
    });
  }

  goTo(generation: bigint): Promise<void> {
    return this.interruptWith(async (options) => {
      if (generation < this.pattern.current.generation) this.pattern.rewind(generation);
      await this.pattern.current.advanceAsync(generation - this.pattern.current.generation, options);
    });
  }

  reset(): Promise<void> {
    return this.interruptWith(() => this.pattern.rewind());
  }

  identify(): Promise<Identification> {
    return this.interruptWith(({ signal, onProgress }) =>
      identifyAsync(this.pattern.current, { signal, onProgress, stats: false }),
    );
  }

  cancel(): Promise<void> {
    return this.interruptWith(() => {});
  }

  beginStroke(cell: Cell): Promise<number> {
    return this.interruptWith(() => {
      const state = this.pattern.current.getCell(cell.x, cell.y) === cell.state ? 0 : cell.state;
      this.pattern.beginStroke();
      this.draw([{ ...cell, state }]);
      return state;
    });
  }

  continueStroke(cells: readonly Cell[]): Promise<void> {
    return this.interruptWith(() => this.draw(cells));
  }

  undo(): Promise<void> {
    return this.interruptWith(() => this.pattern.undo());
  }

  frame({ camera, size, theme, follow, spare }: FrameRequest): Frame {
    const { current, canUndo } = this.pattern;
    const { tree, generation, store } = current.world;
    if (this.measured?.tree !== tree) this.measured = { tree, population: current.population, bounds: current.bounds };
    const { population, bounds } = this.measured;
    const drift = follow ? travelled(follow, follow.since, generation) : { x: 0n, y: 0n };
    const layer = this.sampler.layer(tree, bounds, {
      camera: { ...camera, x: camera.x + drift.x, y: camera.y + drift.y },
      size,
      theme,
      spare,
    });
    return { figures: { generation, population, bounds, memory: store.bytes, canUndo }, ...layer, drift };
  }

  write(format: "rle" | "mc"): { text: string; warnings: string[] } {
    const { current } = this.pattern;
    const { name, source } = current.world.store.rule;
    const embedRule = source?.text !== bundledRules.find(withoutGrid(name))?.text;
    const warnings: string[] = [];
    return { text: current.write(format, { embedRule, onWarning: (message) => warnings.push(message) }), warnings };
  }

  /** Stops the job that is running, and does `task` once it has. */
  private interruptWith<T>(task: (options: AdvanceOptions) => T | Promise<T>): Promise<T> {
    this.stop();
    return this.enqueue(task);
  }

  private stop(): void {
    this.controller.abort();
    this.controller = new AbortController();
    this.advancing = false;
  }

  private enqueue<T>(task: (options: AdvanceOptions) => T | Promise<T>): Promise<T> {
    const options = { signal: this.controller.signal, onProgress: this.onProgress, pace: PACE };
    const result = this.queue.then(() => task(options));
    this.queue = result.catch(() => {});
    return result;
  }

  private read(input: Input, warnings: string[]): PatternInfo {
    const { file, content } = input;
    const onWarning = (message: string): void => void warnings.push(message);
    this.awaitingRule = undefined;
    try {
      const universe = Universe.parse(content, {
        file,
        onWarning,
        sources: this.userRules.sources,
        memory: this.memory,
      });
      universe.name ??= file;
      return this.switchTo(universe, true, warnings);
    } catch (error) {
      if (!(error instanceof HashLifeError) || error.problem !== "unknown-rule") throw error;
      this.awaitingRule = input;
      throw badInput(`${error.message}. Open, drop or paste the rule's file, and the pattern will follow`);
    }
  }

  private changeRule(rule: string): PatternInfo {
    const changed = this.pattern.current.clone();
    try {
      return this.switchTo(changed.setRule(rule, { sources: this.userRules.sources }), false);
    } catch (error) {
      changed.dispose();
      throw error;
    }
  }

  private switchTo(universe: Universe, isNew: boolean, warnings: readonly string[] = []): PatternInfo {
    const { rule } = universe.world.store;
    const { name, comments } = universe;
    this.pattern = new Rewindable(universe);
    this.awaitingRule = undefined;
    this.userRules.remember(rule);
    const colors = { dark: stateColors(rule, "dark"), light: stateColors(rule, "light") };
    return { name, comments, rule: rule.name, stateNames: rule.stateNames, colors, grid: rule.grid, isNew, warnings };
  }

  /** Leaves out the cells of a stroke that lie off a bounded grid. */
  private draw(cells: readonly Cell[]): void {
    const { grid } = this.pattern.current.world.store.rule;
    const isOnGrid = ({ x, y }: Cell): boolean => {
      const square = { x, y, width: 1n, height: 1n };
      return !grid || contains(gridRect(grid, square), square);
    };
    this.pattern.draw(cells.filter(isOnGrid));
  }
}
