import { resolve } from "node:path";
import type { Command } from "commander";
import { badInput } from "../base/errors.js";
import type { JobOptions } from "../base/job-options.js";
import type { Universe } from "../universe/universe.js";
import { checkOutputFlag, EMBED_RULE_HELP, finish, OUTPUT_HELP, type OutputFlags } from "./finish.js";
import { supervised } from "./job.js";
import { loadPattern } from "./load.js";
import {
  action,
  count,
  PATTERN_HELP,
  seconds,
  withExamples,
  withJobOptions,
  withJsonOption,
  withRuleOptions,
} from "./options.js";
import { warn } from "./output.js";

interface RunFlags extends OutputFlags {
  readonly generations: bigint;
  readonly periodic?: boolean;
  readonly checkpoint?: string;
  readonly checkpointEvery?: number;
}

async function advance(universe: Universe, flags: RunFlags, options: JobOptions): Promise<void> {
  const { generations, checkpoint, checkpointEvery: every } = flags;
  if (flags.periodic) {
    const { advancePeriodicAsync } = await import("../analysis/periodic.js");
    await advancePeriodicAsync(universe, generations, { ...options, onWarning: warn });
    return;
  }
  if (checkpoint === undefined) {
    await universe.advanceAsync(generations, options);
    return;
  }
  const { advanceWithCheckpoints, setAsideUnfinished } = await import("../node/checkpoint.js");
  const copy = setAsideUnfinished(checkpoint, universe.generation);
  if (copy) warn(`${checkpoint} held an unfinished job, which is now in ${copy}: hashlife resume goes on with one`);
  await advanceWithCheckpoints(universe, generations, checkpoint, { ...options, every, onWarning: warn });
}

async function run(pattern: string, flags: RunFlags): Promise<void> {
  const started = performance.now();
  if (flags.checkpointEvery !== undefined && flags.checkpoint === undefined) {
    throw badInput("--checkpoint-every needs --checkpoint FILE");
  }
  if (flags.checkpoint !== undefined && resolve(flags.checkpoint) === resolve(pattern)) {
    throw badInput("--checkpoint would overwrite the pattern: give it another file, or use resume to go on with one");
  }
  if (flags.periodic && flags.checkpoint !== undefined) {
    throw badInput("--periodic cannot go with --checkpoint: a search for a period cannot be saved, so leave one out");
  }
  checkOutputFlag(flags);
  const universe = await loadPattern(pattern, flags);
  await finish(universe, flags, started, () => supervised(flags, (options) => advance(universe, flags, options)));
}

export function addRun(program: Command): void {
  const command = program
    .command("run")
    .description("jump a pattern any number of generations ahead")
    .argument("<pattern>", PATTERN_HELP)
    .requiredOption("-g, --generations <n>", "steps from the loaded state: 1000, 1e30, 10^30, 2^100", count)
    .option("-o, --output <file>", OUTPUT_HELP)
    .option("--embed-rule", EMBED_RULE_HELP)
    .option("--periodic", "prove the period first, then get there by arithmetic")
    .option("--checkpoint <file>", "save the state at intervals and on interruption, for resume")
    .option("--checkpoint-every <seconds>", "the time between checkpoints (default: 60)", seconds)
    .action(action(run));
  withJsonOption(withJobOptions(withRuleOptions(command)));
  withExamples(command, "run cordership -g 10^30", "run gosper-gun -g 2^20 -o gun.mc.gz --checkpoint job.mc");
}
