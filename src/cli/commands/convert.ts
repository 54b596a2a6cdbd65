import type { Command } from "commander";
import type { OutputFlags } from "../shared/flags.js";
import { forEachInput, type Limits } from "../shared/job.js";
import { loadPattern } from "../shared/load.js";
import {
  EMBED_RULE_HELP,
  OUTPUT_HELP,
  PATTERN_HELP,
  withExamples,
  withJsonOption,
  withLimitOptions,
  withRuleOptions,
} from "../shared/options.js";
import { countPopulation, printSummary } from "../shared/summary.js";

async function convert(
  pattern: string,
  flags: OutputFlags & { readonly output: string },
  limits: Limits,
): Promise<void> {
  const { checkOutput, writePattern } = await import("../shared/save.js");
  checkOutput(flags.output);
  const universe = await loadPattern(pattern, flags, limits);
  const population = await countPopulation(universe, limits);
  await writePattern(universe, flags.output, flags, limits);
  printSummary(universe, flags, limits, { population });
}

export function addConvert(program: Command): void {
  const command = program
    .command("convert")
    .description("write a pattern in another format")
    .argument("<pattern>", PATTERN_HELP)
    .argument("<file>", OUTPUT_HELP)
    .option("--embed-rule", EMBED_RULE_HELP)
    .action((pattern: string, output: string, flags: OutputFlags) =>
      forEachInput([pattern], { ...flags, output }, convert),
    );
  withJsonOption(withLimitOptions(withRuleOptions(command)));
  withExamples(command, "convert copperhead copperhead.mc.gz", "convert xq4_153 -");
}
