import { Stepper } from "../algorithms/hashlife/stepper.js";
import { badInput, HashLifeError } from "../base/errors.js";
import { host } from "../base/host.js";
import { MAX_MEMORY, MAX_THREADS, MIN_MEMORY } from "../base/limits.js";
import { formatSize } from "../base/print-numbers.js";
import { AREA_KEYS, CELL_BYTES } from "../core/store/layout.js";
import type { Rule } from "../rules/model/rule.js";
import { Arena, BYTES_PER_CELL } from "./arena.js";
import { Collector } from "./collector.js";
import { Workers } from "./workers.js";

/** A node or leaf in a store. 0 is the empty one of every level. */
export type NodeId = number;

export interface StoreOptions {
  /** The budget, in bytes. */
  readonly memory?: number;
  readonly threads?: number;
}

/** Keeps a node, and all below it, from being collected. */
export interface Pin {
  node: NodeId;
}

/** Facts about nodes, kept by id outside the arena. */
export interface Cache {
  readonly bytes: number;
}

const FIRST_CAPACITY = 4096;
/** The share of the budget that caches may hold between uses. */
const CACHE_SHARE = 1 / 16;

export function isOutOfMemory(error: unknown): error is HashLifeError {
  return error instanceof HashLifeError && error.code === "memory-limit";
}

/**
 * The hash-consed nodes of one rule, within one budget.
 *
 * An id stays good until the next collection, and after it only if a pin leads to it. Collections happen in steps and
 * in `retryAfterCollecting`, and nowhere else: building nodes only ever grows the store.
 */
export class Store {
  readonly leafLevel: number;
  readonly options: Required<StoreOptions>;
  readonly pins = new Set<Pin>();
  readonly stepper: Stepper;
  private readonly arena: Arena;
  private readonly workers: Workers;
  private readonly collector: Collector;
  private readonly caches = new Map<unknown, Cache>();
  /** The number of collections when the caches were last emptied. */
  private cachesAsOf = 0;
  private transactions = 0;
  /** The store's own: finalizers never run in a synchronous loop, so a global one would keep every store alive. */
  private readonly finalizer = new FinalizationRegistry<Pin>((pin) => this.pins.delete(pin));

