// Repeated runs of several contenders. They take turns, so that a slow spell of the machine falls on all.
import { HashLifeError } from "../../base/errors.js";
import type { Benchmark, BenchResult } from "./results.js";

/** What one run gives. */
export interface Sample
  extends Pick<BenchResult, "population" | "loadSeconds" | "nodesCreated" | "peakMemory" | "residentMemory"> {
  readonly seconds: number;
}

/** A program under one setting. */
export interface Contender {
  readonly label: Pick<BenchResult, "program" | "algorithm" | "threads">;
  /** Rejects with the signal's reason if that aborts, and with a `HashLifeError` if it cannot run the pattern. */
  run(signal: AbortSignal): Promise<Sample>;
  /** For a program that is timed without counting cells: the population, from a run that is not timed. */
  count?(signal: AbortSignal): Promise<bigint>;
  /** After how many seconds a run is abandoned, given the time of the first contender to have finished one. */
  patience(firstSeconds: number): number;
}

/** A longer delay would overflow, and the timer would fire at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** Does `work` with a signal that aborts when `outer` does, or with the reason `expiry` after so many seconds. */
export async function within<T>(
  seconds: number,
  expiry: unknown,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const follow = (): void => controller.abort(outer?.reason);
  const timer = 1000 * seconds < LONGEST_TIMER ? setTimeout(() => controller.abort(expiry), 1000 * seconds) : undefined;
  if (outer?.aborted) follow();
  outer?.addEventListener("abort", follow);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", follow);
  }
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const least = (values: readonly number[]): number => values.reduce((a, b) => Math.min(a, b));
const most = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b));
const toMilliseconds = (seconds: number): number => Math.round(1000 * seconds) / 1000;

/** One contender's runs so far. */
class Runs {
  readonly samples: Sample[] = [];
  /** More than one, if its runs differ among themselves. */
  readonly populations = new Set<bigint>();
  /** Why it is not run again. */
  end?: Pick<BenchResult, "abandonedAfter" | "error">;

  constructor(private readonly contender: Contender) {}

  async addOne(signal: AbortSignal, firstSeconds: number | undefined): Promise<void> {
    const { contender } = this;
    const patience = firstSeconds === undefined ? Infinity : contender.patience(firstSeconds);
    const abandoned = { abandonedAfter: toMilliseconds(patience) };
    try {
      const sample = await within(patience, abandoned, signal, (limited) => contender.run(limited));
      this.samples.push(sample);
      const population = sample.population ?? (this.samples.length === 1 ? await contender.count?.(signal) : undefined);
      if (population !== undefined) this.populations.add(population);
    } catch (error) {
      signal.throwIfAborted();
      if (error === abandoned) this.end = abandoned;
      else if (error instanceof HashLifeError && error.code !== "interrupted") this.end = { error };
      else throw error;
    }
  }

  get result(): BenchResult {
    const { contender, samples, populations, end } = this;
    const figure = (name: Exclude<keyof Sample, "population">, summary: (values: number[]) => number) => {
      const values = samples.flatMap((sample) => sample[name] ?? []);
      return values.length === 0 ? {} : { [name]: summary(values) };
    };
    const seconds = samples.map((sample) => sample.seconds);
    const [min, middle, max] = seconds.length === 0 ? [] : [least, median, most].map((f) => toMilliseconds(f(seconds)));
    return {
      ...contender.label,
      runs: samples.length,
      ...(populations.size > 0 && { population: [...populations][0] }),
      ...(samples.length > 0 && { seconds: { min, median: middle, max } }),
      ...figure("loadSeconds", (values) => toMilliseconds(median(values))),
      ...figure("nodesCreated", (values) => Math.round(median(values))),
      ...figure("peakMemory", most),
      ...figure("residentMemory", most),
      ...end,
    };
  }
}

/** Runs each contender `repeat` times. `onUpdate` gets the figures so far after each run, even one that is stopped. */
export async function race(
  contenders: readonly Contender[],
  repeat: number,
  signal: AbortSignal,
  onUpdate?: (soFar: Benchmark) => void,
): Promise<Benchmark> {
  const all = contenders.map((contender) => new Runs(contender));
  const soFar = (): Benchmark => ({
    results: all.map(({ result }) => result),
    populationsAgree: new Set(all.flatMap(({ populations }) => [...populations])).size <= 1,
  });
  for (let round = 0; round < repeat && all.some(({ end }) => !end); round++) {
    for (const runs of all.filter(({ end }) => !end)) {
      const first = all.find(({ samples }) => samples.length > 0);
      try {
        await runs.addOne(signal, first === runs ? undefined : first?.samples[0].seconds);
      } finally {
        onUpdate?.(soFar());
      }
    }
  }
  return soFar();
}
