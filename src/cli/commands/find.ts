import type { Command } from "commander";
import type { FindFlags, ReplaceFlags } from "../actions/find.js";
import { forEachInput } from "../shared/job.js";
import {
  count,
  PATTERN_HELP,
  withExamples,
  withJobOptions,
  withJsonOption,
  withOutputOptions,
  withRuleOptions,
} from "../shared/options.js";

function withMatchOptions(command: Command): Command {
  return command
    .option("--exact", "try it only as given, and not in every phase and orientation")
    .option("--halo <n>", "no other live cell may be this near a match (default: 1)", count);
}

export function addFind(program: Command): void {
  const command = program
    .command("find")
    .description("count or list the copies of a target in a pattern")
    .argument("<pattern>", PATTERN_HELP)
    .argument("<target>", "what to look for, given in the same ways and read under the pattern's rule")
    .option("--list", "print a line for each match, row by row")
    .action((pattern: string, target: string, flags: FindFlags) =>
      forEachInput([pattern], flags, async (_file, _flags, limits) =>
        (await import("../actions/find.js")).find(pattern, target, flags, limits),
      ),
    );
  withJsonOption(withJobOptions(withRuleOptions(withMatchOptions(command))));
  withExamples(command, "find gosper-gun block", "find centinal block --list --json");
}

export function addReplace(program: Command): void {
  const command = program
    .command("replace")
    .description("swap each copy of one pattern for another")
    .argument("<pattern>", PATTERN_HELP)
    .argument("<old>", "what to look for, as for find")
    .argument("<new>", "what to put there, in the same coordinates; it is turned and advanced as <old> is")
    .action((pattern: string, old: string, fresh: string, flags: ReplaceFlags) =>
      forEachInput([pattern], flags, async (_file, _flags, limits) =>
        (await import("../actions/find.js")).replace([pattern, old, fresh], flags, limits),
      ),
    );
  withJsonOption(withJobOptions(withRuleOptions(withMatchOptions(withOutputOptions(command)))));
  withExamples(command, "replace gosper-gun block xs4_252 -o tubs.rle");
}
