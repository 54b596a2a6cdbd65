import { badInput } from "../base/errors.js";
import { complete } from "../base/job.js";
import { UnionFind } from "../base/union-find.js";
import { type Cell, cellsIn } from "./cells.js";
import { population } from "./population.js";
import type { Tree } from "./tree.js";

/** Splitting a pattern visits every cell, so it has a limit that the operations on whole trees do not. */
export const MAX_COMPONENT_CELLS = 20_000_000;

/**
 * The live cells in groups, in the order of each group's first cell. Two cells are in one group if a chain of cells
 * joins them, in which each is at most `reach` from the next in both x and y.
 */
export function components(tree: Tree, reach: bigint): Cell[][] {
  const count = complete(population(tree));
  if (count > MAX_COMPONENT_CELLS) {
    throw badInput(`too many cells to split: found ${count}, and the limit is ${MAX_COMPONENT_CELLS}; crop it first`);
  }
  const cells = [...cellsIn(tree)];
  const sets = new UnionFind(cells.length);

  /** The rows within reach, each with its first cell that is not yet too far to the left. */
  let rows: Array<{ y: bigint; first: number; next: number }> = [];
  cells.forEach(({ x, y }, i) => {
    if (rows.at(-1)?.y !== y) {
      rows = [...rows.filter((row) => row.y >= y - reach), { y, first: i, next: i }];
      for (const row of rows) row.next = row.first;
    }
    const [left, right] = [x - reach, x + reach];
    for (const row of rows) {
      while (cells[row.next].y === row.y && cells[row.next].x < left) row.next++;
      for (let j = row.next; j < i && cells[j].y === row.y && cells[j].x <= right; j++) sets.join(i, j);
    }
  });

  return [...sets.group(cells).values()];
}
