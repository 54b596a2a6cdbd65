// What becomes of a pattern. Besides dying or recurring as a whole, which `survey` finds, it may leave ash and escaping
// ships, or be a gun or a puffer. Those two are looked for at the end of a stage, where the population gives reason to.
// A pattern whose samples are dear may also carry a tape, which tells its period far sooner than the survey would.

import type { World } from "../algorithms/seam/world.js";
import { type Work, workSpent } from "../base/job.js";
import { isOutOfMemory } from "../store/memory-budget.js";
import { type Emitter, kindOf } from "./emitters/emitter.js";
import { EmitterSearch, type Means } from "./emitters/search.js";
import { isRising, trendOf } from "./emitters/trend.js";
import { type Ash, lifespanOf, settle } from "./objects/ash.js";
import { type Claim, MOST_LISTED_CELLS } from "./objects/cell-lists.js";
import { OrbitFinder } from "./objects/orbits.js";
import { cycleOfParts } from "./objects/parts.js";
import type { ObjectCounts } from "./objects/tally.js";
import { type Limits, type Outcome, type Stage, survey } from "./period/survey.js";
import type { Timeline } from "./period/timeline.js";
import { WorkBudget } from "./period/work-budget.js";
import { cycleOfTape } from "./tapes/tape-period.js";

type Spread =
  | { readonly kind: "settles"; readonly start: bigint; readonly objects?: ObjectCounts }
  | { readonly kind: "emits"; readonly emitter: Emitter };

/** An unknown one has a reason if it was a gun or a puffer for a while. */
export type Fate = (Outcome & { readonly reason?: string }) | Spread;

type Counter = (ash: Ash) => Work<ObjectCounts>;

export interface FateOptions {
  /** With this, any ash ends the search, and its objects are counted. */
  readonly count?: Counter;
  /** The period of a gun or a puffer to try at each stage, besides those that the pattern suggests. */
  readonly hint?: bigint;
}

/** No stage with a shorter stride than this is looked at, unless it is the last. */
const FIRST_STRIDE = 8;
/** The population is counted for this many generations for each one in a stage's stride, within these bounds. */
const COUNTS = { perStride: 16, least: 128, most: 16_384 };
/** Each part of a look at a stage may take this much work, in new nodes, or this share of all the work before it. */
const LEAST_WORK = 1e6;
const SHARE_OF_WORK = 1 / 4;
/** A look for parts takes a small share, and only once listing the cells fits in that, so that no ship pays much for it. */
const PARTS = { leastStride: 128, shareOfWork: 1 / 16, workPerCell: 64 };

/** A tape is looked for once the search has done this much work. The first glance for one costs about a fiftieth of that. */
export const WORK_BEFORE_TAPE = 8e6;
/** Following a tape may take this many times the work allowed to the search. A period of Gemini takes most of one. */
const TAPE_EFFORT_FACTOR = 3;

/** Ash that all has one velocity is periodic as a whole, unless its objects are to be counted. */
function* findAsh(timeline: Timeline, world: World, finder: OrbitFinder, count?: Counter): Work<Fate | undefined> {
  const ash = yield* settle(world, finder);
  if (!ash) return undefined;
  const time = timeline.timeOf(world);
  const cycle = count ? undefined : yield* cycleOfParts(timeline, ash, time, finder.claim);
  if (cycle) return { kind: "cycle", cycle };
  const start = yield* lifespanOf(timeline, time, ash, finder.claim);
  return { kind: "settles", start, objects: count && (yield* count(ash)) };
}

function countsAt({ stride }: Stage): number {
  return Math.min(COUNTS.most, Math.max(COUNTS.least, COUNTS.perStride * stride));
}

/** A short look at a pattern that is not spreading. It may be a few objects whose joint period is very long. */
function* findParts(timeline: Timeline, stage: Stage, claim: Claim): Work<Fate | undefined> {
  const { world, stride } = stage;
  const [cells, work] = [yield* world.population(), PARTS.shareOfWork * workSpent()];
  if (stride < PARTS.leastStride || cells > MOST_LISTED_CELLS || PARTS.workPerCell * Number(cells) > work) return;
  return yield* findAsh(
    timeline,
    world,
    new OrbitFinder(world.store, BigInt(countsAt(stage)), new WorkBudget(work), claim),
  );
}

