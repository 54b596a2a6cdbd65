// Copies of one shape at many places, in time that follows the distinct nodes and not the number of copies.
import { least, lowestBit } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { NodeTable } from "../../store/node-table.js";
import type { Store } from "../../store/store.js";
import { combine } from "../combine.js";
import { asQuadrant, emptyTree, shift, type Tree, trimmed } from "../tree.js";
import type { Key } from "../walk.js";
import { Bitmap, PATCH_LEVEL, PATCH_SIDE, raisedTo } from "./patch.js";
import { type Slider, slide } from "./slide.js";

function stamper(store: Store): Slider {
  const [result, shape, places] = [new Bitmap(store), new Bitmap(store), new Bitmap(store)];

  /** The place is counted from the corner of the window, of which the result is the last quadrant. */
  const stampAt = (x: number, y: number): void => {
    for (let row = Math.max(0, PATCH_SIDE - y); row < Math.min(PATCH_SIDE, 2 * PATCH_SIDE - y); row++) {
      const columns = (shape.live[row] << x) >>> PATCH_SIDE;
      if (!result.states) result.live[y + row - PATCH_SIDE] |= columns;
      for (let rest = result.states ? columns : 0; rest !== 0; rest &= rest - 1) {
        const column = lowestBit(rest);
        result.raise(column, y + row - PATCH_SIDE, shape.stateAt(column + PATCH_SIDE - x, row));
      }
    }
  };

  return {
    looksBack: true,
    ofEmptyWindow: (key) => key[0],
    base: (key) => {
      result.load(key[0]);
      shape.load(key[1]);
      places.loadQuadrants(key[3]);
      for (let y = 0; y < 2 * PATCH_SIDE; y++) {
        for (let rest = places.live[y]; rest !== 0; rest &= rest - 1) stampAt(lowestBit(rest), y);
      }
      return result.toNode();
    },
  };
}

/**
 * A copy of `shape` for each live cell of `places`, shifted by that cell's coordinates. Where copies overlap, the
 * highest state wins. It must be called within `retryAfterCollecting`.
 */
export function* stamped(shape: Tree, places: Tree): Work<Tree> {
  const { store } = places;
  if (shape.node === 0 || places.node === 0) return emptyTree(store);
  const [small, few] = [trimmed(shape), trimmed(places)];
  const level = Math.max(small.level, few.level, PATCH_LEVEL) + 1;
  const corners = raisedTo(shift(few, small.x, small.y), level);
  const root: Key = [0, raisedTo(small, level).node, 0, asQuadrant(corners, 3).node];
  const memo = new NodeTable(store.budget, 4);
  try {
    return trimmed({ ...corners, node: yield* slide(store, root, level, stamper(store), memo) });
  } finally {
    memo.clear();
  }
}

/** `count` copies of a tree, each shifted by (dx, dy) from the last. Where they overlap, the earliest wins. */
export function* repeated(tree: Tree, count: bigint, dx: bigint, dy: bigint): Work<Tree> {
  if (count === 0n) return emptyTree(tree.store);
  let [result, copies] = [tree, 1n];
  for (const digit of count.toString(2).slice(1)) {
    result = yield* combine(result, shift(result, copies * dx, copies * dy), "union");
    copies *= 2n;
    if (digit === "1") {
      result = yield* combine(result, shift(tree, copies * dx, copies * dy), "union");
      copies++;
    }
    yield;
  }
  return result;
}

/** The tree dragged over `length` places, each (dx, dy) from the last. Copies may overlap, so each step doubles it. */
function* smeared(tree: Tree, length: bigint, dx: bigint, dy: bigint): Work<Tree> {
  let result = tree;
  for (let covered = 1n; covered < length; covered *= 2n) {
    const step = least(covered, length - covered);
    result = yield* combine(result, shift(result, step * dx, step * dy), "union");
    yield;
  }
  return result;
}

/** A live cell wherever the tree has one at most `across` columns and `down` rows away. */
export function* widened(tree: Tree, across: bigint, down = across): Work<Tree> {
  const rows = yield* smeared(tree, 2n * across + 1n, 1n, 0n);
  return shift(yield* smeared(rows, 2n * down + 1n, 0n, 1n), -across, -down);
}
