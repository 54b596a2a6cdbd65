// The heads and the leftovers of an emission, each with what does not change with time: its path, and how it lies among
// the objects that have its velocity.

import { divideDown, greatest, least } from "../../base/arithmetic.js";
import { spend, type Work } from "../../base/job.js";
import { areIndependent, type Moment } from "../objects/independence.js";
import { byVelocity, type Track } from "../objects/meetings.js";
import type { OrbitFinder, PlacedOrbit } from "../objects/orbits.js";
import { copyOf, type Emission, OBJECT_BYTES } from "./emission.js";
import { agesBeside, pathOf } from "./paths.js";

export interface Member {
  readonly object: PlacedOrbit;
  readonly path: Track;
  readonly isHead: boolean;
  /** Of a head's stream, so many of the oldest objects lie beside the path of a member, and are best kept out of the core. */
  copies: bigint;
}

/** Copies are kept out of the core within this many times the rule's reach, so that few looks at the core are enough. */
const SLACK = 5;
/** No more copies than this are listed for one head. */
const MOST_COPIES = 4096n;

/** The members, if it is proved that no leftover or object of a stream ever affects another of the same velocity. */
export function* membersOf(emission: Emission, moment: Moment, finder: OrbitFinder): Work<Member[] | undefined> {
  const { motion, heads, leftovers } = emission;
  const { reach } = finder.store.rule;
  const members = [...heads, ...leftovers].map(
    (object, i): Member => ({ object, path: pathOf(object, motion), isHead: i < heads.length, copies: 0n }),
  );
  // Any set of close objects has a leftover, or is a copy of a set that has a head. So their neighbours are enough.
  const objects = members.map(({ object }) => object);
  for (const group of byVelocity(members.map(({ path }) => path))) {
    for (const head of group.map((i) => members[i]).filter(({ isHead }) => isHead)) {
      const indexes = new Set<string>();
      for (const other of group.map((i) => members[i])) {
        const ages = agesBeside(head.path, other.path, SLACK * reach);
        if (!ages) continue;
        // At time 0, the copy with index k has the age -k * period.
        const [first, last] = [-divideDown(ages.to, motion.period), divideDown(-ages.from, motion.period)];
        if (last - first > MOST_COPIES) return undefined;
        head.copies = greatest(head.copies, least(MOST_COPIES, other.isHead ? last : last + 1n));
        for (let index = greatest(1n, first); index <= last; index++) indexes.add(`${index}`);
      }
      finder.claim(OBJECT_BYTES * indexes.size);
      for (const index of indexes) objects.push(copyOf(head.object, motion, BigInt(index)));
      spend(group.length + indexes.size);
      yield;
    }
  }
  return (yield* areIndependent(objects, moment, finder)) ? members : undefined;
}
