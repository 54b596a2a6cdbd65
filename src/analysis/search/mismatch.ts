// Where a pattern that does not recur as claimed differs from what it becomes.
import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { bounds } from "../../pattern/bounds.js";
import { changedCells } from "../../pattern/combine.js";
import { bestShift, bestShiftAmong } from "../../pattern/matching/best-shift.js";
import { wrapped } from "../../pattern/matching/grid-copies.js";
import type { Shift } from "../../pattern/matching/shift-search.js";
import { population } from "../../pattern/population.js";
import { hull, type Rect, shift, type Tree } from "../../pattern/tree.js";
import { isTriangular } from "../../rules/model/rule.js";
import { isOutOfMemory } from "../../store/memory-budget.js";
import type { Motion } from "../period/speed.js";

/** How many cells differ in state, and the box around them. */
interface DifferingCells {
  readonly cells: bigint;
  readonly bounds: Rect;
}

/** The shifts in `period` generations at these speeds, in every direction. A shift by part of a cell is left out. */
export function shiftsAt(speeds: readonly Motion[], period: bigint): Shift[] {
  const shifts = new Map<string, Shift>();
  const addWithSigns = (x: bigint, y: bigint): void => {
    for (const dx of [x, -x]) for (const dy of [y, -y]) shifts.set(`${dx} ${dy}`, { dx, dy });
  };
  for (const speed of speeds) {
    const distances = [speed.dx * period, speed.dy * period];
    if (distances.some((distance) => distance % speed.period !== 0n)) continue;
    const [one, other] = distances.map((distance) => distance / speed.period);
    addWithSigns(one, other);
    addWithSigns(other, one);
  }
  return [...shifts.values()];
}

/** The best of the claimed shifts, or if there is none, of all those under which a pattern can recur. */
function shiftToJudge(before: Tree, after: Tree, claimed: readonly Shift[]): Work<Shift> {
  if (claimed.length > 0) return bestShiftAmong(before, after, claimed);
  const { rule } = before.store;
  const [across, down] = [rule.grid?.width, rule.grid?.height].map((size) => (size ? 0n : undefined));
  return bestShift(before, after, { across, down, isEvenOnly: isTriangular(rule) });
}

function* differingCells(a: Tree, b: Tree): Work<DifferingCells | undefined> {
  const [one, other] = [bounds(a), bounds(b)];
  if (one && other) {
    const both = hull(one, other);
    // Patterns whose boxes do not meet need no common tree, and may be too far apart to have one.
    if (both.width >= one.width + other.width || both.height >= one.height + other.height) {
      return { cells: (yield* population(a)) + (yield* population(b)), bounds: both };
    }
  }
  const changed = one && other ? yield* changedCells(a, b) : one ? a : b;
  const box = bounds(changed);
  return box ? { cells: yield* population(changed), bounds: box } : undefined;
}

/**
 * The cells that keep `after` from being `before` moved, where they lie in `before`. Both are in one store. `claimed` has
 * the shifts that a claim allows, and is empty if it allows any. There is no answer if no cell differs or memory runs out.
 */
export function* mismatchBetween(
  before: World,
  after: World,
  claimed: readonly Shift[],
): Work<DifferingCells | undefined> {
  const { store } = before;
  const { grid } = store.rule;
  try {
    const [from, to] = [yield* before.toTree(), yield* after.toTree()];
    const { dx, dy } = yield* store.retryAfterCollecting(() => shiftToJudge(from, to, claimed));
    return yield* store.retryAfterCollecting(function* () {
      const back = shift(to, -dx, -dy);
      return yield* differingCells(from, grid?.shape === "torus" ? yield* wrapped(back, grid) : back);
    });
  } catch (error) {
    // The claim is already known to be false, and that answer is worth more than this detail of it.
    if (isOutOfMemory(error)) return undefined;
    throw error;
  }
}

/** The mismatch after `period` of a pattern that is proved to have `motion`, whose period divides it. Nothing is run. */
export function* mismatchOfMotion(
  world: World,
  motion: Motion,
  period: bigint,
  claimed: readonly Shift[],
): Work<DifferingCells | undefined> {
  const times = period / motion.period;
  const errors = claimed.map(({ dx, dy }) => ({ dx: dx - times * motion.dx, dy: dy - times * motion.dy }));
  if (errors.length === 0 || errors.some(({ dx, dy }) => dx === 0n && dy === 0n)) return undefined;
  return yield* mismatchBetween(world, world, errors);
}
