// What the benchmarks against Golly share: where the data is, and timing a whole process.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const GNU_TIME = process.platform === "linux" ? "/usr/bin/time" : "gtime";

export interface Measured {
  readonly seconds: number;
  /** Peak resident memory, in units of 2^20 bytes. */
  readonly megabytes: number;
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

export function measure(command: string, args: readonly string[]): Measured {
  const folder = mkdtempSync(join(tmpdir(), "hashlife-bench-"));
  try {
    const report = join(folder, "time");
    const start = performance.now();
    const { status, stdout, stderr, error } = spawnSync(GNU_TIME, ["-f", "%M", "-o", report, command, ...args], {
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
    const seconds = (performance.now() - start) / 1000;
    if (error) fail(`The benchmarks need GNU time as ${GNU_TIME}: ${error.message}`);
    if (status === 127) fail(`The benchmarks need ${command}, which was not found.`);
    const megabytes = Number(readFileSync(report, "utf8").trim().split("\n").at(-1)) / 1024;
    return { seconds, megabytes, status, stdout, stderr };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function measureHashlife(args: readonly string[]): Measured {
  return measure(process.execPath, [CLI, ...args]);
}

export function median(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1];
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
