import { badInput } from "../base/errors.js";
import { checkJobOptions, runAsync, runSync, type Work } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { cycleOf, recoveryTimeOf } from "./circuits/cycle.js";
import type { Circuit } from "./circuits/fields.js";
import { partsOf } from "./circuits/parts.js";
import { spacingsOf } from "./circuits/repeat-time.js";
import { siteOf } from "./circuits/site.js";
import type { Claim } from "./objects/cell-lists.js";
import { outputOf } from "./objects/output.js";
import { analysisJob } from "./period/job.js";
import type { Timeline } from "./period/timeline.js";

function* measure(timeline: Timeline, claim: Claim): Work<Circuit> {
  const { origin, walls } = timeline;
  if (origin.store.rule.grid) throw badInput("a train of ships needs the unbounded plane: found a bounded grid");
  const parts = yield* partsOf(origin, claim);
  const reactions = yield* cycleOf(origin, parts, claim);
  if ("destroyed" in reactions) return reactions;
  const output = yield* outputOf(
    origin.store,
    reactions.flatMap(({ outputs }) => outputs),
    walls,
  );
  const isEater = reactions.length === 1 && output.length === 0;
  const recovery = isEater ? { recoveryTime: yield* recoveryTimeOf(origin, parts, reactions[0]) } : {};
  const spacings = yield* spacingsOf(yield* siteOf(origin, parts, reactions), reactions, timeline);
  const { period } = parts.circuit.orbit;
  return { destroyed: false, ...spacings, period, inputs: reactions.length, output, ...recovery };
}

function circuitJob(universe: Universe, options: JobOptions): Work<Circuit> {
  checkUniverse(universe);
  checkJobOptions(options);
  return analysisJob(universe, (timeline) =>
    timeline.origin.store.budget.claiming((claim) => measure(timeline, claim)),
  );
}

/** Measures a still or oscillating circuit that has one incoming ship, and leaves the universe as it was. */
export function circuit(universe: Universe, options: JobOptions = {}): Circuit {
  return runSync(circuitJob(universe, options), options);
}

/** Like `circuit`, but keeps the event loop alive. */
export async function circuitAsync(universe: Universe, options: JobOptions = {}): Promise<Circuit> {
  return runAsync(circuitJob(universe, options), options);
}
