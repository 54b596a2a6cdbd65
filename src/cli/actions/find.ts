// What `find` and `replace` do.
import { matching } from "../../analysis/find.js";
import type { Match, MatchOptions } from "../../analysis/search/match-fields.js";
import { badInput } from "../../base/errors.js";
import { runAsync } from "../../base/job.js";
import { formatInteger } from "../../base/print-numbers.js";
import type { Universe } from "../../universe/universe.js";
import type { Flags, OutputFlags } from "../shared/flags.js";
import { type Limits, withProgressBar } from "../shared/job.js";
import { loadPattern } from "../shared/load.js";
import { checkOneStandardInput, loadPart } from "../shared/load-beside.js";
import { print, toJson, warn } from "../shared/print.js";
import { printList } from "../shared/print-list.js";
import { standardError, standardOutput } from "../shared/streams.js";

type MatchFlags = Pick<MatchOptions, "exact" | "halo">;

export interface FindFlags extends Flags, MatchFlags {
  readonly list?: boolean;
}

export interface ReplaceFlags extends OutputFlags, MatchFlags {
  readonly output: string;
}

function matchOptions({ exact, halo }: MatchFlags): MatchOptions {
  return { exact, halo, onWarning: warn };
}

function describeCount(count: bigint): string {
  return `${formatInteger(count)} ${count === 1n ? "match" : "matches"}`;
}

async function loadTarget(argument: string, whole: Universe, flags: Flags, limits: Limits): Promise<Universe> {
  const target = await loadPart(argument, whole, flags, limits);
  if (target.world.isEmpty) throw badInput("this is empty: expected a pattern to look for", { file: argument });
  return target;
}

function describeMatch({ x, y, phase, orientation }: Match, { json }: Flags): string {
  return json ? toJson({ x, y, phase, orientation }) : `(${x}, ${y})  phase ${phase}  ${orientation}`;
}

export async function find(pattern: string, wanted: string, flags: FindFlags, limits: Limits): Promise<void> {
  checkOneStandardInput([pattern, wanted]);
  const universe = await loadPattern(pattern, flags, limits);
  const target = await loadTarget(wanted, universe, flags, limits);
  const matches = await withProgressBar(limits, (job) =>
    runAsync(matching(universe, target, matchOptions(flags)), job),
  );
  if (flags.list) return printList(matches.list(), (match) => describeMatch(match, flags), limits);
  const count = await runAsync(matches.count(), limits);
  print(flags.json ? toJson({ count }) : describeCount(count));
}

export async function replace(patterns: readonly string[], flags: ReplaceFlags, limits: Limits): Promise<void> {
  const { replaceAsync } = await import("../../analysis/replace.js");
  const { checkOutput, saveResult } = await import("../shared/save.js");
  checkOneStandardInput(patterns);
  checkOutput(flags.output);
  const universe = await loadPattern(patterns[0], flags, limits);
  const old = await loadTarget(patterns[1], universe, flags, limits);
  const fresh = await loadPart(patterns[2], universe, flags, limits);
  const { count } = await withProgressBar(limits, (job) =>
    replaceAsync(universe, old, fresh, { ...job, ...matchOptions(flags) }),
  );
  await saveResult(universe, flags.output, flags, limits);
  const stream = flags.output === "-" ? standardError : standardOutput;
  print(flags.json ? toJson({ count }) : `${describeCount(count)} replaced`, stream);
}
