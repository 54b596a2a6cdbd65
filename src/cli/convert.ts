import type { Command } from "commander";
import { checkOutputFlag, EMBED_RULE_HELP, OUTPUT_HELP, type OutputFlags, writeAndSummarise } from "./finish.js";
import { loadPattern } from "./load.js";
import { PATTERN_HELP, withExamples, withJsonOption, withMemoryOption, withRuleOptions } from "./options.js";
import { reporting } from "./output.js";

async function convert(pattern: string, flags: OutputFlags): Promise<void> {
  const started = performance.now();
  checkOutputFlag(flags);
  writeAndSummarise(await loadPattern(pattern, flags), flags, started);
}

export function addConvert(program: Command): void {
  const command = program
    .command("convert")
    .description("write a pattern in another format")
    .argument("<pattern>", PATTERN_HELP)
    .argument("<file>", OUTPUT_HELP)
    .option("--embed-rule", EMBED_RULE_HELP)
    .action(async (pattern: string, output: string, flags: OutputFlags) => {
      await reporting(pattern, flags, () => convert(pattern, { ...flags, output }));
    });
  withJsonOption(withMemoryOption(withRuleOptions(command)));
  withExamples(command, "convert copperhead copperhead.mc.gz", "convert xq4_153 -");
}
