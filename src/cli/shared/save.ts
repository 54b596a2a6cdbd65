// Writing the pattern that `run`, `resume` and `convert` end with. Only a command that has an output loads this.
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HashLifeError } from "../../base/errors.js";
import { runAsync } from "../../base/job.js";
import type { JobOptions } from "../../base/job-options.js";
import { isFile, isSameFile } from "../../node/files.js";
import { checkNotInUse } from "../../node/lock.js";
import { checkWritable, writingNewFile } from "../../node/output.js";
import { warnOfReopening } from "../../node/reopening.js";
import { Spool } from "../../node/spool.js";
import { formatOf, patternContent, writingUniverse } from "../../node/write.js";
import type { Universe } from "../../universe/universe.js";
import { reportFailure, UsageError } from "./failures.js";
import type { OutputFlags } from "./flags.js";
import { type Limits, withGrace } from "./job.js";
import { tell, warn } from "./print.js";
import { whileSaving } from "./signals.js";
import { standardOutput } from "./streams.js";

/** What a rescued result is called when it cannot be named after its output. */
const RESCUE_STEM = "hashlife-result";

/** Refuses, before any work is done, an output that could not be written or that is a checkpoint in use. */
export function checkOutput(output: string, checkpoint?: string): void {
  if (output === "-") return;
  formatOf(output);
  checkWritable(output);
  if (checkpoint !== undefined && isSameFile(output, checkpoint)) {
    throw new UsageError(`-o would overwrite the checkpoint ${checkpoint}: give the result another file`);
  }
  if (isFile(output)) checkNotInUse(output);
}

/** Nothing is printed until the text is complete: the next program in a pipe would take half an RLE for a pattern. */
async function printPattern(universe: Universe, { embedRule }: OutputFlags, job: JobOptions): Promise<void> {
  const options = { embedRule, onWarning: warn };
  const spool = new Spool(tmpdir());
  try {
    await runAsync(patternContent(universe, "rle", options)(spool.add), job);
    for (const chunk of spool.chunks()) {
      standardOutput.write(chunk);
      await standardOutput.flushed();
    }
  } finally {
    spool.close();
  }
  if (standardOutput.failure) throw standardOutput.failure;
  warnOfReopening(universe.world.store.rule, "-", "rle", options);
}

/** Writes the pattern as asked. The time limit can stop that, and leaves no part of it. A first signal cannot. */
export function writePattern(
  universe: Universe,
  output: string,
  flags: OutputFlags,
  limits: JobOptions,
): Promise<void> {
  const job = { timeLimit: limits.timeLimit, startedAt: limits.startedAt };
  const options = { embedRule: flags.embedRule, onWarning: warn };
  return whileSaving(() =>
    output === "-" ? printPattern(universe, flags, job) : runAsync(writingUniverse(universe, output, options), job),
  );
}

/** Keeps the pattern in a new macrocell file, which holds any pattern and is quick to write, wherever there is room. */
async function rescue(universe: Universe, output: string): Promise<void> {
  for (const stem of [...(output === "-" ? [] : [output]), RESCUE_STEM, join(tmpdir(), RESCUE_STEM)]) {
    const pathFor = (attempt: number): string => (attempt === 1 ? `${stem}.mc` : `${stem}.${attempt}.mc`);
    try {
      const path = await whileSaving(() => runAsync(writingNewFile(pathFor, patternContent(universe, "mc"))));
      tell(`generation ${universe.generation} is saved in ${path} instead`);
      warnOfReopening(universe.world.store.rule, path, "mc", { onWarning: warn });
      return;
    } catch (error) {
      if (!(error instanceof HashLifeError)) throw error;
    }
  }
}

/** Writes a state that took work to reach. If that fails it throws, but has kept the state in another file if it could. */
export async function saveResult(
  universe: Universe,
  output: string,
  flags: OutputFlags,
  limits: Limits,
): Promise<void> {
  // No other format would be quicker than macrocell, so that has no limit.
  const isMacrocell = output !== "-" && formatOf(output) === "mc";
  try {
    await writePattern(universe, output, flags, isMacrocell ? {} : withGrace(limits));
  } catch (error) {
    await rescue(universe, output);
    if (!(error instanceof HashLifeError) || error.code !== "time-limit") throw error;
    const details = { file: output === "-" ? "standard output" : output, generation: universe.generation };
    throw new HashLifeError(error.code, "the time limit passed before this could be written", details);
  }
}

/**
 * Saves the state of a run that failed. That failure is the one to report, so a second is only a warning. A run that
 * never left generation `start` has no work to lose, so nothing is rescued, and the time limit holds for macrocell too.
 */
export async function saveUnfinished(
  universe: Universe,
  start: bigint,
  output: string,
  flags: OutputFlags,
  limits: Limits,
): Promise<void> {
  try {
    if (universe.generation === start) await writePattern(universe, output, flags, withGrace(limits));
    else await saveResult(universe, output, flags, limits);
    if (output !== "-") tell(`generation ${universe.generation} is saved in ${output}`);
  } catch (error) {
    if (!(error instanceof HashLifeError)) reportFailure(error, undefined, {});
    else if (error.code === "time-limit" && universe.generation === start) {
      warn(`the run had not begun, and there was no time to write its starting pattern to ${output}`);
    } else if (error !== standardOutput.failure) warn(error.message);
  }
}
