import type { NodeId } from "../store/node-id.js";
import type { Store } from "../store/store.js";
import { type Rect, side, type Tree } from "./tree.js";

/** A bit for each column, or each row, of a leaf that has a live cell. */
function occupiedLines(store: Store, leaf: NodeId, columns: boolean): number {
  let lines = 0;
  for (let y = 0; y < store.leaves.side; y++) {
    const row = store.leaves.row(leaf, y);
    if (row !== 0) lines |= columns ? store.leaves.liveColumns(row) : 1 << y;
  }
  return lines;
}

/** By sorting, since a `Set` of the nodes along a long edge could take more memory than the nodes themselves. */
function distinct(nodes: readonly NodeId[]): NodeId[] {
  const sorted = new Int32Array(nodes).sort();
  const kept: NodeId[] = [];
  for (let i = 0; i < sorted.length; i++) if (i === 0 || sorted[i] !== sorted[i - 1]) kept.push(sorted[i]);
  return kept;
}

/**
 * The offset of the first or last column or row with a live cell. It goes down a level at a time with only the
 * distinct nodes that are furthest out, so it sees the pattern's edge and not its inside.
 */
function extreme({ store, node, level }: Tree, columns: boolean, last: boolean): bigint {
  const along = columns ? 2 : 1;
  const across = columns ? 1 : 2;
  /** The children in the first half of each node, if `which` is 0, or else in the second. */
  const half = (nodes: readonly NodeId[], which: number): NodeId[] => {
    const children: NodeId[] = [];
    for (const parent of nodes) {
      const one = store.child(parent, which * across);
      const other = store.child(parent, which * across + along);
      if (one !== 0) children.push(one);
      if (other !== 0) children.push(other);
    }
    return children.length > 8 ? distinct(children) : children;
  };

  let nodes = [node];
  // The offset in leaves, in binary: shifting a bigint at each level would be quadratic.
  let digits = "0b0";
  for (let at = level; at > store.leaves.level; at--) {
    const outer = half(nodes, Number(last));
    digits += outer.length > 0 === last ? "1" : "0";
    nodes = outer.length > 0 ? outer : half(nodes, Number(!last));
  }
  let lines = 0;
  for (const leaf of nodes) lines |= occupiedLines(store, leaf, columns);
  return BigInt(digits) * side(store.leaves.level) + BigInt(31 - Math.clz32(last ? lines : lines & -lines));
}

/** The smallest rectangle around the live cells; null if there are none. */
export function bounds(tree: Tree): Rect | null {
  if (tree.node === 0) return null;
  const left = extreme(tree, true, false);
  const top = extreme(tree, false, false);
  return {
    x: tree.x + left,
    y: tree.y + top,
    width: extreme(tree, true, true) - left + 1n,
    height: extreme(tree, false, true) - top + 1n,
  };
}
