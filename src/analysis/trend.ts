import type { Work } from "../engine/job.js";
import type { World } from "../engine/world.js";
import { population } from "../pattern/population.js";
import { type Meter, using } from "./meter.js";

/** A population that changes by the same amount in each period, phase for phase. */
export interface Trend {
  /** The populations in the first period. */
  readonly cells: readonly bigint[];
  /** What each of those phases gains in a period. */
  readonly gains: readonly bigint[];
}

/** A trend must be seen for this many periods. */
const PERIODS = 4;
const FEWEST_GENERATIONS = 32;

/** Watches the population for so many generations, or for as many as `effort` pays for. */
export function trendOf(first: World, generations: number, effort: number, meter: Meter): Work<Trend | undefined> {
  return using(first.clone(), function* (world) {
    const deadline = meter.spent + effort;
    const counts: bigint[] = [];
    while (counts.length < generations && meter.spent < deadline) {
      counts.push(population(world.tree));
      yield* meter.jump(world, 1n);
    }
    if (counts.length < FEWEST_GENERATIONS) return undefined;
    const step = world.alternates ? 2 : 1;
    for (let period = step; period * PERIODS <= counts.length; period += step) {
      let at = 2 * period;
      while (at < counts.length && counts[at] + counts[at - 2 * period] === 2n * counts[at - period]) at++;
      if (at < counts.length) {
        yield;
        continue;
      }
      const cells = counts.slice(0, period);
      return { cells, gains: cells.map((count, phase) => counts[phase + period] - count) };
    }
    return undefined;
  });
}

/** The population that a trend foretells, at a time counted from its first generation. */
export function foretold({ cells, gains }: Trend, time: bigint): bigint {
  const period = BigInt(cells.length);
  const phase = ((time % period) + period) % period;
  return cells[Number(phase)] + gains[Number(phase)] * ((time - phase) / period);
}
