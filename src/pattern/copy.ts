import { lowestBit } from "../base/arithmetic.js";
import type { Work } from "../base/job.js";
import type { Rule } from "../rules/model/rule.js";
import type { NodeId } from "../store/node-id.js";
import type { Store } from "../store/store.js";
import { checkState } from "./cells.js";
import type { Tree } from "./tree.js";
import { type Key, rebuild } from "./walk.js";

/**
 * What each state of one rule becomes under another: itself, but from a History or Super rule to a two-state rule,
 * where the odd states are the live cells and the rest is a marking.
 */
export function stateChange(from: Rule, to: Rule): (state: number) => number {
  if (from.base && to.states === 2) return (state) => state & 1;
  return (state) => checkState(state, to);
}

/**
 * The same cells in another store, whose leaves may be of the other format, or in the same one with other states.
 * `change` is asked only about live states that occur. Nothing is built in the tree's own store, which may be full.
 */
export function* copyTo(target: Store, tree: Tree, change: (state: number) => number): Work<Tree> {
  const { store, level } = tree;
  const baseLevel = Math.max(store.leaves.level, target.leaves.level);
  const size = 1 << baseLevel;
  const states = new Uint8Array(size * size);

  function read(node: NodeId, at: number, x: number, y: number): void {
    const { leaves } = store;
    if (node === 0) return;
    if (at > leaves.level) {
      const half = 1 << (at - 1);
      for (let q = 0; q < 4; q++) read(store.child(node, q), at - 1, x + (q & 1) * half, y + (q >> 1) * half);
      return;
    }
    for (let row = 0; row < leaves.side; row++) {
      for (let live = leaves.liveColumns(leaves.row(node, row)); live !== 0; live &= live - 1) {
        const column = lowestBit(live);
        states[(y + row) * size + x + column] = change(leaves.cell(node, column, row));
      }
    }
  }

  function build(at: number, x: number, y: number): NodeId {
    const { leaves } = target;
    if (at > leaves.level) {
      const half = 1 << (at - 1);
      const quadrant = (q: number): NodeId => build(at - 1, x + (q & 1) * half, y + (q >> 1) * half);
      return target.join(quadrant(0), quadrant(1), quadrant(2), quadrant(3));
    }
    return leaves.fromRows((row) => {
      let cells = 0;
      for (let i = 0; i < leaves.side; i++) cells |= states[(y + row) * size + x + i] << (i * leaves.cellBits);
      return cells;
    });
  }

  function copySquare(node: NodeId, at: number): NodeId {
    if (store.rule.states === 2 && target.rule.states === 2 && change(1) === 1) {
      return target.leaves.fromWords((i) => store.leaves.word(node, i));
    }
    states.fill(0);
    read(node, at, 0, 0);
    return build(baseLevel, 0, 0);
  }

  if (level <= baseLevel) return { ...tree, store: target, node: copySquare(tree.node, level), level: baseLevel };
  const recipe = { baseLevel, base: (key: Readonly<Key>): NodeId => copySquare(key[0], baseLevel) };
  return { ...tree, store: target, node: yield* rebuild(target, [tree.node, 0, 0, 0], level, recipe, store) };
}
