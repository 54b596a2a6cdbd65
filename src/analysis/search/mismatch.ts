// Where two patterns differ, once the second is moved back by the shift between them.
import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { bounds } from "../../pattern/bounds.js";
import { changedCells } from "../../pattern/combine.js";
import { bestShift } from "../../pattern/matching/best-shift.js";
import type { Shift } from "../../pattern/matching/shift-search.js";
import { population } from "../../pattern/population.js";
import { type Rect, shift, type Tree } from "../../pattern/tree.js";
import { isTriangular } from "../../rules/model/rule.js";

/** How many cells differ, and the box around them, which is null if there are none. */
export interface DifferingCells {
  readonly cells: bigint;
  readonly bounds: Rect | null;
}

export function* measured(changed: Tree): Work<DifferingCells> {
  return { cells: yield* population(changed), bounds: bounds(changed) };
}

/**
 * What keeps `after` from being `before` again, in the coordinates of `before`, and the shift under which that is so: the
 * claimed one, or else the one that fits best of those under which a pattern can recur. Both are in one store.
 */
export function* mismatchBetween(before: World, after: World, claimed?: Shift): Work<DifferingCells & Shift> {
  const [from, to] = [yield* before.toTree(), yield* after.toTree()];
  const { store } = from;
  const { grid } = store.rule;
  const limits = {
    across: grid?.width ? 0n : undefined,
    down: grid?.height ? 0n : undefined,
    isEvenOnly: isTriangular(store.rule),
  };
  const { dx, dy } = claimed ?? (yield* store.retryAfterCollecting(() => bestShift(from, to, limits)));
  return yield* store.retryAfterCollecting(function* () {
    return { ...(yield* measured(yield* changedCells(from, shift(to, -dx, -dy)))), dx, dy };
  });
}
