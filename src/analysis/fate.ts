import type { Work } from "../base/job.js";
import { type Emitter, findEmitter, homeOf } from "./emitters/emitter.js";
import { isRising, trendOf } from "./emitters/trend.js";
import { windowPeriod } from "./emitters/window.js";
import { type Ash, lifespanOf, settle } from "./objects/ash.js";
import { sameVelocity, trackOf } from "./objects/meetings.js";
import { OrbitFinder } from "./objects/orbits.js";
import { type Limits, type Outcome, type Stage, survey } from "./period/survey.js";
import type { Timeline } from "./period/timeline.js";

type Spread =
  | { readonly kind: "settles"; readonly start: bigint; readonly ash: Ash }
  | { readonly kind: "emits"; readonly emitter: Emitter };

export type Fate = Outcome | Spread;

/** The population is watched for this many generations for each one in a stage's stride, within these bounds. */
const WATCH = { perStride: 16, least: 128, most: 16_384 };
/** A look at a stage may take this much work, or a share of all the work before it. */
const LEAST_EFFORT = 3e6;
const SHARE = 1 / 4;
/** The longest period of an engine's output. Each try on the engine itself, which is never periodic, runs this long. */
const LONGEST_OUTPUT = 100;

/** Looks for ash with escaping ships, or for an engine, where the population gives reason to. */
function* examine(timeline: Timeline, stage: Stage, anyAsh: boolean): Work<Spread | undefined> {
  const { world, stride, spreading, growth, last } = stage;
  // Steady growth gives a factor of about 4.
  const promising = stride >= 8 && growth < 8n && (spreading || anyAsh);
  if (world.store.rule.grid || !(last || promising)) return undefined;
  const { budget } = timeline;
  const time = timeline.timeOf(world);
  const effort = Math.max(LEAST_EFFORT, SHARE * budget.spent);
  const watched = Math.min(WATCH.most, Math.max(WATCH.least, WATCH.perStride * stride));
  let trend = yield* trendOf(world, 1n, watched, effort, budget);
  if (!trend && spreading) {
    // A slow gun shows its period in the place where it stands long before its population does.
    const period = yield* windowPeriod(timeline, world, homeOf(timeline), stride, effort);
    const slow = period === undefined ? undefined : yield* trendOf(world, period, WATCH.least, effort, budget);
    if (slow && isRising(slow)) trend = slow;
  }

  if (trend && isRising(trend)) {
    const finder = new OrbitFinder(world.store, budget, LONGEST_OUTPUT, 4 * effort);
    const emitter = time > 0n ? yield* findEmitter(timeline, time, trend, finder) : undefined;
    return emitter && { kind: "emits", emitter };
  }
  // Objects of many periods have a population whose own period is too long to see.
  const overdue = last || (stride >= 256 && growth < 2n);
  if (trend ? trend.gains.some((gain) => gain !== 0n) : !overdue) return undefined;
  const ash = yield* settle(world, new OrbitFinder(world.store, budget, watched, 2 * effort));
  const tracks = ash?.pieces.map(trackOf) ?? [];
  if (!ash || (!anyAsh && tracks.every((track) => sameVelocity(track, tracks[0])))) return undefined;
  return { kind: "settles", start: yield* lifespanOf(timeline, time, ash), ash };
}

/**
 * What becomes of a pattern. Ash that all has one velocity is periodic as a whole, and the search goes on for that
 * period, unless `anyAsh` will do.
 */
export function fateOf(timeline: Timeline, limits: Limits, anyAsh = false): Work<Fate> {
  return survey(timeline, limits, (stage) => examine(timeline, stage, anyAsh));
}
