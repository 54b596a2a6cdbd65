import { greatest, least } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import { MAX_LEVEL } from "../base/limits.js";
import type { NodeId } from "../store/node-id.js";
import type { Store } from "../store/store.js";

/** A node, and where it lies. The root may be at any position, so a shift builds nothing. */
export interface Tree {
  readonly store: Store;
  readonly node: NodeId;
  /** The root is a square of side 2^level. It is never smaller than a leaf. */
  readonly level: number;
  /** The root's top-left cell. */
  readonly x: bigint;
  readonly y: bigint;
}

export interface Rect {
  readonly x: bigint;
  readonly y: bigint;
  readonly width: bigint;
  readonly height: bigint;
}

const sides: bigint[] = [];

export function side(level: number): bigint {
  sides[level] ??= 1n << BigInt(level);
  return sides[level];
}

export function checkLevel(level: number): void {
  if (level > MAX_LEVEL) throw badInput(`the pattern would be wider than the limit of 2^${MAX_LEVEL} cells`);
}

export function emptyTree(store: Store): Tree {
  return { store, node: 0, level: store.leaves.level, x: 0n, y: 0n };
}

export function shift(tree: Tree, dx: bigint, dy: bigint): Tree {
  return { ...tree, x: tree.x + dx, y: tree.y + dy };
}

export function squareOf({ x, y, level }: Tree): Rect {
  return { x, y, width: side(level), height: side(level) };
}

export function contains(outer: Rect, inner: Rect): boolean {
  return (
    outer.x <= inner.x &&
    outer.y <= inner.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height
  );
}

/** The rectangle with `margin` more cells on every side, or with `down` more above and below. */
export function grown({ x, y, width, height }: Rect, margin: bigint, down = margin): Rect {
  return { x: x - margin, y: y - down, width: width + 2n * margin, height: height + 2n * down };
}

/** The smallest rectangle around both. */
export function hull(a: Rect, b: Rect): Rect {
  const x = least(a.x, b.x);
  const y = least(a.y, b.y);
  return {
    x,
    y,
    width: greatest(a.x + a.width, b.x + b.width) - x,
    height: greatest(a.y + a.height, b.y + b.height) - y,
  };
}

/** The same cells under a root twice as wide, which has the old one as the given quadrant. */
export function asQuadrant(tree: Tree, quadrant: number): Tree {
  const { store, node, level, x, y } = tree;
  checkLevel(level + 1);
  const at = (q: number): NodeId => (q === quadrant ? node : 0);
  return {
    store,
    node: store.join(at(0), at(1), at(2), at(3)),
    level: level + 1,
    x: quadrant & 1 ? x - side(level) : x,
    y: quadrant & 2 ? y - side(level) : y,
  };
}

/** The same cells under a root that is `levels` higher, and has the old one at its centre. */
export function padded(tree: Tree, levels: number): Tree {
  const { store, node, level, x, y } = tree.level === tree.store.leaves.level ? asQuadrant(tree, 0) : tree;
  checkLevel(level + levels);
  let nw = store.child(node, 0);
  let ne = store.child(node, 1);
  let sw = store.child(node, 2);
  let se = store.child(node, 3);
  for (let i = 0; i < levels; i++) {
    nw = store.join(0, 0, 0, nw);
    ne = store.join(0, 0, ne, 0);
    sw = store.join(0, sw, 0, 0);
    se = store.join(se, 0, 0, 0);
  }
  const margin = side(level + levels - 1) - side(level - 1);
  return { store, node: store.join(nw, ne, sw, se), level: level + levels, x: x - margin, y: y - margin };
}

/** The same cells under a root that covers `rect` too. */
export function covering(tree: Tree, rect: Rect): Tree {
  let grown = tree;
  while (!contains(squareOf(grown), rect)) {
    grown = asQuadrant(grown, (rect.x < grown.x ? 1 : 0) + (rect.y < grown.y ? 2 : 0));
  }
  return grown;
}

