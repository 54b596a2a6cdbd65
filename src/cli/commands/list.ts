import type { Command } from "commander";
import { bundledPatterns } from "../../universe/bundled.js";
import type { Flags } from "../shared/flags.js";
import { forEachInput } from "../shared/job.js";
import { withExamples, withJsonOption } from "../shared/options.js";
import { columns, print, toJson } from "../shared/print.js";

function list(_input: undefined, { json }: Flags): void {
  if (json) {
    for (const { name, rule, description } of bundledPatterns) print(toJson({ name, rule, description }));
    return;
  }
  const width = Math.max(...bundledPatterns.map(({ rule }) => rule.length));
  print(columns(bundledPatterns.map(({ name, rule, description }) => [name, `${rule.padEnd(width)}  ${description}`])));
}

export function addList(program: Command): void {
  withExamples(
    withJsonOption(
      program
        .command("list")
        .description("list the bundled patterns")
        .action((flags: Flags) => forEachInput([undefined], flags, list)),
    ),
    "list",
  );
}
