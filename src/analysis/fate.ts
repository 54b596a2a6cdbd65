// What becomes of a pattern. Besides dying or recurring as a whole, which `survey` finds, it may leave ash and escaping
// ships, or be a gun or a puffer. Those two are looked for at the end of a stage, where the population gives reason to.

import { type Work, workSpent } from "../base/job.js";
import { type Emitter, findEmitter, homeOf } from "./emitters/emitter.js";
import { isRising, type Trend, trendOf } from "./emitters/trend.js";
import { windowPeriod } from "./emitters/window.js";
import { type Ash, lifespanOf, settle } from "./objects/ash.js";
import { sameVelocity, trackOf } from "./objects/meetings.js";
import { OrbitFinder } from "./objects/orbits.js";
import { type Limits, type Outcome, type Stage, survey } from "./period/survey.js";
import type { Timeline } from "./period/timeline.js";
import { WorkBudget } from "./period/work-budget.js";

type Spread =
  | { readonly kind: "settles"; readonly start: bigint; readonly ash: Ash }
  | { readonly kind: "emits"; readonly emitter: Emitter };

export type Fate = Outcome | Spread;

/** The population is counted for this many generations for each one in a stage's stride, within these bounds. */
const COUNTS = { perStride: 16, least: 128, most: 16_384 };
/** Each part of a look at a stage may take this much work, in new nodes, or this share of all the work before it. */
const LEAST_WORK = 1e6;
const SHARE_OF_WORK = 1 / 4;
/** The longest period of an engine's output. Each try on the engine itself, which is never periodic, runs this long. */
const LONGEST_OUTPUT = 100;

function* trendAfter(timeline: Timeline, stage: Stage, counts: number, work: number): Work<Trend | undefined> {
  const { world, stride, isSpreading } = stage;
  const trend = yield* trendOf(world, 1n, counts, new WorkBudget(work));
  if (trend || !isSpreading) return trend;
  // A slow gun shows its period in the place where it stands long before its population does.
  const period = yield* windowPeriod(timeline, world, homeOf(timeline), stride, new WorkBudget(work));
  const slow = period === undefined ? undefined : yield* trendOf(world, period, COUNTS.least, new WorkBudget(work));
  return slow && isRising(slow) ? slow : undefined;
}

/** Looks for ash with escaping ships, or for the engine of a gun or a puffer. */
function* examine(timeline: Timeline, stage: Stage, anyAsh: boolean): Work<Spread | undefined> {
  const { world, stride, isSpreading, growth, isLast } = stage;
  // Linear growth gives a factor of about 4.
  const isPromising = stride >= 8 && growth < 8n && (isSpreading || anyAsh);
  if (world.store.rule.grid || !(isLast || isPromising)) return undefined;
  const time = timeline.timeOf(world);
  const work = Math.max(LEAST_WORK, SHARE_OF_WORK * workSpent());
  const counts = Math.min(COUNTS.most, Math.max(COUNTS.least, COUNTS.perStride * stride));
  const trend = yield* trendAfter(timeline, stage, counts, work);

  if (trend && isRising(trend)) {
    const finder = new OrbitFinder(world.store, LONGEST_OUTPUT, new WorkBudget(4 * work));
    const emitter = time > 0n ? yield* findEmitter(timeline, time, trend, finder) : undefined;
    return emitter && { kind: "emits", emitter };
  }
  // Objects of many periods have a population whose own period is too long to see.
  const isOverdue = isLast || (stride >= 256 && growth < 2n);
  if (trend ? trend.gains.some((gain) => gain !== 0n) : !isOverdue) return undefined;
  const ash = yield* settle(world, new OrbitFinder(world.store, counts, new WorkBudget(2 * work)));
  const tracks = ash?.pieces.map(trackOf) ?? [];
  if (!ash || (!anyAsh && tracks.every((track) => sameVelocity(track, tracks[0])))) return undefined;
  return { kind: "settles", start: yield* lifespanOf(timeline, time, ash), ash };
}

/** Ash that all has one velocity is periodic as a whole. The search goes on for that period, unless `anyAsh` will do. */
export function fateOf(timeline: Timeline, limits: Limits, anyAsh = false): Work<Fate> {
  return survey(timeline, limits, (stage) => examine(timeline, stage, anyAsh));
}
