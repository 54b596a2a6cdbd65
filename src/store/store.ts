import { badInput } from "../base/errors.js";
import { host } from "../base/host.js";
import { complete, type Work } from "../base/job.js";
import { MAX_MEMORY, MAX_THREADS, MIN_MEMORY } from "../base/limits.js";
import { formatSize } from "../base/print-numbers.js";
import { SLOT_BYTES, SLOT_WORDS } from "../core/store/layout.js";
import type { Rule } from "../rules/model/rule.js";
import { Arena, BYTES_PER_SLOT } from "./arena.js";
import { Collector } from "./collector.js";
import { BitLeaves, ByteLeaves, type Leaves } from "./leaves.js";
import { isOutOfMemory, MemoryBudget } from "./memory-budget.js";
import type { NodeId, Pin } from "./node-id.js";
import { NodeTable } from "./node-table.js";
import { rangeWorkspaceFor } from "./range-workspace.js";
import { Workers } from "./workers.js";

export interface StoreOptions {
  /** The budget, in bytes. */
  readonly memory?: number;
  readonly threads?: number;
  /** The name of the algorithm for the store's worlds. The store only carries it. Default: `auto`. */
  readonly algorithm?: string;
}

const FIRST_CAPACITY = 4096;
/** Under a rule of long range each thread needs megabytes of its own. Helpers may take this share of the budget. */
const HELPERS_SHARE = 1 / 8;

/**
 * The hash-consed nodes of one rule, within one budget. It knows nothing of stepping them: an algorithm adds a pin for
 * the nodes that it is working on, and hands its tasks to `workers`.
 *
 * An id stays good until the next collection, and after it only if a pin leads to it. Collections happen in steps and
 * in `retryAfterCollecting`, and nowhere else: building nodes only ever grows the store.
 */
export class Store {
  readonly options: Required<StoreOptions>;
  readonly budget: MemoryBudget;
  readonly leaves: Leaves;
  readonly pins = new Set<Pin>();
  /** Whatever else has claimed memory for this store, and must give it back when the store is disposed of. */
  readonly dependents = new Set<{ dispose(): void }>();
  readonly arena: Arena;
  readonly workers: Workers;
  readonly collector: Collector;
  /** Whether the code that is running was called by `retryAfterCollecting`. */
  isBuilding = false;
  /** What the threads have claimed for the running sums of a rule of long range. */
  private workspaceBytes: number;
  /** The nodes made in the stores that this one has lent, and that have been disposed of. */
  private nodesOfLent = 0;
  /** Facts about nodes, by what they are facts of. */
  private readonly tables = new Map<object, NodeTable>();
  /** The store's own: finalizers never run in a synchronous loop, so a global one would keep every store alive. */
  private readonly finalizer = new FinalizationRegistry<Pin>((pin) => this.pins.delete(pin));

