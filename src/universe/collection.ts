// Every pattern of a file that holds several.
import { checkOptions } from "../base/arguments.js";
import { HashLifeError } from "../base/errors.js";
import { checkJobOptions, runAsync, runSync, type Work } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { Collection, type Found } from "../formats/collection.js";
import { parseShipLine } from "../formats/ship-database.js";
import { headAt } from "../formats/text.js";
import { checkedInput, openChecked } from "./open.js";
import { budgetOf, checkUniverseOptions, type ParseOptions } from "./options.js";
import { Universe } from "./universe.js";

/** What a line of a 5S database says of its pattern, in the form that `verify` takes. */
export interface StatedMotion {
  readonly period: bigint;
  /** For a ship. It matches in any direction. */
  readonly speed?: string;
  /** For a pattern that stays in place: 0 and 0. */
  readonly displacement?: { readonly dx: bigint; readonly dy: bigint };
}

/** One pattern of a collection. It has been found but not read, so whatever is wrong with it is for `parse` to throw. */
export interface CollectionEntry {
  /** From 1, damaged entries included. */
  readonly index: number;
  /** In a zip, the path of its file. */
  readonly member?: string;
  /** The line of its header, or of its first row. */
  readonly line?: number;
  readonly claim?: StatedMotion;
  /** Reads it into a store of its own, with the collection's options. Limits that are given here replace those. */
  parse(limits?: JobOptions): Universe;
  parseAsync(limits?: JobOptions): Promise<Universe>;
}

function claimOf({ excerpt }: Found): StatedMotion | undefined {
  if (excerpt instanceof HashLifeError || excerpt.format !== "sss") return undefined;
  try {
    const { dx, dy, period } = parseShipLine(headAt(excerpt.text, 0));
    return dx === 0n && dy === 0n
      ? { period, displacement: { dx, dy } }
      : { period, speed: `(${dx},${dy})c/${period}` };
  } catch (error) {
    if (error instanceof HashLifeError) return undefined;
    throw error;
  }
}

function entryOf(found: Found, index: number, options: ParseOptions): CollectionEntry {
  const { member, line, excerpt } = found;
  function* parsing(): Work<Universe> {
    if (excerpt instanceof HashLifeError) throw excerpt;
    const { world, name, comments } = yield* openChecked(excerpt, options);
    return Object.assign(Universe.of(world), { name, comments: [...comments] });
  }
  const withLimits = (limits: JobOptions): JobOptions => {
    checkJobOptions(limits);
    return { ...options, ...limits };
  };
  return {
    index,
    member,
    line,
    claim: claimOf(found),
    parse: (limits = {}) => runSync(parsing(), withLimits(limits)),
    parseAsync: async (limits = {}) => runAsync(parsing(), withLimits(limits)),
  };
}

/** @internal Checks the arguments, and gives the work of finding the next entry, which finds none after the last. */
export function entryFinder(
  input: string | Uint8Array,
  options: ParseOptions,
): () => Work<CollectionEntry | undefined> {
  const checked = checkedInput(input);
  checkUniverseOptions(options);
  checkJobOptions(options);
  checkOptions(options, { file: "label" });
  const collection = new Collection(checked, options.file ?? undefined, budgetOf(options));
  let count = 0;
  return function* () {
    const found = yield* collection.next();
    return found && entryOf(found, ++count, options);
  };
}

/**
 * Finds the patterns of a file one at a time: RLEs one after another, the diagrams of a Lexicon page, the files of a zip
 * or the lines of a 5S database. A time limit applies afresh to finding each, and to parsing each.
 */
export function parseCollection(
  input: string | Uint8Array,
  options: ParseOptions = {},
): IterableIterator<CollectionEntry> {
  const next = entryFinder(input, options);
  return (function* () {
    for (let entry = runSync(next(), options); entry; entry = runSync(next(), options)) yield entry;
  })();
}

/** Like `parseCollection`, but keeps the event loop alive. */
export async function* parseCollectionAsync(
  input: string | Uint8Array,
  options: ParseOptions = {},
): AsyncIterableIterator<CollectionEntry> {
  const next = entryFinder(input, options);
  for (let entry = await runAsync(next(), options); entry; entry = await runAsync(next(), options)) yield entry;
}
