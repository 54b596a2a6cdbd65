import type { Command } from "commander";
import type { Census } from "../../analysis/census.js";
import { formatInteger } from "../../base/print-numbers.js";
import { type BatchFlags, forEachPattern, type Subject, withPatterns } from "../shared/batch.js";
import { withProgressBar } from "../shared/job.js";
import {
  count,
  MAX_GENERATIONS_HELP,
  withExamples,
  withJobOptions,
  withJsonOption,
  withRuleOptions,
} from "../shared/options.js";
import { columns, print, printable } from "../shared/print.js";

interface CensusFlags extends BatchFlags {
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

async function census(subject: Subject, { json, maxGenerations }: CensusFlags): Promise<void> {
  const { censusAsync } = await import("../../analysis/census.js");
  const { commonNames } = await import("../../analysis/objects/common-names.js");
  const { universe, limits, label, isAlone } = subject;
  const result = await withProgressBar(limits, (options) => censusAsync(universe, { ...options, maxGenerations }));
  if (json) return subject.printJson(result);
  const text = describe(result, commonNames(universe.world.store.rule));
  print(isAlone ? text : `${printable(label)}:\n${text.replace(/^/gm, "  ")}`);
}

export function addCensus(program: Command): void {
  const command = withPatterns(program.command("census"))
    .description("run patterns until they settle, and count the objects that each leaves")
    .option("--max-generations <n>", MAX_GENERATIONS_HELP, count)
    .action((files: string[], flags: CensusFlags) => forEachPattern(files, flags, (subject) => census(subject, flags)));
  withExamples(
    withJsonOption(withJobOptions(withRuleOptions(command))),
    "census acorn",
    "census --all soups.zip --json",
  );
}