  /** With a `lender`, the store lives within that one's budget and has its options. It must then be disposed of. */
  constructor(
    readonly rule: Rule,
    { memory = host.defaultMemory(), threads = host.defaultThreads(), algorithm = "auto" }: StoreOptions = {},
    private lender?: Store,
  ) {
    if (!(memory >= MIN_MEMORY)) {
      throw badInput(`a memory budget of ${memory} bytes is too small: expected at least ${formatSize(MIN_MEMORY)}`);
    }
    if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS) {
      throw badInput(`cannot run on ${threads} threads: expected 1 to ${MAX_THREADS}`);
    }
    this.options = { memory: Math.min(memory, MAX_MEMORY), threads, algorithm };
    this.budget = lender?.budget ?? new MemoryBudget(this.options.memory, () => this.bytes);
    const bytesPerThread = rule.kernel.kind === "range" ? 4 * rangeWorkspaceFor(rule.kernel).capacity : 0;
    const affordable = Math.min(threads, 1 + Math.floor((HELPERS_SHARE * this.budget.limit) / bytesPerThread));
    this.workspaceBytes = affordable * bytesPerThread;
    if (this.workspaceBytes > 0) this.budget.claim(this.workspaceBytes);
    this.arena = new Arena(rule, FIRST_CAPACITY);
    this.workers = new Workers(this.arena, rule.kernel, affordable);
    this.collector = new Collector(this.arena, this.workers, {
      budget: this.budget,
      isBorrowed: lender !== undefined,
      roots: () => this.roots(),
      onCollected: () => this.clearTables(),
    });
    const Format = rule.states === 2 ? BitLeaves : ByteLeaves;
    this.leaves = new Format(this.arena, (make) => this.intern(make));
  }

  /** Slots of the arena in use, garbage included. A two-state leaf takes two. */
  get nodes(): number {
    return this.collector.usedSlots;
  }

  /** All the nodes that have been made, here and in lent stores, collected or not. They count as in `nodes`. */
  get nodesCreated(): number {
    return this.collector.slotsEverUsed + this.nodesOfLent;
  }

  get bytes(): number {
    return Math.round(this.nodes * SLOT_BYTES + this.arena.plan.capacity * (BYTES_PER_SLOT - SLOT_BYTES));
  }

  get collections(): number {
    return this.collector.collections;
  }

  /** A store for another rule within this one's budget, for a job to use and then dispose of. */
  lend(rule: Rule): Store {
    return new Store(rule, this.options, this);
  }

  /** Gives what a lent store has taken back to its lender's budget. */
  dispose(): void {
    for (const dependent of this.dependents) dependent.dispose();
    this.clearTables();
    for (const table of this.tables.values()) this.budget.caches.delete(table);
    this.collector.releaseBorrowed();
    this.budget.release(this.workspaceBytes);
    this.workspaceBytes = 0;
    if (this.lender) this.lender.nodesOfLent += this.nodesCreated;
    this.lender = undefined;
  }

  join(nw: NodeId, ne: NodeId, sw: NodeId, se: NodeId): NodeId {
    // This is `intern` written out, since it is the inner loop of loading a file.
    this.collector.finish();
    for (;;) {
      const node = this.arena.core.join(nw, ne, sw, se);
      if (node >= 0) return node;
      this.grow();
    }
  }

  /** Quadrants 0 to 3 are nw, ne, sw and se. */
  child(node: NodeId, quadrant: number): NodeId {
    return this.arena.words[node * SLOT_WORDS + quadrant];
  }

  /**
   * Does work that builds nodes, which need no pins while it lasts. If they do not fit, it collects and does the work
   * again, as it does if another job has collected the store during a pause. So `build` must have no other effect, and
   * all that it starts from must be pinned. What it returns must be pinned before the next yield.
   */
  *retryAfterCollecting<T>(build: () => Work<T>): Work<T> {
    if (this.isBuilding) return yield* build();
    this.collector.dropUnwanted();
    try {
      return yield* this.attempt(build);
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
      this.collector.collectNow();
      return yield* this.attempt(build);
    }
  }

  /** The same, for building that has no pause in it. */
  retryAfterCollectingSync<T>(build: () => T): T {
    if (this.isBuilding) return build();
    this.collector.dropUnwanted();
    try {
      return this.whileBuilding(build);
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
      this.collector.collectNow();
      return this.whileBuilding(build);
    }
  }

  /** The table of facts about nodes that belongs to `subject`. It may be cleared whenever its user pauses. */
  table(subject: object): NodeTable {
    let table = this.tables.get(subject);
    if (!table) {
      table = new NodeTable(this.budget);
      this.tables.set(subject, table);
      this.budget.caches.add(table);
    }
    return table;
  }

  /** Drops `pin` some time after JavaScript has collected `owner`. */
  releaseWith(owner: object, pin: Pin): void {
    this.finalizer.register(owner, pin, pin);
  }

  /** Drops a pin now, and forgets any owner that `releaseWith` was given for it. */
  release(pin: Pin): void {
    this.pins.delete(pin);
    this.finalizer.unregister(pin);
  }

  private *attempt<T>(build: () => Work<T>): Work<T> {
    const work = build();
    try {
      for (;;) {
        const next = this.whileBuilding(() => work.next());
        if (next.done) return next.value;
        const { collectionsBegun } = this.collector;
        yield;
        if (this.collector.collectionsBegun !== collectionsBegun || this.collector.isBusy) break;
      }
    } finally {
      work.return(undefined as T);
    }
    // This time it does not pause, or a busy neighbour could make it start again for ever.
    return this.whileBuilding(() => complete(build()));
  }

  private whileBuilding<T>(act: () => T): T {
    this.isBuilding = true;
    try {
      return act();
    } finally {
      this.isBuilding = false;
    }
  }

  private intern(make: () => NodeId): NodeId {
    this.collector.finish();
    for (;;) {
      const node = make();
      if (node >= 0) return node;
      this.grow();
    }
  }

  private *roots(): Generator<NodeId> {
    for (const pin of this.pins) yield* pin.roots();
  }

  private clearTables(): void {
    for (const table of this.tables.values()) table.clear();
  }

  private grow(): void {
    if (!this.collector.growNow()) throw this.budget.outOfMemory();
  }
}
