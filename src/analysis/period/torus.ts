// On a torus whose edges are joined with no shift, every place is like every other. So a pattern that recurs in another
// place goes on doing so, all the way round, and its later generations need not be run.

import type { World } from "../../algorithms/seam/world.js";
import { gcd } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { combine } from "../../pattern/combine.js";
import { crop } from "../../pattern/crop.js";
import { gridRect } from "../../pattern/grid.js";
import { emptyTree, shift, squareOf } from "../../pattern/tree.js";
import { type Grid, isTriangular, type Rule } from "../../rules/model/rule.js";
import type { Motion } from "./speed.js";

/** Whether a rule runs on such a torus. Under a triangular rule, half of the places differ from the others. */
export function isUniformTorus(rule: Rule): boolean {
  const { grid } = rule;
  if (grid?.shape !== "torus" || isTriangular(rule)) return false;
  return grid.width !== 0 && grid.height !== 0 && grid.shiftX === 0 && grid.shiftY === 0;
}

/** The generations after which a motion has gone round a whole number of times both ways. */
export function periodOfRoundTrip(grid: Grid, { period, dx, dy }: Motion): bigint {
  const [width, height] = [BigInt(grid.width), BigInt(grid.height)];
  const [across, down] = [width / gcd(width, dx), height / gcd(height, dy)];
  return (period * across * down) / gcd(across, down);
}

/** Takes a world on a torus so many periods on, by the motion that it is proved to have. */
export function* roll(world: World, { period, dx, dy }: Motion, periods: bigint): Work<void> {
  yield* world.update(function* (tree) {
    const area = gridRect(tree.store.rule.grid as Grid, squareOf(tree));
    const shifts = (distance: bigint, size: bigint): bigint[] => {
      const forward = ((distance % size) + size) % size;
      return [forward, forward - size];
    };
    let rolled = emptyTree(tree.store);
    for (const x of shifts(periods * dx, area.width)) {
      for (const y of shifts(periods * dy, area.height)) {
        rolled = yield* combine(rolled, yield* crop(shift(tree, x, y), area), "union");
      }
    }
    return rolled;
  });
  world.generation += periods * period;
}
