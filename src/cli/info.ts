import type { Command } from "commander";
import type { Flags } from "./flags.js";
import { loadPattern } from "./load.js";
import { action, PATTERN_HELP, withExamples, withJsonOption, withMemoryOption, withRuleOptions } from "./options.js";
import { print, printable } from "./output.js";
import { printSummary } from "./summary.js";

const MOST_COMMENTS = 40;

async function info(pattern: string, flags: Flags): Promise<void> {
  const started = performance.now();
  const universe = await loadPattern(pattern, flags);
  printSummary(universe, started, flags);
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
  withExamples(withJsonOption(withMemoryOption(withRuleOptions(command))), "info sir-robin");
}
