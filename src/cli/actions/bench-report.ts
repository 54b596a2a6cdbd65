// What `bench` prints.
import { abbreviate, formatInteger, formatSize } from "../../base/print-numbers.js";
import type { Benchmark, BenchResult } from "../../node/bench/results.js";
import { raiseStatus, reportFailure, STATUSES } from "../shared/failures.js";
import { print, printable, tell, toJson } from "../shared/print.js";
import { standardError } from "../shared/streams.js";

function shown<T>(value: T | undefined, show: (value: T) => string): string {
  return value === undefined ? "" : show(value);
}

const COLUMNS: Readonly<Record<string, (result: BenchResult) => string>> = {
  algorithm: ({ program, algorithm }) => (program === "bgolly" ? `Golly's ${algorithm}` : algorithm),
  threads: ({ threads }) => `${threads}`,
  runs: ({ runs }) => `${runs}`,
  population: ({ population }) => shown(population, formatInteger),
  "min s": ({ seconds, abandonedAfter }) =>
    seconds?.min.toFixed(3) ?? shown(abandonedAfter, (after) => `over ${after}`),
  "median s": ({ seconds }) => seconds?.median.toFixed(3) ?? "",
  "max s": ({ seconds }) => seconds?.max.toFixed(3) ?? "",
  "nodes made": ({ nodesCreated }) => shown(nodesCreated, formatInteger),
  "peak memory": ({ peakMemory }) => shown(peakMemory, formatSize),
  resident: ({ residentMemory }) => shown(residentMemory, formatSize),
};

/** The first column is of words, and the others of numbers. One with nothing in it is left out. */
function table(results: readonly BenchResult[]): string[] {
  const filled = Object.entries(COLUMNS)
    .map(([title, cell]) => [title, ...results.map(cell)])
    .filter((column) => column.slice(1).some((cell) => cell !== ""));
  const padded = filled.map((column, i) => {
    const width = Math.max(...column.map((cell) => cell.length));
    return column.map((cell) => (i === 0 ? cell.padEnd(width) : cell.padStart(width)));
  });
  return padded[0].map((_, row) => `  ${padded.map((column) => column[row]).join("  ")}`.trimEnd());
}

/** Replaces the line of progress, if standard error is a terminal. */
function showProgress(text: string): void {
  if (standardError.stream.isTTY) standardError.write(`\r\x1b[K${text}`);
}

export function showRunsDone({ results }: Benchmark, repeat: number): void {
  const done = results.reduce(
    (sum, { runs, error, abandonedAfter }) => sum + (error || abandonedAfter ? repeat : runs),
    0,
  );
  showProgress(`${done} of ${results.length * repeat} runs`);
}

interface ReportFlags {
  readonly generations: bigint;
  readonly json?: boolean;
  readonly golly?: boolean;
}

export function reportBenchmark(file: string, benchmark: Benchmark, { generations, json, golly }: ReportFlags): void {
  showProgress("");
  const results = benchmark.results.filter(({ runs, abandonedAfter }) => runs > 0 || abandonedAfter !== undefined);
  if (json) for (const result of results) print(toJson({ file, ...result, error: undefined }));
  else if (results.length > 0) {
    const jump = `${abbreviate(generations)} generation${generations === 1n ? "" : "s"}`;
    print(printable([`${file}: ${jump}${golly ? ", as whole processes" : ""}`, ...table(results)].join("\n")));
  }
  for (const { program, algorithm, threads, error } of benchmark.results) {
    if (error) reportFailure(error, file, { json }, { fields: { program, algorithm, threads } });
  }
  if (benchmark.populationsAgree) return;
  tell(`error: ${file}: the runs did not all end with the same population`);
  raiseStatus(STATUSES["answered-no"]);
}
