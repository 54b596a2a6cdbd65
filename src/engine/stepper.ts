import * as layout from "../core/layout.js";
import type { Arena } from "./arena.js";
import type { Collector } from "./collector.js";
import type { Crew } from "./crew.js";
import { STEP } from "./helper.js";

/** About a millisecond of the core's work. */
const EFFORT = 3000;
const SLICE_MILLISECONDS = 30;
/** Starting a thread costs some 35 ms of a core and 10 MB, so steps must have run this long before one is. */
const HIRE_AFTER_MILLISECONDS = 80;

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
  /** The step that the frames belong to. Any other starts again from its root, and soon catches up from the memo. */
  private current?: Step;
  private longStepMilliseconds = 0;

  constructor(
    private readonly arena: Arena,
    private readonly crew: Crew,
    private readonly collector: Collector,
  ) {}

  /** Gives the step's result, or says why there is none yet. */
  work(step: Step): number | "paused" | "out of memory" {
    let status: number = layout.PAUSED;
    if (this.current !== step) {
      if (!this.begin(step)) return "out of memory";
      status = this.run();
    }
    if (status === layout.PAUSED) status = this.runSlice();
    if (status === layout.DONE) {
      this.drop(step);
      return this.arena.get(this.arena.get(layout.ROOT) * layout.CELL_BYTES + 16) & layout.ID_MASK;
    }
    return status === layout.FULL && !this.collector.makeRoom() ? "out of memory" : "paused";
  }

  /** Gives up on a step, so that its frames keep nothing alive. */
  drop(step: Step): void {
    if (this.current === step) this.dropFrames();
  }

  /** Roughly how many generations' worth of the current step is done, were all its sub-nodes equally hard. */
  get generationsDone(): bigint {
    if (!this.current) return 0n;
    const { arena, current } = this;
    const lowest = Math.max(arena.get(arena.area(0) + layout.AREA_LEVEL), current.level - 24);
    let done = 0;
    let share = 1;
    for (let level = current.level; level > lowest; level--) {
      const frame = arena.frame(0, level);
      const [phase, , , waiting, seen] = arena.words.subarray(frame / 4, frame / 4 + 5);
      const below = arena.get(arena.frame(0, level - 1) + 4);
      const firstHalf = level > current.log2 + 2 ? 0 : 9 / 13;
      const half = phase === layout.FIRST_HALF ? firstHalf : 1 - firstHalf;
      done += share * ((phase === layout.FIRST_HALF ? 0 : firstHalf) + (half * (seen - below)) / waiting);
      share *= (half * below) / waiting;
    }
    return (BigInt(Math.round(2 ** 20 * Math.max(0, done))) << BigInt(current.log2)) >> 20n;
  }

  private dropFrames(): void {
    const { arena } = this;
    this.current = undefined;
    for (let thread = 0; thread < arena.plan.threads; thread++) {
      arena.set(arena.area(thread) + layout.AREA_LEVEL, layout.NO_FRAME);
    }
  }

  private begin(step: Step): boolean {
    const { arena } = this;
    this.dropFrames();
    if (step.level >= arena.plan.depth && !arena.enlarge({ depth: step.level + 64 })) return false;
    arena.set(layout.ROOT_LEVEL, step.level);
    arena.set(layout.STEP, step.log2);
    arena.set(layout.ODD, Number(step.odd));
    if (arena.core.reserveBatch() === 0 && !this.collector.makeRoom()) return false;
    arena.set(layout.ROOT, arena.core.cellForStep(step.node));
    arena.core.begin();
    this.current = step;
    return true;
  }

  private run(): number {
    this.collector.tick();
    const status = this.arena.core.run(EFFORT);
    this.effort += EFFORT - this.arena.get(this.arena.area(0) + layout.AREA_EFFORT_LEFT);
    return status;
  }

  private runSlice(): number {
    if (this.longStepMilliseconds > HIRE_AFTER_MILLISECONDS) this.crew.hire();
    const start = performance.now();
    return this.crew.alongside(STEP, () => {
      for (;;) {
        const status = this.run();
        const elapsed = performance.now() - start;
        if (status === layout.PAUSED && elapsed < SLICE_MILLISECONDS) continue;
        this.longStepMilliseconds += elapsed;
        return status;
      }
    });
  }
}
