import type { Command } from "commander";
import { checkJump } from "../../algorithms/jump.js";
import type { Rect } from "../../pattern/tree.js";
import { asUsage } from "../shared/failures.js";
import type { Flags } from "../shared/flags.js";
import { action, type Limits, withProgressBar } from "../shared/job.js";
import { loadPattern } from "../shared/load.js";
import {
  count,
  PATTERN_HELP,
  withExamples,
  withJobOptions,
  withJsonOption,
  withRuleOptions,
} from "../shared/options.js";
import { position } from "../shared/places.js";
import { print, toJson } from "../shared/print.js";

interface ExplainFlags extends Flags {
  readonly at: Pick<Rect, "x" | "y">;
  readonly generations?: bigint;
}

async function explain(pattern: string, flags: ExplainFlags, limits: Limits): Promise<void> {
  const { explainAsync } = await import("../../analysis/rules/explain.js");
  const { describeCell } = await import("../actions/rule-report.js");
  const { at, generations = 0n } = flags;
  asUsage(() => checkJump(generations), "-g");
  const universe = await loadPattern(pattern, flags, limits);
  const found = await withProgressBar(limits, (job) => explainAsync(universe, at.x, at.y, { ...job, generations }));
  print(flags.json ? toJson(found) : describeCell(found, universe.world.store.rule, at.x, at.y));
}

export function addExplain(program: Command): void {
  const command = program
    .command("explain")
    .description("say why one cell changes: its neighbours, and the line of the rule that decides it")
    .argument("<pattern>", PATTERN_HELP)
    .requiredOption("--at <x,y>", "the cell: x right, y down", position)
    .option("-g, --generations <n>", "run the pattern for this long first (default: 0)", count)
    .action(action(explain));
  withExamples(withJsonOption(withJobOptions(withRuleOptions(command))), "explain glider --at 0,1 -g 4");
}
