// How `run` waits for a condition.
import { advanceUntilAsync } from "../../analysis/until.js";
import { badInput } from "../../base/errors.js";
import type { JobOptions } from "../../base/job-options.js";
import type { Rect } from "../../pattern/tree.js";
import type { Universe } from "../../universe/universe.js";
import type { Flags } from "../shared/flags.js";
import type { Limits } from "../shared/job.js";
import { loadPart } from "../shared/load-beside.js";
import { warn } from "../shared/print.js";

export interface UntilFlags extends Flags {
  readonly generations: bigint;
  readonly untilChange?: Rect;
  readonly untilPopulation?: bigint;
  readonly untilFound?: string;
  readonly every?: bigint;
  readonly exact?: boolean;
  readonly halo?: bigint;
}

/** Reads any target, and gives the run, which says whether the condition was met. */
export async function prepareWait(
  universe: Universe,
  flags: UntilFlags,
  limits: Limits,
): Promise<(options: JobOptions) => Promise<boolean>> {
  const { generations, untilChange: change, untilPopulation: population, untilFound, every, exact, halo } = flags;
  const found = untilFound === undefined ? undefined : await loadPart(untilFound, universe, flags, limits);
  if (found?.world.isEmpty) throw badInput("this is empty: expected a pattern to look for", { file: untilFound });
  return (options) =>
    advanceUntilAsync(
      universe,
      generations,
      { change, population, found },
      { ...options, every, exact, halo, onWarning: warn },
    );
}
