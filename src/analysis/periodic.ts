import { checkJump, jumpWithStatus } from "../algorithms/jump.js";
import { paceFor } from "../algorithms/seam/pace.js";
import { checkOptions } from "../base/arguments.js";
import { least } from "../base/arithmetic.js";
import { checkJobOptions, type Work } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { formatInteger } from "../base/print-numbers.js";
import { type Integer, toCount } from "../base/read-numbers.js";
import { shift } from "../pattern/tree.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { type Fate, fateOf } from "./fate.js";
import { exactAnalysisJob } from "./period/job.js";
import { DEFAULT_LIMITS } from "./period/survey.js";
import type { Timeline } from "./period/timeline.js";

export interface AdvancePeriodicOptions extends JobOptions {
  /** Told if no period is found, before the plain jump that then follows. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

/** The warning for a pattern that has no period to skip by. */
function whyPlain(fate: Fate): string | undefined {
  if (fate.kind === "unknown") return `no period found within ${formatInteger(fate.searched)} generations`;
  if (fate.kind === "settles") return "no period: the pattern settles into objects that move apart";
  return fate.kind === "emits" ? "no period found: the pattern keeps growing" : undefined;
}

function periodicJob(universe: Universe, count: Integer, options: AdvancePeriodicOptions): Work<void> {
  checkUniverse(universe);
  checkJobOptions(options);
  checkOptions(options, { onWarning: "function" });
  const onWarning = options.onWarning ?? console.warn;
  const generations = toCount(count, "the number of generations");
  checkJump(generations);
  // The marks of a History rule are part of the result here, so no state is ignored.
  const { world } = universe;

  /** Whether the world could be put at the target by arithmetic. */
  function* skip(timeline: Timeline): Work<boolean> {
    const limits = { ...DEFAULT_LIMITS, generations: least(generations, DEFAULT_LIMITS.generations) };
    const fate = yield* fateOf(timeline, limits);
    const why = whyPlain(fate);
    if (why) onWarning(`${why}; running plainly`);
    if (fate.kind !== "cycle") return false;
    const { start, period, dx, dy } = fate.cycle;
    const cycles = generations < start ? 0n : (generations - start) / period;
    yield* timeline.at(generations - cycles * period, function* (phase) {
      world.tree = shift(yield* phase.toTree(), cycles * dx, cycles * dy);
      world.generation += generations;
    });
    return true;
  }

  function* work(): Work<void> {
    if (generations === 0n || (yield* exactAnalysisJob(universe, skip))) return;
    yield* jumpWithStatus(world, generations, paceFor(options));
  }

  return work();
}

/**
 * Like `universe.advance`, with the same result, but first proves a period, and then skips whole periods by arithmetic.
 * If it is stopped during the search, the universe has not moved.
 */
export function advancePeriodic(
  universe: Universe,
  generations: Integer,
  options: AdvancePeriodicOptions = {},
): Universe {
  const job = periodicJob(universe, generations, options);
  universe.perform(job, options);
  return universe;
}

/** Like `advancePeriodic`, but keeps the event loop alive. */
export async function advancePeriodicAsync(
  universe: Universe,
  generations: Integer,
  options: AdvancePeriodicOptions = {},
): Promise<Universe> {
  const job = periodicJob(universe, generations, options);
  await universe.performAsync(job, options);
  return universe;
}