/** Looks for ash, or for the engine of a gun or a puffer. */
function* examine(
  timeline: Timeline,
  stage: Stage,
  emitters: EmitterSearch,
  means: Means,
  count?: Counter,
): Work<Fate | undefined> {
  const { world, stride, isSpreading, growth, isGaining, isLast } = stage;
  // Linear growth gives a factor of about 4.
  const isPromising = stride >= FIRST_STRIDE && growth < 8n && (isSpreading || count !== undefined);
  if (!isLast && !isPromising) return isSpreading ? undefined : yield* findParts(timeline, stage, means.claim);
  const isListable = (yield* world.population()) <= MOST_LISTED_CELLS;
  if (!isListable && !isSpreading) return undefined;
  const counts = countsAt(stage);
  const trend = yield* trendOf(world, 1n, counts, new WorkBudget(means.work));

  // Objects of many periods have a population whose own period is too long to see.
  const isOverdue = isLast || (stride >= 256 && growth < 2n);
  if (isListable && (trend ? trend.gains.every((gain) => gain === 0n) : isOverdue)) {
    const finder = new OrbitFinder(world.store, BigInt(counts), new WorkBudget(2 * means.work), means.claim);
    const ash = yield* findAsh(timeline, world, finder, count);
    if (ash) return ash;
  }
  const isGrowing = (trend && isRising(trend)) || (isSpreading && isGaining);
  return isGrowing ? emitting(yield* emitters.look(stage, trend, means)) : undefined;
}

function emitting(emitter: Emitter | undefined): Fate | undefined {
  return emitter && { kind: "emits", emitter };
}

export function* fateOf(timeline: Timeline, limits: Limits, { count, hint }: FateOptions = {}): Work<Fate> {
  const { budget, rule } = timeline.origin.store;
  const emitters = new EmitterSearch(timeline, limits);
  const meansWith = (claim: Claim): Means => ({ claim, work: Math.max(LEAST_WORK, SHARE_OF_WORK * workSpent()) });
  const tryHint = (time: bigint, period: bigint): Work<Emitter | undefined> =>
    budget.claiming((claim) => emitters.tryPeriod(time, period, meansWith(claim)));
  let isTapeTried = false;
  const fate = yield* survey(timeline, limits, function* (stage): Work<Fate | undefined> {
    try {
      if (!isTapeTried && stage.isSteady && workSpent() > WORK_BEFORE_TAPE) {
        isTapeTried = true;
        const effort = new WorkBudget(TAPE_EFFORT_FACTOR * limits.steadyEffort);
        const cycle = yield* cycleOfTape(timeline, limits.generations, effort);
        if (cycle) return { kind: "cycle", cycle };
      }
      if (rule.grid) return undefined;
      const found = yield* budget.claiming((claim) => examine(timeline, stage, emitters, meansWith(claim), count));
      if (found || hint === undefined || stage.stride < FIRST_STRIDE) return found;
      return emitting(yield* tryHint(timeline.timeOf(stage.world), hint));
    } catch (error) {
      // The search for a period lists no cells, so it may yet have an answer.
      if (isOutOfMemory(error) && !stage.isLast) return undefined;
      throw error;
    }
  });
  if (fate.kind === "unknown" && hint !== undefined && !rule.grid) {
    // One period may cost more than the whole search was allowed. Once it has been run, the allowance has grown with it.
    yield* timeline.populationAt(fate.searched + 2n * hint);
    const found = emitting(yield* tryHint(fate.searched + hint, hint));
    if (found) return found;
  }
  const { ended } = emitters;
  if (fate.kind !== "unknown" || !ended) return fate;
  return { ...fate, reason: `it runs as a ${kindOf(ended.emission.motion)} for a while, but ${ended.reason}` };
}
