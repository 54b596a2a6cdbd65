import type { Command } from "commander";
import type { Census } from "../analysis/census.js";
import { formatInteger } from "../base/print-numbers.js";
import type { Flags } from "./flags.js";
import { action, type Limits, withProgressBar } from "./job.js";
import { loadPattern } from "./load.js";
import {
  count,
  MAX_GENERATIONS_HELP,
  PATTERN_HELP,
  withExamples,
  withJobOptions,
  withJsonOption,
  withRuleOptions,
} from "./options.js";
import { columns, print, toJson } from "./print.js";

interface CensusFlags extends Flags {
  readonly maxGenerations?: bigint;
}

function describe(result: Census, names: ReadonlyMap<string, string> | undefined): string {
  if (!result.settled) {
    const why = result.kind === "unknown" ? "--max-generations looks further" : `it appears to be a ${result.kind}`;
    return `not settled after ${formatInteger(result.searched)} generations: ${why}`;
  }
  const objects = Object.entries(result.objects);
  const total = formatInteger(objects.reduce((sum, [, number]) => sum + number, 0));
  const summary = columns([
    ["lifespan", formatInteger(result.lifespan)],
    ["population", formatInteger(result.population)],
    ["objects", total],
  ]);
  const rows = objects.map(([key, number]) => {
    const name = names?.get(key);
    return `${formatInteger(number).padStart(total.length + 2)}  ${key}${name ? ` (${name})` : ""}`;
  });
  return [summary, ...rows].join("\n");
}

async function census(file: string, flags: CensusFlags, limits: Limits): Promise<void> {
  const { censusAsync } = await import("../analysis/census.js");
  const { commonNames } = await import("../analysis/objects/common-names.js");
  const universe = await loadPattern(file, flags, limits);
  const { maxGenerations } = flags;
  const result = await withProgressBar(limits, (options) => censusAsync(universe, { ...options, maxGenerations }));
  print(flags.json ? toJson(result) : describe(result, commonNames(universe.world.store.rule)));
}

export function addCensus(program: Command): void {
  const command = program
    .command("census")
    .description("run a pattern until it settles, and count the objects that it leaves")
    .argument("<pattern>", PATTERN_HELP)
    .option("--max-generations <n>", MAX_GENERATIONS_HELP, count)
    .action(action(census));
  withExamples(withJsonOption(withJobOptions(withRuleOptions(command))), "census acorn");
}
