// The search for what becomes of a pattern, by baby steps and giant steps, with no period known in advance.
//
// It goes in stages, each with twice the stride of the last. The baby steps are the first `stride` generations, and the
// giant steps go on by `stride` up to generation 2 * stride^2. For cycles that begin late, each stage ends with a few
// more single steps, and the last stage with `stride` of them: one of those meets a giant step from one period back.

import type { World } from "../../algorithms/seam/world.js";
import { greatest, least } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { type Integer, toCount } from "../../base/read-numbers.js";
import type { Grid } from "../../rules/model/rule.js";
import { type Cycle, cycleFrom, recurrence, shiftBetween } from "./recurrence.js";
import { RepeatSearch, type Sampler } from "./repeats.js";
import { firstTime, type Timeline } from "./timeline.js";
import { isUniformTorus, periodOfRoundTrip } from "./torus.js";
import { WorkBudget } from "./work-budget.js";
import { using } from "./worlds.js";

export type Outcome =
  | { readonly kind: "cycle"; readonly cycle: Cycle }
  | { readonly kind: "dies"; readonly start: bigint }
  | { readonly kind: "unknown"; readonly searched: bigint };

/** Where a stage of the search has ended. */
export interface Stage {
  readonly world: World;
  readonly stride: number;
  /** Whether the pattern has grown clearly wider or taller in this stage, or keeps gaining in size or population. */
  readonly isSpreading: boolean;
  /** The factor, rounded down, by which its population has grown. A stage makes the run four times as long. */
  readonly growth: bigint;
  /** Whether its population has grown at all. */
  readonly isGaining: boolean;
  /** Whether the pattern has kept near its first size and population so far, as a large ship does. */
  readonly isSteady: boolean;
  readonly isLast: boolean;
}

/**
 * Another way to an answer, tried at the end of each stage. One that guesses a period proves it with `recurrenceAt`,
 * and answers with the outcome `cycle` from `cycleFrom`.
 */
export type Probe<T> = (stage: Stage) => Work<T | undefined>;

/** Work is in new nodes. */
export interface Limits {
  readonly generations: bigint;
  /** The work allowed while the pattern is steady. */
  readonly steadyEffort: number;
  /** The work allowed once it is not. */
  readonly effort: number;
}

export const DEFAULT_LIMITS: Limits = {
  // About twice the period of Gemini, the longest ship that `identify` is meant to find unaided.
  generations: 1n << 26n,
  // Enough for the 0hd Demonoid.
  steadyEffort: 2e8,
  effort: 1e7,
};

/** The defaults, or a caller's number of generations with no bound on work. */
export function limitsFor(maxGenerations: Integer | undefined): Limits {
  if (maxGenerations === undefined) return DEFAULT_LIMITS;
  return { generations: toCount(maxGenerations, "maxGenerations"), steadyEffort: Infinity, effort: Infinity };
}

/** On a uniform torus: the cycle of a pattern that is the same at two times but for a shift, if it is. */
function* cycleOnTorus(timeline: Timeline, earlier: World, later: World): Work<Cycle | undefined> {
  const shift = earlier.odd === later.odd ? yield* shiftBetween(earlier, later) : undefined;
  if (!shift) return undefined;
  const since = timeline.timeOf(earlier);
  timeline.drift = { since, period: later.generation - earlier.generation, ...shift };
  const period = periodOfRoundTrip(earlier.store.rule.grid as Grid, timeline.drift);
  return yield* cycleFrom(timeline, since, { period, dx: 0n, dy: 0n });
}

function* cycleBetween(timeline: Timeline, earlier: World, later: World): Work<Cycle | undefined> {
  if (isUniformTorus(earlier.store.rule)) return yield* cycleOnTorus(timeline, earlier, later);
  const motion = yield* recurrence(earlier, later);
  return motion && (yield* cycleFrom(timeline, timeline.timeOf(earlier), motion));
}

/** Samples whole patterns. Hashes only propose a repeat, and `recurrence` proves it. */
function wholePatterns(timeline: Timeline, generations: bigint): Sampler<Outcome> {
  const { rule } = timeline.origin.store;
  // On any other grid, a pattern that has moved along a finite side has another future.
  const grid = isUniformTorus(rule) ? undefined : rule.grid;
  const isDead = function* (world: World): Work<boolean> {
    return timeline.walls ? (yield* timeline.livePopulation(world)) === 0n : world.isEmpty;
  };
  return {
    *signature(world) {
      const box = world.bounds();
      if (!box) return "";
      const place = `${grid?.width ? box.x : ""} ${grid?.height ? box.y : ""}`;
      return `${yield* world.fingerprint(box)} ${box.width.toString(32)} ${box.height.toString(32)} ${world.odd} ${place}`;
    },
    *judge(world, matches) {
      const time = timeline.timeOf(world);
      if (yield* isDead(world)) {
        return { kind: "dies", start: yield* firstTime(0n, time, (earlier) => timeline.at(earlier, isDead)) };
      }
      for (const other of matches) {
        const cycle = yield* timeline.at(other, (that) =>
          other < time ? cycleBetween(timeline, that, world) : cycleBetween(timeline, world, that),
        );
        if (!cycle) continue;
        // A round trip may be of any length, and callers who step through a period rely on the bound.
        const isTooLong = cycle.period > greatest(generations, greatest(time, other));
        return isTooLong ? { kind: "unknown", searched: generations } : { kind: "cycle", cycle };
      }
      return undefined;
    },
  };
}

