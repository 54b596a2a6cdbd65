import { host } from "../../base/host.js";
import { spend, type Work } from "../../base/job.js";
import * as layout from "../../core/store/layout.js";
import type { Arena } from "../../store/arena.js";
import type { RoomRequest } from "../../store/collector.js";
import type { NodeId, Pin } from "../../store/node-id.js";
import type { Store } from "../../store/store.js";
import { BatchWidth } from "./batch-width.js";
import {
  dropFrames,
  fractionOfStep,
  framesInUse,
  nodesIn,
  nodesInProgress,
  restoreFrames,
  resultOf,
} from "./frames.js";

/** The core returns after this much work, which is about a thousand new nodes. */
const EFFORT = 3000;
/** A step pauses after this long, or after this many returns from the core. At first it does so after far fewer. */
const SLICE_MILLISECONDS = 30;
const MOST_RUNS = 64;
/** Starting a thread costs 10 to 20 MB, and would slow a job of 60 ms by an eighth. So steps must have run this long first. */
const HELP_AFTER_MILLISECONDS = 80;
/** A pattern of so many nodes, in a step of 2^log2 generations or more, is seldom done that soon, and waits less. */
const LARGE_JOB = { nodes: 1 << 14, log2: 8, helpAfterMilliseconds: 25 };

/** In a store so small that room is made in milliseconds, every so many requests for it are met with no pause. */
const REQUESTS_WITH_PAUSES = 4;
const SMALL_STORE = 1 << 20;

const MOST_DOUBLE_LOG2 = 600;

/** A square of `level`, to be taken 2^log2 generations on. */
export interface Step {
  /** One node, or with `layerLevel` a forward and a backward layer. The result is then a slot whose key begins with two. */
  readonly nodes: readonly NodeId[];
  readonly layerLevel?: number;
  readonly level: number;
  readonly log2: number;
  /** The step is one generation of a B0 rule, from an odd generation. */
  readonly odd: boolean;
}

/** Runs the core's recursion for one store, a slice of time at a time. */
class Stepper implements Pin {
  /** The step that the core's frames belong to. */
  private current?: Step;
  /** The steps under way. One that another has pushed aside, as when two clones jump at once, has its frames here. */
  private readonly steps = new Map<Step, Int32Array | undefined>();
  private longStepMilliseconds = 0;
  private readonly nodesAtStart: number;
  /** Returns from the core in the middle of a step. They are counted across steps, so that short ones are sampled too. */
  private runs = 0;
  private runsAtPause = 4;
  private readonly width = new BatchWidth();
  private readonly arena: Arena;

  constructor(private readonly store: Store) {
    this.arena = store.arena;
    this.nodesAtStart = store.nodes;
  }

  /** Gives the step's result, which is not pinned, or undefined if `givesWay` says so at a pause. */
  *step(step: Step, givesWay?: () => boolean): Work<NodeId | undefined> {
    if (step.nodes.every((node) => node === 0)) return 0;
    const { collector, budget, pins } = this.store;
    let room: RoomRequest | undefined;
    let requests = 0;
    this.steps.set(step, undefined);
    pins.add(this);
    try {
      for (;;) {
        collector.proceed();
        if (room?.fits === false) throw budget.outOfMemory();
        const status = collector.isBusy ? layout.PAUSED : this.work(step);
        if (status === layout.DONE) return resultOf(this.arena, this.arena.get(layout.ROOT));
        if (status === layout.TOO_LARGE) throw budget.outOfMemory();
        if (status === layout.FULL) room = collector.requestRoom();
        // Other code that runs in the pauses could use up each bit of room as soon as it is made, and starve this step.
        if (status === layout.FULL && ++requests % REQUESTS_WITH_PAUSES === 0 && this.store.nodes < SMALL_STORE) {
          collector.finish();
          continue;
        }
        yield;
        if (givesWay?.()) return undefined;
      }
    } finally {
      if (room) room.isUnwanted = true;
      if (this.current === step) this.leave();
      this.steps.delete(step);
      if (this.steps.size === 0) pins.delete(this);
    }
  }

  /** The nodes that unfinished steps need. */
  *roots(): Generator<NodeId> {
    yield* nodesInProgress(this.arena);
    for (const [{ nodes }, frames] of this.steps) {
      yield* nodes;
      if (frames) yield* nodesIn(this.arena, frames);
    }
  }

  /** Roughly how many generations' worth of the current step is done. */
  get generationsInHand(): bigint {
    return (BigInt(Math.round(2 ** 30 * this.fractionDone)) << BigInt(this.current?.log2 ?? 0)) >> 30n;
  }

