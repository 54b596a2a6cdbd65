// Looking for a gun or a puffer at the end of a stage. The population and a few windows suggest periods. A period that
// gives an emission goes on to the proof. A pattern that only grows steadily is reported on that evidence.

import { greatest } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import type { Rect } from "../../pattern/tree.js";
import { type Claim, MOST_LISTED_CELLS } from "../objects/cell-lists.js";
import { AT_REST } from "../objects/meetings.js";
import { OrbitFinder } from "../objects/orbits.js";
import type { Motion } from "../period/speed.js";
import type { Limits, Stage } from "../period/survey.js";
import type { Timeline } from "../period/timeline.js";
import { WorkBudget } from "../period/work-budget.js";
import { proved, shortened, unproved } from "./conclusion.js";
import { tryLikelyMotions } from "./displacement.js";
import { holdsAt, withDifference } from "./emission.js";
import type { Emitter } from "./emitter.js";
import { CONFIRMING_FACTOR, emitterByEvidence, homeOf, MULTIPLES } from "./evidence.js";
import { emissionAt } from "./find-emission.js";
import { type Doubt, Prover, type Sighting } from "./proof.js";
import { isRising, periodOf, type Trend, trendOf } from "./trend.js";
import { windowPeriod } from "./window.js";

/** Objects are run for this long at least to find their periods. Each try on the engine, which has none, does too. */
const LONGEST_OUTPUT = 128n;
/** The periods of a slow gun for which its population is counted, as evidence. */
const SLOW_COUNTS = 128;
/** An emission must hold again after each of these numbers of periods. Half of a gun's period may hold just once. */
const CONFIRMING_PERIODS = [1n, 2n, 3n];

const NO_OBJECTS = "what it adds was not found to be separate objects, each periodic alone";
const NOT_LEAST = "a shorter period could be neither proved nor ruled out";
const TOO_MUCH_WORK = "the proof takes more work than the search is allowed";

/** What one look may use. */
export interface Means {
  readonly claim: Claim;
  /** For each part of it, in new nodes. */
  readonly work: number;
}

export class EmitterSearch {
  /** The last emission that was seen to end. Until then the pattern is as it was, and is not looked at again. */
  ended?: Doubt;
  /** The period of the last engine that there was evidence of. The next look may yet find a proof, or another period. */
  private suspectedPeriod?: bigint;

  constructor(
    private readonly timeline: Timeline,
    private readonly limits: Limits,
  ) {}

  /** Tries one period, which may be anyone's guess. */
  *tryPeriod(time: bigint, period: bigint, means: Means): Work<Emitter | undefined> {
    const sighting = this.isWaiting(time) ? undefined : yield* this.sight(time, [period], this.finderFor(means));
    return sighting && (yield* this.conclude(sighting, means));
  }

  /** `trend` is that of the population in the generations after the stage, if it has one. */
  *look(stage: Stage, trend: Trend | undefined, means: Means): Work<Emitter | undefined> {
    const time = this.timeline.timeOf(stage.world);
    if (this.isWaiting(time)) return undefined;
    const rising = trend && isRising(trend) ? trend : undefined;
    const emitter = rising && (yield* this.tryUnit(stage, periodOf(rising), means));
    if (emitter || this.isWaiting(2n * time)) return emitter;

    // A slow gun shows its period in the place where it stands long before its population does.
    const unit = yield* this.periodInPlace(stage, means);
    const slow = unit === undefined ? undefined : yield* this.tryUnit(stage, unit, means);
    if (slow || this.isWaiting(time)) return slow;

    if (time === 0n || (yield* stage.world.population()) > MOST_LISTED_CELLS) return undefined;
    const steady = rising ?? (unit && (yield* trendOf(stage.world, unit, SLOW_COUNTS, new WorkBudget(means.work))));
    return steady && isRising(steady) ? yield* this.weighEvidence(stage, steady, means) : undefined;
  }

  private isWaiting(time: bigint): boolean {
    return time < (this.ended?.endsAt ?? 0n);
  }

