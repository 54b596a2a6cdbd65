import { host } from "../../base/host.js";
import type { JobOptions } from "../../base/job-options.js";

/** A paced jump starts with steps of at most 2^10 generations. Shorter ones would each cost a pass over the pattern. */
const FIRST_LOG2 = 10;
/** After a step that did not fit in memory, this many shorter ones are taken before it is tried again. */
const FIRST_WAIT = 4;

/**
 * Chooses how long a jump's steps may be. A universe is at an exact generation only between steps, so a jump that may
 * be stopped or saved starts with short ones and doubles them for as long as each ends soon enough. The steps share
 * all their work but that of the top few levels, so this costs next to nothing.
 */
export class Pace {
  private longest: number;
  /** Steps longer than this have not fitted in memory lately. */
  private ceiling = Number.POSITIVE_INFINITY;
  /** A longer step is tried again after this many at the ceiling, since the pattern may have calmed down. */
  private stepsBeforeRetry = FIRST_WAIT;
  private failed?: number;
  private stepsAtCeiling = 0;
  private readonly started = host.now();
  private stepStarted = 0;
  private patience = 0;

  /** `seconds` is how long a step should take at most. Without it, steps are as long as memory allows. */
  constructor(private readonly seconds = Number.POSITIVE_INFINITY) {
    this.longest = Number.isFinite(seconds) ? FIRST_LOG2 : Number.POSITIVE_INFINITY;
  }

  /** Begins a step of at most 2^wanted generations, and gives its exponent. */
  begin(wanted: number): number {
    this.stepStarted = host.now();
    // Patience grows with the job. Otherwise a pattern that needs long steps to be fast might never be allowed them.
    this.patience = Math.max(1000 * this.seconds, (this.stepStarted - this.started) / 4);
    return Math.min(wanted, this.longest, this.ceiling);
  }

  /** Whether the step should give way to shorter ones, which will find its work so far in the memo. */
  isOverdue(): boolean {
    return host.now() - this.stepStarted > 2 * this.patience;
  }

  finished(log2: number): void {
    if (log2 === this.failed) this.stepsBeforeRetry = FIRST_WAIT;
    if (log2 === this.ceiling && ++this.stepsAtCeiling >= this.stepsBeforeRetry) {
      this.ceiling++;
      this.stepsAtCeiling = 0;
    }
    if (log2 === this.longest && host.now() - this.stepStarted < this.patience / 2) this.longest++;
  }

  gaveWay(log2: number): void {
    this.longest = Math.max(0, log2 - 2);
  }

  didNotFit(log2: number): void {
    // Waiting twice as long after each failure of the same step keeps the wasted work to a small share.
    if (log2 === this.failed) this.stepsBeforeRetry *= 2;
    this.failed = log2;
    this.ceiling = log2 - 1;
    this.stepsAtCeiling = 0;
  }
}

/** How often a jump that may be stopped comes to an exact generation, unless a time limit calls for more. */
const PACE_SECONDS = 30;

/** The pace of a jump in a job with these options. `pace` is the most seconds between two exact generations. */
export function paceFor({
  signal,
  timeLimit,
  onProgress,
  pace = PACE_SECONDS,
}: JobOptions & { readonly pace?: number }): Pace {
  if (timeLimit !== undefined) return new Pace(Math.min(pace, Number(timeLimit) / 8));
  return new Pace(signal || onProgress ? pace : undefined);
}
