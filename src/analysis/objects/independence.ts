// Objects of one velocity may stay close for ever and yet not affect each other, as in a row of blinkers. The objects that
// reach into one neighbourhood are all close to each other. So if every set of mutually close objects runs alone as its
// members do, then so does the whole, and any part of it. Pairs are not enough: three may cause a birth that no two do.

import { lcm } from "../../base/arithmetic.js";
import { spend, type Work } from "../../base/job.js";
import { step } from "../period/worlds.js";
import { isAshAt } from "./ash.js";
import { withWorldOf } from "./cell-lists.js";
import { boxAtStart, byVelocity, closeGap, closeTimes, nearPairs } from "./meetings.js";
import { allCellsAt, type OrbitFinder, type PlacedOrbit, trackOf } from "./orbits.js";

const PAIR_BYTES = 50;

/** Whether objects of one velocity, run together from `time`, are for ever just what each would be alone. */
function runTogether(objects: readonly PlacedOrbit[], { time, odd }: Moment, finder: OrbitFinder): Work<boolean> {
  const period = objects.map(({ orbit }) => orbit.period).reduce(lcm);
  return withWorldOf(finder.store, allCellsAt(objects, time), odd, function* (world) {
    for (let at = time; at <= time + period; at++) {
      spend(objects.length);
      if (finder.budget.isExhausted || !(yield* isAshAt(world, objects, at))) return false;
      yield* step(world);
    }
    return true;
  });
}

/** A time of the objects, and whether that is an odd generation of a rule that alternates. */
export interface Moment {
  readonly time: bigint;
  readonly odd: boolean;
}

/** True if it is proved that no object affects another of the same velocity. */
export function* areIndependent(objects: readonly PlacedOrbit[], moment: Moment, finder: OrbitFinder): Work<boolean> {
  const { reach } = finder.store.rule;
  const tracks = objects.map(trackOf);
  /** For each object, the later ones that are close to it. */
  const neighbors = objects.map(() => new Set<number>());
  for (const group of byVelocity(tracks)) {
    const boxes = group.map((i) => boxAtStart(tracks[i]));
    yield* nearPairs(boxes, closeGap(reach), (one, other) => {
      const [i, j] = [group[Math.min(one, other)], group[Math.max(one, other)]];
      finder.claim(PAIR_BYTES);
      if (closeTimes(tracks[i], tracks[j], reach) === "always") neighbors[i].add(j);
    });
  }

  function* holdsWith(members: readonly PlacedOrbit[], candidates: readonly number[]): Work<boolean> {
    if (members.length > 1 && !(yield* runTogether(members, moment, finder))) return false;
    for (const next of candidates) {
      const remaining = candidates.filter((other) => neighbors[next].has(other));
      if (!(yield* holdsWith([...members, objects[next]], remaining))) return false;
    }
    return true;
  }

  for (const [i, object] of objects.entries()) if (!(yield* holdsWith([object], [...neighbors[i]]))) return false;
  return true;
}
