import type { NodeId, Store } from "../store/store.js";
import { rebuild } from "./rebuild.js";
import { bitsOf, contains, type Rect, side, squareOf, type Tree } from "./tree.js";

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
    this.leafFirst = Number(BigInt.asUintN(tree.store.leafLevel, first));
    this.leafLast = Number(BigInt.asUintN(tree.store.leafLevel, last));
  }

  /** The flags of one half, 0 or 1, of a node of `level`. */
  half(flags: number, level: number, half: number): number {
    const first = flags & FIRST ? this.first[level - 1] : -1;
    const last = flags & LAST ? this.last[level - 1] : 2;
    if (half < first || half > last) return OUTSIDE;
    return (half === first ? FIRST : 0) | (half === last ? LAST : 0);
  }

  /** A bit for each line of a leaf that is kept. */
  kept(flags: number): number {
    return (flags & FIRST ? -1 << this.leafFirst : -1) & (flags & LAST ? (2 << this.leafLast) - 1 : 0xffff);
  }
}

function cropLeaf(store: Store, leaf: NodeId, columns: number, rows: number): NodeId {
  if (store.twoState) {
    const mask = (y: number): number => ((rows >> y) & 1 ? columns : 0);
    return store.leafFromWords((i) => store.leafWord(leaf, i) & (mask(2 * i) | (mask(2 * i + 1) << 16)));
  }
  let bytes = 0;
  for (let x = 0; x < 4; x++) if ((columns >> x) & 1) bytes |= 0xff << (8 * x);
  return store.leafFromWords((y) => ((rows >> y) & 1 ? store.leafWord(leaf, y) & bytes : 0));
}

/** The cells inside `rect`, under a root of the same size and place. */
export function crop(tree: Tree, rect: Rect): Tree {
  if (contains(rect, squareOf(tree))) return tree;
  const { store } = tree;
  const across = new Span(tree, rect.x - tree.x, rect.width);
  const down = new Span(tree, rect.y - tree.y, rect.height);
  const node = rebuild(store, [tree.node, across.flags, down.flags, 0], tree.level, {
    shortcut: (task) => {
      if (task[0] === 0 || task[1] === OUTSIDE || task[2] === OUTSIDE) return 0;
      return task[1] === 0 && task[2] === 0 ? task[0] : undefined;
    },
    split: (task, level, quadrant) => [
      store.child(task[0], quadrant),
      across.half(task[1], level, quadrant & 1),
      down.half(task[2], level, quadrant >> 1),
      0,
    ],
    baseLevel: store.leafLevel,
    base: (task) => cropLeaf(store, task[0], across.kept(task[1]), down.kept(task[2])),
  });
  return { ...tree, node };
}
