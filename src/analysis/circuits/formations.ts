// Ships of one velocity keep their distances for ever. So if they fly undisturbed for one period, they always do.

import type { World } from "../../algorithms/seam/world.js";
import { abs, greatest, lcm } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { isAshAt } from "../objects/ash.js";
import { byVelocity, sameVelocity } from "../objects/meetings.js";
import { trackOf } from "../objects/orbits.js";
import { step } from "../period/worlds.js";
import { type Body, boxAround, timesNear, withBodies } from "./bodies.js";

/** The longest delay of one of these ships at which it may affect one cell together with another of its velocity, or itself. */
export function longestCloseDelay(ships: readonly Body[], reach: number): bigint {
  let longest = 0n;
  for (const one of ships) {
    for (const other of ships.filter(({ orbit }) => sameVelocity(orbit, one.orbit))) {
      const { from = 0n, to = 0n } = timesNear(other, boxAround([one]), reach) ?? {};
      longest = greatest(longest, greatest(abs(from), abs(to)));
    }
  }
  return longest;
}

function fliesAsOne(origin: World, formation: readonly Body[]): Work<boolean> {
  const period = formation.map(({ orbit }) => orbit.period).reduce(lcm);
  return withBodies(origin, formation, 0n, function* (world) {
    for (let time = 0n; time <= period; time++) {
      // This counts the cells too, so ships that share one have collided, whatever becomes of them.
      if (!(yield* isAshAt(world, formation, time))) return false;
      yield* step(world);
    }
    return true;
  });
}

/** Whether no ship is ever disturbed by those of its own velocity. */
export function* flyInFormation(origin: World, ships: readonly Body[]): Work<boolean> {
  for (const group of byVelocity(ships.map(trackOf))) {
    const formation = group.map((i) => ships[i]);
    if (!(yield* fliesAsOne(origin, formation))) return false;
  }
  return true;
}
