import { checkJobOptions, runAsync, runSync, type Work } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import type { Integer } from "../base/read-numbers.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { kindOf } from "./emitters/emitter.js";
import { fateOf } from "./fate.js";
import { countAsh, countCycle } from "./objects/tally.js";
import { analysisJob } from "./period/job.js";
import { type Limits, limitsFor } from "./period/survey.js";
import type { Timeline } from "./period/timeline.js";

export interface CensusOptions extends JobOptions {
  /** How far to run, however much work that takes. Default: 2^26 generations, within a bound on work. */
  readonly maxGenerations?: Integer;
}

export type Census =
  | {
      readonly settled: true;
      /** The first generation, from the loaded one, that holds only periodic objects which never meet again. */
      readonly lifespan: bigint;
      /** At that generation. */
      readonly population: bigint;
      /** How many there are of each, by apgcode or else by `p<period>_<population>_<hash>`. The commonest is first. */
      readonly objects: Readonly<Record<string, number>>;
    }
  | {
      readonly settled: false;
      /** As `identify` would say. */
      readonly kind: "gun" | "puffer" | "unknown";
      /** How many generations it was run for. */
      readonly searched: bigint;
    };

function* takeCensus(timeline: Timeline, limits: Limits): Work<Census> {
  const { origin, walls } = timeline;
  const fate = yield* fateOf(timeline, limits, { count: (ash) => countAsh(origin.store, ash, walls) });
  if (fate.kind === "unknown") return { settled: false, kind: "unknown", searched: fate.searched };
  if (fate.kind === "emits") {
    return { settled: false, kind: kindOf(fate.emitter), searched: timeline.furthest - origin.generation };
  }
  const lifespan = fate.kind === "cycle" ? fate.cycle.start : fate.start;
  const population = yield* timeline.livePopulationAt(lifespan);
  let objects = fate.kind === "settles" ? fate.objects : undefined;
  if (fate.kind === "cycle")
    objects = yield* timeline.at(lifespan, (world) => countCycle(world, fate.cycle.period, walls));
  return { settled: true, lifespan, population, objects: objects ?? {} };
}

function censusJob(universe: Universe, options: CensusOptions): Work<Census> {
  checkUniverse(universe);
  checkJobOptions(options);
  const limits = limitsFor(options.maxGenerations);
  return analysisJob(universe, (timeline) => takeCensus(timeline, limits));
}

/** Runs a copy of a pattern until only ash and escaping ships remain, and counts them. */
export function census(universe: Universe, options: CensusOptions = {}): Census {
  return runSync(censusJob(universe, options), options);
}

/** Like `census`, but keeps the event loop alive. */
export async function censusAsync(universe: Universe, options: CensusOptions = {}): Promise<Census> {
  return runAsync(censusJob(universe, options), options);
}
