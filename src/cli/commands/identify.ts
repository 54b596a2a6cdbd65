import type { Command } from "commander";
import type { Identification } from "../../analysis/identify.js";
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

interface IdentifyFlags extends BatchFlags {
  readonly maxGenerations?: bigint;
  readonly stats?: boolean;
}

function headline({
  kind,
  proved,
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
  return parts.join(", ") + (proved ? "" : " (evidence, not a proof)");
}

function rounded(value: number | undefined, digits: number): string | undefined {
  return value === undefined ? undefined : String(Number(value.toFixed(digits)));
}

function sizeOf(box: { readonly width: bigint; readonly height: bigint } | undefined): string | undefined {
  return box && `${formatInteger(box.width)} x ${formatInteger(box.height)}`;
}

interface Extras {
  readonly ruleSource: string | undefined;
  /** The output of a gun or a puffer, in words. */
  readonly output: string | undefined;
  readonly stats: boolean | undefined;
}

function details(found: Identification, { ruleSource, output, stats }: Extras): string {
  const { kind, rule, population, minPopulation: fewest = 0n, maxPopulation: most = 0n, mod, minRule } = found;
  const range = fewest === most ? "" : ` (${formatInteger(fewest)} to ${formatInteger(most)})`;
  const hasStatistics = kind === "still life" || kind === "oscillator" || kind === "spaceship";
  const whyNot = stats ? "left out, as time or memory ran out" : "add --stats, which steps through every phase";
  return columns([
    ["  rule", rule],
    ["  rule source", ruleSource],
    ["  population", formatInteger(population) + range],
    ["  output", output],
    [kind === "unknown" ? "  note" : "  not proved", found.reason],
    ["  bounding box", sizeOf(found.bounds)],
    ["  phase box", sizeOf(found.phaseBox)],
    ["  mod", mod === undefined ? undefined : formatInteger(mod)],
    ["  heat", rounded(found.heat, 1)],
    ["  volatility", rounded(found.volatility, 2)],
    ["  strict volatility", rounded(found.strictVolatility, 2)],
    ["  apgcode", found.apgcode],
    ["  rules", minRule && `${minRule} to ${found.maxRule}`],
    ["  statistics", hasStatistics && mod === undefined && stats !== false ? whyNot : undefined],
  ]);
}

async function identify(subject: Subject, { json, maxGenerations, stats }: IdentifyFlags): Promise<void> {
  const { identifyAsync } = await import("../../analysis/identify.js");
  const { describeOutput } = await import("../actions/output-words.js");
  const { universe, limits, label, isAlone } = subject;
  const found = await withProgressBar(limits, (options) =>
    identifyAsync(universe, { ...options, maxGenerations, stats }),
  );
  if (json) return subject.printJson(found);
  const output = found.output && describeOutput(found.output, universe);
  const title = `${label}: ${headline(found)}`;
  // A batch keeps to a line for each pattern, unless it is asked for more.
  if (isAlone || stats)
    print(`${printable(title)}\n${details(found, { ruleSource: universe.ruleSource, output, stats })}`);
  else print(printable(title + (found.apgcode ? `, ${found.apgcode}` : "") + (output ? `: ${output}` : "")));
}

export function addIdentify(program: Command): void {
  const command = withPatterns(program.command("identify"))
    .description("find what patterns are: their kind, period, speed and statistics")
    .option("--max-generations <n>", MAX_GENERATIONS_HELP, count)
    .option("--stats", "give mod, heat, volatility and the like, even where that takes long")
    .option("--no-stats", "leave those out, even where they are cheap")
    .action((files: string[], flags: IdentifyFlags) =>
      forEachPattern(files, flags, (subject) => identify(subject, flags)),
    );
  withJsonOption(withJobOptions(withRuleOptions(command)));
  withExamples(
    command,
    "identify copperhead",
    "identify toad gosper-gun acorn xq4_153 --json",
    "identify --all --no-stats collection.rle",
  );
}
