import { host } from "../base/host.js";
import { completeUnstoppably, type Work } from "../base/job.js";
import * as layout from "../core/store/layout.js";
import { type Arena, BYTES_PER_SLOT, type PagesAhead, type Shape } from "./arena.js";
import type { SweepTask } from "./core.js";
import type { MemoryBudget } from "./memory-budget.js";
import type { NodeId } from "./node-id.js";
import type { Workers } from "./workers.js";

const LAST_EPOCH = 7;
/** Slots to sweep, and to trace, between two chances to stop: some tens of milliseconds' worth. */
const SWEEP_SLOTS = 1 << 21;
const TRACE_SLOTS = 1 << 18;
const SLICE_MILLISECONDS = 30;
/** Below this many slots the arena grows fourfold, as the memory costs less than rebuilding the index; then twofold. */
const FOURFOLD_SLOTS = 1 << 24;
/** Above this many it leaves several times its size free below the index, which can then grow where it is. */
const LARGE_SLOTS = 1 << 20;
const RESERVE = 8;
/** The move to a shared memory is a copy, so it is made no later than at this size. */
const SHARE_SLOTS = 1 << 18;
/** A collection keeps recently used results until this share of the arena is full. */
const KEEP = 0.5;
/** If the roots and their chains of results take more than this share, the chains go. */
const CROWDED = 0.7;
/** A step gives up if what it cannot do without takes more than this share. */
const HOPELESS = 0.92;
/** An idle helper keeps the pages of this many slots ready, and those of the next index once the arena is this full. */
const SLOTS_AHEAD = 1 << 18;
const NEARLY_FULL = 15 / 16;
/** A lent store's arena takes at most this share of the room in its lender's budget. Its tables need the rest. */
const BORROWED_SHARE = 3 / 4;

export interface CollectorOptions {
  readonly budget: MemoryBudget;
  /** Whether the budget is another store's. */
  readonly isBorrowed: boolean;
  roots(): Iterable<NodeId>;
  /** Called before any freed id is used again. */
  onCollected(): void;
}

/** A step's request for room. Whoever happens to finish the work, the step finds the answer here. */
export interface RoomRequest {
  /** Absent while the work goes on, and if another collection has taken its place. */
  fits?: boolean;
  /** Set once the step has been given up. */
  isUnwanted?: boolean;
}

function wholeChunks(slots: number): number {
  return Math.floor(slots / layout.CHUNK_SLOTS) * layout.CHUNK_SLOTS;
}

/**
 * Makes room in an arena within a budget, by growing it or by collecting garbage. All threads must be stopped.
 * In a large arena either takes seconds, so for a step it is done in slices, between which the step can be stopped.
 */
export class Collector {
  collections = 0;
  collectionsBegun = 0;
  /** Slots in use after the last collection. */
  private survivors = 0;
  /** Slots that collections have freed. */
  private freed = 0;
  /** While a collection marks, `usedSlots` counts the marks. This is what it was before. */
  private usedBeforeMarking?: number;
  /** `slotsEverUsed` before the threads last gave back the slots that they held ready, so that it never falls. */
  private everUsedAtDrain = 0;
  private borrowedBytes = 0;
  /** While there is one, nodes can be read but the index cannot be used. */
  private unfinished?: { readonly work: Work<boolean>; readonly request: RoomRequest };

  constructor(
    private readonly arena: Arena,
    private readonly workers: Workers,
    private readonly options: CollectorOptions,
  ) {
    this.account();
  }

  get usedSlots(): number {
    return this.arena.get(layout.TAKEN);
  }

  /** All the slots that have been put to use, freed since or not. */
  get slotsEverUsed(): number {
    return Math.max(this.everUsedAtDrain, this.freed + (this.usedBeforeMarking ?? this.usedSlots));
  }

  get isBusy(): boolean {
    return this.unfinished !== undefined;
  }

  /** Starts on making room for a step that found the arena full. */
  requestRoom(): RoomRequest {
    this.unfinished = { work: this.makeRoom(), request: {} };
    return this.unfinished.request;
  }

  /** Continues growing or collecting the store, for a few milliseconds. */
  proceed(): void {
    if (!this.unfinished) return;
    const start = host.now();
    const { work, request } = this.unfinished;
    let next = work.next();
    while (!next.done && host.now() - start < SLICE_MILLISECONDS) next = work.next();
    if (!next.done) return;
    request.fits = next.value;
    this.unfinished = undefined;
  }

  /** Makes the index usable. */
  finish(): void {
    while (this.unfinished) this.proceed();
  }

