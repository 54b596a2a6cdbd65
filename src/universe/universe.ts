import { jumpWithStatus } from "../algorithms/jump.js";
import { paceFor } from "../algorithms/seam/pace.js";
import { World } from "../algorithms/seam/world.js";
import { checkKind, checkOptions, wrongArgument } from "../base/arguments.js";
import { badInput } from "../base/errors.js";
import { checkJobOptions, complete, runAsync, runSync, type Work } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { type Integer, toCount, toInteger } from "../base/read-numbers.js";
import { patternText, writingPattern } from "../formats/write.js";
import type { Format, WriteOptions } from "../formats/write-options.js";
import { type Cell, stateAt } from "../pattern/cells.js";
import type { Operation } from "../pattern/combine.js";
import { crop } from "../pattern/crop.js";
import { orient, reflection, rotation } from "../pattern/transform.js";
import { emptyTree, type Rect, shift, type Tree } from "../pattern/tree.js";
import { warnOfDoubts } from "../rules/doubts.js";
import { ruleSourceOf } from "../rules/model/rule.js";
import { CellEdits } from "./cell-edits.js";
import { checkOnGrid } from "./grid.js";
import type { AdvanceOptions, ComponentsOptions, EqualsOptions, Mirror, Stats } from "./method-types.js";
import { open } from "./open.js";
import {
  checkRuleOptions,
  checkUniverseOptions,
  chosenRule,
  type ParseOptions,
  type RuleOptions,
  storeFor,
  storeOptions,
  type UniverseOptions,
} from "./options.js";
import { cellsOf, partsOf } from "./parts.js";
import { type CellInput, type Region, toRect } from "./region.js";
import { SharedWorld } from "./shared-world.js";
import { areEqual, combineAcross, withNeededCells } from "./two-patterns.js";
import { checkedLabels, type Labels, writeSnapshot } from "./write.js";

/** A pattern under a rule, at a generation. Methods that change it do so in place, and return it. */
export class Universe {
  name?: string;
  /** The comments of the file that it came from, a line each. They are written out again. */
  comments: string[];
  /** Absent once the universe has been disposed of. */
  private state?: SharedWorld;
  /** Whether a job is changing it. */
  private busy = false;

  /** Use `Universe.parse` or `Universe.empty`. */
  private constructor(state: SharedWorld, labels: Labels = { comments: [] }) {
    if (!(state instanceof SharedWorld)) throw badInput("a universe is made by Universe.parse or Universe.empty");
    this.state = state;
    this.name = labels.name;
    this.comments = [...labels.comments];
  }

  /** Reads a pattern in any supported format, compressed or not, or an apgcode. */
  static parse(input: string | Uint8Array, options: ParseOptions = {}): Universe {
    return runSync(Universe.parsing(input, options), options);
  }

  /** Like `parse`, but keeps the event loop alive. */
  static parseAsync(input: string | Uint8Array, options: ParseOptions = {}): Promise<Universe> {
    return runAsync(Universe.parsing(input, options), options);
  }

  /** @internal */
  static *parsing(input: string | Uint8Array, options: ParseOptions): Work<Universe> {
    const opened = yield* open(input, options);
    return new Universe(new SharedWorld(opened.world), opened);
  }

  /** @internal It takes over the world's pin. */
  static of(world: World): Universe {
    return new Universe(new SharedWorld(world));
  }

  static empty(options: UniverseOptions = {}): Universe {
    checkUniverseOptions(options);
    const store = storeFor(chosenRule(options), storeOptions(options));
    warnOfDoubts(store.rule, options.onWarning);
    return new Universe(new SharedWorld(new World(emptyTree(store), 0n)));
  }

  /** @internal The universe's own world, which a job that `perform` runs may change. */
  get world(): World {
    return this.shared.writable;
  }

  /** The rule, as Golly spells it. */
  get rule(): string {
    return this.shared.readable.store.rule.name;
  }

  /** Where the rule's table or tree came from: a file's path, `bundled`, or `embedded` if it came as text. */
  get ruleSource(): string | undefined {
    return ruleSourceOf(this.shared.readable.store.rule);
  }