export interface Size {
  /** The longer side of the bounding box. */
  readonly side: bigint;
  /** Its width and its height together. */
  readonly extent: bigint;
  readonly population: bigint;
}

export function* sizeOf(world: World): Work<Size> {
  const box = world.bounds();
  const { width, height } = box ?? { width: 0n, height: 0n };
  return { side: greatest(width, height), extent: width + height, population: yield* world.population() };
}

/** Whether a figure at the ends of three stages grows about in step with time. Each is four times as long as the last. */
function keepsPace(first: bigint, second: bigint, third: bigint): boolean {
  return second > first && third - second >= 3n * (second - first) && third - second <= 5n * (second - first);
}

/** A pattern that has run for 10^30 generations grows by no share of itself that could be seen, but it keeps pace. */
function hasSpread(earlier: Size, before: Size, now: Size): boolean {
  if (8n * now.side > 9n * before.side || keepsPace(earlier.extent, before.extent, now.extent)) return true;
  // A stream may grow inside the pattern's box.
  const hasFilled = 8n * now.population > 9n * before.population;
  return hasFilled && keepsPace(earlier.population, before.population, now.population);
}

/** A pattern that has halved or doubled is unlikely to be a ship in mid-period. */
export function isNear(first: Size, now: Size, isOnGrid = false): boolean {
  // On a grid, whatever crosses a seam seems as large as the grid.
  const isCompact = isOnGrid || now.side <= 2n * first.side;
  return isCompact && now.population <= 2n * first.population && first.population <= 2n * now.population;
}

function* runStages<T>(
  timeline: Timeline,
  limits: Limits,
  search: RepeatSearch<Outcome>,
  probe?: Probe<T>,
): Work<Outcome | T> {
  const [steadyBudget, budget] = [new WorkBudget(limits.steadyEffort), new WorkBudget(limits.effort)];
  const [baby, giant] = [timeline.origin.clone(), timeline.origin.clone()];
  let isSteady = true;
  const shouldStop = (): boolean => (isSteady ? steadyBudget : budget).isExhausted;
  try {
    let outcome: Outcome | T | undefined = yield* search.sample(giant);
    const first = yield* sizeOf(giant);
    for (let stride = 1, earlier = first, before = first; !outcome; stride *= 2) {
      const end = least(2n * BigInt(stride) ** 2n, limits.generations);
      outcome = yield* search.walk(baby, BigInt(stride - 1));
      outcome ??= yield* search.walk(giant, end, { stride, isKept: true, shouldStop });
      if (outcome) break;

      const size = yield* sizeOf(giant);
      isSteady &&= isNear(first, size, giant.store.rule.grid !== undefined);
      const searched = timeline.timeOf(giant);
      const isLast = searched === limits.generations || shouldStop();
      const isSpreading = hasSpread(earlier, before, size);
      const [growth, isGaining] = [size.population / before.population, size.population > before.population];
      [earlier, before] = [before, size];
      const singleSteps = BigInt(isLast ? stride : stride >> 2);
      outcome = yield* using(giant.clone(), (late) => search.walk(late, searched + singleSteps));
      if (!outcome && probe)
        outcome = yield* probe({ world: giant, stride, isSpreading, growth, isGaining, isSteady, isLast });
      if (!outcome && isLast) outcome = { kind: "unknown", searched };
    }
    return outcome;
  } finally {
    baby.dispose();
    giant.dispose();
  }
}

/**
 * Runs a pattern until it dies or is proved periodic, or `probe` has an answer. If the outcome is unknown, no
 * generation up to `searched` is a recurrence of an earlier one.
 */
export function survey<T = never>(timeline: Timeline, limits: Limits, probe?: Probe<T>): Work<Outcome | T> {
  return timeline.origin.store.budget.claiming((claim) =>
    runStages(timeline, limits, new RepeatSearch(timeline, wholePatterns(timeline, limits.generations), claim), probe),
  );
}
