// A cluster that lies across a seam of a bounded grid is in pieces at opposite edges. This puts it together again.

import type { World } from "../../algorithms/seam/world.js";
import { spend, type Work } from "../../base/job.js";
import { UnionFind } from "../../base/union-find.js";
import type { Cell } from "../../pattern/cells.js";
import { gridRect } from "../../pattern/grid.js";
import { PauseCounter } from "../../pattern/pause-counter.js";
import { contains, grown, type Rect } from "../../pattern/tree.js";
import type { Grid } from "../../rules/model/rule.js";
import { type Claim, indexOfCell, inRowOrder, listCells, nearCells, withWorldOf } from "../objects/cell-lists.js";
import { isNearEdge, wrapped } from "../objects/grid-cells.js";
import { MOST_CELLS } from "./shapes.js";

/** With its groups and the places of its cells on the plane, a list takes this many times its size. */
const LIST_COPIES = 3;

/** The cells of a grid, in row order, as they show on a plane that is wrapped around it. */
class Cover {
  private readonly pauses = new PauseCounter();

  constructor(
    readonly cells: readonly Cell[],
    private readonly grid: Grid,
    private readonly distance: bigint,
  ) {}

  /** Calls `found` with each cell that shows within the distance of a place, by index, and with where it shows. */
  *around({ x, y }: Cell, found: (index: number, place: Cell) => void): Work<void> {
    const { cells, grid, distance } = this;
    for (let dy = -distance; dy <= distance; dy++) {
      for (let dx = -distance; dx <= distance; dx++) {
        const source = wrapped({ x: x + dx, y: y + dy, state: 0 }, grid);
        const index = indexOfCell(cells, source.x, source.y);
        if (index !== undefined) found(index, { x: x + dx, y: y + dy, state: cells[index].state });
      }
      spend(2 * Number(distance));
      if (this.pauses.isDue(2 * Number(distance))) yield;
    }
  }

  /** The cluster of a cell, in one piece around it. None if it goes all round the grid, and so meets itself. */
  *clusterOf(first: number): Work<Cell[]> {
    const places = new Map([[first, this.cells[first]]]);
    let meetsItself = false;
    for (const from of places.values()) {
      yield* this.around(from, (index, place) => {
        const { x, y } = places.get(index) ?? place;
        meetsItself ||= x !== place.x || y !== place.y;
        places.set(index, place);
      });
      if (meetsItself) return [];
    }
    return [...places.values()];
  }
}

function* unwrappedCells(world: World, grid: Grid, distance: number, claim: Claim): Work<Cell[]> {
  const listed = yield* listCells(world, (bytes) => claim(LIST_COPIES * bytes));
  const box = world.bounds() as Rect;
  const cells = contains(gridRect(grid, box), box) ? listed : inRowOrder(listed.map((cell) => wrapped(cell, grid)));
  const cover = new Cover(cells, grid, BigInt(distance));
  const sets = new UnionFind(cells.length);
  yield* nearCells(cells, cells, { distance, reach: world.store.rule.reach }, (i, j) => sets.join(i, j));
  const atSeams: number[] = [];
  for (const [i, cell] of cells.entries()) {
    if (!isNearEdge(cell, grid, distance)) continue;
    yield* cover.around(cell, (j, { x, y }) => {
      sets.join(i, j);
      if ((x !== cells[j].x || y !== cells[j].y) && atSeams.at(-1) !== i) atSeams.push(i);
    });
  }
  const divided = new Set(atSeams.map((i) => sets.find(i)));
  const clusters: Cell[][] = [];
  for (const [first, cluster] of sets.group(cells)) {
    if (cluster.length <= MOST_CELLS) clusters.push(divided.has(first) ? yield* cover.clusterOf(first) : cluster);
  }
  return clusters.flat();
}

/**
 * Runs `use` on a world, which must not be stepped, whose clusters on the plane are those that `world` has on its grid.
 * It lacks those that go all round the grid, and may lack those that are too large. `world` may itself be such a world.
 */
export function* withoutSeams<T>(world: World, distance: number, use: (world: World) => Work<T>): Work<T> {
  const { store, odd } = world;
  const { grid } = store.rule;
  const box = world.bounds();
  if (!box || !grid || grid.shape === "plane") return yield* use(world);
  const reached = grown(box, BigInt(distance));
  if (contains(gridRect(grid, reached), reached)) return yield* use(world);
  return yield* store.budget.claiming(function* (claim) {
    return yield* withWorldOf(store, yield* unwrappedCells(world, grid, distance, claim), odd, use);
  });
}
