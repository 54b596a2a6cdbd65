// Doing a command's work for several patterns: the first of each file, or with --all every one.
import type { Command } from "commander";
import { HashLifeError } from "../../base/errors.js";
import { runAsync } from "../../base/job.js";
import type { CollectionEntry } from "../../universe/collection.js";
import type { Universe } from "../../universe/universe.js";
import { type Part, reportFailure, UsageError } from "./failures.js";
import type { Flags } from "./flags.js";
import { forEachInput, type Limits, startLimits, withGrace } from "./job.js";
import { freeLeftovers, noteLeftovers } from "./leftovers.js";
import { blameOption, loadPattern, readArgument } from "./load.js";
import { PATTERN_HELP } from "./options.js";
import { print, toJson } from "./print.js";
import { countedAsLoading, statsOf } from "./stats.js";
import { standardOutput } from "./streams.js";

export interface BatchFlags extends Flags {
  readonly all?: boolean;
}

/** One pattern of a batch. */
export interface Subject {
  readonly universe: Universe;
  /** Its own, which count from when the search for it began. */
  readonly limits: Limits;
  readonly claim?: CollectionEntry["claim"];
  /** What to call it at the start of a line for people. */
  readonly label: string;
  /** Whether it is the only pattern that was asked for. */
  readonly isAlone: boolean;
  /** Prints a result between the fields that say which pattern it is of, and the `stats`. */
  printJson(result: object): void;
}

type Task = (subject: Subject) => Promise<void>;

function jsonPrinter(place: object, universe: Universe, limits: Limits): Subject["printJson"] {
  const { rule, ruleSource } = universe;
  return (result) => print(toJson({ ...place, rule, ruleSource, ...result, stats: statsOf(universe, limits) }));
}

/** Reports a failure of `act`, unless all the file's other patterns would meet it too. */
async function reportingFailure(file: string, flags: Flags, part: Part, act: () => Promise<void>): Promise<void> {
  try {
    await act();
  } catch (error) {
    const isInterrupted = error instanceof HashLifeError && error.code === "interrupted";
    if (isInterrupted || error instanceof UsageError) throw error;
    // It may have met the limit while it was loading, with no universe yet to tell its size.
    if (error instanceof HashLifeError && error.code !== "bad-input") noteLeftovers(Infinity);
    reportFailure(error, file, flags, part);
  }
}

async function doFirst(file: string, flags: Flags, limits: Limits, isAlone: boolean, task: Task): Promise<void> {
  const fields = { index: 1 };
  await reportingFailure(file, flags, isAlone ? {} : { fields }, async () => {
    const universe = await loadPattern(file, flags, limits, { takesFirstOfZip: true });
    const printJson = jsonPrinter({ file, ...fields }, universe, limits);
    await task({ universe, limits, label: file, isAlone, printJson });
  });
}

async function doEntry(file: string, flags: Flags, limits: Limits, entry: CollectionEntry, task: Task): Promise<void> {
  const { index, member, line, claim } = entry;
  const fields = { index, member, line };
  const place = { file: member === undefined ? file : `${file}/${member}`, line };
  await reportingFailure(file, flags, { fields, place }, async () => {
    const universe = await countedAsLoading(limits, () => entry.parseAsync(limits)).catch((error: unknown) => {
      // Without --rule, an algorithm that is refused for one entry's rule may well serve the next.
      throw flags.rule === undefined ? error : blameOption(error, flags);
    });
    const title = universe.name ?? member;
    const label = `${file} #${index}${title === undefined ? "" : ` (${title})`}`;
    const printJson = jsonPrinter({ file, ...fields, name: universe.name }, universe, limits);
    await task({ universe, limits, claim, label, isAlone: false, printJson });
  });
}

async function doAll(file: string, flags: Flags, first: Limits, task: Task): Promise<void> {
  const { entryFinder } = await import("../../universe/collection.js");
  const next = entryFinder(...(await countedAsLoading(first, () => readArgument(file, flags, first))));
  for (let limits = first; !standardOutput.isClosed; limits = startLimits(first.signal, flags)) {
    // A search that is stopped loses all the entries after it, so it has a grace. The entry that it finds has none.
    const searchLimits = { ...limits, ...withGrace(limits) };
    const entry = await countedAsLoading(limits, () => runAsync(next(), searchLimits));
    if (!entry) return;
    await doEntry(file, flags, limits, entry, task);
    await standardOutput.flushed();
    await freeLeftovers();
  }
}

/** Each pattern has the time limit and the budget to itself. A failure is reported, and the rest still run. */
export function forEachPattern(files: readonly string[], flags: BatchFlags, task: Task): Promise<void> {
  const notedTask: Task = (subject) => task(subject).finally(() => noteLeftovers(subject.universe.stats.peakMemory));
  return forEachInput(files, flags, (file, _flags, limits) =>
    flags.all ? doAll(file, flags, limits, notedTask) : doFirst(file, flags, limits, files.length === 1, notedTask),
  );
}

/** The argument and the option of a command that works on batches. */
export function withPatterns(command: Command): Command {
  return command
    .argument("<pattern...>", PATTERN_HELP)
    .option("--all", "take every pattern in each file: several RLEs, a Lexicon page, a zip or a 5S database");
}
