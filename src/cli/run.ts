import type { Command } from "commander";
import { checkJump } from "../algorithms/jump.js";
import type { JobOptions } from "../base/job-options.js";
import { isSameFile, statOf } from "../node/files.js";
import { checkWritable } from "../node/output.js";
import type { Universe } from "../universe/universe.js";
import { asUsage, UsageError } from "./failures.js";
import { finishRun } from "./finish.js";
import type { OutputFlags } from "./flags.js";
import { action, type Limits } from "./job.js";
import { loadPattern } from "./load.js";
import {
  CHECKPOINT_EVERY_HELP,
  count,
  EMBED_RULE_HELP,
  OUTPUT_HELP,
  PATTERN_HELP,
  seconds,
  withExamples,
  withJobOptions,
  withJsonOption,
  withRuleOptions,
} from "./options.js";
import { warn } from "./print.js";

interface RunFlags extends OutputFlags {
  readonly generations: bigint;
  readonly periodic?: boolean;
  readonly checkpoint?: string;
  readonly checkpointEvery?: number;
}

async function advance(universe: Universe, flags: RunFlags, options: JobOptions): Promise<undefined> {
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
  const { startJob } = await import("./start-job.js");
  await startJob(universe, generations, checkpoint, { ...options, every });
}

function checkNotInput(checkpoint: string, input: string | number | undefined, what: string): void {
  if (input === undefined || !statOf(input) || !isSameFile(checkpoint, input)) return;
  throw new UsageError(
    `--checkpoint would overwrite the ${what}: give it another file, or use resume to go on with one`,
  );
}

async function run(pattern: string, flags: RunFlags, limits: Limits): Promise<void> {
  const { checkpoint } = flags;
  if (!flags.periodic) asUsage(() => checkJump(flags.generations), "-g");
  if (checkpoint !== undefined) {
    if (flags.periodic) {
      throw new UsageError(
        "--periodic cannot go with --checkpoint: a search for a period cannot be saved, so leave one out",
      );
    }
    checkNotInput(checkpoint, pattern === "-" ? process.stdin.fd : pattern, "pattern");
    checkWritable(checkpoint);
  } else if (flags.checkpointEvery !== undefined) throw new UsageError("--checkpoint-every needs --checkpoint FILE");
  if (flags.output !== undefined) (await import("./save.js")).checkOutput(flags.output, checkpoint);
  const universe = await loadPattern(pattern, flags, limits);
  if (checkpoint !== undefined) checkNotInput(checkpoint, universe.world.store.rule.source?.file, "rule");
  await finishRun(universe, flags, limits, (options) => advance(universe, flags, options));
}

export function addRun(program: Command): void {
  const command = program
    .command("run")
    .description("jump a pattern any number of generations ahead")
    .argument("<pattern>", PATTERN_HELP)
    .requiredOption("-g, --generations <n>", "steps from the loaded state: 1000, 1e30, 2^100, 2**100", count)
    .option("-o, --output <file>", OUTPUT_HELP)
    .option("--embed-rule", EMBED_RULE_HELP)
    .option("--periodic", "prove the period first, then get there by arithmetic")
    .option("--checkpoint <file>", "save the state at intervals and on interruption, for resume")
    .option("--checkpoint-every <seconds>", CHECKPOINT_EVERY_HELP, seconds)
    .action(action(run));
  withJsonOption(withJobOptions(withRuleOptions(command)));
  withExamples(command, "run cordership -g 1e30", "run gosper-gun -g 1e6 -o gun.mc.gz --checkpoint job.mc");
}
