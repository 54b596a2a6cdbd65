import type { Work } from "../base/job.js";
import type { Integer } from "../base/read-numbers.js";
import type { Universe } from "../universe/universe.js";
import { analysisJob } from "./period/job.js";
import type { Motion } from "./period/speed.js";
import { DEFAULT_LIMITS, type Limits, limitsFor, survey } from "./period/survey.js";

/** About a second's work at most, for callers such as an animation, which can do without a period. */
const BRIEF_SEARCH: Limits = { ...DEFAULT_LIMITS, steadyEffort: 1.3e6, effort: 1e5 };

/** The period and displacement that a pattern has as it is loaded, if a search finds them. By default it is brief. */
export function motionFromStart(universe: Universe, maxGenerations?: Integer): Work<Motion | undefined> {
  const limits = maxGenerations === undefined ? BRIEF_SEARCH : limitsFor(maxGenerations);
  return analysisJob(universe, function* (timeline) {
    const outcome = yield* survey(timeline, limits);
    return outcome.kind === "cycle" && outcome.cycle.start === 0n ? outcome.cycle : undefined;
  });
}
