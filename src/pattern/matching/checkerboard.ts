import type { Work } from "../../base/job.js";
import type { Tree } from "../tree.js";
import { rebuild } from "../walk.js";

/** Every other cell of a tree: those whose x + y, counted from the root's corner, is odd, or else those where it is even. */
export function* onCheckerboard(tree: Tree, isOdd: boolean): Work<Tree> {
  const { store } = tree;
  const { leaves } = store;
  let evenColumns = 0;
  for (let x = 0; x < leaves.side; x += 2) evenColumns |= leaves.columnMask(x, x + 1);
  const keptIn = (y: number): number => ((y % 2 === 1) === isOdd ? evenColumns : ~evenColumns);
  const node = yield* rebuild(store, [tree.node, 0, 0, 0], tree.level, {
    base: ([leaf]) => leaves.fromRows((y) => leaves.row(leaf, y) & keptIn(y)),
  });
  return { ...tree, node };
}
