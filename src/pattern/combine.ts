import type { NodeId, Store } from "../store/store.js";
import { alignTo } from "./align.js";
import { bounds } from "./bounds.js";
import { rebuild } from "./rebuild.js";
import { covering, squareOf, type Tree, trimmed } from "./tree.js";

/** Each acts on which cells are alive. Where both patterns have a cell and it is kept, it has the first's state. */
export type Operation = "union" | "intersection" | "difference" | "xor";

/** Whether a cell is kept that is alive in the first pattern only, in the second only, and in both. */
const KEEPS: Record<Operation, readonly [first: boolean, second: boolean, both: boolean]> = {
  union: [true, true, true],
  intersection: [false, false, true],
  difference: [true, false, false],
  xor: [true, true, false],
};

/** All the bits of each live cell in a word of a leaf. */
function aliveIn(store: Store, word: number): number {
  if (store.twoState) return word;
  const highBits = (word | ((word & 0x7f7f7f7f) + 0x7f7f7f7f)) & 0x80808080;
  return Math.imul(highBits >>> 7, 0xff);
}

/** Both trees are in one store. */
export function combine(a: Tree, b: Tree, operation: Operation): Tree {
  const { store } = a;
  const [keepFirst, keepSecond, keepBoth] = KEEPS[operation];
  if (b.node === 0) return keepFirst ? a : b;
  if (a.node === 0) return keepSecond ? b : a;
  const first = keepSecond ? covering(a, squareOf(b)) : a;
  const second = alignTo(b, first.x, first.y, first.level);

  const combineLeaves = (p: NodeId, q: NodeId): NodeId =>
    store.leafFromWords((i) => {
      const mine = store.leafWord(p, i);
      const theirs = store.leafWord(q, i);
      const shared = aliveIn(store, mine) & aliveIn(store, theirs);
      return (keepFirst ? mine & ~shared : 0) | (keepSecond ? theirs & ~shared : 0) | (keepBoth ? mine & shared : 0);
    });

  const node = rebuild(store, [first.node, second.node, 0, 0], first.level, {
    shortcut: (task) => {
      if (task[1] === 0) return keepFirst ? task[0] : 0;
      if (task[0] === 0) return keepSecond ? task[1] : 0;
      if (task[0] === task[1]) return keepBoth ? task[0] : 0;
      return undefined;
    },
    split: (task, _level, quadrant) => [store.child(task[0], quadrant), store.child(task[1], quadrant), 0, 0],
    baseLevel: store.leafLevel,
    base: (task) => combineLeaves(task[0], task[1]),
  });
  return trimmed({ ...first, node });
}

/** Whether two trees of one store hold the same states at the same positions. It compares ids, so it is exact. */
export function sameCells(a: Tree, b: Tree): boolean {
  const boxA = bounds(a);
  const boxB = bounds(b);
  if (!boxA || !boxB) return boxA === boxB;
  if (boxA.x !== boxB.x || boxA.y !== boxB.y || boxA.width !== boxB.width || boxA.height !== boxB.height) return false;
  return alignTo(b, a.x, a.y, a.level).node === a.node;
}
