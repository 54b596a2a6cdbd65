import type { Command } from "commander";
import type { Flags } from "./flags.js";
import { action, type Limits } from "./job.js";
import { loadPattern } from "./load.js";
import { PATTERN_HELP, withExamples, withJsonOption, withLimitOptions, withRuleOptions } from "./options.js";
import { print, printable } from "./print.js";
import { countPopulation, printSummary } from "./summary.js";

const MOST_COMMENTS = 40;

async function info(pattern: string, flags: Flags, limits: Limits): Promise<void> {
  const universe = await loadPattern(pattern, flags, limits);
  printSummary(universe, flags, limits, { population: await countPopulation(universe, limits) });
  const { comments } = universe;
  if (flags.json || comments.length === 0) return;
  print(`\n${printable(comments.slice(0, MOST_COMMENTS).join("\n"))}`);
  if (comments.length > MOST_COMMENTS) print(`(and ${comments.length - MOST_COMMENTS} more lines of comments)`);
}

export function addInfo(program: Command): void {
  const command = program
    .command("info")
    .description("show a pattern's rule, population, bounds and comments")
    .argument("<pattern>", PATTERN_HELP)
    .action(action(info));
  withExamples(withJsonOption(withLimitOptions(withRuleOptions(command))), "info sir-robin");
}
