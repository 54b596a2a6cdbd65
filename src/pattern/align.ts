import type { Work } from "../base/job.js";
import type { NodeId } from "../store/node-id.js";
import { bitsOf, checkLevel, nodeAt, side, type Tree } from "./tree.js";
import { type Key, type Recipe, rebuild } from "./walk.js";

/**
 * A square at any offset from a tree's own nodes, for `walk` to visit without building it. The key of each of its
 * nodes is the four nodes of the tree that it overlaps.
 */
export interface ShiftedView extends Required<Pick<Recipe, "split">> {
  readonly root: Key;
  /** Up to this level, the square's nodes are the tree's own: the first of each key. */
  readonly sharedLevel: number;
  /** One row of the leaf that has this key. */
  row(key: Readonly<Key>, y: number): number;
}

/** No id is this large. This plus a level stands for a node of that level with the tree's root in its top-left corner. */
const ABOVE_ROOT = 1 << 30;

function lowestSet(bits: Uint8Array): number {
  return bits.includes(1) ? bits.indexOf(1) : bits.length;
}

/** A view of the square of `level` whose top-left cell is (x, y). It builds no node. */
export function shiftedView(tree: Tree, x: bigint, y: bigint, level: number): ShiftedView {
  checkLevel(level);
  const { store } = tree;
  const { leaves } = store;
  const dx = x - tree.x;
  const dy = y - tree.y;
  const size = side(level);
  const rootAt = (at: number): NodeId => (at === tree.level || tree.node === 0 ? tree.node : ABOVE_ROOT + at);
  const around = (quadrant: number): NodeId => {
    const left = quadrant & 1 ? dx + size : dx;
    const top = quadrant & 2 ? dy + size : dy;
    if (level <= tree.level) return nodeAt(tree, left, top, level);
    return left >= 0n && top >= 0n && left < size && top < size ? rootAt(level) : 0;
  };
  const xs = bitsOf(dx, level);
  const ys = bitsOf(dy, level);
  // Nodes up to these levels line up with the square, in one direction, and take nothing from their neighbours.
  const alignedX = lowestSet(xs);
  const alignedY = lowestSet(ys);
  const leafX = Number(BigInt.asUintN(leaves.level, dx));
  const leafY = Number(BigInt.asUintN(leaves.level, dy));
  const inner = (four: Readonly<Key>, column: number, row: number): NodeId => {
    const node = four[(column >> 1) + (row & 2)];
    const quadrant = (column & 1) + 2 * (row & 1);
    if (node < ABOVE_ROOT) return store.child(node, quadrant);
    return quadrant === 0 ? rootAt(node - ABOVE_ROOT - 1) : 0;
  };

  return {
    root: [around(0), around(1), around(2), around(3)],
    sharedLevel: Math.min(alignedX, alignedY, tree.level),
    split: (four, at, quadrant, child) => {
      const column = xs[at - 1] + (quadrant & 1);
      const row = ys[at - 1] + (quadrant >> 1);
      const east = at - 1 > alignedX;
      const south = at - 1 > alignedY;
      child[0] = inner(four, column, row);
      child[1] = east ? inner(four, column + 1, row) : 0;
      child[2] = south ? inner(four, column, row + 1) : 0;
      child[3] = east && south ? inner(four, column + 1, row + 1) : 0;
    },
    row: (four, i) => {
      const { side, cellBits } = leaves;
      const west = leafY + i < side ? 0 : 2;
      const y = (leafY + i) & (side - 1);
      const left = leaves.row(four[west], y);
      if (leafX === 0) return left;
      const right = leaves.row(four[west + 1], y) << ((side - leafX) * cellBits);
      return ((left >>> (leafX * cellBits)) | right) & leaves.columnMask(0, side);
    },
  };
}

/** The square of `level` whose top-left cell is (x, y), at any offset from the tree's own nodes. */
export function* alignTo(tree: Tree, x: bigint, y: bigint, level: number): Work<Tree> {
  if (tree.level === level && tree.x === x && tree.y === y) return tree;
  const { store } = tree;
  const { root, sharedLevel, split, row } = shiftedView(tree, x, y, level);
  const node = yield* rebuild(store, root, level, {
    shortcut: (four, at) => (at <= sharedLevel ? four[0] : undefined),
    split,
    base: (four) => store.leaves.fromRows((i) => row(four, i)),
  });
  return { store, node, level, x, y };
}
