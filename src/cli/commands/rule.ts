import type { Command } from "commander";
import type { RuleFlags } from "../actions/rule-checks.js";
import { action, type Limits } from "../shared/job.js";
import {
  count,
  PATTERN_HELP,
  withExamples,
  withJobOptions,
  withJsonOption,
  withRuleFolders,
} from "../shared/options.js";

async function checkRule(spec: string, flags: RuleFlags, limits: Limits): Promise<void> {
  await (await import("../actions/rule-checks.js")).checkRule(spec, flags, limits);
}

export function addRule(program: Command): void {
  const command = program
    .command("rule")
    .description("check a rule table for dead lines and slips, compare two rules, or write one as a tree")
    .argument("<rule>", "a rule string, a rule's name or a rule file")
    .option("--used-by <pattern>", `list the lines that this never uses in -g generations: ${PATTERN_HELP}`)
    .option("-g, --generations <n>", "how long to run the pattern of --used-by", count)
    .option("--against <rule>", "prove the two rules equal; exit status 1 if they are not")
    .option("-o, --output <file>", "write the rule as a @TREE, in a .rule file; - is standard output")
    .action(action(checkRule));
  withJsonOption(withJobOptions(withRuleFolders(command)));
  withExamples(command, "rule WWE", "rule MyLife.rule --against B3/S23", "rule /2/3 -o Brain.rule");
}