  /** How many states the rule has, counting state 0. */
  get states(): number {
    return this.shared.readable.store.rule.states;
  }

  get generation(): bigint {
    return this.shared.readable.generation;
  }

  set generation(generation: Integer) {
    this.idleWorld().generation = toCount(generation, "the generation");
  }

  /** The number of cells that are not in state 0. */
  get population(): bigint {
    return complete(this.shared.readable.population());
  }

  /** The smallest rectangle around those cells, or null if there are none. */
  get bounds(): Rect | null {
    return this.shared.readable.bounds();
  }

  /** Figures for the store, which a universe shares with its clones. */
  get stats(): Stats {
    const { store, experience } = this.shared.readable;
    const { nodes, nodesCreated, bytes: memory, budget, collections, workers } = store;
    const [peakMemory, threads, algorithms] = [budget.peak, workers.threadsUsed, [...experience.used]];
    return { nodes, nodesCreated, memory, peakMemory, collections, threads, algorithms };
  }

  /** Jumps ahead. If a limit or a signal stops it, it throws and leaves the universe at the error's `generation`. */
  advance(generations: Integer, options: AdvanceOptions = {}): this {
    this.perform(this.jumping(generations, options), options);
    return this;
  }

  /** Like `advance`, but keeps the event loop alive. Until it settles, the universe can be read but not changed. */
  async advanceAsync(generations: Integer, options: AdvanceOptions = {}): Promise<this> {
    await this.performAsync(this.jumping(generations, options), options);
    return this;
  }

  /** @internal Runs a job that changes this universe's world. */
  perform<T>(work: Work<T>, options: JobOptions): T {
    this.idleWorld();
    this.busy = true;
    try {
      return runSync(work, options);
    } finally {
      this.busy = false;
    }
  }

  /** @internal */
  async performAsync<T>(work: Work<T>, options: JobOptions): Promise<T> {
    this.idleWorld();
    this.busy = true;
    try {
      return await runAsync(work, options);
    } finally {
      this.busy = false;
    }
  }

  getCell(x: Integer, y: Integer): number {
    return stateAt(this.shared.readable.tree, toInteger(x, "x"), toInteger(y, "y"));
  }

  setCell(x: Integer, y: Integer, state = 1): this {
    return this.setCells([{ x, y, state }]);
  }

  /** Sets many cells at once, much faster than one by one. If one is refused, none is set. */
  setCells(cells: Iterable<CellInput>): this {
    const { store } = this.idleWorld();
    const edits = new CellEdits(store);
    try {
      edits.add(cells);
      if (this.world.store !== store) throw badInput("the rule was changed while the cells were being listed");
      return this.change((tree) => complete(edits.applyTo(tree)));
    } finally {
      edits.dispose();
    }
  }

  /** The live cells, or those in a region, row by row, as they were when the iteration began. */
  cells(region?: Region): IterableIterator<Cell> {
    return cellsOf(() => this.shared, region === undefined || region === null ? undefined : toRect(region));
  }

  /** A copy that costs nothing: it shares this universe's store, and so its budget and all that it has learnt. */
  clone(): Universe {
    const labels = checkedLabels(this);
    return new Universe(new SharedWorld(this.shared.snapshot()), labels);
  }

  /** Lets the store free this universe's cells now, not when JavaScript collects it. It cannot be used afterwards. */
  dispose(): void {
    this.checkIdle();
    this.state?.dispose();
    this.state = undefined;
  }

  shift(dx: Integer, dy: Integer): this {
    const [right, down] = [toInteger(dx, "dx"), toInteger(dy, "dy")];
    return this.change((tree) => shift(tree, right, down));
  }

  /** Turns the pattern clockwise about the cell (0, 0), by a multiple of 90 degrees. */
  rotate(degrees: Integer): this {
    const turn = rotation(degrees);
    return this.change((tree) => complete(orient(tree, turn)));
  }

  /** Mirrors the pattern through the cell (0, 0). */
  reflect(mirror: Mirror): this {
    const turn = reflection(mirror);
    return this.change((tree) => complete(orient(tree, turn)));
  }

  /** Clears all that is outside a region. */
  crop(region: Region): this {
    const rect = toRect(region);
    return this.change((tree) => complete(crop(tree, rect)));
  }

