import type { Command } from "commander";
import { runAsync } from "../../base/job.js";
import { statOf } from "../../node/files.js";
import { budgetOf } from "../../universe/options.js";
import { finishRun } from "../actions/finish.js";
import type { OutputFlags } from "../shared/flags.js";
import { action, type Limits } from "../shared/job.js";
import { blameOption, readStream } from "../shared/load.js";
import {
  CHECKPOINT_EVERY_HELP,
  EMBED_RULE_HELP,
  OUTPUT_HELP,
  seconds,
  withExamples,
  withJobOptions,
  withJsonOption,
} from "../shared/options.js";
import { streamAt } from "../shared/pipes.js";
import { warn } from "../shared/print.js";
import { countedAsLoading } from "../shared/stats.js";

interface ResumeFlags extends OutputFlags {
  readonly checkpointEvery?: number;
}

async function resume(path: string, flags: ResumeFlags, limits: Limits): Promise<void> {
  const { advanceWithCheckpoints, readingCheckpoint } = await import("../../node/checkpoint.js");
  const { checkNotInUse } = await import("../../node/lock.js");
  if (flags.output !== undefined) (await import("../shared/save.js")).checkOutput(flags.output, path);
  if (statOf(path)?.isFile()) checkNotInUse(path);
  const { universe, target } = await countedAsLoading(limits, async () => {
    const stream = streamAt(path);
    const piped = stream && (await readStream(stream, path, budgetOf({ memory: flags.memory }), limits));
    return runAsync(readingCheckpoint(path, flags, piped), limits);
  }).catch((error: unknown) => {
    throw blameOption(error, flags);
  });
  const saving = { every: flags.checkpointEvery, onWarning: warn };
  await finishRun(universe, flags, limits, async (options): Promise<undefined> => {
    if (universe.generation === target) return;
    await advanceWithCheckpoints(universe, target - universe.generation, path, { ...options, ...saving });
  });
}

export function addResume(program: Command): void {
  const command = program
    .command("resume")
    .description("finish a run from its checkpoint, which goes on being updated")
    .argument("<checkpoint>", "a file written by run --checkpoint")
    .option("-o, --output <file>", OUTPUT_HELP)
    .option("--embed-rule", EMBED_RULE_HELP)
    .option("--checkpoint-every <seconds>", CHECKPOINT_EVERY_HELP, seconds)
    .action(action(resume));
  withExamples(withJsonOption(withJobOptions(command)), "resume job.mc -o result.mc.gz");
}
