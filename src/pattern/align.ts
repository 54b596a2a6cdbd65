import type { Work } from "../base/job.js";
import type { Leaves } from "../store/leaves.js";
import type { NodeId } from "../store/node-id.js";
import { asQuadrant, bitsOf, checkLevel, nodeAt, side, type Tree } from "./tree.js";
import { type Key, rebuild } from "./walk.js";

/** The leaf at offset (dx, dy) in a square of four leaves. */
function leafBetween(leaves: Leaves, four: Readonly<Key>, dx: number, dy: number): NodeId {
  const { side, cellBits } = leaves;
  return leaves.fromRows((i) => {
    const west = dy + i < side ? 0 : 2;
    const y = (dy + i) & (side - 1);
    const left = leaves.row(four[west], y);
    return dx === 0 ? left : (left >>> (dx * cellBits)) | (leaves.row(four[west + 1], y) << ((side - dx) * cellBits));
  });
}

function lowestSet(bits: Uint8Array): number {
  return bits.includes(1) ? bits.indexOf(1) : bits.length;
}

/** The square of `level` whose top-left cell is (x, y), at any offset from the tree's own nodes. */
export function* alignTo(tree: Tree, x: bigint, y: bigint, level: number): Work<Tree> {
  if (tree.level === level && tree.x === x && tree.y === y) return tree;
  checkLevel(level);
  const { store } = tree;
  let source = tree;
  while (source.level < level) source = asQuadrant(source, 0);

  const dx = x - source.x;
  const dy = y - source.y;
  const size = side(level);
  const around = (q: number): NodeId => nodeAt(source, q & 1 ? dx + size : dx, q & 2 ? dy + size : dy, level);
  const xs = bitsOf(dx, level);
  const ys = bitsOf(dy, level);
  // Nodes up to these levels line up with the square, in one direction, and take nothing from their neighbours.
  const alignedX = lowestSet(xs);
  const alignedY = lowestSet(ys);
  const leafX = Number(BigInt.asUintN(store.leaves.level, dx));
  const leafY = Number(BigInt.asUintN(store.leaves.level, dy));
  const inner = (four: Readonly<Key>, column: number, row: number): NodeId =>
    store.child(four[(column >> 1) + (row & 2)], (column & 1) + 2 * (row & 1));

  // A key is the four nodes of the tree that a node of the square overlaps.
  const node = yield* rebuild(store, [around(0), around(1), around(2), around(3)], level, {
    shortcut: (four, at) => (at <= alignedX && at <= alignedY ? four[0] : undefined),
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
    base: (four) => leafBetween(store.leaves, four, leafX, leafY),
  });
  return { store, node, level, x, y };
}
