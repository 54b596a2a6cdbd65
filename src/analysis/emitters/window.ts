// Recurrence of only that part of a pattern which lies in a window. It says nothing about the future, so it is evidence.

import type { World } from "../../algorithms/seam/world.js";
import { divisors } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { complete } from "../../base/job.js";
import { bounds } from "../../pattern/bounds.js";
import { sameCells } from "../../pattern/combine.js";
import { crop } from "../../pattern/crop.js";
import { fingerprint } from "../../pattern/fingerprint.js";
import { type Rect, shift } from "../../pattern/tree.js";
import type { Motion } from "../period/speed.js";
import type { Timeline } from "../period/timeline.js";
import { using } from "../period/work-budget.js";

/** Whether the cells in a window at `time` are there again a period later, if the window moves along. */
export function recursIn(timeline: Timeline, time: bigint, window: Rect, { period, dx, dy }: Motion): Work<boolean> {
  return timeline.at(time, ({ store, tree, odd }) =>
    timeline.look(time + period, (later) => {
      const same = (): boolean =>
        complete(sameCells(complete(crop(tree, window)), complete(crop(shift(later.tree, -dx, -dy), window))));
      return odd === later.odd && store.retryAfterCollectingSync(same);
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

function signatureIn(window: Rect, { store, tree, odd }: World): string {
  const inside = store.retryAfterCollectingSync(() => complete(crop(tree, window)));
  const box = bounds(inside);
  return box ? `${complete(fingerprint([inside], box))} ${box.x} ${box.y} ${odd}` : "";
}

/** A likely period, from `stride` to about its square, of what is in a fixed window. By baby and giant steps. */
export function windowPeriod(
  { budget }: Timeline,
  first: World,
  window: Rect,
  stride: number,
  effort: number,
): Work<bigint | undefined> {
  return using(first.clone(), function* (world) {
    const deadline = budget.spent + effort;
    const seen = new Map<string, bigint>();
    for (let sample = 0; sample < 2 * stride && budget.spent < deadline; sample++) {
      const signature = signatureIn(window, world);
      const earlier = seen.get(signature);
      if (earlier !== undefined) return sample < stride ? undefined : world.generation - earlier;
      seen.set(signature, world.generation);
      yield* budget.jump(world, BigInt(sample < stride - 1 ? 1 : stride));
    }
    return undefined;
  });
}
