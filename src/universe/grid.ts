// Keeping a pattern on its rule's bounded grid.
import { badInput } from "../base/errors.js";
import type { Work } from "../base/job.js";
import { crop } from "../pattern/crop.js";
import { gridRect } from "../pattern/grid.js";
import { population } from "../pattern/population.js";
import { squareOf, type Tree } from "../pattern/tree.js";

/** The part of a tree that lies on its rule's grid, and how many cells lie off it. It builds nodes. */
export function* onGrid(tree: Tree): Work<{ inside: Tree; lost: bigint }> {
  const { grid } = tree.store.rule;
  const inside = grid ? yield* crop(tree, gridRect(grid, squareOf(tree))) : tree;
  return { inside, lost: inside.node === tree.node ? 0n : (yield* population(tree)) - (yield* population(inside)) };
}

/** The tree, unless some of its cells lie off its rule's grid. */
export function* checkOnGrid(tree: Tree): Work<Tree> {
  const { lost } = yield* onGrid(tree);
  if (lost > 0n) throw badInput(`${lost} of the cells would lie outside the grid of ${tree.store.rule.name}`);
  return tree;
}
