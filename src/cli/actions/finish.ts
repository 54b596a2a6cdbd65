// What `run` and `resume` share: keeping the outcome of the jump, however it ends.
import { HashLifeError } from "../../base/errors.js";
import type { JobOptions } from "../../base/job-options.js";
import type { Universe } from "../../universe/universe.js";
import type { OutputFlags } from "../shared/flags.js";
import { type Limits, withProgressBar } from "../shared/job.js";
import { standardError } from "../shared/streams.js";
import { countStates, printSummary } from "../shared/summary.js";

/**
 * Does the jump, then writes the universe and its summary. If the jump fails, the state that it reached is written. A
 * jump that waits for a condition says whether that was met.
 */
export async function finishRun(
  universe: Universe,
  flags: OutputFlags,
  limits: Limits,
  jump: (options: JobOptions) => Promise<boolean | undefined>,
): Promise<void> {
  const { output } = flags;
  const start = universe.generation;
  let met: boolean | undefined;
  try {
    met = await withProgressBar(limits, jump);
  } catch (error) {
    const wasRefused = error instanceof HashLifeError && error.code === "bad-input" && universe.generation === start;
    if (!wasRefused && output !== undefined)
      await (await import("../shared/save.js")).saveUnfinished(universe, start, output, flags, limits);
    throw error;
  }
  try {
    if (output !== undefined) await (await import("../shared/save.js")).saveResult(universe, output, flags, limits);
  } catch (error) {
    // The figures of a long run are not lost with its file.
    printSummary(universe, { json: false }, limits, { stream: standardError, met });
    throw error;
  }
  printSummary(universe, flags, limits, { populations: await countStates(universe), met });
}
