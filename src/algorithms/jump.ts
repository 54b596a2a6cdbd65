import { greatest, log2Of } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import type { Status, Work } from "../base/job.js";
import { withStatus } from "../base/job.js";
import { MAX_JUMP_BITS } from "../base/limits.js";
import { contestOf } from "./auto/contest.js";
import { ALGORITHMS, chooseAlgorithm } from "./registry.js";
import { Pace } from "./seam/pace.js";
import type { World } from "./seam/world.js";

const MAX_JUMP = 1n << BigInt(MAX_JUMP_BITS);

export function checkJump(generations: bigint): void {
  if (generations > MAX_JUMP) throw badInput(`too many generations: the limit is 2^${MAX_JUMP_BITS} at a time`);
}

/** Runs the algorithm that was named, or else the hashing one that is in favour, until another should take over. */
function runLeg(world: World, target: bigint, pace: Pace): Work<void> {
  const algorithm = chooseAlgorithm(world);
  let isSuperseded = false;
  world.experience.used.add(algorithm.name);
  return algorithm.advance(world, {
    target,
    pace,
    isSuperseded: () => {
      isSuperseded ||= chooseAlgorithm(world) !== algorithm;
      return isSuperseded;
    },
  });
}

/** Takes `world` so many generations on. Whenever this yields or fails, the world is at an exact generation. */
export function* jump(world: World, generations: bigint, pace = new Pace()): Work<void> {
  checkJump(generations);
  const target = world.generation + generations;
  const contest = world.store.options.algorithm === "auto" ? contestOf(world) : undefined;
  const leg = (): Work<void> => runLeg(world, target, pace);
  while (world.generation < target) yield* contest ? contest.advance(world, target, leg) : leg();
}

/** On the plane, making a tree from tiles and loading them again costs more than they can gain in fewer generations. */
const LEAST_BETWEEN_TREES = 64n;

/** Like `jump`, for a caller that will ask for the world's tree or fingerprint straight afterwards. */
export function* jumpToSample(world: World, generations: bigint): Work<void> {
  if (generations >= LEAST_BETWEEN_TREES || world.store.rule.grid) return yield* jump(world, generations);
  const [target, pace] = [world.generation + generations, new Pace()];
  while (world.generation < target) yield* runLeg(world, target, pace);
}

/** Past this many generations, progress is told in doublings: each costs about the same, or the jump would never end. */
const LOGARITHMIC_BITS = 40;

/** How far a jump of `total` generations has got, counting the part of a step that is in progress. */
export function fractionDone(world: World, done: bigint, total: bigint): number {
  const inHand = ALGORITHMS.map((algorithm) => algorithm.generationsInHand?.(world.store) ?? 0n).reduce(greatest);
  const log2Done = log2Of(1n + done + inHand);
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
