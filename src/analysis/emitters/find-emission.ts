// Reading the heads and the leftovers from the cells that a period changes. It is guesswork, checked by `holdsAt`.

import type { World } from "../../algorithms/seam/world.js";
import { divideDown } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import type { Cell } from "../../pattern/cells.js";
import { cellsIn } from "../../pattern/list-cells.js";
import type { Tree } from "../../pattern/tree.js";
import { separateClusters, separatePeriodic } from "../objects/ash.js";
import {
  type Claim,
  clustersOf,
  inRowOrder,
  moved,
  nearCells,
  removeCells,
  withWorldOf,
} from "../objects/cell-lists.js";
import { sameVelocity } from "../objects/meetings.js";
import { allCellsAt, isIn, type OrbitFinder, type PlacedOrbit, populationAt } from "../objects/orbits.js";
import type { Motion } from "../period/speed.js";
import type { Timeline } from "../period/timeline.js";
import {
  acrossPeriod,
  changesBetween,
  copyOf,
  type Emission,
  holdsAt,
  isPossible,
  MOST_CHANGES,
  OBJECT_BYTES,
} from "./emission.js";

/** An object is looked for in the square of this side, times the rule's reach, that has its cell, and the eight around. */
const TILE = 48n;
/** Setting leftovers aside may show more of them, which had moved to where those were. This bounds the rounds. */
const MOST_ROUNDS = 24;
/** The first round looks at only this many changed cells, since most wrong motions are found out by any of them. */
const FIRST_SEEDS = 8;

function* cellsAround(tree: Tree, seeds: readonly Cell[]): Generator<Cell> {
  const size = TILE * BigInt(tree.store.rule.reach);
  const [seeded, listed] = [new Set<string>(), new Set<string>()];
  for (const seed of seeds) {
    const [column, row] = [divideDown(seed.x, size), divideDown(seed.y, size)];
    if (seeded.has(`${column} ${row}`)) continue;
    seeded.add(`${column} ${row}`);
    for (let i = 0n; i < 9n; i++) {
      const [x, y] = [(column + (i % 3n) - 1n) * size, (row + i / 3n - 1n) * size];
      if (listed.has(`${x} ${y}`)) continue;
      listed.add(`${x} ${y}`);
      yield* cellsIn(tree, { x, y, width: size, height: size });
    }
  }
}

/** The objects of a world that touch the seeds, which are in row order. Undefined if any of that is not periodic alone. */
function* objectsAt(
  world: World,
  seeds: readonly Cell[],
  finder: OrbitFinder,
  claim: Claim,
): Work<readonly PlacedOrbit[] | undefined> {
  const { store, odd } = world;
  const { reach } = store.rule;
  return yield* withWorldOf(store, cellsAround(yield* world.toTree(), seeds), odd, function* (around) {
    // A dense trail is one cluster from end to end, so it is parted more finely if need be.
    for (const distance of [2 * reach, reach]) {
      const clusters = yield* clustersOf(around, claim, distance);
      const wanted = new Set<number>();
      const owners = new Map(clusters.flatMap((cells, i) => cells.map((cell) => [cell, i] as const)));
      const cells = inRowOrder([...owners.keys()]);
      yield* nearCells(seeds, cells, { distance: reach, reach }, (_, j) => wanted.add(owners.get(cells[j]) as number));
      const separation = yield* separateClusters(clusters, odd, finder, (i) => wanted.has(i));
      if (separation?.rest.length === 0) return separation.orbits;
    }
    return undefined;
  });
}

/** The emission of a pattern whose copies at `time` and a period later these are. It takes them apart. */
function* takeApart(
  [earlier, later]: readonly [World, World],
  time: bigint,
  motion: Motion,
  finder: OrbitFinder,
): Work<Emission | undefined> {
  const leftovers: PlacedOrbit[] = [];
  let leftoverCells = 0n;

  /** A leftover takes with it the row of like objects that are ahead of it as if in a stream: they hid its motion. */
  function* setAside(object: PlacedOrbit): Work<boolean> {
    for (let next = object; yield* isIn(earlier, next, time); next = copyOf(next, motion, -1n)) {
      if (!(yield* isIn(later, next, time + motion.period)) || leftoverCells > MOST_CHANGES) return false;
      finder.claim(OBJECT_BYTES);
      leftovers.push(next);
      leftoverCells += populationAt([next], time);
      yield* removeCells(earlier, allCellsAt([next], time));
      yield* removeCells(later, allCellsAt([next], time + motion.period));
      if (sameVelocity(next.orbit, motion)) break;
    }
    return true;
  }

  /** The heads if they are all that is left to explain, or else whether another round is worth it. */
  function* explain(isFirst: boolean, claim: Claim): Work<readonly PlacedOrbit[] | boolean> {
    const changes = yield* changesBetween(earlier, later, motion, claim);
    if (!changes) return false;
    const { added, removed } = changes;
    let seeds = removed;
    if (removed.length === 0) {
      const separation = yield* withWorldOf(later.store, added, later.odd, (world) =>
        separatePeriodic(world, finder, claim),
      );
      if (!separation) return false;
      if (separation.rest.length === 0) return separation.orbits;
      // An oscillator beside the engine may only have gained cells, as a beacon does.
      seeds = inRowOrder([...moved(separation.rest.flat(), -motion.dx, -motion.dy)]);
    }
    const spacing = isFirst ? Math.ceil(seeds.length / FIRST_SEEDS) : 1;
    const objects = yield* objectsAt(
      earlier,
      seeds.filter((_, i) => i % spacing === 0),
      finder,
      claim,
    );
    if (!objects?.length || (removed.length === 0 && !objects.every(({ orbit }) => sameVelocity(orbit, motion))))
      return false;
    for (const object of objects) if (!(yield* setAside({ ...object, since: time }))) return false;
    return true;
  }

  for (let round = 0; round < MOST_ROUNDS; round++) {
    const found = yield* earlier.store.budget.claiming((claim) => explain(round === 0, claim));
    if (found === true) continue;
    if (found === false || found.length === 0 || found.some(({ orbit }) => sameVelocity(orbit, motion))) break;
    finder.claim(OBJECT_BYTES * found.length);
    return { motion, leftovers, heads: found.map((head) => ({ ...head, since: time + motion.period })) };
  }
  return undefined;
}

/** The emission with this motion that holds at `time`, if one is found. It has at least one head. */
export function* emissionAt(
  timeline: Timeline,
  time: bigint,
  motion: Motion,
  finder: OrbitFinder,
): Work<Emission | undefined> {
  if (!isPossible(timeline, motion)) return undefined;
  const emission = yield* acrossPeriod(timeline, time, motion, (...worlds) => takeApart(worlds, time, motion, finder));
  return emission && (yield* holdsAt(timeline, emission, time)) ? emission : undefined;
}
