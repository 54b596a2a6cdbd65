// The trial of tiles against HashLife. A copy of the world runs on tiles while HashLife's step waits, so a race that is
// lost takes nothing from that step. To win, tiles must catch up with it for less than it has cost.
import { HashLifeError } from "../../base/errors.js";
import { type Work, workSpent } from "../../base/job.js";
import type { World } from "../seam/world.js";
import { advanceOnTiles } from "../tiles/tiles.js";

/** HashLife gets faster as it learns and tiles do not, so they must be this many times as fast to take over. */
export const MARGIN = 1.5;
/** Every tile is awake for the first two generations, so the speed shows only after some more. */
const LEAST_GENERATIONS = 8;

/** How HashLife stands. Work is in new nodes. */
export interface Standing {
  /** Its work for each generation, of late. */
  readonly rate: number;
  /** How many generations' worth of its step is done. */
  readonly inHand: number;
  /** How many generations are to come, from the start of that step. */
  readonly horizon: number;
  /** The most that a race may cost. */
  readonly stake: number;
  /** How many times as much as their stepping tiles have cost before, with the trees that were asked of them. */
  readonly overhead: number;
  /** What tiles must save besides, to repay compiling their code and running it while it is still slow. */
  readonly startUp: number;
}

/** The most work for each generation at which tiles would be the faster way to the horizon. */
export function rateToBeat({ rate, inHand, horizon, startUp }: Standing): number {
  return (rate * (1 - inHand / horizon)) / MARGIN - startUp / horizon;
}

/** Whether tiles have failed for want of memory or of coordinates. HashLife may yet have enough of both. */
export function isBeyondTiles(error: unknown): boolean {
  return error instanceof HashLifeError && (error.code === "memory-limit" || error.code === "bad-input");
}

/** Runs `rival` on tiles until they have won or lost. True if they have won. */
export function* race(rival: World, standing: Standing, mostBytes: number): Work<boolean> {
  const { inHand, horizon, stake, overhead } = standing;
  const distance = Math.min(horizon, Math.max(LEAST_GENERATIONS, Math.floor(inHand)));
  const start = workSpent();
  try {
    for (let done = 0; done < distance; ) {
      const stride = Math.min(distance - done, Math.max(2, Math.floor(done / 4)));
      const before = workSpent();
      yield* advanceOnTiles(rival, { target: rival.generation + BigInt(stride), isSuperseded: () => false }, mostBytes);
      done += stride;
      yield;
      if (done === stride && done < distance) continue;
      const rate = (overhead * (workSpent() - before)) / stride;
      if (rate > rateToBeat(standing) || workSpent() - start + rate * (distance - done) > stake) return false;
    }
    return true;
  } catch (error) {
    if (isBeyondTiles(error)) return false;
    throw error;
  }
}