  /** The same, precise even at the very start of a long step. It is 0 for a step too long for a double. */
  get progressInHand(): number {
    const log2 = this.current?.log2 ?? 0;
    return log2 > MOST_DOUBLE_LOG2 ? 0 : this.fractionDone * 2 ** log2;
  }

  private get fractionDone(): number {
    if (!this.current) return 0;
    const { level, log2 } = this.current;
    return fractionOfStep(framesInUse(this.arena), level - log2 - 2 - this.arena.get(layout.REACH_LOG2));
  }

  /** Works on a step for a slice of time, and gives the reason for which the core returned. */
  private work(step: Step): number {
    const { workers, collector } = this.store;
    const { failures } = workers;
    // What has been made outside a step is another job's, or has been charged already.
    this.arena.takeNodesMade();
    let status = this.current === step ? layout.PAUSED : this.enter(step);
    if (status === layout.PAUSED) status = this.runSlice(step);
    spend(this.arena.takeNodesMade());
    if (workers.failures === failures) return status;
    // A helper that failed may have taken slots and not filled them. A collection rebuilds the arena from its roots.
    this.leave();
    collector.collectNow();
    return layout.PAUSED;
  }

  /** Begins or resumes a step, and runs it on this thread alone for a moment: most steps need no more. */
  private enter(step: Step): number {
    const { arena } = this;
    if (this.current) this.steps.set(this.current, framesInUse(arena).slice());
    this.leave();
    if ((step.level + 2) * layout.FRAME_BYTES > arena.plan.stackBytes) {
      if (!arena.enlarge({ stackBytes: (step.level + 24) * layout.FRAME_BYTES })) throw this.store.budget.outOfMemory();
    }
    if (arena.core.reserveBatch() === 0) return layout.FULL;
    const { nodes, layerLevel } = step;
    arena.set(layout.ROOT_LEVEL, layerLevel ? step.level + 1 : step.level);
    arena.set(layout.LAYER_LEVEL, layerLevel ?? 0);
    arena.set(layout.STEP, step.log2);
    arena.set(layout.ODD, Number(step.odd));
    arena.set(layout.ROOT, layerLevel ? arena.core.slotForPair(nodes[0], nodes[1]) : arena.core.slotForStep(nodes[0]));
    const frames = this.steps.get(step);
    if (frames) restoreFrames(arena, frames);
    else arena.core.begin();
    this.steps.set(step, undefined);
    this.current = step;
    return this.run();
  }

  /** Drops the core's frames, so that they keep nothing alive. */
  private leave(): void {
    this.current = undefined;
    dropFrames(this.arena);
  }

  private run(): number {
    this.store.collector.tick();
    return this.current?.layerLevel ? this.arena.core.runPairs(EFFORT) : this.arena.core.run(EFFORT);
  }

  /** Helpers step too if there is enough to share. If not, one of them makes pages ready. */
  private runSlice({ log2, layerLevel }: Step): number {
    const { workers, collector } = this.store;
    this.width.measure(this.arena);
    const { isWide } = this.width;
    const isLarge = this.nodesAtStart >= LARGE_JOB.nodes && log2 >= LARGE_JOB.log2;
    const helpAfter = isLarge ? LARGE_JOB.helpAfterMilliseconds : HELP_AFTER_MILLISECONDS;
    if (this.longStepMilliseconds > helpAfter) workers.start(isWide ? undefined : 1);
    const own = (): number => this.runUntilPause();
    if (isWide) return workers.alongside(layerLevel ? "helpPairs" : "helpStep", own);
    dropFrames(this.arena, 1);
    return workers.whileTouching(() => collector.pagesAhead(), own);
  }

  private runUntilPause(): number {
    const start = host.now();
    for (;;) {
      const status = this.run();
      const elapsed = host.now() - start;
      if (status === layout.PAUSED && ++this.runs < this.runsAtPause && elapsed < SLICE_MILLISECONDS) continue;
      if (status === layout.PAUSED) this.runsAtPause = this.runs + Math.min(MOST_RUNS, 4 + (this.runs >> 2));
      this.longStepMilliseconds += elapsed;
      return status;
    }
  }
}

const steppers = new WeakMap<Store, Stepper>();

export function stepperOf(store: Store): Stepper {
  const stepper = steppers.get(store) ?? new Stepper(store);
  steppers.set(store, stepper);
  return stepper;
}
