import type { Command } from "commander";
import { crop } from "../../pattern/crop.js";
import type { Rect } from "../../pattern/tree.js";
import type { Flags } from "../shared/flags.js";
import { action, type Limits } from "../shared/job.js";
import { loadPattern } from "../shared/load.js";
import { PATTERN_HELP, withExamples, withJsonOption, withLimitOptions, withRuleOptions } from "../shared/options.js";
import { region } from "../shared/places.js";
import { print, printable } from "../shared/print.js";
import { countPopulation, countStates, printSummary } from "../shared/summary.js";

const MOST_COMMENTS = 40;

interface InfoFlags extends Flags {
  readonly region?: Rect;
}

async function info(pattern: string, flags: InfoFlags, limits: Limits): Promise<void> {
  const universe = await loadPattern(pattern, flags, limits);
  const { region } = flags;
  if (region)
    await universe.performAsync(
      universe.world.update((tree) => crop(tree, region)),
      limits,
    );
  const population = await countPopulation(universe, limits);
  printSummary(universe, flags, limits, { population, populations: await countStates(universe, limits) });
  const { comments } = universe;
  if (flags.json || comments.length === 0) return;
  print(`\n${printable(comments.slice(0, MOST_COMMENTS).join("\n"))}`);
  if (comments.length > MOST_COMMENTS) print(`(and ${comments.length - MOST_COMMENTS} more lines of comments)`);
}

export function addInfo(program: Command): void {
  const command = program
    .command("info")
    .description("show a pattern's rule, population, bounds and comments")
    .argument("<pattern>", PATTERN_HELP)
    .option("--region <X,Y,W,H>", "count and bound only the cells there", region)
    .action(action(info));
  withExamples(
    withJsonOption(withLimitOptions(withRuleOptions(command))),
    "info sir-robin",
    "info wwe-clock --region 0,0,4,4",
  );
}
