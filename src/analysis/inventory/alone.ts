// Whether cells are periodic when they are alone on the plane. Most clusters of an active pattern are not, and long jumps
// show that at a fraction of the cost of single steps.

import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { recurrence } from "../period/recurrence.js";
import type { Motion } from "../period/speed.js";
import { sizeOf } from "../period/survey.js";
import { step, using } from "../period/worlds.js";

const FIRST_JUMP = 4n;

/** The motion by which a world first recurs, within `longest` single steps. */
function firstRecurrence(start: World, longest: bigint): Work<Motion | undefined> {
  return using(start.clone(), function* (world) {
    const cells = yield* start.population();
    for (let time = 1n; time <= longest; time++) {
      yield* step(world);
      const motion = (yield* world.population()) === cells ? yield* recurrence(start, world) : undefined;
      if (motion) return motion;
    }
    return undefined;
  });
}

/**
 * The least period of a world that is not empty, if that is at most `longest`. It is proved. The search also gives up on a
 * world that outgrows any plausible phase: eight times its cells or twice its size, and a little more.
 */
export function* motionAlone(first: World, longest: bigint): Work<Motion | undefined> {
  const reach = BigInt(first.store.rule.reach);
  const start = yield* sizeOf(first);
  const [world, marker] = [first.clone(), first.clone()];
  try {
    for (let time = 0n; time < longest; ) {
      const jump = time === 0n ? FIRST_JUMP : time;
      marker.become(world);
      yield* step(world, jump);
      time += jump;
      const { side, population } = yield* sizeOf(world);
      const isOvergrown =
        population > 8n * start.population + 200n * reach * reach || side > 2n * start.side + 64n * reach;
      if (population === 0n || isOvergrown) return undefined;
      if (yield* recurrence(marker, world)) break;
    }
    // If the first world is periodic, then this one is a phase of it. If it is not, this one may well have a short period.
    const later = yield* firstRecurrence(world, longest);
    if (!later) return undefined;
    world.become(first);
    yield* step(world, later.period);
    return yield* recurrence(first, world);
  } finally {
    world.dispose();
    marker.dispose();
  }
}
