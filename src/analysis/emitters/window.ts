// A window is a rectangle in which part of a pattern is watched. That the cells in one recur says nothing of the future,
// since anything may come in from outside. So it is evidence, and no proof.

import type { World } from "../../algorithms/seam/world.js";
import { divisors } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { sameCells } from "../../pattern/combine.js";
import { crop } from "../../pattern/crop.js";
import { type Rect, shift } from "../../pattern/tree.js";
import { keepsFuture } from "../../rules/model/rule.js";
import { RepeatSearch, type Sampler } from "../period/repeats.js";
import type { Motion } from "../period/speed.js";
import type { Timeline } from "../period/timeline.js";
import type { WorkBudget } from "../period/work-budget.js";
import { using } from "../period/worlds.js";

/** Whether a window has cells at `time` that are there again a period later, if the window moves along. */
export function recursIn(timeline: Timeline, time: bigint, window: Rect, { period, dx, dy }: Motion): Work<boolean> {
  return timeline.at(time, (earlier) =>
    timeline.at(time + period, function* (later) {
      if (earlier.odd !== later.odd || !keepsFuture(earlier.store.rule, dx, dy)) return false;
      const [before, after] = [yield* earlier.toTree(), yield* later.toTree()];
      return yield* earlier.store.retryAfterCollecting(function* () {
        const inside = yield* crop(before, window);
        return inside.node !== 0 && (yield* sameCells(inside, yield* crop(shift(after, -dx, -dy), window)));
      });
    }),
  );
}

/** The least period, among the divisors of the motion's, with which a window that moves along with it recurs. */
export function* windowMotion(timeline: Timeline, time: bigint, window: Rect, whole: Motion): Work<Motion | undefined> {
  for (const period of divisors(whole.period)) {
    const parts = whole.period / period;
    if (whole.dx % parts !== 0n || whole.dy % parts !== 0n) continue;
    const motion = { period, dx: whole.dx / parts, dy: whole.dy / parts };
    // A window may be quiet for a short while, so it has to recur at each step across the whole period.
    let part = 0n;
    for (; part < parts; part++) {
      const moved = { ...window, x: window.x + part * motion.dx, y: window.y + part * motion.dy };
      if (!(yield* recursIn(timeline, time + part * period, moved, motion))) break;
    }
    if (part === parts) return motion;
  }
  return undefined;
}

/** Samples the cells in a fixed window. Its answer is the time between two samples with the same hash. */
function contentsOf(timeline: Timeline, window: Rect): Sampler<bigint> {
  return {
    signature: (world) =>
      using(world.clone(), function* (inside) {
        yield* inside.update((tree) => crop(tree, window));
        return `${yield* inside.fingerprint(window)} ${inside.odd}`;
      }),
    *judge(world, [earlier]) {
      yield;
      return earlier === undefined ? undefined : timeline.timeOf(world) - earlier;
    },
  };
}

/** A likely period, from `stride` to about its square, of the cells in a fixed window from the time of `first` on. */
export function windowPeriod(
  timeline: Timeline,
  first: World,
  window: Rect,
  stride: number,
  budget: WorkBudget,
): Work<bigint | undefined> {
  const shouldStop = (): boolean => budget.isExhausted;
  const lastBabyStep = timeline.timeOf(first) + BigInt(stride - 1);
  return first.store.budget.claiming((claim) =>
    using(first.clone(), function* (world) {
      const search = new RepeatSearch(timeline, contentsOf(timeline, window), claim);
      yield* search.sample(world);
      // A repeat among the baby steps is a window in which no slow gun stands.
      if ((yield* search.walk(world, lastBabyStep, { shouldStop })) !== undefined) return undefined;
      const period = yield* search.walk(world, lastBabyStep + BigInt(stride) ** 2n, { stride, shouldStop });
      // So is a repeat after one giant step, as when the window has become quiet meanwhile.
      return period === BigInt(stride) ? undefined : period;
    }),
  );
}
