import { wrongArgument } from "../base/arguments.js";
import { HashLifeError } from "../base/errors.js";
import { host } from "../base/host.js";
import { runAsync } from "../base/job.js";
import { withoutGrid } from "../formats/embedded-rule.js";
import { budgetOf } from "../universe/options.js";
import { checkUniverse, Universe } from "../universe/universe.js";
import { algorithmsServing, gollyContender, readsMacrocell } from "./bench/golly.js";
import { flag, ourContender, type Setting } from "./bench/ours.js";
import { type Contender, race, within } from "./bench/race.js";
import type { Benchmark } from "./bench/results.js";
import { Copies } from "./bench-copies.js";
import { type BenchOptions, checkBenchOptions } from "./bench-options.js";
import { inDist } from "./dist.js";
import { statOf } from "./files.js";
import { readingUniverse } from "./read.js";

const DEFAULT_REPEAT = 5;
/** QuickLife does not hash, and would never end most long jumps. Nobody chose it by name, so it is given up on. */
const GOLLY_PATIENCE = 100;
const GOLLY_LEAST_SECONDS = 30;

/** What the contenders of one benchmark have in common. */
interface Course {
  readonly copies: Copies;
  /** The file that the pattern came from. */
  readonly path: string | undefined;
  readonly generations: bigint;
  readonly options: BenchOptions;
  readonly signal: AbortSignal;
}

/** Copies keep the kind of their original, so that reading them takes much the same time. */
async function formatOfCopy({ copies, path, signal }: Course): Promise<"rle" | "mc"> {
  return !/\.mc(?:\.gz)?$/i.test(path ?? "") && (await copies.fitsRle(signal)) ? "rle" : "mc";
}

/** The file for `hashlife run`, and the flags that find its rule. Beside Golly it is the copy that Golly reads. */
async function ourInput(course: Course): Promise<[file: string, ...flags: string[]]> {
  const { copies, path, options, signal } = course;
  const isAsItStands = !options.golly && options.rule === undefined && options.rules === undefined;
  if (path !== undefined && isAsItStands && statOf(path)?.isFile() && !path.startsWith("/dev/")) {
    return [path, ...(options.ruleFolders ?? []).flatMap((folder) => flag("rules", folder))];
  }
  const { name, source } = copies.rule;
  const rule = source && copies.ruleFile() + name.slice(withoutGrid(name).length);
  return [await copies.pattern(await formatOfCopy(course), signal), ...flag("rule", rule)];
}

async function ourContenders(course: Course): Promise<Contender[]> {
  const { copies, generations, options } = course;
  const { algorithms = [undefined], threads = [undefined], golly, timesProcesses = false } = options;
  const settings: readonly Setting[] =
    options.settings ?? algorithms.flatMap((algorithm) => threads.map((count) => ({ algorithm, threads: count })));
  const [file, ...ruleFlags] = await ourInput(course);
  const flags = [
    ...ruleFlags,
    ...flag("generations", `${generations}`),
    ...flag("memory", budgetOf({ memory: options.memory })),
  ];
  const script = inDist("cli.js", "the command");
  const run = { script, file, rule: copies.rule, flags, timesProcess: Boolean(golly) || timesProcesses };
  return settings.map((setting) => ourContender(setting, run));
}

async function gollyContenders(course: Course): Promise<Contender[]> {
  const { copies, generations, options, signal } = course;
  const { golly, gollyPopulation, patience = GOLLY_PATIENCE, onWarning = console.warn } = options;
  if (!golly) return [];
  const { rule, folder, generation } = copies;
  const accepting = await algorithmsServing(rule, folder, copies.probeForGolly(), signal);
  const serving = accepting.filter((name) => golly === true || golly.includes(name));
  if (golly === true && serving.length === 0) onWarning(`no algorithm of this bgolly serves ${rule.name}`);
  for (const name of golly === true ? [] : golly) {
    if (!serving.includes(name)) onWarning(`this bgolly has no algorithm ${name} that serves ${rule.name}`);
  }
  const contenders: Contender[] = [];
  for (const algorithm of serving) {
    if (!readsMacrocell(algorithm) && !(await copies.fitsRle(signal))) {
      onWarning(`bgolly's ${algorithm} is left out: it reads no macrocell file, and the pattern is too large for RLE`);
      continue;
    }
    const file = await copies.pattern(readsMacrocell(algorithm) ? await formatOfCopy(course) : "rle", signal);
    const run = { file, folder, target: generation + generations, memory: budgetOf({ memory: options.memory }) };
    contenders.push({
      ...gollyContender(algorithm, run),
      ...(gollyPopulation !== undefined && { count: async () => gollyPopulation }),
      patience: (first) => Math.max(GOLLY_LEAST_SECONDS, patience * first),
    });
  }
  return contenders;
}

/** Does `work` with a signal that the options' own signal aborts, and so does their time limit. */
async function withinLimits<T>(options: BenchOptions, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const { signal, timeLimit = Infinity, startedAt = host.now() } = options;
  const late = new HashLifeError("time-limit", "the time limit has passed");
  return within(Number(timeLimit) - (host.now() - startedAt) / 1000, late, signal, async (limited) => {
    try {
      return await work(limited);
    } catch (error) {
      if (!limited.aborted) throw error;
      throw limited.reason === late ? late : new HashLifeError("interrupted", "interrupted");
    }
  });
}

/** @internal `bench`, for a universe that has been read from `path` with these options, or from no file. */
export async function benchLoaded(
  universe: Universe,
  path: string | undefined,
  options: BenchOptions,
): Promise<Benchmark> {
  const generations = checkBenchOptions(options);
  const { repeat = DEFAULT_REPEAT, onUpdate } = options;
  const copies = new Copies(universe);
  try {
    return await withinLimits(options, async (signal) => {
      const course = { copies, path, generations, options, signal };
      const contenders = [...(await ourContenders(course)), ...(await gollyContenders(course))];
      return race(contenders, repeat, signal, onUpdate);
    });
  } finally {
    copies.dispose();
  }
}

/**
 * Times a jump of a pattern file, or of a universe as it is now, under each setting. Every run is a process of its own.
 * A setting that fails has an `error` in its result, and does not stop the others.
 */
export async function bench(pattern: string | Universe, options: BenchOptions): Promise<Benchmark> {
  checkBenchOptions(options);
  if (pattern instanceof Universe) {
    checkUniverse(pattern);
    return benchLoaded(pattern, undefined, options);
  }
  if (typeof pattern !== "string") throw wrongArgument("the pattern", pattern, "a path or a Universe");
  const timed = { ...options, startedAt: host.now() };
  const universe = await runAsync(readingUniverse(pattern, { ...timed, threads: 1 }), timed);
  return benchLoaded(universe, pattern, timed);
}
