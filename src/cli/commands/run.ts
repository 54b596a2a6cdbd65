import type { Command } from "commander";
import { checkJump } from "../../algorithms/jump.js";
import type { JobOptions } from "../../base/job-options.js";
import { isSameFile, statOf } from "../../node/files.js";
import { checkWritable } from "../../node/output.js";
import type { Universe } from "../../universe/universe.js";
import { finishRun } from "../actions/finish.js";
import type { UntilFlags } from "../actions/until.js";
import { asUsage, UsageError } from "../shared/failures.js";
import type { OutputFlags } from "../shared/flags.js";
import { action, type Limits } from "../shared/job.js";
import { loadPattern } from "../shared/load.js";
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
} from "../shared/options.js";
import { region } from "../shared/places.js";
import { warn } from "../shared/print.js";

interface RunFlags extends OutputFlags, UntilFlags {
  readonly periodic?: boolean;
  readonly checkpoint?: string;
  readonly checkpointEvery?: number;
}

async function advance(universe: Universe, flags: RunFlags, options: JobOptions): Promise<undefined> {
  const { generations, checkpoint, checkpointEvery: every } = flags;
  if (flags.periodic) {
    const { advancePeriodicAsync } = await import("../../analysis/periodic.js");
    await advancePeriodicAsync(universe, generations, { ...options, onWarning: warn });
    return;
  }
  if (checkpoint === undefined) {
    await universe.advanceAsync(generations, options);
    return;
  }
  const { startJob } = await import("../actions/start-job.js");
  await startJob(universe, generations, checkpoint, { ...options, every });
}

function checkNotInput(checkpoint: string, input: string | number | undefined, what: string): void {
  if (input === undefined || !statOf(input) || !isSameFile(checkpoint, input)) return;
  throw new UsageError(
    `--checkpoint would overwrite the ${what}: give it another file, or use resume to go on with one`,
  );
}

/** Whether the run is to wait for a condition. Refuses options that do not go together. */
function checkWaiting(pattern: string, flags: RunFlags): boolean {
  const { untilChange, untilPopulation, untilFound, every } = flags;
  const isWaiting = (untilChange ?? untilPopulation ?? untilFound) !== undefined;
  const faults: Array<[isFault: boolean, reason: string]> = [
    [!isWaiting && every !== undefined, "--every needs --until-change, --until-population or --until-found"],
    [every === 0n, "--every is 0: expected at least 1"],
    [
      untilChange?.width === 0n || untilChange?.height === 0n,
      "the region of --until-change is empty: expected at least 1 by 1",
    ],
    [untilFound === undefined && (flags.exact ?? flags.halo) !== undefined, "--exact and --halo need --until-found"],
    [pattern === "-" && untilFound === "-", "the pattern and the target cannot both come from standard input"],
    [
      isWaiting && flags.periodic === true,
      "--periodic cannot go with an --until option, which finds repeats by itself",
    ],
    [
      isWaiting && flags.checkpoint !== undefined,
      "--checkpoint cannot go with an --until option, since a checkpoint holds no condition: use -o, which keeps a run that is stopped",
    ],
  ];
  for (const [isFault, reason] of faults) if (isFault) throw new UsageError(reason);
  return isWaiting;
}

async function run(pattern: string, flags: RunFlags, limits: Limits): Promise<void> {
  const { checkpoint } = flags;
  const isWaiting = checkWaiting(pattern, flags);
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
  if (flags.output !== undefined) (await import("../shared/save.js")).checkOutput(flags.output, checkpoint);
  const universe = await loadPattern(pattern, flags, limits);
  if (checkpoint !== undefined) checkNotInput(checkpoint, universe.world.store.rule.source?.file, "rule");
  const wait = isWaiting ? await (await import("../actions/until.js")).prepareWait(universe, flags, limits) : undefined;
  await finishRun(universe, flags, limits, wait ?? ((options) => advance(universe, flags, options)));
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
    .option("--until-change <X,Y,W,H>", "stop as soon as those cells differ from their start", region)
    .option("--until-population <n>", "stop as soon as the population is at least that", count)
    .option("--until-found <target>", "stop as soon as find has a match for that pattern")
    .option("--every <k>", "look for those only every so many steps (default: 1)", count)
    .option("--exact", "try the target only as given, and not in every phase and orientation")
    .option("--halo <n>", "no other live cell may be this near the target (default: 1)", count)
    .action(action(run));
  withJsonOption(withJobOptions(withRuleOptions(command)));
  withExamples(
    command,
    "run cordership -g 1e30",
    "run gosper-gun -g 1e6 -o gun.mc.gz --checkpoint job.mc",
    "run r-pentomino -g 1000 --until-found glider",
  );
}
