// The worker's side of the viewer. One job runs at a time, and frames are drawn in its pauses.
import { type Identification, identifyAsync } from "../analysis/identify.js";
import { badInput, HashLifeError } from "../base/errors.js";
import type { Progress } from "../base/job-options.js";
import { withoutGrid } from "../formats/embedded-rule.js";
import type { Cell } from "../pattern/cells.js";
import { gridRect } from "../pattern/grid.js";
import { contains, type Rect, type Tree } from "../pattern/tree.js";
import { inkColors, stateColors, toRgba } from "../render/palette.js";
import { Scratch, sample } from "../render/sample.js";
import { bundledRules } from "../rules/parse.js";
import { type AdvanceOptions, Universe } from "../universe/universe.js";
import { latticeFor, travelled } from "./camera.js";
import type { About, Calls, Frame, FrameRequest, Input, Start } from "./protocol.js";
import { ruleFilesIn, Shelf } from "./shelf.js";
import { Timeline } from "./timeline.js";

/** Seconds between the exact generations of a long jump, which are all that can be shown or kept of it. */
const PACE = 2;

export class Simulator implements Calls {
  private timeline = new Timeline(Universe.empty());
  private readonly shelf = new Shelf();
  private readonly scratch = new Scratch();
  private memory?: number;
  /** A pattern that could not be opened for want of its rule. */
  private waiting?: Input;
  private controller = new AbortController();
  /** Whether the latest call that had to wait its turn was `advance`. */
  private advancing = false;
  private queue: Promise<unknown> = Promise.resolve();
  private measured?: { readonly tree: Tree; readonly population: bigint; readonly bounds: Rect | null };

  constructor(private readonly onProgress: (progress: Progress) => void) {}

  configure({ rules = [], memory }: Start): Promise<void> {
    return this.inTurn(() => {
      this.memory = memory;
      for (const file of rules.toReversed()) this.shelf.add(file);
    });
  }

  open(inputs: readonly Input[]): Promise<About> {
    return this.inTurn(() => {
      const ruleFiles = inputs.map(ruleFilesIn);
      const names = ruleFiles.flat().map((file) => this.shelf.add(file));
      const patterns = inputs.filter((_, i) => ruleFiles[i].length === 0);
      const pattern = patterns.at(0) ?? this.waiting;
      if (pattern) return this.read(pattern, patterns.length > 1 ? [`only ${pattern.file} was opened`] : []);
      const { rule } = this.timeline.now;
      return this.changeRule(names.includes(withoutGrid(rule)) ? rule : names[0]);
    });
  }

  clear(): Promise<About> {
    return this.inTurn(() => {
      const { rule } = this.timeline.now;
      return this.adopt(Universe.empty({ rule, sources: this.shelf.sources, memory: this.memory }), true);
    });
  }

  setRule(rule: string): Promise<About> {
    return this.inTurn(() => this.changeRule(rule));
  }

  advance(generations: bigint): Promise<void> {
    if (!this.advancing) this.stop();
    this.advancing = true;
    return this.enqueue(async (options) => {
      await this.timeline.now.advanceAsync(generations, options);
    });
  }

  goTo(generation: bigint): Promise<void> {
    return this.inTurn(async (options) => {
      if (generation < this.timeline.now.generation) this.timeline.rewind(generation);
      await this.timeline.now.advanceAsync(generation - this.timeline.now.generation, options);
    });
  }

  reset(): Promise<void> {
    return this.inTurn(() => this.timeline.rewind());
  }

  identify(): Promise<Identification> {
    return this.inTurn(({ signal, onProgress }) =>
      identifyAsync(this.timeline.now, { signal, onProgress, stats: false }),
    );
  }

  cancel(): Promise<void> {
    return this.inTurn(() => {});
  }

  beginStroke(cell: Cell): Promise<number> {
    return this.inTurn(() => {
      const state = this.timeline.now.getCell(cell.x, cell.y) === cell.state ? 0 : cell.state;
      this.timeline.beginStroke();
      this.draw([{ ...cell, state }]);
      return state;
    });
  }

  continueStroke(cells: readonly Cell[]): Promise<void> {
    return this.inTurn(() => this.draw(cells));
  }

  undo(): Promise<void> {
    return this.inTurn(() => this.timeline.undo());
  }

  frame({ camera, size, theme, follow, spare }: FrameRequest): Frame {
    const { now, canUndo } = this.timeline;
    const { tree, generation, store } = now.world;
    if (this.measured?.tree !== tree) this.measured = { tree, population: now.population, bounds: now.bounds };
    const { population, bounds } = this.measured;
    const drift = follow ? travelled(follow, follow.since, generation) : { x: 0n, y: 0n };
    const lattice = latticeFor({ ...camera, x: camera.x + drift.x, y: camera.y + drift.y }, size, bounds);
    const pixels = toRgba(sample(tree, lattice, this.scratch), inkColors(stateColors(store.rule, theme)), spare);
    return { figures: { generation, population, bounds, memory: store.bytes, canUndo }, lattice, pixels, drift };
  }

  write(format: "rle" | "mc"): { text: string; warnings: string[] } {
    const { now } = this.timeline;
    const { name, source } = now.world.store.rule;
    const embedRule = source?.text !== bundledRules.find(withoutGrid(name))?.text;
    const warnings: string[] = [];
    return { text: now.write(format, { embedRule, onWarning: (message) => warnings.push(message) }), warnings };
  }

  /** Stops the job that is running, and does `task` once it has. */
  private inTurn<T>(task: (options: AdvanceOptions) => T | Promise<T>): Promise<T> {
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

  private read(input: Input, warnings: string[]): About {
    const { file, content } = input;
    const onWarning = (message: string): void => void warnings.push(message);
    this.waiting = undefined;
    try {
      const universe = Universe.parse(content, { file, onWarning, sources: this.shelf.sources, memory: this.memory });
      universe.name ??= file;
      return this.adopt(universe, true, warnings);
    } catch (error) {
      if (!(error instanceof HashLifeError) || !error.reason.startsWith("unknown rule")) throw error;
      this.waiting = input;
      throw badInput(`${error.message}. Open, drop or paste the rule's file, and the pattern will follow`);
    }
  }

  private changeRule(rule: string): About {
    const changed = this.timeline.now.clone();
    try {
      return this.adopt(changed.setRule(rule, { sources: this.shelf.sources }), false);
    } catch (error) {
      changed.dispose();
      throw error;
    }
  }

  private adopt(universe: Universe, isNew: boolean, warnings: readonly string[] = []): About {
    const { rule } = universe.world.store;
    const { name, comments } = universe;
    this.timeline = new Timeline(universe);
    this.waiting = undefined;
    this.shelf.remember(rule);
    const colors = { dark: stateColors(rule, "dark"), light: stateColors(rule, "light") };
    return { name, comments, rule: rule.name, stateNames: rule.stateNames, colors, grid: rule.grid, isNew, warnings };
  }

  /** A stroke may stray off a bounded grid. */
  private draw(cells: readonly Cell[]): void {
    const { grid } = this.timeline.now.world.store.rule;
    const isOnGrid = ({ x, y }: Cell): boolean => {
      const square = { x, y, width: 1n, height: 1n };
      return !grid || contains(gridRect(grid, square), square);
    };
    this.timeline.draw(cells.filter(isOnGrid));
  }
}
