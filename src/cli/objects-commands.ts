import { type Command, InvalidArgumentError } from "commander";
import { action } from "./job.js";
import type { ObjectsFlags } from "./objects.js";
import { count, PATTERN_HELP, withExamples, withJobOptions, withJsonOption, withRuleOptions } from "./options.js";

function period(text: string): bigint {
  const value = count(text);
  if (value === 0n) throw new InvalidArgumentError("expected at least 1");
  return value;
}

function addObjects(program: Command): void {
  const command = program
    .command("objects")
    .description("count or list the still lifes, oscillators and ships that a pattern holds as it is")
    .argument("<pattern>", PATTERN_HELP)
    .option("--list", "print a line for each, with its place and a ship's lane")
    .option("--max-period <n>", "look for periods this long (default: 4,096, or less for a large cluster)", period)
    .action(action<ObjectsFlags>(async (...job) => (await import("./objects.js")).objects(...job)));
  withJsonOption(withJobOptions(withRuleOptions(command)));
  withExamples(command, "objects simkin-gun", "objects space-rake --list");
}

function addCircuit(program: Command): void {
  const command = program
    .command("circuit")
    .description("measure a circuit that has one incoming ship; exit status 1 if the ship destroys it")
    .argument("<pattern>", PATTERN_HELP)
    .action(action(async (...job) => (await import("./circuit.js")).circuit(...job)));
  withJsonOption(withJobOptions(withRuleOptions(command)));
  withExamples(command, "circuit snark.rle", "edit eater1 --rotate 180 --add glider@1,2 -o - | hashlife circuit -");
}

export function addObjectsCommands(program: Command): void {
  addObjects(program);
  addCircuit(program);
}
