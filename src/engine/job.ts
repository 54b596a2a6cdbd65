import { badInput, HashLifeError } from "../errors.js";
import { host } from "./host.js";
import type { Store } from "./store.js";

/**
 * A computation that yields every few tens of milliseconds at most. At a yield other code may use the same store, and
 * collect it, or the work may be ended for good: so trees held across one are in a `World`, released in a `finally`.
 */
export type Work<T> = Generator<void, T, void>;

export interface Progress {
  /** The exact generation reached so far. */
  readonly generation: bigint;
  /** An estimate, from 0 to 1, that moves inside a single jump too. A search with no known end has none. */
  readonly fraction?: number;
  readonly seconds: number;
  /** Bytes of the store in use. */
  readonly memory: number;
  readonly nodes: number;
}

export interface JobOptions {
  /** Stops the job with the error code `interrupted`. A synchronous call sees it only if `onProgress` aborts it. */
  readonly signal?: AbortSignal;
  /** Seconds after which the job stops with the error code `time-limit`. */
  readonly timeLimit?: number;
  /** Called about ten times a second. */
  readonly onProgress?: (progress: Progress) => void;
}

export interface Job<T> {
  readonly work: Work<T>;
  /** Where the work has got to. */
  status(): { readonly store: Store; readonly generation: bigint; readonly fraction?: number };
}

const BREATHE_MILLISECONDS = 20;
const PROGRESS_MILLISECONDS = 100;

/** Does a job's work, and yields when it is time to let the event loop run. */
function* supervise<T>({ work, status }: Job<T>, { signal, timeLimit, onProgress }: JobOptions): Work<T> {
  if (timeLimit !== undefined && !(timeLimit > 0)) {
    throw badInput(`the time limit must be above 0 seconds: found ${timeLimit}`);
  }
  const stopped = (code: HashLifeError["code"], why: string): HashLifeError => {
    const { generation } = status();
    return new HashLifeError(code, `${why}: stopped at generation ${generation}`, { generation });
  };
  const start = performance.now();
  let breathed = start;
  let reported = start;
  try {
    for (;;) {
      if (signal?.aborted) throw stopped("interrupted", "interrupted");
      const next = work.next();
      if (next.done) return next.value;
      const now = performance.now();
      const seconds = (now - start) / 1000;
      if (timeLimit !== undefined && seconds >= timeLimit) throw stopped("time-limit", "the time limit has passed");
      if (onProgress && now - reported >= PROGRESS_MILLISECONDS) {
        reported = now;
        const { store, generation, fraction } = status();
        onProgress({ generation, fraction, seconds, memory: store.bytes, nodes: store.nodes });
      }
      if (now - breathed >= BREATHE_MILLISECONDS) {
        yield;
        breathed = performance.now();
      }
    }
  } catch (error) {
    const isBare = error instanceof HashLifeError && error.code === "memory-limit" && error.generation === undefined;
    throw isBare ? stopped("memory-limit", error.reason) : error;
  } finally {
    work.return(undefined as T);
  }
}

/** Does work to its end, with no pause. */
export function complete<T>(work: Work<T>): T {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
  }
}

export function runSync<T>(job: Job<T>, options: JobOptions = {}): T {
  return complete(supervise(job, options));
}

export async function runAsync<T>(job: Job<T>, options: JobOptions = {}): Promise<T> {
  const supervised = supervise(job, options);
  for (;;) {
    const next = supervised.next();
    if (next.done) return next.value;
    await host.breathe();
  }
}
