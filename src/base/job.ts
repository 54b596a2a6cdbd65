// Jobs. Anything that can take long is a generator that yields now and then, and one such generator calls another with
// `yield*`. The outermost is run as a job, which at every yield can stop it, report on it or let the event loop run.
// So a search followed by a drawing is one job with one time limit, and neither part knows of the other.
import { checkOptions } from "./arguments.js";
import { badInput, HashLifeError } from "./errors.js";
import { host } from "./host.js";
import type { JobOptions, Progress } from "./job-options.js";

/**
 * A computation that yields every few tens of milliseconds at most. At a yield other code may use the same store and
 * collect it, and a stop arrives as an exception. So trees held across one are in a `World`, released in a `finally`.
 */
export type Work<T> = Generator<void, T, void>;

/** Where a piece of work has got to. */
export type Status = Omit<Progress, "seconds">;

const EVENT_LOOP_MILLISECONDS = 20;
const PROGRESS_MILLISECONDS = 100;

class Job {
  /** The work done so far on all threads, in units of about one new node. */
  spent = 0;
  status?: () => Status;
  private readonly start: number;
  private reported: number;

  constructor(private readonly options: JobOptions) {
    checkJobOptions(options);
    this.reported = host.now();
    this.start = options.startedAt ?? this.reported;
  }

  /** The error to stop the work with, if it is to be stopped. */
  stop(): HashLifeError | undefined {
    const { signal, timeLimit } = this.options;
    if (signal?.aborted) return new HashLifeError("interrupted", "interrupted");
    const isLate = timeLimit !== undefined && host.now() - this.start >= 1000 * Number(timeLimit);
    return isLate ? new HashLifeError("time-limit", "the time limit has passed") : undefined;
  }

  report(): void {
    const { onProgress } = this.options;
    if (!onProgress) return;
    const now = host.now();
    if (now - this.reported < PROGRESS_MILLISECONDS) return;
    this.reported = now;
    const status = this.status?.() ?? { generation: 0n, memory: 0, nodes: 0 };
    within(undefined, () => onProgress({ ...status, seconds: (now - this.start) / 1000 }));
  }
}

/** The job whose work is executing at this instant. Several may be under way, but only one is between two yields. */
let running: Job | undefined;
/** When any job last let the event loop run. Jobs share it, so that a loop of short ones starves no timer. */
let lastTurn = Number.NEGATIVE_INFINITY;

function within<T>(job: Job | undefined, act: () => T): T {
  const outer = running;
  running = job;
  try {
    return act();
  } finally {
    running = outer;
  }
}

/** Takes work from one yield to the next, or throws the job's stop into it. The work may catch that, and return. */
function resume<T>(work: Work<T>, job: Job | undefined): IteratorResult<void, T> {
  const stop = job?.stop();
  return stop ? work.throw(stop) : work.next();
}

/** Throws if a job could not run with these options. */
export function checkJobOptions(options: JobOptions): void {
  checkOptions(options, { signal: "signal", timeLimit: "number", onProgress: "function" });
  const { timeLimit } = options;
  if (timeLimit !== undefined && !(Number(timeLimit) > 0)) {
    throw badInput(`the time limit must be above 0 seconds: found ${timeLimit}`);
  }
}

/** Charges the running job for work, in units of about one new node. */
export function spend(units: number): void {
  if (running) running.spent += units;
}

/** All that the running job has been charged. Bounds on searches use this, so that they do not depend on a clock. */
export function workSpent(): number {
  return running?.spent ?? 0;
}

/** Does `work`, with `status` as the job's progress meanwhile. If a limit or a signal stops it, the error says where. */
export function* withStatus<T>(status: () => Status, work: Work<T>): Work<T> {
  const job = running;
  const outer = job?.status;
  if (job) job.status = status;
  try {
    if (job?.stop()?.code === "interrupted") yield;
    return yield* work;
  } catch (error) {
    if (!(error instanceof HashLifeError) || error.code === "bad-input" || error.generation !== undefined) throw error;
    const { generation } = status();
    throw new HashLifeError(error.code, `${error.reason}: stopped at generation ${generation}`, { generation });
  } finally {
    if (job) job.status = outer;
  }
}

/** Does work to its end with no pause, for code that cannot yield. Inside a job, the time limit still stops it. */
export function complete<T>(work: Work<T>): T {
  let next = work.next();
  while (!next.done) next = resume(work, running);
  return next.value;
}

/** Does work to its end, whatever the running job's limits: for work that must not be left half done. */
export function completeUnstoppably<T>(work: Work<T>): T {
  return within(undefined, () => complete(work));
}

/** Does a job's work, and yields when the event loop is due a turn. */
function* supervise<T>(work: Work<T>, options: JobOptions, sharesThread: boolean): Work<T> {
  const job = new Job(options);
  try {
    let next = within(job, () => work.next());
    while (!next.done) {
      job.report();
      if (sharesThread && isTurnDue()) yield;
      next = within(job, () => resume(work, job));
    }
    return next.value;
  } finally {
    // Work is left unfinished only if `onProgress` has thrown.
    within(job, () => work.return(undefined as T));
  }
}

function isTurnDue(): boolean {
  return Math.abs(host.now() - lastTurn) >= EVENT_LOOP_MILLISECONDS;
}

async function giveTurn(): Promise<void> {
  await host.yieldToEventLoop();
  lastTurn = host.now();
}

export function runSync<T>(work: Work<T>, options: JobOptions = {}): T {
  return completeUnstoppably(supervise(work, options, false));
}

/** The work begins before this returns, so it sees its arguments as they were at the call. */
export async function runAsync<T>(work: Work<T>, options: JobOptions = {}): Promise<T> {
  const supervised = supervise(work, options, true);
  try {
    for (;;) {
      const next = supervised.next();
      if (next.done) return next.value;
      await giveTurn();
    }
  } finally {
    if (isTurnDue()) await giveTurn();
  }
}
