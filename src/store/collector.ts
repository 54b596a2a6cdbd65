import { host } from "../base/host.js";
import type { Work } from "../base/job.js";
import { completeUnstoppably } from "../base/job.js";
import * as layout from "../core/store/layout.js";
import { type Arena, BYTES_PER_CELL } from "./arena.js";
import { CLEAR_INDEX, REINDEX, REINDEX_COLLECTED } from "./helper.js";
import type { Workers } from "./workers.js";

const LAST_EPOCH = 7;
/** Cells to sweep, and to trace, between two chances to stop: some tens of milliseconds' worth. */
const SWEEP_CELLS = 1 << 21;
const TRACE_CELLS = 1 << 18;
const SLICE_MILLISECONDS = 30;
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

function wholeChunks(cells: number): number {
  return Math.floor(cells / layout.CHUNK_CELLS) * layout.CHUNK_CELLS;
}

/**
 * Makes room in an arena within a budget, by growing it or by collecting garbage. All threads must be stopped.
 * In a large arena either takes seconds, so for a step it is done in slices, between which the step can be stopped.
 */
export class Collector {
  collections = 0;
  /** Cells in use after the last collection. */
  private survivors = 0;
  /** While there is one, nodes can be read but the index cannot be used. */
  private unfinished?: Work<boolean>;

  constructor(
    private readonly arena: Arena,
    private readonly workers: Workers,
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

  get isBusy(): boolean {
    return this.unfinished !== undefined;
  }

  /** Starts on making room for a step that found the arena full. */
  startMakingRoom(): void {
    this.unfinished = this.makeRoom();
  }

  /** Goes on with that for a slice of time. False if it has ended, and the step cannot be done within the budget. */
  proceed(): boolean {
    const start = host.now();
    while (this.unfinished && host.now() - start < SLICE_MILLISECONDS) {
      const next = this.unfinished.next();
      if (!next.done) continue;
      this.unfinished = undefined;
      return next.value;
    }
    return true;
  }

  /** Makes the index usable. */
  finish(): void {
    while (this.unfinished) this.proceed();
  }

  /** False if the budget or the platform allows no more. No id changes or is freed. */
  growNow(): boolean {
    return completeUnstoppably(this.grow());
  }

  /** Frees all but what the roots are made of. This is quick, and does away with anything unfinished. */
  collectNow(): void {
    this.unfinished = undefined;
    completeUnstoppably(this.collect(false));
  }

  /** Moves the epoch on as the free cells are used up, so that it reaches the last as the arena fills. */
  tick(): void {
    if (this.collections === 0 && !this.isFullSize) return;
    const filled = (this.usedCells - this.survivors) / (this.arena.plan.capacity - this.survivors);
    const epoch = Math.min(LAST_EPOCH, 1 + Math.floor(filled * LAST_EPOCH));
    if (epoch !== this.arena.get(layout.EPOCH)) this.arena.set(layout.EPOCH, epoch);
  }

  private *makeRoom(): Work<boolean> {
    if (yield* this.grow()) return true;
    for (const keepResults of [true, false]) {
      yield* this.collect(keepResults);
      if (this.survivors < HOPELESS * this.arena.plan.capacity && this.arena.core.reserveBatch() !== 0) return true;
    }
    return false;
  }

  private *grow(): Work<boolean> {
    const { arena } = this;
    const old = arena.plan;
    if (old.capacity >= SHARE_CELLS) this.workers.prepare();
    if (this.isFullSize) return false;
    const wanted = old.capacity * (old.capacity < FOURFOLD_CELLS ? 4 : 2);
    const capacity = wanted * 1.25 > this.mostCells ? this.mostCells : wanted;
    const enough = Math.max(capacity, old.reserved);
    const mustMove = capacity > old.reserved && capacity > LARGE_CELLS;
    const roomy = mustMove ? Math.min(RESERVE * capacity, this.mostCells) : enough;
    if (!arena.enlarge({ capacity, reserved: roomy }) && !arena.enlarge({ capacity, reserved: enough })) return false;
    this.drainPools();
    yield* this.rebuildIndex(REINDEX, old.capacity);
    return true;
  }

  /** Frees every cell that no root leads to, but for recently used results if `keepResults`. */
  private *collect(keepResults: boolean): Work<void> {
    const { capacity } = this.arena.plan;
    this.drainPools();
    this.arena.core.beginMarking();
    yield* this.markRoots(keepResults);
    if (keepResults) {
      if (this.usedCells > CROWDED * capacity) yield* this.markRoots(false);
      yield* this.markRecent();
    }
    this.survivors = this.usedCells;
    this.arena.set(layout.EPOCH, 1);
    yield* this.rebuildIndex(REINDEX_COLLECTED, capacity);
    this.collections++;
  }

  private *markRoots(followResults: boolean): Work<void> {
    const { core } = this.arena;
    core.clearMarks();
    for (const root of this.roots()) core.mark(root);
    while (core.trace(followResults, TRACE_CELLS) === 0) yield;
  }

  private *markRecent(): Work<void> {
    const { core, plan } = this.arena;
    const stride = Math.min(TRACE_CELLS, layout.CHUNK_CELLS + wholeChunks(plan.capacity / 64));
    for (let epoch = LAST_EPOCH; epoch > 0; epoch--) {
      for (let from = layout.CHUNK_CELLS; from < plan.capacity; from += stride) {
        if (this.usedCells >= KEEP * plan.capacity) return;
        core.markRecent(epoch, from, Math.min(from + stride, plan.capacity));
        do yield;
        while (core.trace(false, TRACE_CELLS) === 0);
      }
    }
  }

  private drainPools(): void {
    for (let thread = 0; thread < this.arena.plan.threads; thread++)
      this.arena.core.drainPools(this.arena.area(thread));
  }

  private *sweep(task: number, cells: number): Work<void> {
    for (let from = 0; from < cells; from += SWEEP_CELLS) {
      this.workers.sweep(task, from, Math.min(from + SWEEP_CELLS, cells));
      yield;
    }
  }

  /** No cell from `cells` on is in use. */
  private *rebuildIndex(task: number, cells: number): Work<void> {
    yield* this.sweep(CLEAR_INDEX, this.arena.plan.capacity);
    yield* this.sweep(task, cells);
    this.arena.set(layout.NEXT_CHUNK, 0);
  }
}
