import { jumpWithStatus } from "../algorithms/jump.js";
import { namedAlgorithm } from "../algorithms/registry.js";
import { paceFor } from "../algorithms/seam/pace.js";
import { World } from "../algorithms/seam/world.js";
import { wrongArgument } from "../base/arguments.js";
import { badInput } from "../base/errors.js";
import type { Work } from "../base/job.js";
import { complete, runAsync, runSync } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { MAX_MEMORY } from "../base/limits.js";
import { type Integer, toCount, toInteger } from "../base/read-numbers.js";
import { type Format, type WriteOptions, writePattern } from "../formats/write.js";
import { type Cell, setCells, stateAt } from "../pattern/cells.js";
import { combine, type Operation, sameCells } from "../pattern/combine.js";
import { components } from "../pattern/components.js";
import { copyTo, stateChange } from "../pattern/copy.js";
import { crop } from "../pattern/crop.js";
import { cellsIn } from "../pattern/list-cells.js";
import { orient, reflection, rotation } from "../pattern/transform.js";
import { emptyTree, type Rect, shift, type Tree } from "../pattern/tree.js";
import type { Rule } from "../rules/model/rule.js";
import { isOutOfMemory } from "../store/memory-budget.js";
import { Store } from "../store/store.js";
import {
  chosenRule,
  DEFAULT_RULE,
  type Opened,
  onGrid,
  open,
  type ParseOptions,
  type RuleOptions,
  storeOptions,
  type UniverseOptions,
} from "./open.js";
import { type CellInput, type Region, toCell, toRect } from "./region.js";

export interface Stats {
  /** Nodes in the store, garbage included. A two-state leaf counts as two. */
  readonly nodes: number;
  /** Bytes of the store in use. */
  readonly memory: number;
  readonly collections: number;
  /** Threads that have taken part in a jump. */
  readonly threads: number;
  /** The algorithms that have run this universe or its clones, in the order first used. */
  readonly algorithms: readonly string[];
}

export interface AdvanceOptions extends JobOptions {
  /** @internal Seconds that may pass between two exact generations. */
  readonly pace?: number;
}

/** A pattern under a rule, at a generation. Methods that change it do so in place, and return it. */
export class Universe {
  name?: string;
  /** The comments of the file that it came from, a line each. They are written out again. */
  comments: string[];
  private state?: World;
  private busy = false;

  /** @internal */
  constructor({ world, name, comments }: Opened) {
    this.adopt(world);
    this.name = name;
    this.comments = [...comments];
  }

  /** Reads a pattern in any supported format, compressed or not, or an apgcode. */
  static parse(input: string | Uint8Array, options: ParseOptions = {}): Universe {
    return new Universe(open(input, options));
  }

  static empty(options: UniverseOptions = {}): Universe {
    const rule = chosenRule({ ...options, rule: options.rule ?? DEFAULT_RULE }) as Rule;
    namedAlgorithm(options.algorithm ?? "auto", rule);
    return new Universe({ world: new World(emptyTree(new Store(rule, storeOptions(options))), 0n), comments: [] });
  }

  /** @internal */
  get world(): World {
    if (!this.state) throw badInput("this universe has been disposed of");
    return this.state;
  }

  /** The rule, as Golly spells it. */
  get rule(): string {
    return this.world.store.rule.name;
  }

  /** How many states the rule has, counting state 0. */
  get states(): number {
    return this.world.store.rule.states;
  }

  get generation(): bigint {
    return this.world.generation;
  }

  set generation(generation: Integer) {
    this.idleWorld().generation = toCount(generation, "the generation");
  }

  /** The number of cells that are not in state 0. */
  get population(): bigint {
    return complete(this.world.population());
  }

  /** The smallest rectangle around those cells, or null if there are none. */
  get bounds(): Rect | null {
    return this.world.bounds();
  }

  /** Figures for the store, which a universe shares with its clones. */
  get stats(): Stats {
    const { store, experience } = this.world;
    const { nodes, bytes, collections, workers } = store;
    return { nodes, memory: bytes, collections, threads: workers.threadsUsed, algorithms: [...experience.used] };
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
    return stateAt(this.world.tree, toInteger(x, "x"), toInteger(y, "y"));
  }

  setCell(x: Integer, y: Integer, state = 1): this {
    return this.setCells([{ x, y, state }]);
  }

  /** Sets many cells at once, much faster than one by one. */
  setCells(cells: Iterable<CellInput>): this {
    const list = Array.from(cells, (cell) => toCell(cell, this.world.store.rule));
    return this.change((tree) => setCells(tree, list));
  }

  /** The live cells, or those in a region, row by row, as they were when the iteration began. */
  *cells(region?: Region): IterableIterator<Cell> {
    const snapshot = this.world.clone();
    try {
      if (region) complete(snapshot.update((tree) => crop(tree, toRect(region))));
      yield* cellsIn(snapshot.tree);
    } finally {
      snapshot.dispose();
    }
  }

