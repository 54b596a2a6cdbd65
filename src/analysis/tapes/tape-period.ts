// The period of a pattern that carries a tape, in long steps alone.
//
// Baby steps and giant steps need a sample in just the right phase, and each sample costs a pass over the whole tape.
// But a tape looks the same for a long time before and after the period, only slid along. If the pattern moves by D in
// a period P, then landmarks on ships of velocity v come again with their anchors shifted by D - v P. Two velocities give
// two such equations, and so P. That is only a guess, until `recurrenceAt` proves it.

import { bitLength } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import type { Claim } from "../objects/cell-lists.js";
import { sameVelocity } from "../objects/meetings.js";
import { OrbitFinder } from "../objects/orbits.js";
import { type Cycle, cycleFrom, recurrenceAt } from "../period/recurrence.js";
import type { Motion } from "../period/speed.js";
import { isNear, sizeOf } from "../period/survey.js";
import type { Timeline } from "../period/timeline.js";
import type { WorkBudget } from "../period/work-budget.js";
import { type Anchor, along, keyOf, type Reading, type Stream, TapeReader } from "./landmarks.js";

/** Reading a larger pattern would take minutes. */
const MOST_CELLS = 1n << 24n;
const LONGEST_SHIP_PERIOD = 16n;
/** The squares that are read to see whether there is a tape at all, and later to see how far it has slid. */
const SQUARES = { glance: 4, look: 16 };
/** A tape has at least this many landmarks for each cell of the pattern. Streams that are evenly spaced have none. */
const LEAST_DENSITY = 1 / 256;
/** So many landmarks make a stream part of a tape, and so many must agree on a shift. */
const LEAST_LANDMARKS = 8;
/** The share of a look's landmarks in a stream that must agree on a shift. A recipe may repeat a passage by chance. */
const LEAST_AGREEMENT = 1 / 16;
/** These looks cover at least eight times the duration of a stream, which is enough for a loop that is folded four times. */
const MOST_LOOKS = 32n;
const MOST_GUESSES = 4;

/** About how many generations a stream takes to pass one place. It goes by the middle half, so strays do not count. */
function durationOf(stream: Stream): number {
  const places = Float64Array.from(stream.landmarks.values(), (anchor) => Number(along(stream, anchor))).sort();
  const middleHalf = places[(3 * places.length) >> 2] - places[places.length >> 2];
  return (2 * middleHalf) / Number(stream.dx ** 2n + stream.dy ** 2n);
}

/** The two streams of different velocities that have the most landmarks, if the pattern has a tape. */
function tapeIn({ streams, density }: Reading): Stream[] | undefined {
  const [first, ...others] = [...streams.values()].sort((a, b) => b.landmarks.size - a.landmarks.size);
  const second = others.find((other) => !sameVelocity(first, other));
  return density >= LEAST_DENSITY && second && second.landmarks.size >= LEAST_LANDMARKS ? [first, second] : undefined;
}

interface Slide extends Motion {
  readonly shift: Anchor;
}

/** The shift with which a stream's first landmarks have come again, if enough of them agree on one. */
function slideOf(first: Stream, later: Stream): Slide | undefined {
  const votes = new Map<string, number>();
  let best = { votes: 0, shift: { x: 0n, y: 0n } };
  for (const [hash, to] of later.landmarks) {
    const from = first.landmarks.get(hash) ?? to;
    const shift = { x: to.x - from.x, y: to.y - from.y };
    // With no shift, these are the very same ships, still on their way.
    if (shift.x === 0n && shift.y === 0n) continue;
    const key = `${shift.x} ${shift.y}`;
    const count = (votes.get(key) ?? 0) + 1;
    votes.set(key, count);
    if (count > best.votes) best = { votes: count, shift };
  }
  const voters = [...later.landmarks.keys()].filter((hash) => !first.repeated.has(hash)).length;
  const isAgreed = best.votes >= Math.max(LEAST_LANDMARKS, LEAST_AGREEMENT * voters);
  return isAgreed ? { period: first.period, dx: first.dx, dy: first.dy, shift: best.shift } : undefined;
}

/** The P for which some D gives shift = D * period - (dx, dy) * P in both slides, if there is one. */
function periodFrom(a: Slide, b: Slide): bigint | undefined {
  const [slopeX, slopeY] = [b.dx * a.period - a.dx * b.period, b.dy * a.period - a.dy * b.period];
  const [x, y] = [a.shift.x * b.period - b.shift.x * a.period, a.shift.y * b.period - b.shift.y * a.period];
  const period = slopeX === 0n ? y / slopeY : x / slopeX;
  return period > 0n && period * slopeX === x && period * slopeY === y ? period : undefined;
}

function guessPeriod(tape: readonly Stream[], later: Reading): bigint | undefined {
  const [a, b] = tape.map((first) => {
    const stream = later.streams.get(keyOf(first));
    return stream && slideOf(first, stream);
  });
  return a && b && periodFrom(a, b);
}

function* followTape(
  timeline: Timeline,
  generations: bigint,
  budget: WorkBudget,
  claim: Claim,
): Work<Cycle | undefined> {
  const { origin } = timeline;
  const { store } = origin;
  const size = yield* sizeOf(origin);
  if (store.rule.grid || size.population > MOST_CELLS) return undefined;
  const reader = new TapeReader(new OrbitFinder(store, LONGEST_SHIP_PERIOD, budget, claim), size.population);
  const glance = yield* reader.read(origin, 0n, SQUARES.glance, claim);
  if (glance.density < LEAST_DENSITY) return undefined;
  const whole = yield* reader.read(origin, 0n, Infinity, claim);
  const tape = tapeIn(whole);
  if (!tape) return undefined;
  // The algorithms have been judged by single steps so far, which say nothing of the long ones to come.
  origin.experience.notes.clear();

  // With looks at most half a stream apart, one of those before the period finds a quarter of the stream or more.
  const duration = BigInt(Math.ceil(Math.min(...tape.map(durationOf))));
  const stride = 1n << BigInt(Math.max(0, bitLength(duration) - 2));
  const guesses = new Set<bigint>();
  for (let time = stride; time <= MOST_LOOKS * stride && time <= generations; time += stride) {
    const look = yield* timeline.at(time, function* (world) {
      if (!isNear(size, yield* sizeOf(world))) return undefined;
      return yield* store.budget.claiming(function* (claimForLook) {
        return { period: guessPeriod(tape, yield* reader.read(world, time, SQUARES.look, claimForLook)) };
      });
    });
    if (!look || guesses.size === MOST_GUESSES) break;
    const { period } = look;
    if (period === undefined || period > generations || guesses.has(period)) continue;
    guesses.add(period);
    const motion = yield* recurrenceAt(timeline, 0n, period);
    if (motion) return yield* cycleFrom(timeline, 0n, motion);
  }
  return undefined;
}

/** The cycle that a pattern is in from time 0, if its tape shows one within so many generations and the budget. */
export function cycleOfTape(timeline: Timeline, generations: bigint, budget: WorkBudget): Work<Cycle | undefined> {
  return timeline.origin.store.budget.claiming((claim) =>
    budget.within(followTape(timeline, generations, budget, claim)),
  );
}
