// What becomes of a pattern. Besides dying or recurring as a whole, which `survey` finds, it may leave ash and escaping
// ships, or be a gun or a puffer. Those two are looked for at the end of a stage, where the population gives reason to.
// A pattern whose samples are dear may also carry a tape, which tells its period far sooner than the survey would.

import type { World } from "../algorithms/seam/world.js";
import { type Work, workSpent } from "../base/job.js";
import { isOutOfMemory } from "../store/memory-budget.js";
import { type Emitter, findEmitter, homeOf } from "./emitters/emitter.js";
import { isRising, type Trend, trendOf } from "./emitters/trend.js";
import { windowPeriod } from "./emitters/window.js";
import { type Ash, lifespanOf, settle } from "./objects/ash.js";
import type { Claim } from "./objects/cell-lists.js";
import { sameVelocity } from "./objects/meetings.js";
import { OrbitFinder } from "./objects/orbits.js";
import type { ObjectCounts } from "./objects/tally.js";
import { type Limits, type Outcome, type Stage, survey } from "./period/survey.js";
import type { Timeline } from "./period/timeline.js";
import { WorkBudget } from "./period/work-budget.js";
import { cycleOfTape } from "./tapes/tape-period.js";

type Spread =
  | { readonly kind: "settles"; readonly start: bigint; readonly objects?: ObjectCounts }
  | { readonly kind: "emits"; readonly emitter: Emitter };

export type Fate = Outcome | Spread;

type Counter = (ash: Ash) => Work<ObjectCounts>;

/** A look at a stage lists every cell, and so is not worth its time for a larger pattern. */
const MOST_CELLS = 600_000n;

/** The population is counted for this many generations for each one in a stage's stride, within these bounds. */
const COUNTS = { perStride: 16, least: 128, most: 16_384 };
/** Each part of a look at a stage may take this much work, in new nodes, or this share of all the work before it. */
const LEAST_WORK = 1e6;
const SHARE_OF_WORK = 1 / 4;
/** The longest period of an engine's output. Each try on the engine itself, which is never periodic, runs this long. */
const LONGEST_OUTPUT = 100n;

/** A tape is looked for once the search has done this much work. The first glance for one costs about a fiftieth of that. */
export const WORK_BEFORE_TAPE = 8e6;
/** Following a tape may take this many times the work allowed to the search. A period of Gemini takes most of one. */
const TAPE_EFFORT_FACTOR = 3;

function* trendAfter(timeline: Timeline, stage: Stage, counts: number, work: number): Work<Trend | undefined> {
  const { world, stride, isSpreading } = stage;
  const trend = yield* trendOf(world, 1n, counts, new WorkBudget(work));
  if (trend || !isSpreading) return trend;
  // A slow gun shows its period in the place where it stands long before its population does.
  const period = yield* windowPeriod(timeline, world, homeOf(timeline), stride, new WorkBudget(work));
  const slow = period === undefined ? undefined : yield* trendOf(world, period, COUNTS.least, new WorkBudget(work));
  return slow && isRising(slow) ? slow : undefined;
}

function* findAsh(timeline: Timeline, world: World, finder: OrbitFinder, count?: Counter): Work<Spread | undefined> {
  const ash = yield* settle(world, finder);
  if (!ash || (!count && ash.every(({ orbit }) => sameVelocity(orbit, ash[0].orbit)))) return undefined;
  const start = yield* lifespanOf(timeline, timeline.timeOf(world), ash, finder.claim);
  return { kind: "settles", start, objects: count && (yield* count(ash)) };
}

/** Looks for ash with escaping ships, or for the engine of a gun or a puffer. */
function* examine(timeline: Timeline, stage: Stage, claim: Claim, count?: Counter): Work<Spread | undefined> {
  const { world, stride, isSpreading, growth, isLast } = stage;
  // Linear growth gives a factor of about 4.
  const isPromising = stride >= 8 && growth < 8n && (isSpreading || count !== undefined);
  if (world.store.rule.grid || !(isLast || isPromising) || (yield* world.population()) > MOST_CELLS) return undefined;
  const time = timeline.timeOf(world);
  const work = Math.max(LEAST_WORK, SHARE_OF_WORK * workSpent());
  const counts = Math.min(COUNTS.most, Math.max(COUNTS.least, COUNTS.perStride * stride));
  const trend = yield* trendAfter(timeline, stage, counts, work);

  if (trend && isRising(trend)) {
    const finder = new OrbitFinder(world.store, LONGEST_OUTPUT, new WorkBudget(4 * work), claim);
    const emitter = time > 0n ? yield* findEmitter(timeline, time, trend, finder) : undefined;
    return emitter && { kind: "emits", emitter };
  }
  // Objects of many periods have a population whose own period is too long to see.
  const isOverdue = isLast || (stride >= 256 && growth < 2n);
  if (trend ? trend.gains.some((gain) => gain !== 0n) : !isOverdue) return undefined;
  const finder = new OrbitFinder(world.store, BigInt(counts), new WorkBudget(2 * work), claim);
  return yield* findAsh(timeline, world, finder, count);
}

/**
 * Ash that all has one velocity is periodic as a whole, and the search goes on for that period. With `count`, any ash
 * ends the search, and its objects are counted.
 */
export function fateOf(timeline: Timeline, limits: Limits, count?: Counter): Work<Fate> {
  let isTapeTried = false;
  return survey(timeline, limits, function* (stage): Work<Fate | undefined> {
    try {
      if (!isTapeTried && stage.isSteady && workSpent() > WORK_BEFORE_TAPE) {
        isTapeTried = true;
        const budget = new WorkBudget(TAPE_EFFORT_FACTOR * limits.steadyEffort);
        const cycle = yield* cycleOfTape(timeline, limits.generations, budget);
        if (cycle) return { kind: "cycle", cycle };
      }
      return yield* stage.world.store.budget.claiming((claim) => examine(timeline, stage, claim, count));
    } catch (error) {
      // The search for a period lists no cells, so it may yet have an answer.
      if (isOutOfMemory(error) && !stage.isLast) return undefined;
      throw error;
    }
  });
}
