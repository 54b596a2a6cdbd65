import type { Work } from "../base/job.js";
import { bitsOf, contains, type Rect, side, squareOf, type Tree } from "./tree.js";
import { rebuild } from "./walk.js";

// Flags for the lines, along one axis, that pass through a node: the first and the last that are kept.
const FIRST = 1;
const LAST = 2;
const OUTSIDE = -1;

/** The span of cells to keep along one axis of a tree. */
class Span {
  readonly flags: number;
  private readonly first: Uint8Array;
  private readonly last: Uint8Array;
  private readonly leafFirst: number;
  private readonly leafLast: number;

  constructor(tree: Tree, first: bigint, length: bigint) {
    const last = first + length - 1n;
    const end = side(tree.level) - 1n;
    const misses = length <= 0n || last < 0n || first > end;
    this.flags = misses ? OUTSIDE : (first > 0n ? FIRST : 0) | (last < end ? LAST : 0);
    this.first = bitsOf(first, tree.level);
    this.last = bitsOf(last, tree.level);
    this.leafFirst = Number(BigInt.asUintN(tree.store.leaves.level, first));
    this.leafLast = Number(BigInt.asUintN(tree.store.leaves.level, last));
  }

  /** The flags of one half, 0 or 1, of a node of `level`. */
  half(flags: number, level: number, half: number): number {
    const first = flags & FIRST ? this.first[level - 1] : -1;
    const last = flags & LAST ? this.last[level - 1] : 2;
    if (half < first || half > last) return OUTSIDE;
    return (half === first ? FIRST : 0) | (half === last ? LAST : 0);
  }

  /** The first line of a leaf that is kept, and the one after the last. */
  kept(flags: number, side: number): [first: number, end: number] {
    return [flags & FIRST ? this.leafFirst : 0, flags & LAST ? this.leafLast + 1 : side];
  }
}

/** The cells inside `rect`, under a root of the same size and place. */
export function* crop(tree: Tree, rect: Rect): Work<Tree> {
  if (contains(rect, squareOf(tree))) return tree;
  const { store } = tree;
  const { leaves } = store;
  const across = new Span(tree, rect.x - tree.x, rect.width);
  const down = new Span(tree, rect.y - tree.y, rect.height);
  const node = yield* rebuild(store, [tree.node, across.flags, down.flags, 0], tree.level, {
    shortcut: (key) => {
      if (key[0] === 0 || key[1] === OUTSIDE || key[2] === OUTSIDE) return 0;
      return key[1] === 0 && key[2] === 0 ? key[0] : undefined;
    },
    split: (key, level, quadrant, child) => {
      child[0] = store.child(key[0], quadrant);
      child[1] = across.half(key[1], level, quadrant & 1);
      child[2] = down.half(key[2], level, quadrant >> 1);
    },
    base: (key) => {
      const columns = leaves.columnMask(...across.kept(key[1], leaves.side));
      const [top, bottom] = down.kept(key[2], leaves.side);
      return leaves.fromRows((y) => (y >= top && y < bottom ? leaves.row(key[0], y) & columns : 0));
    },
  });
  return { ...tree, node };
}