  /** Adds the other's cells. Where both have one, this universe's state stays. */
  union(other: Universe): this {
    return this.combine(other, "union");
  }

  /** Keeps the cells that are alive in the other too. */
  intersection(other: Universe): this {
    return this.combine(other, "intersection");
  }

  /** Clears the cells that are alive in the other. */
  difference(other: Universe): this {
    return this.combine(other, "difference");
  }

  /** Keeps the cells that are alive in just one of the two. */
  xor(other: Universe): this {
    return this.combine(other, "xor");
  }

  /** Whether both have the same states at the same positions. Rules and generations are not compared. */
  equals(other: Universe, options: EqualsOptions = {}): boolean {
    checkUniverse(other, "the other universe");
    checkOptions(options, { ignorePosition: "boolean" });
    return areEqual(this.shared.readable, other.shared.readable, options.ignorePosition ?? false);
  }

  /** The connected parts, as universes that share this one's store. Unlike the other operations, it visits every cell. */
  components(options: ComponentsOptions = {}): Universe[] {
    checkOptions(options);
    const parts = partsOf(this.shared.readable, toCount(options.reach ?? 1, "the option reach"));
    return parts.map((part) => new Universe(new SharedWorld(part)));
  }

  /** Changes the rule and keeps the cells. From a History or Super rule to a two-state one, odd states come alive. */
  setRule(rule: string, options: RuleOptions = {}): this {
    checkKind(rule, "string", "the rule");
    checkRuleOptions(options);
    const old = this.idleWorld();
    const chosen = chosenRule({ ...options, rule, memory: old.store.options.memory });
    const world = complete(old.copyTo(storeFor(chosen, old.store.options)));
    world.store.retryAfterCollectingSync(() => complete(checkOnGrid(world.tree)));
    this.shared.dispose();
    this.state = new SharedWorld(world);
    warnOfDoubts(chosen, options.onWarning);
    return this;
  }

  write(format: Format = "rle", options: WriteOptions & JobOptions = {}): string {
    return runSync(this.writingText(format, options), options);
  }

  /** Like `write`, but keeps the event loop alive. It writes the universe as it was at the call. */
  async writeAsync(format: Format = "rle", options: WriteOptions & JobOptions = {}): Promise<string> {
    return runAsync(this.writingText(format, options), options);
  }

  /** @internal Hands the text to `sink` as UTF-8, piece by piece. */
  writing(format: Format, options: WriteOptions, sink: (chunk: Uint8Array) => void): Work<void> {
    return writeSnapshot(this.shared, this, options, (pattern) => writingPattern(pattern, format, options, sink));
  }

  private writingText(format: Format, options: WriteOptions): Work<string> {
    return writeSnapshot(this.shared, this, options, (pattern) => patternText(pattern, format, options));
  }

  private get shared(): SharedWorld {
    if (!this.state) throw badInput("this universe has been disposed of");
    return this.state;
  }

  private checkIdle(): void {
    if (this.busy) throw badInput("this universe is in the middle of a jump: wait for that to end, or change a clone");
  }

  private idleWorld(): World {
    this.checkIdle();
    return this.world;
  }

  private change(build: (tree: Tree) => Tree): this {
    const world = this.idleWorld();
    const { store, tree } = world;
    world.tree = store.retryAfterCollectingSync(() => complete(checkOnGrid(build(tree))));
    return this;
  }

  private combine(other: Universe, operation: Operation): this {
    checkUniverse(other, "the other universe");
    return withNeededCells(this.idleWorld().tree, other.shared.readable.tree, operation, (theirs) =>
      this.change((tree) => complete(combineAcross(tree, theirs, operation))),
    );
  }

  private jumping(generations: Integer, options: AdvanceOptions): Work<void> {
    checkJobOptions(options);
    return jumpWithStatus(this.world, toCount(generations, "the number of generations"), paceFor(options));
  }
}

/** Throws `bad-input` unless `value` is a universe that has not been disposed of. */
export function checkUniverse(value: Universe, what = "the universe"): void {
  if (!(value instanceof Universe)) throw wrongArgument(what, value, "a Universe, such as Universe.parse returns");
  void value.generation;
}
