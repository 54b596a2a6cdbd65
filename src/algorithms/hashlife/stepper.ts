import { host } from "../../base/host.js";
import * as layout from "../../core/store/layout.js";
import type { Arena } from "../../store/arena.js";
import type { Collector } from "../../store/collector.js";
import { STEP } from "../../store/helper.js";
import type { Workers } from "../../store/workers.js";
import {
  dropFrames,
  fractionOfStep,
  framesInUse,
  nodesIn,
  nodesInProgress,
  restoreFrames,
  resultOf,
} from "./frames.js";

/** About a millisecond of the core's work. */
const EFFORT = 3000;
const SLICE_MILLISECONDS = 30;
/** Starting a thread costs time and 10 to 20 MB, so steps must have run this long before one is started. */
const HELP_AFTER_MILLISECONDS = 80;

/** One node, to be taken 2^log2 generations on. The node must be pinned. */
export interface Step {
  readonly node: number;
  readonly level: number;
  readonly log2: number;
  /** The step is one generation of a B0 rule, from an odd generation. */
  readonly odd: boolean;
}

/** Runs the core's recursion a slice of time at a time. */
export class Stepper {
  /** A count of the work done so far, of about one for each node handled by this thread. */
  effort = 0;
  /** The step that the core's frames belong to. */
  private current?: Step;
  /** The frames of steps that another has pushed aside, as when two clones jump at once. */
  private readonly suspended = new Map<Step, Int32Array>();
  private longStepMilliseconds = 0;

  constructor(
    private readonly arena: Arena,
    private readonly workers: Workers,
    private readonly collector: Collector,
  ) {}

  /** Gives the step's result, or says why there is none yet. */
  work(step: Step): number | "paused" | "out of memory" {
    if (!this.collector.proceed()) return "out of memory";
    if (this.collector.isBusy) return "paused";
    let status: number = layout.PAUSED;
    if (this.current !== step) {
      this.suspend();
      if (step.level >= this.arena.plan.depth && !this.arena.enlarge({ depth: step.level + 64 }))
        return "out of memory";
      status = this.begin(step);
    }
    if (status === layout.PAUSED) status = this.runSlice();
    if (status === layout.FULL) this.collector.startMakingRoom();
    if (status !== layout.DONE) return "paused";
    this.drop(step);
    return resultOf(this.arena, this.arena.get(layout.ROOT)) as number;
  }

  /** Whether any step has been begun and not ended. */
  get isActive(): boolean {
    return this.current !== undefined || this.suspended.size > 0;
  }

  /** Gives up on a step, so that its frames keep nothing alive. */
  drop(step: Step): void {
    if (this.current !== step) this.suspended.delete(step);
    else {
      this.current = undefined;
      dropFrames(this.arena);
    }
  }

  /** The nodes that unfinished steps need. */
  *roots(): Generator<number> {
    yield* nodesInProgress(this.arena);
    for (const frames of this.suspended.values()) {
      yield* nodesIn(this.arena, frames);
    }
  }

  /** Roughly how many generations' worth of the current step is done. */
  get generationsDone(): bigint {
    if (!this.current) return 0n;
    const { level, log2 } = this.current;
    const fraction = fractionOfStep(framesInUse(this.arena), level - log2 - 2);
    return (BigInt(Math.round(2 ** 30 * fraction)) << BigInt(log2)) >> 30n;
  }

  private suspend(): void {
    const { current } = this;
    if (!current) return;
    const frames = framesInUse(this.arena).slice();
    this.drop(current);
    this.suspended.set(current, frames);
  }

  /** Begins or resumes a step, and runs it on this thread alone for a moment: most steps need no more. */
  private begin(step: Step): number {
    const { arena } = this;
    if (arena.core.reserveBatch() === 0) return layout.FULL;
    arena.set(layout.ROOT_LEVEL, step.level);
    arena.set(layout.STEP, step.log2);
    arena.set(layout.ODD, Number(step.odd));
    arena.set(layout.ROOT, arena.core.cellForStep(step.node));
    const frames = this.suspended.get(step);
    if (frames) restoreFrames(arena, frames);
    else arena.core.begin();
    this.suspended.delete(step);
    this.current = step;
    return this.run();
  }

  private run(): number {
    this.collector.tick();
    const status = this.arena.core.run(EFFORT);
    this.effort += EFFORT - this.arena.get(this.arena.area(0) + layout.AREA_EFFORT_LEFT);
    return status;
  }

  private runSlice(): number {
    if (this.longStepMilliseconds > HELP_AFTER_MILLISECONDS) this.workers.start();
    const start = host.now();
    return this.workers.alongside(STEP, () => {
      for (;;) {
        const status = this.run();
        const elapsed = host.now() - start;
        if (status === layout.PAUSED && elapsed < SLICE_MILLISECONDS) continue;
        this.longStepMilliseconds += elapsed;
        return status;
      }
    });
  }
}
