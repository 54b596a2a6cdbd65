import { type Command, InvalidArgumentError } from "commander";
import type { ObjectsFlags } from "../actions/objects.js";
import { action } from "../shared/job.js";
import {
  count,
  PATTERN_HELP,
  withExamples,
  withJobOptions,
  withJsonOption,
  withRuleOptions,
} from "../shared/options.js";

function period(text: string): bigint {
  const value = count(text);
  if (value === 0n) throw new InvalidArgumentError("expected at least 1");
  return value;
}

export function addObjects(program: Command): void {
  const command = program
    .command("objects")
    .description("count or list the still lifes, oscillators and ships that a pattern holds as it is")
    .argument("<pattern>", PATTERN_HELP)
    .option("--list", "print a line for each, with its place and a ship's lane")
    .option("--max-period <n>", "look for periods this long (default: 4,096, or less for a large cluster)", period)
    .action(action<ObjectsFlags>(async (...job) => (await import("../actions/objects.js")).objects(...job)));
  withJsonOption(withJobOptions(withRuleOptions(command)));
  withExamples(command, "objects simkin-gun", "objects space-rake --list");
}
