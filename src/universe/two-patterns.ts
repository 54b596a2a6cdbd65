// Comparing and combining two patterns, which may be in different stores and under different rules. Every tree that
// comes in is pinned, and nothing here makes a store.
import type { World } from "../algorithms/seam/world.js";
import { complete, type Work } from "../base/job.js";
import { checkState } from "../pattern/cells.js";
import { combine, type Operation, sameCells } from "../pattern/combine.js";
import { copyTo } from "../pattern/copy.js";
import { type Rect, shift, type Tree } from "../pattern/tree.js";
import { isOutOfMemory } from "../store/memory-budget.js";

/** Does `first`, or if that does not fit in its budget, `second`. */
function withFallback<T>(first: () => T, second: () => T): T {
  try {
    return first();
  } catch (error) {
    if (!isOutOfMemory(error)) throw error;
    return second();
  }
}

/** Whether two trees have the same states at the same positions. It builds only in the store of `host`. */
function areSameIn(host: Tree, guest: Tree): boolean {
  const { store } = host;
  return store.retryAfterCollectingSync(() => {
    let hasForeignState = false;
    const keep = (state: number): number => {
      hasForeignState ||= state >= store.rule.states;
      return hasForeignState ? 0 : state;
    };
    const copy = guest.store === store ? guest : complete(copyTo(store, guest, keep));
    return !hasForeignState && complete(sameCells(host, copy));
  });
}

/** Patterns that differ are nearly always told apart with no node built. Only the proof that they are equal needs room. */
export function areEqual(a: World, b: World, ignorePosition: boolean): boolean {
  if (a.form === b.form) return true;
  const [here, there] = [a.bounds(), b.bounds()];
  if (!here || !there) return here === there;
  const fields: Array<keyof Rect> = ignorePosition ? ["width", "height"] : ["width", "height", "x", "y"];
  if (fields.some((field) => here[field] !== there[field])) return false;
  if (complete(a.fingerprint(here)) !== complete(b.fingerprint(there))) return false;
  const [first, second] = [a.tree, shift(b.tree, here.x - there.x, here.y - there.y)];
  return withFallback(
    () => areSameIn(first, second),
    () => areSameIn(second, first),
  );
}

/** What each live state of `other` is under the rule of `own`, whether or not that rule has it. */
function statesOf(other: Tree, own: Tree): (state: number) => number {
  const dropsMarks = other.store.rule.base !== undefined && own.store.rule.states === 2;
  return (state) => (dropsMarks ? state & 1 : state);
}

/** `combine`, for trees of any two stores. A state that `own`'s rule lacks is refused only if it would be kept. */
export function* combineAcross(own: Tree, other: Tree, operation: Operation): Work<Tree> {
  const { store } = own;
  if (other.store === store) return yield* combine(own, other, operation);
  const stateOf = statesOf(other, own);
  const isAlive = (state: number): number => Math.sign(stateOf(state));
  if (operation === "intersection" || operation === "difference") {
    return yield* combine(own, yield* copyTo(store, other, isAlive), operation);
  }

  const foreign = new Set<number>();
  const copy = yield* copyTo(store, other, (state) => {
    if (stateOf(state) < store.rule.states) return stateOf(state);
    foreign.add(state);
    return 1;
  });
  for (const state of foreign) {
    const cells = yield* copyTo(store, other, (each) => Number(each === state));
    if ((yield* combine(cells, own, "difference")).node !== 0) checkState(state, store.rule);
  }
  return yield* combine(own, copy, operation);
}

/**
 * Calls `apply` with `other`. An intersection or a difference needs only the cells of `other` that `own` has too, so if
 * all of `other` does not fit beside `own`, those are picked out in the store of `other`.
 */
export function withNeededCells<T>(own: Tree, other: Tree, operation: Operation, apply: (other: Tree) => T): T {
  const { store } = other;
  if (store === own.store || operation === "union" || operation === "xor") return apply(other);
  const shared = (): Tree => complete(combine(other, complete(copyTo(store, own, () => 1)), "intersection"));
  // `apply` builds only in the store of `own`, so the shared cells need no pin.
  return withFallback(
    () => apply(other),
    () => apply(store.retryAfterCollectingSync(shared)),
  );
}
