import { bitLength, log2Of } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import type { Status, Work } from "../base/job.js";
import { withStatus } from "../base/job.js";
import { MAX_JUMP_BITS } from "../base/limits.js";
import { side } from "../pattern/tree.js";
import { isOutOfMemory } from "../store/store.js";
import { jumpOnGrid } from "./hashlife/grid-jump.js";
import { centreAfter, withRoom } from "./hashlife/step.js";
import { Pace } from "./seam/pace.js";
import type { World } from "./seam/world.js";

const MAX_JUMP = 1n << BigInt(MAX_JUMP_BITS);

export function checkJump(generations: bigint): void {
  if (generations > MAX_JUMP) throw badInput(`too many generations: the limit is 2^${MAX_JUMP_BITS} at a time`);
}

/**
 * The exponent of the next step. Low bits go first, while a growing pattern is still small. Under B0 a step of two or
 * more must start from an even generation, so there a single generation goes first or last.
 */
function nextStep(world: World, remaining: bigint): number {
  if (world.odd || remaining === 1n) return 0;
  const bits = world.alternates ? remaining & ~1n : remaining;
  return bitLength(bits & -bits) - 1;
}

/** Takes `world` so many generations on. Whenever this yields or fails, the world is at an exact generation. */
export function* jump(world: World, generations: bigint, pace = new Pace()): Work<void> {
  checkJump(generations);
  const { grid } = world.store.rule;
  const target = world.generation + generations;
  if (grid) return yield* jumpOnGrid(world, grid, target);

  while (world.generation < target && world.tree.node !== 0) {
    const log2 = pace.begin(nextStep(world, target - world.generation));
    try {
      const square = world.store.retryAfterCollecting(() => withRoom(world.tree, log2));
      const result = yield* centreAfter(square, log2, world.odd, () => log2 > 0 && pace.isOverdue());
      if (!result) {
        pace.gaveWay(log2);
        continue;
      }
      world.tree = result;
      world.generation += side(log2);
      pace.finished(log2);
    } catch (error) {
      if (!isOutOfMemory(error) || log2 === 0) throw error;
      pace.didNotFit(log2);
    }
    if (world.generation < target) yield;
  }
  world.generation = target;
}

/** Past this many generations, progress is told in doublings: each costs about the same, or the jump would never end. */
const LOGARITHMIC_BITS = 40;

/** How far a jump of `total` generations has got, counting the part of a step that is in progress. */
export function fractionDone(world: World, done: bigint, total: bigint): number {
  const log2Done = log2Of(1n + done + world.store.stepper.generationsDone);
  const log2Total = log2Of(1n + total);
  return Math.min(1, log2Total > LOGARITHMIC_BITS ? log2Done / log2Total : 2 ** (log2Done - log2Total));
}

/** A jump that is its job's progress while it lasts. */
export function jumpWithStatus(world: World, generations: bigint, pace: Pace): Work<void> {
  const start = world.generation;
  let fraction = 0;
  const status = (): Status => {
    fraction = Math.max(fraction, fractionDone(world, world.generation - start, generations));
    return world.status(fraction);
  };
  return withStatus(status, jump(world, generations, pace));
}
