import * as layout from "../core/layout.js";
import { type Arena, BYTES_PER_CELL } from "./arena.js";
import type { Crew } from "./crew.js";
import { CLEAR_INDEX, REINDEX, REINDEX_COLLECTED } from "./helper.js";

const LAST_EPOCH = 7;
/** Below this many cells the arena grows fourfold, as the memory costs less than rebuilding the index; then twofold. */
const FOURFOLD_CELLS = 1 << 24;
/** Above this many it leaves several times its size free below the index, which can then grow where it is. */
const LARGE_CELLS = 1 << 20;
const RESERVE = 8;
/** The move to a shared memory is a copy, so it is made no later than at this size. */
const SHARE_CELLS = 1 << 18;
/** A collection keeps recently used results until this share of the arena is full. */
const KEEP = 0.5;
/** If the roots and their chains of results take more than this share, the chains go. */
const CROWDED = 0.7;
/** A step gives up if what it cannot do without takes more than this share. */
const HOPELESS = 0.92;

export function wholeChunks(cells: number): number {
  return Math.floor(cells / layout.CHUNK_CELLS) * layout.CHUNK_CELLS;
}

/** Makes room in an arena within a budget, by growing it or by collecting garbage. All threads must be stopped. */
export class Collector {
  collections = 0;
  /** Cells in use after the last collection. */
  private survivors = 0;

  constructor(
    private readonly arena: Arena,
    private readonly crew: Crew,
    private readonly budget: number,
    private readonly roots: () => Iterable<number>,
  ) {}

  get usedCells(): number {
    return this.arena.get(layout.TAKEN);
  }

  private get mostCells(): number {
    return wholeChunks(Math.min(this.budget / BYTES_PER_CELL, this.arena.addressableCells));
  }

  private get isFullSize(): boolean {
    return this.arena.plan.capacity >= this.mostCells;
  }

  /** False if the budget or the platform allows no more. No id changes or is freed. */
  grow(): boolean {
    const { arena } = this;
    const old = arena.plan;
    if (old.capacity >= SHARE_CELLS) this.crew.prepare();
    if (this.isFullSize) return false;
    const wanted = old.capacity * (old.capacity < FOURFOLD_CELLS ? 4 : 2);
    const capacity = wanted * 1.25 > this.mostCells ? this.mostCells : wanted;
    const enough = Math.max(capacity, old.reserved);
    const mustMove = capacity > old.reserved && capacity > LARGE_CELLS;
    const roomy = mustMove ? Math.min(RESERVE * capacity, this.mostCells) : enough;
    if (!arena.enlarge({ capacity, reserved: roomy }) && !arena.enlarge({ capacity, reserved: enough })) return false;
    this.drainPools();
    this.rebuildIndex(REINDEX);
    return true;
  }

  /** Frees every cell that no root or frame leads to, but for recent results if `keepResults`. */
  collect(keepResults: boolean): void {
    const { core, plan } = this.arena;
    this.drainPools();
    core.beginMarking();
    let marked = this.markRoots(keepResults);
    if (keepResults) {
      if (marked > CROWDED * plan.capacity) marked = this.markRoots(false);
      for (let epoch = LAST_EPOCH; epoch > 0 && marked < KEEP * plan.capacity; epoch--) {
        marked = core.markRecent(epoch, KEEP * plan.capacity);
      }
    }
    this.survivors = marked;
    this.collections++;
    this.arena.set(layout.EPOCH, 1);
    this.rebuildIndex(REINDEX_COLLECTED);
  }

  /** Lets a step go on that found the arena full. False if the step cannot be done within the budget. */
  makeRoom(): boolean {
    if (this.grow()) return true;
    const hasRoom = (): boolean =>
      this.survivors < HOPELESS * this.arena.plan.capacity && this.arena.core.reserveBatch() !== 0;
    this.collect(true);
    if (hasRoom()) return true;
    this.collect(false);
    return hasRoom();
  }

  /** Moves the epoch on as the free cells are used up, so that it reaches the last as the arena fills. */
  tick(): void {
    if (this.collections === 0 && !this.isFullSize) return;
    const filled = (this.usedCells - this.survivors) / (this.arena.plan.capacity - this.survivors);
    const epoch = Math.min(LAST_EPOCH, 1 + Math.floor(filled * LAST_EPOCH));
    if (epoch !== this.arena.get(layout.EPOCH)) this.arena.set(layout.EPOCH, epoch);
  }

  private markRoots(followResults: boolean): number {
    const { arena } = this;
    arena.core.clearMarks();
    for (const root of this.roots()) arena.core.mark(root);
    return arena.core.trace(followResults);
  }

  private drainPools(): void {
    for (let thread = 0; thread < this.arena.plan.threads; thread++)
      this.arena.core.drainPools(this.arena.area(thread));
  }

  private rebuildIndex(task: number): void {
    this.crew.sweep(CLEAR_INDEX);
    this.crew.sweep(task);
    this.arena.set(layout.NEXT_CHUNK, 0);
  }
}
