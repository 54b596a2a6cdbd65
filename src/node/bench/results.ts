// What a benchmark finds. These types are public.
import type { HashLifeError } from "../../base/errors.js";

export interface Timings {
  readonly min: number;
  readonly median: number;
  readonly max: number;
}

/** The runs of one program under one setting. Without a finished run, it has no figures. */
export interface BenchResult {
  readonly program: "hashlife" | "bgolly";
  /** As it was set. For `bgolly`, its own name of the algorithm. */
  readonly algorithm: string;
  /** As it was set: the most that a run could use. */
  readonly threads: number;
  /** How many runs finished. */
  readonly runs: number;
  readonly population?: bigint;
  /** For reading the pattern, the jump and counting the cells; beside Golly, for the whole process. */
  readonly seconds?: Timings;
  /** The median of the runs, as is `nodesCreated`. `bgolly` gives neither, nor `peakMemory`. */
  readonly loadSeconds?: number;
  readonly nodesCreated?: number;
  /** The most bytes of the budget that any run had in use. */
  readonly peakMemory?: number;
  /** The most bytes that any run's whole process had resident. Only beside Golly, and where GNU time is installed. */
  readonly residentMemory?: number;
  /** The seconds after which a run was abandoned as too slow. The setting was not tried again. */
  readonly abandonedAfter?: number;
  /** Why the setting was refused, or a run failed. It was not tried again. */
  readonly error?: HashLifeError;
}

export interface Benchmark {
  /** By algorithm and then by threads, in the order given. Golly's come last. */
  readonly results: readonly BenchResult[];
  /** Whether every run ended with the same population. */
  readonly populationsAgree: boolean;
}
