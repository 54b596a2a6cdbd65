import { runAsync, runSync, type Work } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import type { Integer } from "../base/read-numbers.js";
import type { Universe } from "../universe/universe.js";
import { fateOf } from "./fate.js";
import { Tally } from "./objects/tally.js";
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
  const { origin } = timeline;
  const fate = yield* fateOf(timeline, limits, true);
  if (fate.kind === "unknown") return { settled: false, ...fate };
  if (fate.kind === "emits") {
    const kind = fate.emitter.dx === 0n && fate.emitter.dy === 0n ? "gun" : "puffer";
    return { settled: false, kind, searched: timeline.furthest - origin.generation };
  }
  const tally = new Tally();
  const lifespan = fate.kind === "cycle" ? fate.cycle.start : fate.start;
  if (fate.kind === "cycle") yield* timeline.at(lifespan, (world) => tally.addCycle(world, fate.cycle));
  if (fate.kind === "settles") yield* tally.addPieces(origin.store, fate.ash.pieces);
  const cells = yield* timeline.populationAt(lifespan);
  return { settled: true, lifespan, population: cells, objects: tally.objects };
}

function censusJob(universe: Universe, { maxGenerations }: CensusOptions): Work<Census> {
  const limits = limitsFor(maxGenerations);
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
