// Small patterns as lists of cells with plain numbers for coordinates.
import type { Store } from "../engine/store.js";
import { bitLength } from "../engine/units.js";
import { bounds } from "../pattern/bounds.js";
import { frame } from "../pattern/frame.js";
import { PATCH_LEVEL, type Spot, spotsIn, type Window, withSpots } from "../pattern/patch.js";
import { emptyTree, type Rect, type Tree } from "../pattern/tree.js";

const EVERYWHERE: Window = { left: 0, top: 0, right: Infinity, bottom: Infinity };

export function moved(spots: readonly Spot[], dx: number, dy: number): Spot[] {
  return spots.map(({ x, y, state }) => ({ x: x + dx, y: y + dy, state }));
}

/** The live cells, counted from `origin`. They must all lie within 2^48 of it. */
export function spotsOf(tree: Tree, origin: Pick<Rect, "x" | "y"> = { x: 0n, y: 0n }): Spot[] {
  if (tree.node === 0) return [];
  const { store } = tree;
  const corner = tree.level > PATCH_LEVEL ? (bounds(tree) as Rect) : tree;
  const { node, level } = store.transact(() => frame(tree, corner.x, corner.y, Math.min(tree.level, PATCH_LEVEL)));
  return moved(spotsIn(store, node, level, EVERYWHERE), Number(corner.x - origin.x), Number(corner.y - origin.y));
}

export function boxOf(spots: readonly Spot[]): Window {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of spots) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + 1);
    bottom = Math.max(bottom, y + 1);
  }
  return { left, top, right, bottom };
}

/** The tree is not pinned. */
export function treeOf(store: Store, spots: readonly Spot[]): Tree {
  if (spots.length === 0) return emptyTree(store);
  const { left, top, right, bottom } = boxOf(spots);
  const level = Math.max(store.leafLevel, bitLength(BigInt(Math.max(right - left, bottom - top) - 1)));
  const node = store.transact(() => withSpots(store, 0, level, moved(spots, -left, -top)));
  return { store, node, level, x: BigInt(left), y: BigInt(top) };
}

/** Text that is equal for two lists just if one is the other moved. */
export function shapeText(spots: readonly Spot[]): string {
  const { left, top } = boxOf(spots);
  const sorted = [...spots].sort((a, b) => a.y - b.y || a.x - b.x);
  return sorted.map(({ x, y, state }) => `${x - left},${y - top},${state}`).join(" ");
}

/** The numbers below a size, in sets that can be joined. */
export class Partition {
  private readonly parents: Int32Array;

  constructor(size: number) {
    this.parents = Int32Array.from({ length: size }, (_, i) => i);
  }

  /** The least member of the set that holds `member`. */
  find(member: number): number {
    const { parents } = this;
    let at = member;
    for (; parents[at] !== at; at = parents[at]) parents[at] = parents[parents[at]];
    return at;
  }

  join(a: number, b: number): void {
    const [one, other] = [this.find(a), this.find(b)];
    this.parents[Math.max(one, other)] = Math.min(one, other);
  }

  /** The items, which are numbered from `first`, by the set that each is in. */
  group<T>(items: readonly T[], first = 0): Map<number, T[]> {
    const groups = new Map<number, T[]>();
    items.forEach((item, i) => {
      const set = this.find(first + i);
      if (!groups.get(set)?.push(item)) groups.set(set, [item]);
    });
    return groups;
  }
}
