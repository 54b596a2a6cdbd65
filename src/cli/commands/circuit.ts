import type { Command } from "commander";
import { action } from "../shared/job.js";
import { PATTERN_HELP, withExamples, withJobOptions, withJsonOption, withRuleOptions } from "../shared/options.js";

export function addCircuit(program: Command): void {
  const command = program
    .command("circuit")
    .description("measure a circuit that has one incoming ship; exit status 1 if the ship destroys it")
    .argument("<pattern>", PATTERN_HELP)
    .action(action(async (...job) => (await import("../actions/circuit.js")).circuit(...job)));
  withJsonOption(withJobOptions(withRuleOptions(command)));
  withExamples(command, "circuit snark.rle", "edit eater1 --rotate 180 --add glider@1,2 -o - | hashlife circuit -");
}
