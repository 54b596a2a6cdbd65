import type { Work } from "../base/job.js";
import type { NodeId } from "../store/node-id.js";
import { alignTo } from "./align.js";
import { bounds } from "./bounds.js";
import { covering, squareOf, type Tree, trimmed } from "./tree.js";
import { rebuild } from "./walk.js";

/** Each acts on which cells are alive. Where both patterns have a cell and it is kept, it has the first's state. */
export type Operation = "union" | "intersection" | "difference" | "xor";

/** Whether a cell is kept that is alive in the first pattern only, in the second only, and in both. */
const KEEPS: Record<Operation, readonly [first: boolean, second: boolean, both: boolean]> = {
  union: [true, true, true],
  intersection: [false, false, true],
  difference: [true, false, false],
  xor: [true, true, false],
};

/** Both trees are in one store. */
export function* combine(a: Tree, b: Tree, operation: Operation): Work<Tree> {
  const { leaves } = a.store;
  const [keepFirst, keepSecond, keepBoth] = KEEPS[operation];
  if (b.node === 0) return keepFirst ? a : b;
  if (a.node === 0) return keepSecond ? b : a;
  return yield* merge(keepSecond ? covering(a, squareOf(b)) : a, b, {
    nodes: (first, second) => {
      if (second === 0) return keepFirst ? first : 0;
      if (first === 0) return keepSecond ? second : 0;
      if (first === second) return keepBoth ? first : 0;
      return undefined;
    },
    words: (first, second) => {
      const shared = leaves.liveMask(first) & leaves.liveMask(second);
      return (keepFirst ? first & ~shared : 0) | (keepSecond ? second & ~shared : 0) | (keepBoth ? first & shared : 0);
    },
  });
}

/** A cell of state 1 wherever the states of two trees of one store differ. */
export function changedCells(a: Tree, b: Tree): Work<Tree> {
  const { leaves } = a.store;
  return merge(covering(a, squareOf(b)), b, {
    nodes: (first, second) => (first === second ? 0 : undefined),
    words: (first, second) => leaves.liveMask(first ^ second) & leaves.filled(1),
  });
}

/** The live cells of `part` written over those of `tree`, which is in the same store and is likely to be larger. */
export function* pasted(tree: Tree, part: Tree): Work<Tree> {
  const kept = tree.store.rule.states === 2 ? tree : yield* combine(tree, part, "difference");
  return yield* combine(kept, part, "union");
}

/** The cells of two trees of one store, with the higher state wherever both have one. */
export function* highestStates(a: Tree, b: Tree): Work<Tree> {
  if (a.node === 0 || b.node === 0 || a.store.rule.states === 2) return yield* combine(a, b, "union");
  return yield* merge(covering(a, squareOf(b)), b, {
    nodes: (first, second) => (first === 0 || second === 0 || first === second ? first || second : undefined),
    words: (first, second) => {
      let word = 0;
      for (let at = 0; at < 32; at += 8) word |= Math.max((first >>> at) & 0xff, (second >>> at) & 0xff) << at;
      return word;
    },
  });
}

/** How to make one node of two that lie at the same place. */
interface Merger {
  /** The merged node, if it is known without visiting the children of the two. */
  nodes(first: NodeId, second: NodeId): NodeId | undefined;
  /** A word of a leaf, from the same word of both. */
  words(first: number, second: number): number;
}

/** Makes one tree of `first` and of as much of `other` as lies under the root of `first`. */
function* merge(first: Tree, other: Tree, { nodes, words }: Merger): Work<Tree> {
  const { store } = first;
  const { leaves } = store;
  const second = yield* alignTo(other, first.x, first.y, first.level);
  const node = yield* rebuild(store, [first.node, second.node, 0, 0], first.level, {
    shortcut: (key) => nodes(key[0], key[1]),
    split: (key, _level, quadrant, child) => {
      child[0] = store.child(key[0], quadrant);
      child[1] = store.child(key[1], quadrant);
    },
    base: (key) => leaves.fromWords((i) => words(leaves.word(key[0], i), leaves.word(key[1], i))),
  });
  return trimmed({ ...first, node });
}

/** Whether two trees of one store hold the same states at the same positions. It compares ids, so it is exact. */
export function* sameCells(a: Tree, b: Tree): Work<boolean> {
  const boxA = bounds(a);
  const boxB = bounds(b);
  if (!boxA || !boxB) return boxA === boxB;
  if (boxA.x !== boxB.x || boxA.y !== boxB.y || boxA.width !== boxB.width || boxA.height !== boxB.height) return false;
  return (yield* alignTo(b, a.x, a.y, a.level)).node === a.node;
}
