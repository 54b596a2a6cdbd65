import type { Rule } from "../rules/model/rule.js";
import type { NodeId, Store } from "../store/store.js";
import { checkState } from "./cells.js";
import { localCellsIn, withLocalCells } from "./local-cells.js";
import { rebuild } from "./rebuild.js";
import { asQuadrant, type Tree } from "./tree.js";

/**
 * What each state of one rule becomes under another: itself, but from a History or Super rule to a two-state rule,
 * where the odd states are the live cells and the rest is a marking.
 */
export function stateChange(from: Rule, to: Rule): (state: number) => number {
  if (from.base && to.states === 2) return (state) => state & 1;
  return (state) => checkState(state, to);
}

/** The same cells in another store, whose leaves may be of the other kind, or in the same one with other states. */
export function copyTo(target: Store, tree: Tree, change: (state: number) => number): Tree {
  const { store } = tree;
  const baseLevel = Math.max(store.leafLevel, target.leafLevel);
  const window = { left: 0, top: 0, right: 1 << baseLevel, bottom: 1 << baseLevel };
  let source = tree;
  while (source.level < baseLevel) source = asQuadrant(source, 0);

  const copyBase = (node: NodeId): NodeId => {
    if (store.twoState && target.twoState && change(1) === 1)
      return target.leafFromWords((i) => store.leafWord(node, i));
    const localCells = localCellsIn(store, node, baseLevel, window).map(({ x, y, state }) => ({
      x,
      y,
      state: change(state),
    }));
    return withLocalCells(target, 0, baseLevel, localCells);
  };

  const node = rebuild(target, [source.node, 0, 0, 0], source.level, {
    shortcut: (task) => (task[0] === 0 ? 0 : undefined),
    split: (task, _level, quadrant) => [store.child(task[0], quadrant), 0, 0, 0],
    baseLevel,
    base: (task) => copyBase(task[0]),
  });
  return { ...source, store: target, node };
}