  constructor(
    readonly rule: Rule,
    { memory = host.defaultMemory(), threads = host.defaultThreads() }: StoreOptions = {},
  ) {
    if (!(memory >= MIN_MEMORY)) {
      throw badInput(`a memory budget of ${memory} bytes is too small: expected at least ${formatSize(MIN_MEMORY)}`);
    }
    if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS) {
      throw badInput(`cannot run on ${threads} threads: expected 1 to ${MAX_THREADS}`);
    }
    this.options = { memory: Math.min(memory, MAX_MEMORY), threads };
    this.leafLevel = rule.kernel.kind === "bits" ? 4 : 2;
    this.arena = new Arena(rule.kernel, FIRST_CAPACITY);
    this.workers = new Workers(this.arena, rule.kernel, threads);
    const budget = this.options.memory * (1 - CACHE_SHARE);
    this.collector = new Collector(this.arena, this.workers, budget, () => this.roots());
    this.stepper = new Stepper(this.arena, this.workers, this.collector);
  }

  get twoState(): boolean {
    return this.leafLevel === 4;
  }

  /** Cells of the arena in use. A two-state leaf takes two. */
  get nodes(): number {
    return this.collector.usedCells;
  }

  get bytes(): number {
    return Math.round(this.nodes * CELL_BYTES + this.arena.plan.capacity * (BYTES_PER_CELL - CELL_BYTES));
  }

  get collections(): number {
    return this.collector.collections;
  }

  get threadsUsed(): number {
    return this.workers.threadsUsed;
  }

  join(nw: NodeId, ne: NodeId, sw: NodeId, se: NodeId): NodeId {
    this.collector.finish();
    for (;;) {
      const node = this.arena.core.join(nw, ne, sw, se);
      if (node >= 0) return node;
      this.grow();
    }
  }

  /** Quadrants 0 to 3 are nw, ne, sw and se. */
  child(node: NodeId, quadrant: number): NodeId {
    return this.arena.words[node * 5 + quadrant];
  }

  /** Word 0 to 7 of a two-state leaf, which holds two rows, or row 0 to 3 of a multi-state leaf, a byte a cell. */
  leafWord(leaf: NodeId, i: number): number {
    return this.arena.words[leaf * 5 + i + (i >> 2)];
  }

  /** Row `y` of a two-state leaf, with column x in bit x. */
  leafRow(leaf: NodeId, y: number): number {
    return (this.leafWord(leaf, y >> 1) >>> ((y & 1) << 4)) & 0xffff;
  }

  leafCell(leaf: NodeId, x: number, y: number): number {
    return this.twoState ? (this.leafRow(leaf, y) >> x) & 1 : (this.leafWord(leaf, y) >>> (x << 3)) & 0xff;
  }

  /** Writes the leaf's states to `out`, row by row. */
  leafCells(leaf: NodeId, out: Uint8Array): void {
    const level = this.leafLevel;
    for (let i = 0; i < 1 << (2 * level); i++) out[i] = this.leafCell(leaf, i & ((1 << level) - 1), i >> level);
  }

  /** The leaf whose words, as `leafWord` numbers them, are `word(0)`, `word(1)` and so on. */
  leafFromWords(word: (i: number) => number): NodeId {
    this.collector.finish();
    for (;;) {
      const keys = (this.arena.area(0) + AREA_KEYS) / 4;
      for (let i = this.twoState ? 7 : 3; i >= 0; i--) this.arena.words[keys + i] = word(i);
      const leaf = this.arena.core.leaf();
      if (leaf >= 0) return leaf;
      this.grow();
    }
  }

  leafFromRows(rows: Uint16Array): NodeId {
    return this.leafFromWords((i) => rows[2 * i] | (rows[2 * i + 1] << 16));
  }

  leafFromCells(cells: Uint8Array): NodeId {
    const bits = this.twoState ? 1 : 8;
    const perWord = 32 / bits;
    return this.leafFromWords((i) => {
      let word = 0;
      for (let cell = 0; cell < perWord; cell++) word |= cells[i * perWord + cell] << (cell * bits);
      return word;
    });
  }

  /**
   * Runs code that builds nodes. If they do not fit, collects and runs it once more, so `build` must have no other
   * effect and all that it starts from must be pinned.
   */
  retryAfterCollecting<T>(build: () => T): T {
    // A job that was stopped while making room has no more use for its results, and saving it should not wait for them.
    if (this.transactions === 0 && this.collector.isBusy && !this.stepper.isActive) this.collector.collectNow();
    this.transactions++;
    try {
      return build();
    } catch (error) {
      if (!isOutOfMemory(error) || this.transactions > 1) throw error;
      this.collector.collectNow();
      return build();
    } finally {
      this.transactions--;
    }
  }

  /** The cache that `make` makes, new if ids have been reused or the caches have outgrown their share. */
  cache<T extends Cache>(make: () => T): T {
    let bytes = 0;
    for (const cache of this.caches.values()) bytes += cache.bytes;
    if (this.cachesAsOf !== this.collections || bytes > this.options.memory * CACHE_SHARE) this.caches.clear();
    this.cachesAsOf = this.collections;
    if (!this.caches.has(make)) this.caches.set(make, make());
    return this.caches.get(make) as T;
  }

  /** Drops `pin` some time after JavaScript has collected `owner`. */
  releaseWith(owner: object, pin: Pin): void {
    this.finalizer.register(owner, pin);
  }

  outOfMemory(): HashLifeError {
    return new HashLifeError(
      "memory-limit",
      `the pattern does not fit in ${formatSize(this.options.memory)} of memory`,
    );
  }

  private *roots(): Generator<NodeId> {
    for (const pin of this.pins) yield pin.node;
    yield* this.stepper.roots();
  }

  private grow(): void {
    if (!this.collector.growNow()) throw this.outOfMemory();
  }
}
