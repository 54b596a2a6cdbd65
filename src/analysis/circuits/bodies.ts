// The periodic things of a circuit, at any time: its stationary parts, and ships as they would fly alone. Time 0 is the
// generation at which the pattern was loaded, and earlier times are negative.

import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { hull, type Rect } from "../../pattern/tree.js";
import { withWorldOf } from "../objects/cell-lists.js";
import { boxAtStart, closeTimes, trackAtRest } from "../objects/meetings.js";
import { allCellsAt, type PlacedOrbit, trackOf } from "../objects/orbits.js";

export type Body = Required<PlacedOrbit>;

/** A first and a last time. */
export interface Interval {
  readonly from: bigint;
  readonly to: bigint;
}

export function delayed<T extends Body>(body: T, generations: bigint): T {
  return { ...body, since: body.since + generations };
}

export function isShip({ orbit }: PlacedOrbit): boolean {
  return orbit.dx !== 0n || orbit.dy !== 0n;
}

/** A box around at least one body at a time. At any time between two others, they are within the hull of those two boxes. */
export function boxAround(bodies: readonly Body[], time = 0n): Rect {
  return bodies.map((body) => boxAtStart(trackOf(delayed(body, -time)))).reduce(hull);
}

/** When a ship and something in a box may affect one cell, if they ever may. */
export function timesNear(ship: Body, box: Rect, reach: number): Interval | undefined {
  const times = closeTimes(trackOf(ship), trackAtRest(box), reach);
  return typeof times === "string" || times[0] > times[1] ? undefined : { from: times[0], to: times[1] };
}

/** Runs `use` on a world of these bodies at a time. `origin` is the pattern at time 0. */
export function withBodies<T>(
  origin: World,
  bodies: readonly Body[],
  time: bigint,
  use: (world: World) => Work<T>,
): Work<T> {
  const odd = origin.alternates && ((origin.generation + time) & 1n) === 1n;
  return withWorldOf(origin.store, allCellsAt(bodies, time), odd, use);
}
