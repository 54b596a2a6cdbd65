// Taking a periodic shape apart into objects that do not depend on each other, however close they sit.
import type { Work } from "../../base/job.js";
import { UnionFind } from "../../base/union-find.js";
import type { LocalCell } from "../../pattern/local-cells.js";
import { gridSource } from "../../rules/grid.js";
import type { Grid } from "../../rules/model/rule.js";
import type { Store } from "../../store/store.js";
import { step, using } from "../period/worlds.js";
import { boxOf, localCellsOf, moved } from "./cell-lists.js";
import { type Orbit, worldOf } from "./orbits.js";

/** Coordinates below this, of either sign, pack exactly into one number. */
const PACKING_LIMIT = 2 ** 25;

function placeOf(x: number, y: number): number {
  return x * 2 * PACKING_LIMIT + y;
}

/** The places of a cell and its eight neighbours, across the edges of a grid too. */
function neighbourhood({ x, y }: LocalCell, grid: Grid | undefined): number[] {
  const [left, top] = grid ? [-Math.floor(grid.width / 2), -Math.floor(grid.height / 2)] : [0, 0];
  const places: number[] = [];
  for (let i = 0; i < 9; i++) {
    const [column, row] = [x - 1 + (i % 3) - left, y - 1 + Math.floor(i / 3) - top];
    const source = grid ? gridSource(grid, column, row) : [column, row];
    if (source) places.push(placeOf(source[0] + left, source[1] + top));
  }
  return places;
}

/** The cells of all phases, numbered in order, in sets that are each to become an object. */
class Parts {
  readonly partition: UnionFind;
  /** The number of each phase's first cell. */
  private readonly firsts: number[] = [0];

  constructor(
    private readonly store: Store,
    private readonly shape: Orbit,
  ) {
    for (const phase of shape.phases) this.firsts.push(this.firsts[this.firsts.length - 1] + phase.length);
    this.partition = new UnionFind(this.firsts[shape.phases.length]);
  }

  /** The cells of each part at a time from 0 to the period. */
  at(time: number): Map<number, LocalCell[]> {
    return this.partition.group(this.cells(time), this.first(time));
  }

  /** Joins each cell to its neighbours, in its own phase and in the one before. */
  joinTouching(time: number): void {
    const around = this.finder(time);
    for (const at of [time, time + 1]) {
      this.cells(at).forEach((cell, i) => {
        for (const other of around(cell)) this.partition.join(this.first(at) + i, other);
      });
    }
  }

  /** Steps each part alone. One that then has a cell too many is joined to a part that held the cell back. */
  *joinDependent(time: number): Work<boolean> {
    const { store, shape, partition } = this;
    const next = this.at(time + 1);
    const around = this.finder(time);
    const odd = shape.odd !== (time % 2 === 1);
    const joins: Array<[number, number]> = [];
    for (const [part, localCells] of this.at(time)) {
      const alone = yield* using(worldOf(store, localCells, odd), function* (world) {
        yield* step(world, 1n);
        return localCellsOf(world.tree);
      });
      const expected = new Set(next.get(part)?.map(({ x, y }) => placeOf(x, y)));
      const extra = alone.find(({ x, y }) => !expected.has(placeOf(x, y)));
      const other = extra && around(extra).find((cell) => partition.find(cell) !== part);
      if (other !== undefined) joins.push([part, other]);
    }
    for (const [part, other] of joins) partition.join(part, other);
    return joins.length > 0;
  }

  private first(time: number): number {
    return this.firsts[time % this.shape.phases.length];
  }

  private cells(time: number): readonly LocalCell[] {
    const { phases, dx, dy } = this.shape;
    return time < phases.length ? phases[time] : moved(phases[0], dx, dy);
  }

  /** Gives the numbers of the cells of one phase that lie at or next to a cell. */
  private finder(time: number): (cell: LocalCell) => number[] {
    const numbers = new Map(this.cells(time).map(({ x, y }, i) => [placeOf(x, y), this.first(time) + i]));
    return (cell) => neighbourhood(cell, this.store.rule.grid).flatMap((place) => numbers.get(place) ?? []);
  }
}

/** The first phase of each object in a shape. Each runs alone just as it does among the others. */
export function* objectsIn(store: Store, shape: Orbit): Work<ReadonlyArray<readonly LocalCell[]>> {
  const { phases } = shape;
  if (Object.values(boxOf(phases.flat())).some((edge) => Math.abs(edge) > PACKING_LIMIT / 2)) return [phases[0]];
  const parts = new Parts(store, shape);
  for (let time = 0; time < phases.length; time++) {
    parts.joinTouching(time);
    yield;
  }
  // Two parts that are each right alone need not be right as a pair, so any join calls for another full round.
  for (let time = 0, quiet = 0; quiet < phases.length && parts.at(0).size > 1; time = (time + 1) % phases.length) {
    quiet = (yield* parts.joinDependent(time)) ? 0 : quiet + 1;
  }
  return [...parts.at(0).values()];
}