  private finderFor({ claim, work }: Means, longest = 0n): OrbitFinder {
    const { store } = this.timeline.origin;
    return new OrbitFinder(store, greatest(LONGEST_OUTPUT, longest), new WorkBudget(4 * work), claim);
  }

  /** Tries a period and its small multiples. */
  private *tryUnit({ world, stride }: Stage, unit: bigint, means: Means): Work<Emitter | undefined> {
    const periods = MULTIPLES.map((multiple) => multiple * unit);
    const sighting = yield* this.sight(this.timeline.timeOf(world), periods, this.finderFor(means, BigInt(2 * stride)));
    return sighting && (yield* this.conclude(sighting, means));
  }

  /** An emitter with no emission, once there has been evidence of one for long enough. */
  private *weighEvidence({ world, isLast }: Stage, trend: Trend, means: Means): Work<Emitter | undefined> {
    const time = this.timeline.timeOf(world);
    const evidence = yield* emitterByEvidence(this.timeline, time, trend, this.finderFor(means));
    if (!evidence) return undefined;
    // Ash from the start may have lain too close to the engine to be told from it.
    const later = CONFIRMING_FACTOR * time;
    const emitter = yield* this.tryPeriod(later, evidence.period, means);
    if (emitter || this.isWaiting(later)) return emitter;
    const isConfirmed = isLast || this.suspectedPeriod === evidence.period;
    this.suspectedPeriod = evidence.period;
    return isConfirmed ? { ...evidence, reason: NO_OBJECTS } : undefined;
  }

  /** A period of the place where the pattern started, or else of the place where it has been busy. */
  private *periodInPlace({ world, stride }: Stage, { work }: Means): Work<bigint | undefined> {
    const { timeline } = this;
    const periodIn = (window: Rect): Work<bigint | undefined> =>
      windowPeriod(timeline, world, window, stride, new WorkBudget(work));
    const period = yield* periodIn(homeOf(timeline));
    if (period !== undefined) return period;
    const busy = yield* timeline.at(timeline.timeOf(world) / 4n, (earlier) =>
      withDifference(timeline.origin, earlier, AT_REST, function* (difference) {
        yield;
        return difference.bounds();
      }),
    );
    return busy ? yield* periodIn(busy) : undefined;
  }

  /** The first emission with one of these periods that is found within the finder's budget, and lasts a little. */
  private sight(time: bigint, periods: readonly bigint[], finder: OrbitFinder): Work<Sighting | undefined> {
    const { timeline } = this;
    function* attempt(motion: Motion): Work<Sighting | undefined> {
      const emission = yield* emissionAt(timeline, time, motion, finder);
      if (!emission) return undefined;
      for (const count of CONFIRMING_PERIODS) {
        if (!(yield* holdsAt(timeline, emission, time + count * motion.period))) return undefined;
      }
      return { emission, time };
    }
    return finder.budget.within(tryLikelyMotions(timeline, time, periods, attempt));
  }

  /** The emitter, proved or not. Undefined if it was seen to end, so that the search should go on. */
  private *conclude(first: Sighting, means: Means): Work<Emitter | undefined> {
    const { timeline, limits } = this;
    const { motion, heads, leftovers } = first.emission;
    const horizon = greatest(limits.generations, CONFIRMING_FACTOR * (first.time + motion.period));
    const longest = [...heads, ...leftovers].map(({ orbit }) => orbit.period).reduce(greatest);
    const budget = new WorkBudget(Math.max(limits.effort, 4 * means.work));
    const prover = new Prover(timeline, this.finderFor({ ...means, work: budget.limit }, longest), horizon);
    const sighting = (yield* budget.within(shortened(prover, first))) ?? first;
    const proof = yield* budget.within(prover.prove(sighting));
    const { doubt = { ...sighting, reason: TOO_MUCH_WORK } } = prover;
    if (proof) {
      const emitter = yield* budget.within(proved(prover, proof));
      return (
        emitter ?? (yield* unproved(timeline, { ...proof, reason: budget.isExhausted ? TOO_MUCH_WORK : NOT_LEAST }))
      );
    }
    if (doubt.endsAt === undefined) return yield* unproved(timeline, doubt);
    this.ended = doubt;
    return undefined;
  }
}
