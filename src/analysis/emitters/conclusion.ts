// What is reported of an emission: its least period, and the first time from which it holds.

import { gcd, primeFactors } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { cellsIn } from "../../pattern/list-cells.js";
import { squareOf } from "../../pattern/tree.js";
import { removeCells } from "../objects/cell-lists.js";
import { allCellsAt, type PlacedOrbit, populationAt } from "../objects/orbits.js";
import { outputOf } from "../objects/output.js";
import { mostRepeats } from "../period/recurrence.js";
import type { Motion } from "../period/speed.js";
import { firstTime, type Timeline } from "../period/timeline.js";
import { acrossPeriod, type Emission, holdsAt, isPossible, withDifference } from "./emission.js";
import type { Emitter } from "./emitter.js";
import { obstacleTo } from "./obstacles.js";
import { pathAt } from "./paths.js";
import type { Doubt, Proof, Prover, Sighting } from "./proof.js";
import { Sweep } from "./sweep.js";

/** So many differing cells, besides as many as the heads have, are looked through for one that refutes a period. */
const MOST_WITNESSES = 1000n;
/** So few generations are checked one by one, which is cheaper than looking for obstacles. */
const FEW_GENERATIONS = 8n;

/** The motions that go into this one a prime number of times, and that the rule allows. */
function* shorterMotions(timeline: Timeline, motion: Motion): Work<Motion[]> {
  const { period, dx, dy } = motion;
  const primes = yield* primeFactors(mostRepeats(motion));
  const motions = primes.map((prime) => ({ period: period / prime, dx: dx / prime, dy: dy / prime }));
  return motions.filter((shorter) => isPossible(timeline, shorter));
}

/**
 * Whether the engine is proved not to have a shorter motion. The proof says that in the end the leftovers are gone, the
 * streams reach on along their heads' paths, and all else stays as it is. So a cell that differs elsewhere always will.
 */
function isRefuted(timeline: Timeline, { emission, time, members }: Proof, shorter: Motion): Work<boolean> {
  const { motion, heads, leftovers } = emission;
  return acrossPeriod(timeline, time, shorter, function* (earlier, later) {
    yield* removeCells(earlier, allCellsAt(leftovers, time));
    yield* removeCells(later, allCellsAt(leftovers, time + shorter.period));
    return yield* withDifference(earlier, later, shorter, function* (difference) {
      const tree = yield* difference.toTree();
      const ahead = members
        .filter(({ isHead }) => isHead)
        .map(
          ({ path }) => new Sweep({ path: pathAt(path, motion, time), from: time + motion.period }, 0n, squareOf(tree)),
        );
      let left = MOST_WITNESSES + populationAt(heads, time);
      for (const { x, y } of cellsIn(tree)) {
        if (!ahead.some((sweep) => sweep.meets(x, y, 1n))) return true;
        if (--left === 0n) break;
        yield;
      }
      return false;
    });
  });
}

/**
 * The same emitter seen with a shorter motion. Taking part of a stream for leftovers may make that hold once, but not
 * again after the longer period.
 */
function* sightShorter(prover: Prover, { emission, time }: Sighting, shorter: Motion): Work<Sighting | undefined> {
  const sighting = yield* prover.sight(time, shorter);
  const lasts = sighting && (yield* holdsAt(prover.timeline, sighting.emission, time + emission.motion.period));
  return lasts ? sighting : undefined;
}

/** A sighting with what seems to be the least period. */
export function* shortened(prover: Prover, sighting: Sighting): Work<Sighting> {
  for (const shorter of yield* shorterMotions(prover.timeline, sighting.emission.motion)) {
    const better = yield* sightShorter(prover, sighting, shorter);
    if (better) return yield* shortened(prover, better);
  }
  return sighting;
}

/** A proof with the least period, if each shorter one can be either proved or refuted. */
function* withLeastPeriod(prover: Prover, proof: Proof): Work<Proof | undefined> {
  const { motion } = proof.emission;
  const motions = yield* shorterMotions(prover.timeline, motion);
  for (const shorter of motions) {
    const sighting = yield* sightShorter(prover, proof, shorter);
    const better = sighting && (yield* prover.prove(sighting));
    if (better && better.emission.motion.period < motion.period) return yield* withLeastPeriod(prover, better);
  }
  for (const shorter of motions) if (!(yield* isRefuted(prover.timeline, proof, shorter))) return undefined;
  return proof;
}

/**
 * The first time from which a proved emission always holds. It may hold, then not, and then again, as a head passes
 * something. So every earlier time is covered, by the same proof over a span of time, or else by itself.
 */
function* startOf(timeline: Timeline, { emission, time, members }: Proof): Work<bigint> {
  function* lastFailure(from: bigint, to: bigint, holds?: boolean): Work<bigint | undefined> {
    holds ??= yield* holdsAt(timeline, emission, from);
    if (from === to) return holds ? undefined : from;
    const isLong = to - from > FEW_GENERATIONS;
    if (holds && isLong && !(yield* obstacleTo(timeline, emission.motion, members, { from, to }))) return undefined;
    const middle = (from + to) >> 1n;
    return (yield* lastFailure(middle + 1n, to)) ?? (yield* lastFailure(from, middle, holds));
  }
  return ((yield* lastFailure(0n, time)) ?? -1n) + 1n;
}

/** The cells that a period adds. Objects whose populations vary may leave in different phases, so it is a rounded mean. */
function meanGain(heads: readonly PlacedOrbit[], start: bigint, period: bigint): bigint {
  let gain = 0;
  for (const head of heads) {
    const phases = head.orbit.period / gcd(head.orbit.period, period);
    let cells = 0n;
    for (let i = 1n; i <= phases; i++) cells += populationAt([head], start + i * period);
    gain += Number(cells) / Number(phases);
  }
  return BigInt(Math.round(gain));
}

function* emitterOf({ origin, walls }: Timeline, { motion, heads }: Emission, start: bigint): Work<Emitter> {
  const output = yield* outputOf(origin.store, heads, walls);
  return { start, ...motion, growth: meanGain(heads, start, motion.period), output };
}

/** What an emitter seems to be, where there is no proof. */
export function* unproved(timeline: Timeline, { emission, time, reason }: Doubt): Work<Emitter> {
  const start = yield* firstTime(0n, time, (earlier) => holdsAt(timeline, emission, earlier));
  return { ...(yield* emitterOf(timeline, emission, start)), reason };
}

/** The emitter that a proof shows. Undefined if its period cannot be shown to be the least. */
export function* proved(prover: Prover, proof: Proof): Work<Emitter | undefined> {
  const least = yield* withLeastPeriod(prover, proof);
  return least && (yield* emitterOf(prover.timeline, least.emission, yield* startOf(prover.timeline, least)));
}
