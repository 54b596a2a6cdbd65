import type { Command } from "commander";
import type { Identification } from "../analysis/identify.js";
import { formatInteger } from "../base/print-numbers.js";
import type { Flags } from "./flags.js";
import { forEachInput, type Limits, withProgressBar } from "./job.js";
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
import { columns, print, printable, toJson } from "./print.js";

interface IdentifyFlags extends Flags {
  readonly maxGenerations?: bigint;
  readonly stats?: boolean;
}

function headline({
  kind,
  start = 0n,
  period = 0n,
  dx,
  dy,
  speed,
  growth = 0n,
  searched = 0n,
}: Identification): string {
  const after = `after ${formatInteger(start)} generation${start === 1n ? "" : "s"}`;
  if (kind === "unknown")
    return `unknown: no period within ${formatInteger(searched)} generations (--max-generations looks further)`;
  if (kind === "dies") return start === 0n ? "dies: it is empty" : `dies ${after}`;
  if (kind === "settles") return `settles into ash and escaping ships ${after}`;
  const parts: string[] = [kind];
  if (speed) parts.push(speed);
  if (kind !== "still life") parts.push(`period ${formatInteger(period)}`);
  if (speed) parts.push(`displacement (${dx}, ${dy})`);
  if (growth !== 0n) parts.push(`gains ${formatInteger(growth)} cell${growth === 1n ? "" : "s"} a period`);
  if (start > 0n) parts.push(after);
  return parts.join(", ") + (kind === "gun" || kind === "puffer" ? " (evidence, not a proof)" : "");
}

function details(found: Identification, stats?: boolean): string {
  const { rule, population, minPopulation: fewest = 0n, maxPopulation: most = 0n, mod, bounds, period } = found;
  const rounded = (value: number | undefined, digits: number): string | undefined =>
    value === undefined ? undefined : String(Number(value.toFixed(digits)));
  const range = fewest === most ? "" : ` (${formatInteger(fewest)} to ${formatInteger(most)})`;
  const lacksStatistics = found.proved && period !== undefined && mod === undefined;
  const whyNot = stats ? "left out, as time or memory ran out" : "add --stats, which steps through every phase";
  return columns([
    ["  rule", rule],
    ["  population", formatInteger(population) + range],
    ["  bounding box", bounds && `${formatInteger(bounds.width)} x ${formatInteger(bounds.height)}`],
    ["  mod", mod === undefined ? undefined : formatInteger(mod)],
    ["  heat", rounded(found.heat, 1)],
    ["  volatility", rounded(found.volatility, 2)],
    ["  strict volatility", rounded(found.strictVolatility, 2)],
    ["  apgcode", found.apgcode],
    ["  statistics", lacksStatistics ? whyNot : undefined],
  ]);
}

async function identify(file: string, flags: IdentifyFlags, limits: Limits, isAlone: boolean): Promise<void> {
  const { identifyAsync } = await import("../analysis/identify.js");
  const { json, maxGenerations, stats } = flags;
  const universe = await loadPattern(file, flags, limits);
  const found = await withProgressBar(limits, (options) =>
    identifyAsync(universe, { ...options, maxGenerations, stats }),
  );
  if (json) return print(toJson({ file, ...found }));
  // A batch keeps to a line for each pattern, unless it is asked for more.
  const isDetailed = isAlone || stats;
  print(printable(`${file}: ${headline(found)}${found.apgcode && !isDetailed ? `, ${found.apgcode}` : ""}`));
  if (isDetailed) print(details(found, stats));
}

export function addIdentify(program: Command): void {
  const command = program
    .command("identify")
    .description("find what patterns are: their kind, period, speed and statistics")
    .argument("<pattern...>", PATTERN_HELP)
    .option("--max-generations <n>", MAX_GENERATIONS_HELP, count)
    .option("--stats", "give mod, heat, volatility and the like, even where that takes long")
    .action((files: string[], flags: IdentifyFlags) =>
      forEachInput(files, flags, (file, _flags, limits) => identify(file, flags, limits, files.length === 1)),
    );
  withJsonOption(withJobOptions(withRuleOptions(command)));
  withExamples(command, "identify copperhead", "identify toad gosper-gun acorn xq4_153 --json");
}
