import type { Command } from "commander";
import { checkOutputFlag, EMBED_RULE_HELP, finish, OUTPUT_HELP, type OutputFlags } from "./finish.js";
import { supervised } from "./job.js";
import { action, seconds, withExamples, withJobOptions, withJsonOption } from "./options.js";
import { warn } from "./output.js";

interface ResumeFlags extends OutputFlags {
  readonly checkpointEvery?: number;
}

async function resume(path: string, flags: ResumeFlags): Promise<void> {
  const started = performance.now();
  checkOutputFlag(flags);
  const { advanceWithCheckpoints, readCheckpoint } = await import("../node/checkpoint.js");
  const { universe, target } = readCheckpoint(path, flags);
  const saving = { every: flags.checkpointEvery, onWarning: warn };
  await finish(universe, flags, started, async () => {
    if (universe.generation === target) return;
    await supervised(flags, (options) =>
      advanceWithCheckpoints(universe, target - universe.generation, path, { ...options, ...saving }),
    );
  });
}

export function addResume(program: Command): void {
  const command = program
    .command("resume")
    .description("finish a run from its checkpoint, which goes on being updated")
    .argument("<checkpoint>", "a file written by run --checkpoint")
    .option("-o, --output <file>", OUTPUT_HELP)
    .option("--embed-rule", EMBED_RULE_HELP)
    .option("--checkpoint-every <seconds>", "the time between checkpoints (default: 60)", seconds)
    .action(action(resume));
  withExamples(withJsonOption(withJobOptions(command)), "resume job.mc -o result.mc.gz");
}
