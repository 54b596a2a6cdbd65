import { wrongArgument } from "../base/arguments.js";
import { badInput } from "../base/errors.js";
import type { Rule } from "../rules/model/rule.js";
import type { NodeId } from "../store/node-id.js";
import { LOCAL_LEVEL, type LocalCell, withLocalCells } from "./local-cells.js";
import { covering, hull, nodeAt, pathTo, type Rect, side, type Tree } from "./tree.js";

export interface Cell {
  readonly x: bigint;
  readonly y: bigint;
  readonly state: number;
}

export function checkState(state: number, { name, states }: Rule): number {
  if (Number.isInteger(state) && state >= 0 && state < states) return state;
  if (typeof state !== "number") throw wrongArgument("the state", state, "a number");
  throw badInput(`state ${state} is out of range: ${name} has states 0 to ${states - 1}`);
}

export function stateAt(tree: Tree, x: bigint, y: bigint): number {
  const { store } = tree;
  const dx = x - tree.x;
  const dy = y - tree.y;
  const inLeaf = (offset: bigint): number => Number(BigInt.asUintN(store.leaves.level, offset));
  return store.leaves.cell(nodeAt(tree, dx, dy, store.leaves.level), inLeaf(dx), inLeaf(dy));
}

/** The tree with one of its nodes, of `level`, replaced by what `change` makes of it. */
function withNode(tree: Tree, dx: bigint, dy: bigint, level: number, change: (node: NodeId) => NodeId): Tree {
  const { store } = tree;
  const path = pathTo(tree, dx, dy, level);
  const ancestors = [tree.node];
  for (const quadrant of path) ancestors.push(store.child(ancestors[ancestors.length - 1], quadrant));
  let node = change(ancestors[path.length]);
  for (let depth = path.length - 1; depth >= 0; depth--) {
    const child = (q: number): NodeId => (q === path[depth] ? node : store.child(ancestors[depth], q));
    node = store.join(child(0), child(1), child(2), child(3));
  }
  return { ...tree, node };
}

/** The tree with these cells set, to state 0 too. Of two at one place the later wins. */
export function setCells(tree: Tree, list: readonly Cell[]): Tree {
  if (list.length === 0) return tree;
  const box = list.map(({ x, y }): Rect => ({ x, y, width: 1n, height: 1n })).reduce(hull);
  let result = covering(tree.node === 0 ? { ...tree, x: box.x, y: box.y } : tree, box);

  const level = Math.min(result.level, LOCAL_LEVEL);
  const mask = side(level) - 1n;
  // The cells are grouped by the node of `level` that holds them. V8 hashes a bigint by its lowest 64 bits alone.
  const patches = new Map<string, { dx: bigint; dy: bigint; localCells: LocalCell[] }>();
  for (const { x, y, state } of list) {
    const dx = x - result.x;
    const dy = y - result.y;
    const key = level === result.level ? "" : `${(dx | mask).toString(32)},${(dy | mask).toString(32)}`;
    const patch = patches.get(key) ?? { dx, dy, localCells: [] };
    patches.set(key, patch);
    patch.localCells.push({ x: Number(dx & mask), y: Number(dy & mask), state });
  }
  for (const { dx, dy, localCells } of patches.values()) {
    result = withNode(result, dx, dy, level, (node) => withLocalCells(tree.store, node, level, localCells));
  }
  return result;
}
