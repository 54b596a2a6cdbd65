import type { Work } from "../base/job.js";
import type { Rule } from "../rules/model/rule.js";
import type { NodeId } from "../store/node-id.js";
import type { Store } from "../store/store.js";
import { checkState } from "./cells.js";
import { localCellsIn, withLocalCells } from "./local-cells.js";
import { asQuadrant, type Tree } from "./tree.js";
import { type Key, rebuild } from "./walk.js";

/**
 * What each state of one rule becomes under another: itself, but from a History or Super rule to a two-state rule,
 * where the odd states are the live cells and the rest is a marking.
 */
export function stateChange(from: Rule, to: Rule): (state: number) => number {
  if (from.base && to.states === 2) return (state) => state & 1;
  return (state) => checkState(state, to);
}

/** The same cells in another store, whose leaves may be of the other kind, or in the same one with other states. */
export function* copyTo(target: Store, tree: Tree, change: (state: number) => number): Work<Tree> {
  const { store } = tree;
  const baseLevel = Math.max(store.leaves.level, target.leaves.level);
  const window = { left: 0, top: 0, right: 1 << baseLevel, bottom: 1 << baseLevel };
  let source = tree;
  while (source.level < baseLevel) source = asQuadrant(source, 0);

  const copyBase = (node: NodeId): NodeId => {
    if (store.rule.states === 2 && target.rule.states === 2 && change(1) === 1)
      return target.leaves.fromWords((i) => store.leaves.word(node, i));
    const localCells = localCellsIn(store, node, baseLevel, window).map(({ x, y, state }) => ({
      x,
      y,
      state: change(state),
    }));
    return withLocalCells(target, 0, baseLevel, localCells);
  };

  const recipe = { baseLevel, base: (key: Readonly<Key>): NodeId => copyBase(key[0]) };
  const node = yield* rebuild(target, [source.node, 0, 0, 0], source.level, recipe, store);
  return { ...source, store: target, node };
}
