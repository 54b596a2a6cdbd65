import type { Command } from "commander";
import type { EditFlags } from "../actions/edit.js";
import { OPERATION_OPTIONS, type WrittenOperation } from "../actions/edit-operations.js";
import { forEachInput } from "../shared/job.js";
import {
  PATTERN_HELP,
  parser,
  withExamples,
  withJobOptions,
  withJsonOption,
  withOutputOptions,
  withRuleOptions,
} from "../shared/options.js";

export function addEdit(program: Command): void {
  // Commander keeps each option's values apart, and so loses their order.
  const operations: WrittenOperation[] = [];
  const command = program
    .command("edit")
    .description("turn, move, crop, combine, tile or run a pattern, in the order given")
    .argument("<pattern>", PATTERN_HELP)
    .action((pattern: string, flags: EditFlags) =>
      forEachInput([pattern], { ...flags, operations: operations.splice(0) }, async (...input) =>
        (await import("../actions/edit.js")).edit(...input),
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
