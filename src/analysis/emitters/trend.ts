import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { complete } from "../../base/job.js";
import { population } from "../../pattern/population.js";
import { using, type WorkBudget } from "../period/work-budget.js";

/** A population that changes by the same amount in each period, phase for phase. */
export interface Trend {
  /** The generations from one count to the next. */
  readonly step: bigint;
  /** The populations in the first period. */
  readonly cells: readonly bigint[];
  /** What each of those phases gains in a period. */
  readonly gains: readonly bigint[];
}

/** A trend must be seen for this many periods. */
const PERIODS = 4;
const FEWEST_COUNTS = 32;

/** Counts the population `most` times, `step` generations apart, or as often as `effort` pays for. */
export function trendOf(
  first: World,
  step: bigint,
  most: number,
  effort: number,
  budget: WorkBudget,
): Work<Trend | undefined> {
  return using(first.clone(), function* (world) {
    const deadline = budget.spent + effort;
    const counts: bigint[] = [];
    while (counts.length < most && budget.spent < deadline) {
      counts.push(complete(population(world.tree)));
      yield* budget.jump(world, step);
    }
    if (counts.length < FEWEST_COUNTS) return undefined;
    const unit = world.alternates && step % 2n === 1n ? 2 : 1;
    for (let period = unit; period * PERIODS <= counts.length; period += unit) {
      let at = 2 * period;
      while (at < counts.length && counts[at] + counts[at - 2 * period] === 2n * counts[at - period]) at++;
      if (at < counts.length) {
        yield;
        continue;
      }
      const cells = counts.slice(0, period);
      return { step, cells, gains: cells.map((count, phase) => counts[phase + period] - count) };
    }
    return undefined;
  });
}

/** The population that a trend foretells, a whole number of steps after or before its first count. */
export function foretold({ step, cells, gains }: Trend, generations: bigint): bigint {
  const time = generations / step;
  const period = BigInt(cells.length);
  const phase = ((time % period) + period) % period;
  return cells[Number(phase)] + gains[Number(phase)] * ((time - phase) / period);
}

export function isRising({ gains }: Trend): boolean {
  return gains.every((gain) => gain > 0n);
}
