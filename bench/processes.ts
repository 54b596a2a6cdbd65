// What the benchmarks share: where the data is, the harness of `hashlife bench`, and Markdown tables.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { readGnuTime, underGnuTime } from "../src/node/bench/process.js";
import { type BenchOptions, type BenchResult, bench } from "../src/node/index.js";

export const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));

export interface Figures {
  readonly seconds: number;
  /** Peak resident memory, in units of 2^20 bytes. */
  readonly megabytes: number;
}

export interface Measured extends Figures {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

/** A file under HASHLIFE_DATA. `publishedAt` says where to get it, if it is missing. */
export function dataFile(path: string, publishedAt: string): string {
  const folder = process.env.HASHLIFE_DATA ?? fail("Set HASHLIFE_DATA to the folder of data: see docs/performance.md.");
  const file = resolve(folder, path);
  return existsSync(file) ? file : fail(`${file} is missing. It comes from ${publishedAt}.`);
}

/** For commands other than a plain run, which `benchFile` times. */
export function measure(command: string, args: readonly string[]): Measured {
  const [time, ...rest] = underGnuTime([command, ...args]);
  const start = performance.now();
  const { status, stdout, stderr: output, error } = spawnSync(time, rest, { encoding: "utf8", maxBuffer: 1 << 28 });
  const seconds = (performance.now() - start) / 1000;
  if (error) fail(`The benchmarks need GNU time as ${time}: ${error.message}`);
  if (status === 127) fail(`The benchmarks need ${command}, which was not found.`);
  const { stderr, residentMemory } = readGnuTime(output);
  return { seconds, megabytes: residentMemory / 2 ** 20, status, stdout, stderr };
}

export function measureHashlife(args: readonly string[]): Measured {
  return measure(process.execPath, [CLI, ...args]);
}

/** The results of `hashlife bench` on a file. It ends the script if the runs differ in population, or on Ctrl-C. */
export async function benchFile(file: string, options: BenchOptions): Promise<readonly BenchResult[]> {
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  process.once("SIGINT", stop);
  const limits = { signal: controller.signal, onWarning: fail };
  const { results, populationsAgree } = await bench(file, { ...limits, ...options }).catch((error: Error) =>
    fail(`${file}: ${error.message}`),
  );
  process.off("SIGINT", stop);
  const populations = results.map(({ program, algorithm, population }) => `${program} ${algorithm} ${population}`);
  return populationsAgree ? results : fail(`${file}: the populations differ: ${populations.join(", ")}`);
}

/** The median time and the peak memory of a setting that must have run. */
export function figuresOf(result: BenchResult): Figures {
  const { program, algorithm, seconds, residentMemory, error } = result;
  if (error || !seconds) fail(`${program} failed under ${algorithm}: ${error?.message ?? "it was abandoned"}`);
  return { seconds: seconds.median, megabytes: (residentMemory ?? fail("The benchmarks need GNU time.")) / 2 ** 20 };
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function describeMachine(): string {
  const memory = Math.round(totalmem() / 2 ** 30);
  return `${cpus().length} x ${cpus()[0].model}, ${memory} GB, ${process.platform}, Node ${process.version}`;
}

/** Prints a row of a Markdown table, so that results can go into the docs as they are. */
export function printRow(cells: ReadonlyArray<string | number>): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHeading(titles: readonly string[]): void {
  printRow(titles);
  printRow(titles.map((_, i) => (i === 0 ? "---" : "--:")));
}
