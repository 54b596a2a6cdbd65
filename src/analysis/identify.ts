import { checkOptions } from "../base/arguments.js";
import { HashLifeError } from "../base/errors.js";
import { checkJobOptions, runAsync, runSync, type Work } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import type { Integer } from "../base/read-numbers.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { kindOf } from "./emitters/emitter.js";
import { fateOf } from "./fate.js";
import type { Output } from "./objects/output-fields.js";
import { analysisJob } from "./period/job.js";
import type { Cycle } from "./period/recurrence.js";
import { speedOf } from "./period/speed.js";
import { type Limits, limitsFor } from "./period/survey.js";
import type { Timeline } from "./period/timeline.js";
import { isCheap, statistics } from "./statistics.js";
import type { Statistics } from "./statistics-fields.js";

export interface IdentifyOptions extends JobOptions {
  /** How far to look, however much work that takes. Default: 2^26 generations, within a bound on work. */
  readonly maxGenerations?: Integer;
  /**
   * Whether to step through a whole period for the statistics. Default: only if that is cheap. They are left out
   * if time or memory runs out for them.
   */
  readonly stats?: boolean;
}

/** What a pattern is. Fields that do not apply are absent. */
export interface Identification extends Statistics {
  readonly rule: string;
  readonly kind: "still life" | "oscillator" | "spaceship" | "dies" | "settles" | "gun" | "puffer" | "unknown";
  /** False for `unknown`, and for a gun or a puffer whose figures rest on evidence. */
  readonly proved: boolean;
  /** For a gun or a puffer that is not proved: what stands in the way. For `unknown`: why it is not one. */
  readonly reason?: string;
  /** The number of generations before that behaviour begins. */
  readonly start?: bigint;
  /** At `start`, or for `unknown` as loaded. */
  readonly population: bigint;
  /** The least period: of the engine, for a gun or a puffer. */
  readonly period?: bigint;
  /** The displacement in one period. */
  readonly dx?: bigint;
  readonly dy?: bigint;
  /** In lowest terms, such as `c/12 diagonal`. */
  readonly speed?: string;
  /** The cells that a gun or a puffer gains in a period. */
  readonly growth?: bigint;
  /** The objects that a gun or a puffer adds in a period. */
  readonly output?: readonly Output[];
  /** For `unknown`: the pattern does not die or repeat itself within this many generations. */
  readonly searched?: bigint;
}

type Finding = Omit<Identification, "rule">;

/** The statistics are an extra, so running out of time or memory for them does not lose a period that is proved. */
function* statisticsIfInLimits(timeline: Timeline, cycle: Cycle): Work<Statistics> {
  try {
    return yield* timeline.at(cycle.start, (world) => statistics(timeline, world, cycle));
  } catch (error) {
    if (error instanceof HashLifeError && (error.code === "time-limit" || error.code === "memory-limit")) return {};
    throw error;
  }
}

function* describeCycle(timeline: Timeline, cycle: Cycle, stats: boolean | undefined): Work<Finding> {
  const speed = speedOf(cycle);
  const kind = speed ? "spaceship" : cycle.period === 1n ? "still life" : "oscillator";
  const { start, ...motion } = cycle;
  const population = yield* timeline.livePopulationAt(start);
  const isWanted = stats ?? isCheap(population + (timeline.walls?.count ?? 0n), cycle.period);
  const figures = isWanted ? yield* statisticsIfInLimits(timeline, cycle) : {};
  return { kind, proved: true, start, population, ...motion, speed, ...figures };
}

function* find(timeline: Timeline, limits: Limits, stats: boolean | undefined): Work<Finding> {
  const fate = yield* fateOf(timeline, limits);
  const cellsAt = (time: bigint): Work<bigint> => timeline.livePopulationAt(time);
  switch (fate.kind) {
    case "cycle":
      return yield* describeCycle(timeline, fate.cycle, stats);
    case "dies":
      return { kind: "dies", proved: true, start: fate.start, population: 0n };
    case "settles":
      return { kind: "settles", proved: true, start: fate.start, population: yield* cellsAt(fate.start) };
    case "emits": {
      const { start, growth, output, reason, ...motion } = fate.emitter;
      const [population, speed] = [yield* cellsAt(start), speedOf(motion)];
      return { kind: kindOf(motion), proved: !reason, reason, start, population, ...motion, speed, growth, output };
    }
    case "unknown": {
      const { reason, searched } = fate;
      return { kind: "unknown", proved: false, reason, population: yield* cellsAt(0n), searched };
    }
  }
}

function identifyJob(universe: Universe, options: IdentifyOptions): Work<Identification> {
  checkUniverse(universe);
  checkJobOptions(options);
  checkOptions(options, { stats: "boolean" });
  const { maxGenerations, stats } = options;
  const { rule } = universe;
  const limits = limitsFor(maxGenerations);
  return analysisJob(universe, function* (timeline) {
    const fields = Object.entries(yield* find(timeline, limits, stats));
    return { rule, ...(Object.fromEntries(fields.filter(([, value]) => value !== undefined)) as Finding) };
  });
}

/** Finds what a pattern is, with no hint, and leaves the universe as it was. */
export function identify(universe: Universe, options: IdentifyOptions = {}): Identification {
  return runSync(identifyJob(universe, options), options);
}

/** Like `identify`, but keeps the event loop alive. */
export async function identifyAsync(universe: Universe, options: IdentifyOptions = {}): Promise<Identification> {
  return runAsync(identifyJob(universe, options), options);
}
