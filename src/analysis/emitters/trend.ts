import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import type { WorkBudget } from "../period/work-budget.js";
import { step, using } from "../period/worlds.js";

/** A population that changes by the same amount in each period, phase for phase. */
export interface Trend {
  /** The generations from one count of the population to the next. */
  readonly interval: bigint;
  /** The counts of the first period. */
  readonly populations: readonly bigint[];
  /** What each of those phases gains in a period. */
  readonly gains: readonly bigint[];
}

/** A trend must be seen for this many periods, and in this many counts. */
const FEWEST_PERIODS = 4;
const FEWEST_COUNTS = 32;

/** The trend, if any, in `most` counts of the population, or in as many as the budget pays for. */
export function trendOf(first: World, interval: bigint, most: number, budget: WorkBudget): Work<Trend | undefined> {
  return using(first.clone(), function* (world) {
    const counts: bigint[] = [];
    while (counts.length < most && !budget.isExhausted) {
      counts.push(yield* world.population());
      yield* step(world, interval);
    }
    if (counts.length < FEWEST_COUNTS) return undefined;
    const unit = world.alternates && interval % 2n === 1n ? 2 : 1;
    for (let period = unit; period * FEWEST_PERIODS <= counts.length; period += unit) {
      let at = 2 * period;
      while (at < counts.length && counts[at] + counts[at - 2 * period] === 2n * counts[at - period]) at++;
      if (at === counts.length) {
        const populations = counts.slice(0, period);
        return { interval, populations, gains: populations.map((count, phase) => counts[phase + period] - count) };
      }
      yield;
    }
    return undefined;
  });
}

/** The population that a trend predicts, a whole number of intervals after or before its first count. */
export function predictedPopulation({ interval, populations, gains }: Trend, generations: bigint): bigint {
  const index = generations / interval;
  const period = BigInt(populations.length);
  const phase = ((index % period) + period) % period;
  return populations[Number(phase)] + gains[Number(phase)] * ((index - phase) / period);
}

export function periodOf({ interval, populations }: Trend): bigint {
  return interval * BigInt(populations.length);
}

export function isRising({ gains }: Trend): boolean {
  return gains.every((gain) => gain > 0n);
}
