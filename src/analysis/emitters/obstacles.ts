// What could keep an emission from holding in later periods. docs/verifying.md has the whole argument.
//
// The objects are the leftovers, the heads, and a few copies behind each head. The core is every other cell. In each later
// period the core's cells are as in the first, the leftovers have moved on, and the streams have more objects beyond the
// place where the heads were. That is the true future if no object in a new place comes close to the core, and the
// objects do not affect each other.

import type { World } from "../../algorithms/seam/world.js";
import { abs, divideUp, greatest, least } from "../../base/arithmetic.js";
import { spend, type Work } from "../../base/job.js";
import { squareOf } from "../../pattern/tree.js";
import { withWorldOf } from "../objects/cell-lists.js";
import { AT_REST, byVelocity, closeGap, trackAtRest } from "../objects/meetings.js";
import { allCellsAt, isIn, type PlacedOrbit } from "../objects/orbits.js";
import type { Motion } from "../period/speed.js";
import type { Timeline } from "../period/timeline.js";
import { copyOf, withDifference } from "./emission.js";
import type { Member } from "./members.js";
import { type Ages, agesOfMeeting, pathAt, type Stretch } from "./paths.js";
import { cellIn, Sweep } from "./sweep.js";

/** The times at which an object may meet the core or another object. */
export interface Obstacle extends Ages {
  readonly member: Member;
  readonly other?: Member;
}

/** The work of testing two paths, in new nodes. */
const PAIR_WORK = 30;

/** Looks for obstacles to an emission that holds at the time `from`, up to the period that begins at the time `to`. */
class Search {
  private readonly objects: PlacedOrbit[] = [];
  private readonly reach: number;
  /** The greatest age that matters. */
  private readonly last?: bigint;

  constructor(
    private readonly timeline: Timeline,
    private readonly motion: Motion,
    private readonly members: readonly Member[],
    private readonly times: Ages,
  ) {
    this.reach = timeline.origin.store.rule.reach;
    this.last = times.to === undefined ? undefined : times.to + motion.period;
  }

  *run(): Work<Obstacle | undefined> {
    const { from, to } = this.times;
    const stretches = yield* this.timeline.at(from, (world) => this.chooseObjects(world));
    const end = least(from + this.motion.period, to ?? from + this.motion.period);
    return (yield* this.amongObjects(stretches)) ?? (yield* this.againstCore(this.members, from, end));
  }

  /** Takes as many of the copies that each head asks for as there are. Gives the ages of all that is on each path. */
  private *chooseObjects(world: World): Work<Stretch[]> {
    const { motion, objects, last: to } = this;
    const { from } = this.times;
    const stretches: Stretch[] = [];
    for (const { object, path, isHead, copies } of this.members) {
      let count = isHead ? 0n : 1n;
      if (!isHead) objects.push(object);
      while (count < copies && (yield* isIn(world, copyOf(object, motion, count), from))) {
        objects.push(copyOf(object, motion, count++));
      }
      stretches.push({ path, from: from - (count - 1n) * motion.period, to });
    }
    return stretches;
  }

  /** Objects of different velocities. */
  private *amongObjects(stretches: readonly Stretch[]): Work<Obstacle | undefined> {
    const { members, reach } = this;
    const groups = byVelocity(members.map(({ path }) => path));
    for (const [index, group] of groups.entries()) {
      const others = groups.slice(0, index).flat();
      for (const one of group) {
        for (const another of others) {
          const [i, j] = members[one].isHead ? [another, one] : [one, another];
          const timing = members[i].isHead ? "any" : members[j].isHead ? "no older" : "same";
          const ages = agesOfMeeting(stretches[i], stretches[j], timing, reach);
          if (!ages) continue;
          // Two streams cross only once the heads of both have arrived.
          const theirs = timing === "any" ? agesOfMeeting(stretches[j], stretches[i], timing, reach) : undefined;
          return { ...(theirs && theirs.from > ages.from ? theirs : ages), member: members[i], other: members[j] };
        }
        spend(PAIR_WORK * others.length);
        yield;
      }
    }
    return undefined;
  }

  /**
   * The core at the times from `first` to `last` of the first period. It spreads no faster than light, so one look at it
   * with a wide margin covers them all. Only the members that fail that test are tried on each half of the times.
   */
  private *againstCore(members: readonly Member[], first: bigint, last: bigint): Work<Obstacle | undefined> {
    const near = yield* this.timeline.at(first, (world) => this.nearCore(world, members, last - first));
    if (near.length === 0 || first === last) return near[0];
    const [middle, suspects] = [(first + last) >> 1n, near.map(({ member }) => member)];
    return (yield* this.againstCore(suspects, first, middle)) ?? (yield* this.againstCore(suspects, middle + 1n, last));
  }

  private nearCore(world: World, members: readonly Member[], duration: bigint): Work<Obstacle[]> {
    const { motion, reach, last: to } = this;
    const time = this.timeline.timeOf(world);
    const drift = divideUp(duration * greatest(abs(motion.dx), abs(motion.dy)), motion.period);
    const gap = closeGap(reach) + duration * BigInt(reach) + drift;
    const search = function* (core: World): Work<Obstacle[]> {
      const tree = yield* core.toTree();
      const near: Obstacle[] = [];
      for (const member of members) {
        const from = member.isHead ? time + motion.period : time;
        const stretch = { path: pathAt(member.path, motion, time), from, to };
        const sweep = new Sweep(stretch, gap, squareOf(tree));
        const cell = yield* tree.store.budget.claiming((claim) => cellIn(tree, sweep, claim));
        const ages = cell && agesOfMeeting(stretch, { path: trackAtRest(cell), from: 0n }, "any", reach);
        if (cell) near.push({ ...(ages ?? { from, to: from }), member });
        yield;
      }
      return near;
    };
    return withWorldOf(world.store, allCellsAt(this.objects, time), world.odd, (objects) =>
      withDifference(world, objects, AT_REST, search),
    );
  }
}

/**
 * Given an emission that holds at the first of `times`, and its members: if there is no obstacle, it is proved to hold
 * at all of them. An obstacle is only a close approach, and may do no harm.
 */
export function obstacleTo(
  timeline: Timeline,
  motion: Motion,
  members: readonly Member[],
  times: Ages,
): Work<Obstacle | undefined> {
  return new Search(timeline, motion, members, times).run();
}
