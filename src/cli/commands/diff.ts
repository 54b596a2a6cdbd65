import type { Command } from "commander";
import type { DiffFlags } from "../actions/diff.js";
import { forEachInput } from "../shared/job.js";
import { PATTERN_HELP, withExamples, withJsonOption, withLimitOptions, withRuleOptions } from "../shared/options.js";

export function addDiff(program: Command): void {
  const command = program
    .command("diff")
    .description("count the cells in which two patterns differ; exit status 1 if there are any")
    .argument("<a>", PATTERN_HELP)
    .argument("<b>", "likewise")
    .option("--align", "first find the shift that fits best")
    .option("-o, --output <file>", "write those cells as a pattern, or as a .png, .svg or .gif in two colours")
    .action((one: string, other: string, flags: DiffFlags) =>
      forEachInput([one], flags, async (_file, _flags, limits) =>
        (await import("../actions/diff.js")).diff(one, other, flags, limits),
      ),
    );
  withJsonOption(withLimitOptions(withRuleOptions(command)));
  withExamples(command, "diff toad-flipper toad-sucker --align -o difference.png");
}
