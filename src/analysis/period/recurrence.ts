// The proofs. Nothing here uses a hash: two states are the same only if their trees, lined up, are one node.

import type { World } from "../../algorithms/seam/world.js";
import { gcd, primeFactors } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { sameCells } from "../../pattern/combine.js";
import { shift } from "../../pattern/tree.js";
import { isTriangular } from "../../rules/model/rule.js";
import type { Motion } from "./speed.js";
import { firstTime, type Timeline } from "./timeline.js";

/** A least period, and the first time from which the pattern has it. */
export interface Cycle extends Motion {
  readonly start: bigint;
}

/** Trial division stops here at first, and goes further only for a period that has been proved and may need it. */
const FIRST_DIVISOR_LIMIT = 1n << 16n;

/** The shift that turns the cells of one world into those of another in the same store, if there is one. */
export function* shiftBetween(one: World, other: World): Work<Omit<Motion, "period"> | undefined> {
  const [from, to] = [one.bounds(), other.bounds()];
  if (!from || !to || from.width !== to.width || from.height !== to.height) return undefined;
  if ((yield* one.population()) !== (yield* other.population())) return undefined;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  // A world's tree may be dear to make, so it is asked for last.
  const [before, after] = [yield* one.toTree(), yield* other.toTree()];
  const same = yield* one.store.retryAfterCollecting(() => sameCells(after, shift(before, dx, dy)));
  return same ? { dx, dy } : undefined;
}

/** Whether two worlds of one store, which are not empty, have the same cells in the same places. */
export function* areSame(one: World, other: World): Work<boolean> {
  const found = yield* shiftBetween(one, other);
  return found?.dx === 0n && found.dy === 0n;
}

/**
 * The motion by which the later pattern is the earlier one again, with the same future. So under B0 without S8 their
 * generations must have the same parity, and along a finite side of a grid no shift is allowed.
 */
export function* recurrence(earlier: World, later: World): Work<Motion | undefined> {
  if (earlier.odd !== later.odd) return undefined;
  const { grid } = earlier.store.rule;
  const found = yield* shiftBetween(earlier, later);
  if (!found || (found.dx !== 0n && grid?.width) || (found.dy !== 0n && grid?.height)) return undefined;
  // After an odd shift, each triangle points the other way.
  if (isTriangular(earlier.store.rule) && (found.dx + found.dy) % 2n !== 0n) return undefined;
  return { period: later.generation - earlier.generation, ...found };
}

/** Proves or refutes that the pattern at `time` is there again after `period`, which may be anyone's guess. */
export function recurrenceAt(timeline: Timeline, time: bigint, period: bigint): Work<Motion | undefined> {
  return timeline.at(time, (earlier) => timeline.at(time + period, (later) => recurrence(earlier, later)));
}

/** The most times that a shorter motion can go into this one: k periods move a pattern by k times a whole displacement. */
export function mostRepeats({ period, dx, dy }: Motion): bigint {
  return gcd(period, gcd(dx, dy));
}

/** The motion in `period / q` generations from `time`, for the greatest prime q among these that gives one. */
function* shorterMotion(timeline: Timeline, time: bigint, period: bigint, primes: bigint[]): Work<Motion | undefined> {
  for (const prime of [...primes].reverse()) {
    const motion = yield* recurrenceAt(timeline, time, period / prime);
    if (motion) return motion;
  }
  return undefined;
}

/**
 * The least period of the pattern at `time`, where it is proved to have `known`. The times of recurrence are the
 * multiples of the least, so a period is least if there is no recurrence at period / q for any prime q that divides
 * `mostRepeats`. The primes in `excluded` are known to give none.
 */
function* reduce(timeline: Timeline, time: bigint, known: Motion, excluded: readonly bigint[] = []): Work<Motion> {
  // Only the last factor may be composite. A small prime in it is found without factoring the rest.
  for (let motion = known, limit = FIRST_DIVISOR_LIMIT; ; ) {
    const factors = yield* primeFactors(mostRepeats(motion), limit);
    const untried = factors.filter((factor) => !excluded.includes(factor));
    const shorter = yield* shorterMotion(timeline, time, motion.period, untried);
    if (shorter) motion = shorter;
    else if (factors.every((factor) => factor <= limit * limit)) return motion;
    else limit *= 16n;
  }
}

/**
 * The least period of the pattern at `time`, if that divides `multiple`. It stops on the way at each shorter period that
 * it expects to have to rule out, so all this takes one run. `expectedRepeats` is a guess at `mostRepeats`, which divides
 * `multiple`. A wrong guess costs time, and changes no answer.
 */
export function* leastPeriod(
  timeline: Timeline,
  time: bigint,
  multiple: bigint,
  expectedRepeats = multiple,
): Work<Motion | undefined> {
  const primes = yield* primeFactors(expectedRepeats, FIRST_DIVISOR_LIMIT);
  const shorter = yield* shorterMotion(timeline, time, multiple, primes);
  if (shorter) return yield* reduce(timeline, time, shorter);
  const motion = yield* recurrenceAt(timeline, time, multiple);
  return motion && (yield* reduce(timeline, time, motion, primes));
}

/** The least period and the first time that has it, for a pattern that is proved to have `motion` from `time` on. */
export function* cycleFrom(timeline: Timeline, time: bigint, motion: Motion): Work<Cycle> {
  const least = yield* reduce(timeline, time, motion);
  const start = yield* firstTime(0n, time, function* (candidate) {
    return (yield* recurrenceAt(timeline, candidate, least.period)) !== undefined;
  });
  return { start, ...least };
}
