// Small patterns as lists of cells with plain numbers for coordinates.

import { bitLength } from "../../base/arithmetic.js";
import { complete } from "../../base/job.js";
import { alignTo } from "../../pattern/align.js";
import { bounds } from "../../pattern/bounds.js";
import { LOCAL_LEVEL, type LocalCell, localCellsIn, type Window, withLocalCells } from "../../pattern/local-cells.js";
import { emptyTree, type Rect, type Tree } from "../../pattern/tree.js";
import type { Store } from "../../store/store.js";

const EVERYWHERE: Window = { left: 0, top: 0, right: Infinity, bottom: Infinity };

export function moved(localCells: readonly LocalCell[], dx: number, dy: number): LocalCell[] {
  return localCells.map(({ x, y, state }) => ({ x: x + dx, y: y + dy, state }));
}

/** The live cells, counted from `origin`. They must all lie within 2^48 of it. */
export function localCellsOf(tree: Tree, origin: Pick<Rect, "x" | "y"> = { x: 0n, y: 0n }): LocalCell[] {
  if (tree.node === 0) return [];
  const { store } = tree;
  const corner = tree.level > LOCAL_LEVEL ? (bounds(tree) as Rect) : tree;
  const { node, level } = store.retryAfterCollectingSync(() =>
    complete(alignTo(tree, corner.x, corner.y, Math.min(tree.level, LOCAL_LEVEL))),
  );
  return moved(localCellsIn(store, node, level, EVERYWHERE), Number(corner.x - origin.x), Number(corner.y - origin.y));
}

export function boxOf(localCells: readonly LocalCell[]): Window {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of localCells) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + 1);
    bottom = Math.max(bottom, y + 1);
  }
  return { left, top, right, bottom };
}

/** The tree is not pinned. */
export function treeOf(store: Store, localCells: readonly LocalCell[]): Tree {
  if (localCells.length === 0) return emptyTree(store);
  const { left, top, right, bottom } = boxOf(localCells);
  const level = Math.max(store.leaves.level, bitLength(BigInt(Math.max(right - left, bottom - top) - 1)));
  const node = store.retryAfterCollectingSync(() => withLocalCells(store, 0, level, moved(localCells, -left, -top)));
  return { store, node, level, x: BigInt(left), y: BigInt(top) };
}

/** Text that is equal for two lists just if one is the other moved. */
export function shapeText(localCells: readonly LocalCell[]): string {
  const { left, top } = boxOf(localCells);
  const sorted = [...localCells].sort((a, b) => a.y - b.y || a.x - b.x);
  return sorted.map(({ x, y, state }) => `${x - left},${y - top},${state}`).join(" ");
}