/** `lines` has a bit for each of four columns, or rows. The first of two adjacent ones that hold all its bits, or -1. */
function narrowing(lines: number): number {
  if ((lines & 0b1001) === 0) return 1;
  if ((lines & 0b1100) === 0) return 0;
  return (lines & 0b0011) === 0 ? 2 : -1;
}

/** The 4x4 grandchildren of the node being trimmed, row by row. */
const grandchildren = new Int32Array(16);
/** Offsets are added up in plain numbers for this many levels at a time, as bigints would cost a copy for each. */
const LEVELS_AT_ONCE = 48;

/** The same cells under as small a root as the nodes that they are in allow, but not below level `floor`. */
export function trimmed(tree: Tree, floor = 0): Tree {
  const { store } = tree;
  const smallest = Math.max(store.leaves.level + 1, floor);
  if (tree.node === 0) return emptyTree(store);
  let result = tree;
  while (result.level > smallest) {
    const lowest = Math.max(smallest, result.level - LEVELS_AT_ONCE);
    result = trimmedTo(result, lowest);
    if (result.level > lowest) break;
  }
  return result;
}

function trimmedTo(tree: Tree, lowest: number): Tree {
  const { store } = tree;
  let { level } = tree;
  let nw = store.child(tree.node, 0);
  let ne = store.child(tree.node, 1);
  let sw = store.child(tree.node, 2);
  let se = store.child(tree.node, 3);
  // How far the root has moved, in units of half its present side.
  let dx = 0;
  let dy = 0;
  for (; level > lowest; level--) {
    let columns = 0;
    let rows = 0;
    for (let i = 0; i < 16; i++) {
      const child = i & 8 ? (i & 2 ? se : sw) : i & 2 ? ne : nw;
      grandchildren[i] = store.child(child, (i & 1) + ((i >> 1) & 2));
      if (grandchildren[i] === 0) continue;
      columns |= 1 << (i & 3);
      rows |= 1 << (i >> 2);
    }
    const left = narrowing(columns);
    const top = narrowing(rows);
    if (left < 0 || top < 0) break;
    nw = grandchildren[4 * top + left];
    ne = grandchildren[4 * top + left + 1];
    sw = grandchildren[4 * top + left + 4];
    se = grandchildren[4 * top + left + 5];
    dx = 2 * dx + left;
    dy = 2 * dy + top;
  }
  if (level === tree.level) return tree;
  const unit = side(level - 1);
  return {
    store,
    node: store.join(nw, ne, sw, se),
    level,
    x: tree.x + BigInt(dx) * unit,
    y: tree.y + BigInt(dy) * unit,
  };
}

/** The binary digits of an offset into a square of `level`, lowest first. Reading them from a bigint is quadratic. */
export function bitsOf(offset: bigint, level: number): Uint8Array {
  const digits = BigInt.asUintN(level, offset).toString(2);
  const bits = new Uint8Array(level);
  for (let i = 0; i < digits.length; i++) bits[i] = digits.charCodeAt(digits.length - 1 - i) & 1;
  return bits;
}

/** The quadrants that lead from the root to its node of `level` that holds the cell at this offset, root first. */
export function pathTo(tree: Tree, dx: bigint, dy: bigint, level: number): Uint8Array {
  const xs = bitsOf(dx, tree.level);
  const ys = bitsOf(dy, tree.level);
  return xs
    .map((x, i) => x + 2 * ys[i])
    .subarray(level)
    .reverse();
}

/** The node of `level` that holds the cell at this offset from the root's corner; 0 outside the root. */
export function nodeAt(tree: Tree, dx: bigint, dy: bigint, level: number): NodeId {
  const size = side(tree.level);
  if (dx < 0n || dy < 0n || dx >= size || dy >= size) return 0;
  let { node } = tree;
  for (const quadrant of pathTo(tree, dx, dy, level)) node = tree.store.child(node, quadrant);
  return node;
}