  /** A job that was stopped while making room has no more use for its results, so saving it need not wait for them. */
  dropUnwanted(): void {
    if (this.unfinished?.request.isUnwanted) this.collectNow();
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

  /** Moves the epoch on as the free slots are used up, so that it reaches the last as the arena fills. */
  tick(): void {
    if (this.collections === 0 && !this.isFullSize) return;
    const filled = (this.usedSlots - this.survivors) / (this.arena.plan.capacity - this.survivors);
    const epoch = Math.min(LAST_EPOCH, 1 + Math.floor(filled * LAST_EPOCH));
    if (epoch !== this.arena.get(layout.EPOCH)) this.arena.set(layout.EPOCH, epoch);
  }

  pagesAhead(): PagesAhead {
    const { capacity } = this.arena.plan;
    const pageOf = (slot: number): number =>
      Math.floor((Math.min(slot, capacity) * layout.SLOT_BYTES) / layout.PAGE_BYTES);
    const slots = { from: pageOf(this.usedSlots), to: pageOf(this.usedSlots + SLOTS_AHEAD) };
    const willGrow = this.usedSlots > NEARLY_FULL * capacity && !this.isFullSize;
    return { slots, index: willGrow ? this.arena.prepareToEnlarge(this.nextShape) : undefined };
  }

  releaseBorrowed(): void {
    this.options.budget.release(this.borrowedBytes);
    this.borrowedBytes = 0;
  }

  private get mostSlots(): number {
    const { budget, isBorrowed } = this.options;
    const borrowable = (): number => Math.min(budget.limit, BORROWED_SHARE * (budget.room + this.borrowedBytes));
    const bytes = isBorrowed ? borrowable() : budget.roomForArena;
    return wholeChunks(Math.min(bytes / BYTES_PER_SLOT, this.arena.addressableSlots));
  }

  /** Growing means rebuilding the index, which is not worth it for a few slots more. */
  private get isFullSize(): boolean {
    return this.arena.plan.capacity >= 0.99 * this.mostSlots;
  }

  /** Tells the budget the arena's size. */
  private account(): void {
    const { budget, isBorrowed } = this.options;
    const bytes = Math.ceil(this.arena.plan.capacity * BYTES_PER_SLOT);
    if (!isBorrowed) budget.arenaBytes = bytes;
    else if (budget.tryClaim(bytes - this.borrowedBytes)) this.borrowedBytes = bytes;
    budget.trimCaches();
  }

  private *makeRoom(): Work<boolean> {
    if (yield* this.grow()) return true;
    for (const keepResults of [true, false]) {
      yield* this.collect(keepResults);
      if (this.survivors < HOPELESS * this.arena.plan.capacity && this.arena.core.reserveBatch() !== 0) return true;
    }
    return false;
  }

  /** The size that the arena will next grow to. */
  private get nextShape(): Pick<Shape, "capacity" | "reserved"> {
    const { mostSlots } = this;
    const old = this.arena.plan;
    const wanted = old.capacity * (old.capacity < FOURFOLD_SLOTS ? 4 : 2);
    const capacity = wanted * 1.25 > mostSlots ? mostSlots : wanted;
    const mustMove = capacity > old.reserved && capacity > LARGE_SLOTS;
    return {
      capacity,
      reserved: mustMove ? Math.min(RESERVE * capacity, mostSlots) : Math.max(capacity, old.reserved),
    };
  }

  private *grow(): Work<boolean> {
    const { arena } = this;
    const old = arena.plan;
    if (old.capacity >= SHARE_SLOTS) this.workers.prepare();
    if (this.isFullSize) return false;
    const { capacity, reserved } = this.nextShape;
    const enough = Math.max(capacity, old.reserved);
    if (!arena.enlarge({ capacity, reserved }) && !arena.enlarge({ capacity, reserved: enough })) return false;
    this.account();
    this.drainPools();
    yield* this.rebuildIndex("reindex", old.capacity);
    return true;
  }

  /** Frees every slot that no root leads to, but for recently used results if `keepResults`. */
  private *collect(keepResults: boolean): Work<void> {
    const { capacity } = this.arena.plan;
    this.collectionsBegun++;
    this.drainPools();
    this.usedBeforeMarking ??= this.usedSlots;
    this.arena.core.beginMarking();
    yield* this.markRoots(keepResults);
    if (keepResults) {
      if (this.usedSlots > CROWDED * capacity) yield* this.markRoots(false);
      yield* this.markRecent();
    }
    this.survivors = this.usedSlots;
    this.freed += this.usedBeforeMarking - this.survivors;
    this.usedBeforeMarking = undefined;
    this.arena.set(layout.EPOCH, 1);
    yield* this.rebuildIndex("reindexCollected", capacity);
    this.collections++;
    this.options.onCollected();
  }

  private *markRoots(followResults: boolean): Work<void> {
    const { core } = this.arena;
    core.clearMarks();
    for (const root of this.options.roots()) core.mark(root);
    while (core.trace(followResults, TRACE_SLOTS) === 0) yield;
  }

  private *markRecent(): Work<void> {
    const { core, plan } = this.arena;
    const stride = Math.min(TRACE_SLOTS, layout.CHUNK_SLOTS + wholeChunks(plan.capacity / 64));
    for (let epoch = LAST_EPOCH; epoch > 0; epoch--) {
      for (let from = layout.CHUNK_SLOTS; from < plan.capacity; from += stride) {
        if (this.usedSlots >= KEEP * plan.capacity) return;
        core.markRecent(epoch, from, Math.min(from + stride, plan.capacity));
        do yield;
        while (core.trace(false, TRACE_SLOTS) === 0);
      }
    }
  }

  private drainPools(): void {
    this.options.budget.notePeak();
    this.everUsedAtDrain = this.slotsEverUsed;
    for (let thread = 0; thread < this.arena.plan.threads; thread++) {
      this.arena.core.drainPools(this.arena.area(thread));
    }
  }

  private *sweep(task: SweepTask, slots: number): Work<void> {
    for (let from = 0; from < slots; from += SWEEP_SLOTS) {
      this.workers.sweep(task, from, Math.min(from + SWEEP_SLOTS, slots));
      yield;
    }
  }

  /** No slot from `slots` on is in use. If a helper fails with a piece of the sweep in hand, it is all done again. */
  private *rebuildIndex(task: SweepTask, slots: number): Work<void> {
    for (let failures = -1; failures !== this.workers.failures; ) {
      failures = this.workers.failures;
      yield* this.sweep("clearIndex", this.arena.plan.capacity);
      yield* this.sweep(task, slots);
    }
    this.arena.set(layout.NEXT_CHUNK, 0);
  }
}
