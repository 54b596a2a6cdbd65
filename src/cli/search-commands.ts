import type { Command } from "commander";
import type { DiffFlags } from "./diff.js";
import type { EditFlags } from "./edit.js";
import { OPERATION_OPTIONS, type WrittenOperation } from "./edit-operations.js";
import type { FindFlags, ReplaceFlags } from "./find.js";
import { forEachInput } from "./job.js";
import {
  count,
  EMBED_RULE_HELP,
  OUTPUT_HELP,
  PATTERN_HELP,
  parser,
  withExamples,
  withJobOptions,
  withJsonOption,
  withLimitOptions,
  withRuleOptions,
} from "./options.js";

function withMatchOptions(command: Command): Command {
  return command
    .option("--exact", "try it only as given, and not in every phase and orientation")
    .option("--halo <n>", "no other live cell may be this near a match (default: 1)", count);
}

function withOutputOptions(command: Command): Command {
  return command.requiredOption("-o, --output <file>", OUTPUT_HELP).option("--embed-rule", EMBED_RULE_HELP);
}

function addFind(program: Command): void {
  const command = program
    .command("find")
    .description("count or list the copies of a target in a pattern")
    .argument("<pattern>", PATTERN_HELP)
    .argument("<target>", "what to look for, given in the same ways and read under the pattern's rule")
    .option("--list", "print a line for each match, row by row")
    .action((pattern: string, target: string, flags: FindFlags) =>
      forEachInput([pattern], flags, async (_file, _flags, limits) =>
        (await import("./find.js")).find(pattern, target, flags, limits),
      ),
    );
  withJsonOption(withJobOptions(withRuleOptions(withMatchOptions(command))));
  withExamples(command, "find gosper-gun block", "find centinal block --list --json");
}

function addReplace(program: Command): void {
  const command = program
    .command("replace")
    .description("swap each copy of one pattern for another")
    .argument("<pattern>", PATTERN_HELP)
    .argument("<old>", "what to look for, as for find")
    .argument("<new>", "what to put there, in the same coordinates; it is turned and advanced as <old> is")
    .action((pattern: string, old: string, fresh: string, flags: ReplaceFlags) =>
      forEachInput([pattern], flags, async (_file, _flags, limits) =>
        (await import("./find.js")).replace([pattern, old, fresh], flags, limits),
      ),
    );
  withJsonOption(withJobOptions(withRuleOptions(withMatchOptions(withOutputOptions(command)))));
  withExamples(command, "replace gosper-gun block xs4_252 -o tubs.rle");
}

function addDiff(program: Command): void {
  const command = program
    .command("diff")
    .description("count the cells in which two patterns differ; exit status 1 if there are any")
    .argument("<a>", PATTERN_HELP)
    .argument("<b>", "likewise")
    .option("--align", "first find the shift that fits best")
    .option("-o, --output <file>", "write those cells as a pattern, or as a .png, .svg or .gif in two colours")
    .action((one: string, other: string, flags: DiffFlags) =>
      forEachInput([one], flags, async (_file, _flags, limits) =>
        (await import("./diff.js")).diff(one, other, flags, limits),
      ),
    );
  withJsonOption(withLimitOptions(withRuleOptions(command)));
  withExamples(command, "diff toad-flipper toad-sucker --align -o difference.png");
}

function addEdit(program: Command): void {
  // Commander keeps each option's values apart, and so loses their order.
  const operations: WrittenOperation[] = [];
  const command = program
    .command("edit")
    .description("turn, move, crop, combine, tile or run a pattern, in the order given")
    .argument("<pattern>", PATTERN_HELP)
    .action((pattern: string, flags: EditFlags) =>
      forEachInput([pattern], { ...flags, operations: operations.splice(0) }, async (...input) =>
        (await import("./edit.js")).edit(...input),
      ),
    );
  for (const { flags, description, parse } of OPERATION_OPTIONS) {
    const addOperation = parser((text) => operations.push(parse(text)));
    command.option(flags, description, addOperation);
  }
  withJsonOption(withJobOptions(withRuleOptions(withOutputOptions(command))));
  withExamples(
    command,
    "edit glider --rotate 90 --advance 2 --add eater1@-20,15 -o meeting.rle",
    "edit gosper-gun --tile 1000x1000@64,64 -o guns.mc",
  );
}

export function addSearchCommands(program: Command): void {
  addFind(program);
  addReplace(program);
  addDiff(program);
  addEdit(program);
}
