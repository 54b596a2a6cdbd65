import { type Command, InvalidArgumentError } from "commander";
import { parseOptionsFor } from "../../node/read.js";
import type { OutputFlags } from "../shared/flags.js";
import { forEachInput, type Limits } from "../shared/job.js";
import {
  count,
  EMBED_RULE_HELP,
  OUTPUT_HELP,
  withExamples,
  withJsonOption,
  withLimitOptions,
  withRuleOptions,
} from "../shared/options.js";
import { warn } from "../shared/print.js";
import { countPopulation, printSummary } from "../shared/summary.js";

interface SoupFlags extends OutputFlags {
  readonly output: string;
  readonly seed?: string;
  readonly density?: number;
}

function size(text: string): bigint[] {
  const sides = text.split(/x/i);
  if (sides.length !== 2) throw new InvalidArgumentError("expected a width and a height, as in 256x128");
  return sides.map((side) => count(side));
}

function share(text: string): number {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (!(value >= 0 && value <= 1)) throw new InvalidArgumentError("expected a number from 0 to 1");
  return value;
}

async function writeSoup([width, height]: readonly bigint[], flags: SoupFlags, limits: Limits): Promise<void> {
  const { checkOutput, writePattern } = await import("../shared/save.js");
  const { soupAsync } = await import("../../universe/soup.js");
  const { rule, rules: ruleFolders, memory, seed, density, output } = flags;
  checkOutput(output);
  const options = parseOptionsFor(undefined, { rule, ruleFolders, memory, threads: 1, onWarning: warn });
  const universe = await soupAsync(width, height, { ...options, ...limits, seed, density });
  const population = await countPopulation(universe, limits);
  await writePattern(universe, output, flags, limits);
  printSummary(universe, flags, limits, { population });
}

export function addSoup(program: Command): void {
  const command = program
    .command("soup")
    .description("write a random pattern, the same for the same seed")
    .argument("<size>", "the width and the height, as in 256x128", size)
    .requiredOption("-o, --output <file>", OUTPUT_HELP)
    .option("--seed <text>", "any number or text (default: 0)")
    .option("--density <share>", "the chance that a cell is alive, from 0 to 1 (default: 0.5)", share)
    .option("--embed-rule", EMBED_RULE_HELP)
    .action((sides: bigint[], flags: SoupFlags) =>
      forEachInput([undefined], flags, (_file, _flags, limits) => writeSoup(sides, flags, limits)),
    );
  withJsonOption(withLimitOptions(withRuleOptions(command)));
  withExamples(command, "soup 256x256 --seed 7 -o soup.rle", "soup 512x512 --rule B36/S23:T512,512 --density 0.3 -o -");
}
