// The proofs. Nothing here uses a hash: two states are the same only if their trees, lined up, are one node.

import type { World } from "../../algorithms/seam/world.js";
import { primeFactors } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { complete } from "../../base/job.js";
import { bounds } from "../../pattern/bounds.js";
import { sameCells } from "../../pattern/combine.js";
import { population } from "../../pattern/population.js";
import { shift } from "../../pattern/tree.js";
import type { Motion } from "./speed.js";
import { firstTime, type Timeline } from "./timeline.js";

/** A least period, and the first time from which the pattern has it. */
export interface Cycle extends Motion {
  readonly start: bigint;
}

/** Trial division goes past this only for a period that has been seen to need it. */
const QUICK_FACTORS = 1n << 16n;

/**
 * How `later` is `earlier` come back, if it is. Under B0 without S8 their parities must be equal, and along a finite
 * side of a grid a shift is not allowed, since the future of the shifted pattern could differ.
 */
export function recurrence(earlier: World, later: World): Motion | undefined {
  const from = bounds(earlier.tree);
  const to = bounds(later.tree);
  if (!from || !to || earlier.odd !== later.odd || from.width !== to.width || from.height !== to.height) return;
  const { store } = earlier;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if ((dx !== 0n && store.rule.grid?.width) || (dy !== 0n && store.rule.grid?.height)) return;
  if (complete(population(earlier.tree)) !== complete(population(later.tree))) return;
  const same = store.retryAfterCollectingSync(() => complete(sameCells(later.tree, shift(earlier.tree, dx, dy))));
  return same ? { period: later.generation - earlier.generation, dx, dy } : undefined;
}

export function recurrenceAt(timeline: Timeline, time: bigint, period: bigint): Work<Motion | undefined> {
  return timeline.at(time, (earlier) =>
    timeline.at(time + period, function* (later) {
      // Counting fills a cache. For the largest ships that and the comparison each take a good part of a second.
      complete(population(later.tree));
      yield;
      return recurrence(earlier, later);
    }),
  );
}

/**
 * The least period of the state at `time`, if that divides `multiple`. The times of recurrence are the multiples of
 * the least, so a period is least if there is no recurrence at period / q for any prime q. Those times come first, in
 * ascending order, so all this takes one run of `multiple` generations. `known` is the motion in that many, if proved.
 */
export function* leastPeriod(
  timeline: Timeline,
  time: bigint,
  multiple: bigint,
  known?: Motion,
): Work<Motion | undefined> {
  let period = multiple;
  let motion = known;
  let limit = QUICK_FACTORS;
  for (;;) {
    const factors = yield* primeFactors(period, limit);
    let shorter: Motion | undefined;
    for (let i = factors.length - 1; i >= 0 && !shorter; i--) {
      shorter = yield* recurrenceAt(timeline, time, period / factors[i]);
    }
    motion = shorter ?? motion ?? (yield* recurrenceAt(timeline, time, period));
    if (!motion) return undefined;
    if (shorter) period = shorter.period;
    else if (factors.every((factor) => factor <= limit * limit)) return motion;
    else limit = period;
  }
}

/** The whole truth about a pattern that is proved to have `motion` from `time` on. */
export function* cycleFrom(timeline: Timeline, time: bigint, motion: Motion): Work<Cycle> {
  const least = (yield* leastPeriod(timeline, time, motion.period, motion)) as Motion;
  const start = yield* firstTime(0n, time, function* (candidate) {
    return (yield* recurrenceAt(timeline, candidate, least.period)) !== undefined;
  });
  return { start, ...least };
}
