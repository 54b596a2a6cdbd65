import type { NodeId, Store } from "../store/store.js";
import { rebuild, type Task } from "./rebuild.js";
import { asQuadrant, bitsOf, checkLevel, nodeAt, side, type Tree } from "./tree.js";

/** The leaf at offset (dx, dy) in a square of four leaves. */
function leafBetween(store: Store, leaves: Task, dx: number, dy: number): NodeId {
  if (store.twoState) {
    const row = (y: number): number => {
      const west = y & 16 ? 2 : 0;
      return ((store.leafRow(leaves[west], y & 15) | (store.leafRow(leaves[west + 1], y & 15) << 16)) >>> dx) & 0xffff;
    };
    return store.leafFromWords((i) => row(dy + 2 * i) | (row(dy + 2 * i + 1) << 16));
  }
  return store.leafFromWords((i) => {
    const y = dy + i;
    const west = y & 4 ? 2 : 0;
    const left = store.leafWord(leaves[west], y & 3);
    return dx === 0 ? left : (left >>> (8 * dx)) | (store.leafWord(leaves[west + 1], y & 3) << (32 - 8 * dx));
  });
}

function lowestSet(bits: Uint8Array): number {
  return bits.includes(1) ? bits.indexOf(1) : bits.length;
}

/** The square of `level` whose top-left cell is (x, y), at any offset from the tree's own nodes. */
export function alignTo(tree: Tree, x: bigint, y: bigint, level: number): Tree {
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
  const leafX = Number(BigInt.asUintN(store.leafLevel, dx));
  const leafY = Number(BigInt.asUintN(store.leafLevel, dy));
  const inner = (task: Task, column: number, row: number): NodeId =>
    store.child(task[(column >> 1) + (row & 2)], (column & 1) + 2 * (row & 1));

  const node = rebuild(store, [around(0), around(1), around(2), around(3)], level, {
    shortcut: (task, at) => {
      if (at <= alignedX && at <= alignedY) return task[0];
      return (task[0] | task[1] | task[2] | task[3]) === 0 ? 0 : undefined;
    },
    split: (task, at, quadrant) => {
      const column = xs[at - 1] + (quadrant & 1);
      const row = ys[at - 1] + (quadrant >> 1);
      const east = at - 1 > alignedX;
      const south = at - 1 > alignedY;
      return [
        inner(task, column, row),
        east ? inner(task, column + 1, row) : 0,
        south ? inner(task, column, row + 1) : 0,
        east && south ? inner(task, column + 1, row + 1) : 0,
      ];
    },
    baseLevel: store.leafLevel,
    base: (task) => leafBetween(store, task, leafX, leafY),
  });
  return { store, node, level, x, y };
}
