import type { Command } from "commander";
import type { ProbeFlags } from "../actions/probe.js";
import { action } from "../shared/job.js";
import {
  count,
  PATTERN_HELP,
  withExamples,
  withJobOptions,
  withJsonOption,
  withRuleOptions,
} from "../shared/options.js";
import { position } from "../shared/places.js";

export function addProbe(program: Command): void {
  const append = (text: string, earlier: ProbeFlags["at"] = []): ProbeFlags["at"] => [...earlier, position(text)];
  const command = program
    .command("probe")
    .description("print the states of chosen cells, at the start and whenever one of them changes")
    .argument("<pattern>", PATTERN_HELP)
    .requiredOption("--at <X,Y>", "a cell to watch; may be repeated", append)
    .requiredOption("-g, --generations <n>", "how many steps to watch for", count)
    .option("-o, --output <file>", "a .csv file")
    .action(action<ProbeFlags>(async (...input) => (await import("../actions/probe.js")).probe(...input)));
  withJsonOption(withJobOptions(withRuleOptions(command)));
  withExamples(command, "probe wwe-clock --at 4,1 --at 4,4 -g 40", "probe gosper-gun --at 30,15 -g 1000 -o cell.csv");
}