  /** A copy that costs nothing: it shares this universe's store, and so its budget and all that it has learnt. */
  clone(): Universe {
    return new Universe({ world: this.world.clone(), name: this.name, comments: this.comments });
  }

  /** Lets the store free this universe's cells now, not when JavaScript collects it. It cannot be used afterwards. */
  dispose(): void {
    if (this.state) this.idleWorld().dispose();
    this.state = undefined;
  }

  shift(dx: Integer, dy: Integer): this {
    return this.change((tree) => shift(tree, toInteger(dx, "dx"), toInteger(dy, "dy")));
  }

  /** Turns the pattern clockwise about the cell (0, 0), by a multiple of 90 degrees. */
  rotate(degrees: number): this {
    return this.change((tree) => complete(orient(tree, rotation(degrees))));
  }

  /** Mirrors the pattern through the cell (0, 0): x to -x, y to -y, (x, y) to (y, x), or (x, y) to (-y, -x). */
  reflect(mirror: "left-right" | "top-bottom" | "diagonal" | "antidiagonal"): this {
    return this.change((tree) => complete(orient(tree, reflection(mirror))));
  }

  /** Clears all that is outside a region. */
  crop(region: Region): this {
    return this.change((tree) => complete(crop(tree, toRect(region))));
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
  equals(other: Universe, { ignorePosition = false }: { readonly ignorePosition?: boolean } = {}): boolean {
    if (other.states > this.states) return other.equals(this, { ignorePosition });
    const { store, tree } = this.world;
    const [here, there] = ignorePosition ? [this.bounds, other.bounds] : [];
    return store.retryAfterCollectingSync(() => {
      const theirs = other.treeIn(store, (state) => state);
      return complete(sameCells(tree, here && there ? shift(theirs, here.x - there.x, here.y - there.y) : theirs));
    });
  }

  /**
   * The connected parts, as universes that share this one's store. Cells at most `reach` apart in both x and y belong
   * together. Unlike the other operations, this one visits every cell.
   */
  components({ reach = 1 }: { readonly reach?: Integer } = {}): Universe[] {
    const { store, tree, generation } = this.world;
    return components(tree, toCount(reach, "the reach")).map((cells) => {
      const part = store.retryAfterCollectingSync(() => setCells(emptyTree(store), cells));
      return new Universe({ world: new World(part, generation), comments: [] });
    });
  }

  /** Changes the rule and keeps the cells. From a History or Super rule to a two-state one, odd states come alive. */
  setRule(rule: string, options: RuleOptions = {}): this {
    const old = this.idleWorld();
    const store = new Store(chosenRule({ ...options, rule }) as Rule, old.store.options);
    namedAlgorithm(store.options.algorithm, store.rule);
    const world = complete(old.copyTo(store));
    checkOnGrid(world.tree);
    old.dispose();
    this.adopt(world);
    return this;
  }

  write(format: Format = "rle", options: WriteOptions = {}): string {
    const { store, tree, generation } = this.world;
    const { name, comments } = this;
    const write = (cells: Tree): string => writePattern({ tree: cells, generation, name, comments }, format, options);
    try {
      return store.retryAfterCollectingSync(() => write(tree));
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
      // Writing may need a shifted copy. A state that has outgrown its budget must still be saved.
      return write(this.treeIn(new Store(store.rule, { memory: MAX_MEMORY, threads: 1 }), (state) => state));
    }
  }

  private adopt(world: World): void {
    this.state = world;
    world.store.releaseWith(this, world);
  }

  private idleWorld(): World {
    if (this.busy) throw badInput("this universe is in the middle of a jump: wait for that to end, or change a clone");
    return this.world;
  }

  private change(build: (tree: Tree) => Tree): this {
    const world = this.idleWorld();
    const { store, tree } = world;
    world.tree = store.retryAfterCollectingSync(() => checkOnGrid(build(tree)));
    return this;
  }

  private treeIn(store: Store, change: (state: number) => number): Tree {
    return store === this.world.store ? this.world.tree : complete(copyTo(store, this.world.tree, change));
  }

  private combine(other: Universe, operation: Operation): this {
    const { store } = this.world;
    const change = stateChange(other.world.store.rule, store.rule);
    return this.change((tree) => complete(combine(tree, other.treeIn(store, change), operation)));
  }

  private jumping(generations: Integer, options: AdvanceOptions): Work<void> {
    return jumpWithStatus(this.world, toCount(generations, "the number of generations"), paceFor(options));
  }
}

/** Throws `bad-input` unless `value` is a universe that has not been disposed of. */
export function checkUniverse(value: Universe, what = "the universe"): void {
  if (!(value instanceof Universe)) throw wrongArgument(what, value, "a Universe, such as Universe.parse returns");
  void value.world;
}

function checkOnGrid(tree: Tree): Tree {
  const { lost } = onGrid(tree);
  if (lost > 0n) throw badInput(`${lost} of the cells would lie outside the grid of ${tree.store.rule.name}`);
  return tree;
}
