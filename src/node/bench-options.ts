import { checkJump } from "../algorithms/jump.js";
import { algorithmNames } from "../algorithms/registry.js";
import { checkOptions, wrongArgument } from "../base/arguments.js";
import { checkJobOptions } from "../base/job.js";
import { MAX_THREADS } from "../base/limits.js";
import { type Integer, toCount } from "../base/read-numbers.js";
import { oneOf } from "../base/wording.js";
import type { Setting } from "./bench/ours.js";
import type { Benchmark } from "./bench/results.js";
import type { ReadFileOptions } from "./read.js";

/** `timeLimit` is for all the runs together. The options that find a rule apply only to a path. */
export interface BenchOptions extends Omit<ReadFileOptions, "algorithm" | "threads" | "file" | "onProgress"> {
  /** Steps from the loaded state. */
  readonly generations: Integer;
  /** The runs of each setting. Default: 5. */
  readonly repeat?: number;
  /** Default: `auto` alone. */
  readonly algorithms?: readonly string[];
  /** Each number is tried with each algorithm. Default: that of any universe. */
  readonly threads?: readonly number[];
  /** Adds each algorithm of `bgolly` that serves the rule, or those of them that are named. Default: false. */
  readonly golly?: boolean | readonly string[];
  /**
   * A run of Golly's is abandoned once it has taken this many times as long as our first, and at least 30 seconds.
   * Default: 100.
   */
  readonly patience?: number;
  /** Called after each run, with the figures so far. Those are not lost if the benchmark is then stopped. */
  readonly onUpdate?: (soFar: Benchmark) => void;
  /** @internal In place of every algorithm with every number of threads. */
  readonly settings?: readonly Setting[];
  /** @internal Times whole processes even without Golly. */
  readonly timesProcesses?: boolean;
  /** @internal Golly's population from an earlier day, which saves running it again to count cells. */
  readonly gollyPopulation?: bigint;
}

function checkList(list: unknown, name: string, expected: string, isGood: (item: unknown) => boolean): void {
  if (list === undefined || (Array.isArray(list) && list.length > 0 && list.every(isGood))) return;
  const culprit: unknown = Array.isArray(list) && list.length > 0 ? list.find((item) => !isGood(item)) : list;
  throw wrongArgument(`the option ${name}`, culprit, `a list of one or more of ${expected}`);
}

function isWholeUpTo(value: unknown, most: number): boolean {
  return typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= most;
}

/** Throws if a benchmark could not run with these options, and gives its generations. */
export function checkBenchOptions(options: BenchOptions): bigint {
  checkJobOptions(options);
  checkOptions(options, { patience: "number", onUpdate: "function", onWarning: "function" });
  const { repeat, algorithms, threads, golly, patience } = options;
  if (repeat !== undefined && !isWholeUpTo(repeat, Number.MAX_SAFE_INTEGER)) {
    throw wrongArgument("the option repeat", repeat, "a whole number, 1 or more");
  }
  if (patience !== undefined && !(patience > 0)) throw wrongArgument("the option patience", patience, "above 0");
  const names: unknown[] = algorithmNames();
  checkList(algorithms, "algorithms", oneOf(algorithmNames()), (name) => names.includes(name));
  checkList(threads, "threads", `the numbers from 1 to ${MAX_THREADS}`, (count) => isWholeUpTo(count, MAX_THREADS));
  if (typeof golly !== "boolean") checkList(golly, "golly", "Golly's algorithms", (name) => typeof name === "string");
  const generations = toCount(options.generations, "the number of generations");
  checkJump(generations);
  return generations;
}
