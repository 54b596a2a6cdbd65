import { badInput } from "../base/errors.js";
import { complete } from "../base/job.js";
import { UnionFind } from "../base/union-find.js";
import type { Cell } from "./cells.js";
import { cellsIn } from "./list-cells.js";
import { population } from "./population.js";
import type { Tree } from "./tree.js";

/** Splitting a pattern visits every cell, so it has a limit that the operations on whole trees do not. */
export const MAX_COMPONENT_CELLS = 20_000_000;
/** What a cell takes in a list and in its group. Far from the origin, the digits of its coordinates add to that. */
const CELL_BYTES = 100;

/** A row of cells, and those of them that are near the cell in hand: the ones from `from` up to `to`. */
interface NearbyRow {
  readonly y: bigint;
  readonly first: number;
  from: number;
  to: number;
}

/**
 * The live cells in groups, in the order of each group's first cell. Two cells are in one group if a chain of cells
 * joins them, in which each is at most `distance` from the next in both x and y. It throws `memory-limit` unless the
 * budget has room for the list.
 */
export function components(tree: Tree, distance: bigint): Cell[][] {
  const count = complete(population(tree));
  if (count > MAX_COMPONENT_CELLS) {
    throw badInput(`too many cells to split: found ${count}, and the limit is ${MAX_COMPONENT_CELLS}; crop it first`);
  }
  const { budget } = tree.store;
  if (Number(count) * (CELL_BYTES + (tree.level >> 3)) > budget.room) throw budget.outOfMemory();
  const cells = [...cellsIn(tree)];
  const sets = new UnionFind(cells.length);

  let rows: NearbyRow[] = [];
  cells.forEach(({ x, y }, i) => {
    if (rows.at(-1)?.y !== y) {
      rows = [...rows.filter((row) => row.y >= y - distance), { y, first: i, from: i, to: i }];
      for (const row of rows) row.from = row.to = row.first;
    }
    const [left, right] = [x - distance, x + distance];
    for (const row of rows) {
      while (row.to < i && cells[row.to].y === row.y && cells[row.to].x <= right) row.to++;
      while (row.from < row.to && cells[row.from].x < left) row.from++;
      if (row.from === row.to) continue;
      // Each of the cells between these two is within `distance` of one of them, and so is joined to it already.
      sets.join(i, row.from);
      sets.join(i, row.to - 1);
    }
  });

  return [...sets.group(cells).values()];
}
