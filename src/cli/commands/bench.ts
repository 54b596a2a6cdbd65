import { type Command, InvalidArgumentError } from "commander";
import { checkJump } from "../../algorithms/jump.js";
import { algorithmNames } from "../../algorithms/registry.js";
import { oneOf } from "../../base/wording.js";
import type { Benchmark } from "../../node/bench/results.js";
import { statOf } from "../../node/files.js";
import { asUsage } from "../shared/failures.js";
import type { Flags } from "../shared/flags.js";
import { forEachInput, type Limits } from "../shared/job.js";
import { loadPattern } from "../shared/load.js";
import {
  count,
  PATTERN_HELP,
  smallCount,
  threadCount,
  withExamples,
  withJsonOption,
  withLimitOptions,
  withRuleOptions,
} from "../shared/options.js";
import { warn } from "../shared/print.js";

interface BenchFlags extends Omit<Flags, "algorithm" | "threads"> {
  readonly generations: bigint;
  readonly repeat: number;
  readonly algorithm?: readonly string[];
  readonly threads?: readonly number[];
  readonly golly?: boolean;
}

/** A parser for values parted by commas. The option may also be repeated. */
function listOf<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, ...text.split(",").map((item) => parse(item.trim()))];
}

function algorithmName(text: string): string {
  if (algorithmNames().includes(text)) return text;
  throw new InvalidArgumentError(`expected ${oneOf(algorithmNames())}`);
}

function repeatCount(text: string): number {
  const repeat = smallCount(text);
  if (repeat >= 1 && Number.isSafeInteger(repeat)) return repeat;
  throw new InvalidArgumentError("expected a number of runs, 1 or more");
}

async function bench(file: string, benchFlags: BenchFlags, limits: Limits): Promise<void> {
  const { benchLoaded } = await import("../../node/bench.js");
  const { reportBenchmark, showRunsDone } = await import("../actions/bench-report.js");
  const { algorithm: algorithms, threads, generations, repeat, golly, ...flags } = benchFlags;
  const { rule, rules: ruleFolders, memory } = flags;
  const universe = await loadPattern(file, { ...flags, threads: 1 }, limits);
  const path = file !== "-" && statOf(file) ? file : undefined;
  let latest: Benchmark | undefined;
  const onUpdate = (soFar: Benchmark): void => {
    latest = soFar;
    showRunsDone(soFar, repeat);
  };
  const options = { generations, repeat, algorithms, threads, golly, rule, ruleFolders, memory };
  try {
    await benchLoaded(universe, path, { ...limits, ...options, onUpdate, onWarning: warn });
  } finally {
    // The runs that finished before a time limit or Ctrl-C are not lost.
    if (latest) reportBenchmark(file, latest, benchFlags);
  }
}

export function addBench(program: Command): void {
  const command = program
    .command("bench")
    .description("time patterns under several settings, and beside Golly; exit status 1 if the populations differ")
    .argument("<pattern...>", PATTERN_HELP)
    .requiredOption("-g, --generations <n>", "steps from the loaded state: 1000, 1e30, 2^100, 2**100", count)
    .option("--repeat <n>", "the runs of each setting, each in a new process", repeatCount, 5)
    .option("--algorithm <a,b>", `any of ${algorithmNames().join(", ")} (default: auto)`, listOf(algorithmName))
    .option("--threads <n,m>", "the numbers of threads to try (default: one a core, up to 8)", listOf(threadCount))
    .option("--golly", "add each algorithm of bgolly that serves the rule, and time whole processes")
    .action((files: string[], flags: BenchFlags) => {
      asUsage(() => checkJump(flags.generations), "-g");
      const { json, timeLimit } = flags;
      return forEachInput(files, { json, timeLimit }, (file, _flags, limits) => bench(file, flags, limits));
    });
  withJsonOption(withLimitOptions(withRuleOptions(command)));
  withExamples(command, "bench acorn -g 5000 --algorithm hashlife,tiles --threads 1,2", "bench acorn -g 5000 --golly");
}
