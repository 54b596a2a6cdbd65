// A jump as one step for each set bit of its length, which is how the hashing algorithms go.

import { bitLength } from "../../base/arithmetic.js";
import { spend, type Work } from "../../base/job.js";
import { side, type Tree } from "../../pattern/tree.js";
import { isOutOfMemory } from "../../store/memory-budget.js";
import type { Leg } from "./algorithm.js";
import type { Form } from "./form.js";
import type { World } from "./world.js";

/** What a step costs outside the core, in new nodes. */
export const STEP_WORK = 50;

/** Takes the world's form 2^log2 generations on, unless `givesWay` says so first. The world is left as it is. */
export type StepFunction = (log2: number, givesWay: () => boolean) => Work<Tree | Form | undefined>;

/**
 * The exponent of the next step. Low bits go first, while a growing pattern is still small. Under B0 a step of two or
 * more must start from an even generation, so there a single generation goes first or last.
 */
function nextStep(world: World, remaining: bigint): number {
  if (world.odd || remaining === 1n) return 0;
  const bits = world.alternates ? remaining & ~1n : remaining;
  return bitLength(bits & -bits) - 1;
}

export function* advanceInPowersOfTwo(world: World, leg: Leg, step: StepFunction): Work<void> {
  const { target, pace } = leg;
  while (world.generation < target && !world.isEmpty) {
    const log2 = pace.begin(nextStep(world, target - world.generation));
    spend(STEP_WORK);
    try {
      const result = yield* step(log2, () => leg.isSuperseded() || (log2 > 0 && pace.isOverdue()));
      if (result) {
        if ("node" in result) world.tree = result;
        else world.form = result;
        world.generation += side(log2);
        pace.finished(log2);
      } else if (!leg.isSuperseded()) pace.gaveWay(log2);
    } catch (error) {
      if (!isOutOfMemory(error) || log2 === 0) throw error;
      pace.didNotFit(log2);
    }
    if (world.generation === target || leg.isSuperseded()) return;
    yield;
  }
  world.generation = target;
}
