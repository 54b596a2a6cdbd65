// Patterns as lists of cells. Coordinates are bigints, as in a tree, so no distance between objects is too great.

import { World } from "../../algorithms/seam/world.js";
import { abs, bitLength } from "../../base/arithmetic.js";
import { spend, type Work } from "../../base/job.js";
import { UnionFind } from "../../base/union-find.js";
import { type Cell, setCells } from "../../pattern/cells.js";
import { cellsIn } from "../../pattern/list-cells.js";
import { emptyTree, type Rect } from "../../pattern/tree.js";
import type { Store } from "../../store/store.js";
import { using } from "../period/worlds.js";

/** Counts bytes against the memory budget, for as long as the list that takes them is kept. It may throw `memory-limit`. */
export type Claim = (bytes: number) => void;

/** A search does not list all the cells of a larger pattern, as that is not worth its time. */
export const MOST_LISTED_CELLS = 600_000n;

/** What a cell takes in a list, besides the digits of its coordinates. */
export const CELL_BYTES = 100;
/** With the groups, boxes, tracks and copies that are made from it, a list of cells takes this many times its size. */
const LIST_COPIES = 4;
/** Listing a cell costs about this share of a new node. */
const CELL_WORK = 1 / 2;
/** A few milliseconds' worth. */
export const CELLS_BETWEEN_PAUSES = 4096;

/** The memory that a list of a world's cells takes. */
export function* listBytes(world: World): Work<number> {
  const box = world.bounds();
  const bits = box ? bitLength(abs(box.x) + box.width) + bitLength(abs(box.y) + box.height) : 0;
  return Number(yield* world.population()) * (CELL_BYTES + (bits >> 3));
}

/** The cells that are not in state 0, row by row. The memory is claimed before the first is listed. */
export function* listCells(world: World, claim: Claim): Work<Cell[]> {
  claim(yield* listBytes(world));
  const cells: Cell[] = [];
  for (const cell of cellsIn(yield* world.toTree())) if (cells.push(cell) % CELLS_BETWEEN_PAUSES === 0) yield;
  spend(CELL_WORK * cells.length);
  return cells;
}

/** Sets cells in a world, to state 0 too. They may be in any order. */
function* paint(world: World, cells: Iterable<Cell>): Work<void> {
  const batch: Cell[] = [];
  const flush = (): void => {
    world.tree = world.store.retryAfterCollectingSync(() => setCells(world.tree, batch));
    batch.length = 0;
  };
  for (const cell of cells) {
    if (batch.push(cell) < CELLS_BETWEEN_PAUSES) continue;
    flush();
    yield;
  }
  flush();
}

/** Runs `use` on a world of these cells, which may be in any order. `odd` is as in `World`. */
export function* withWorldOf<T>(
  store: Store,
  cells: Iterable<Cell>,
  odd: boolean,
  use: (world: World) => Work<T>,
): Work<T> {
  return yield* using(new World(emptyTree(store), odd ? 1n : 0n), function* (world) {
    yield* paint(world, cells);
    return yield* use(world);
  });
}

export function* removeCells(world: World, cells: Iterable<Cell>): Work<void> {
  yield* world.toTree();
  yield* paint(
    world,
    Array.from(cells, ({ x, y }) => ({ x, y, state: 0 })),
  );
}

export function* moved(cells: Iterable<Cell>, dx: bigint, dy: bigint): Generator<Cell> {
  for (const { x, y, state } of cells) yield { x: x + dx, y: y + dy, state };
}

/** The bounding box of at least one cell. */
export function boxOf(cells: readonly Cell[]): Rect {
  let [{ x: left, y: top }] = cells;
  let [right, bottom] = [left, top];
  for (const { x, y } of cells) {
    if (x < left) left = x;
    if (x > right) right = x;
    if (y < top) top = y;
    if (y > bottom) bottom = y;
  }
  return { x: left, y: top, width: right - left + 1n, height: bottom - top + 1n };
}

function precedes(cell: Cell, x: bigint, y: bigint): boolean {
  return cell.y < y || (cell.y === y && cell.x < x);
}

export function inRowOrder(cells: readonly Cell[]): Cell[] {
  return [...cells].sort((a, b) => (precedes(a, b.x, b.y) ? -1 : 1));
}

/** The index of the cell at (x, y) in a list that is in row order, if there is one. */
export function indexOfCell(cells: readonly Cell[], x: bigint, y: bigint): number | undefined {
  let [low, high] = [0, cells.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (precedes(cells[middle], x, y)) low = middle + 1;
    else high = middle;
  }
  return cells[low]?.x === x && cells[low].y === y ? low : undefined;
}

/** For each cell of a list in row order, the index after its chain: the cells of its row that follow within `reach`. */
function chainEnds(cells: readonly Cell[], reach: bigint): Int32Array {
  const ends = new Int32Array(cells.length);
  for (let i = cells.length - 1; i >= 0; i--) {
    const next = cells[i + 1];
    ends[i] = next?.y === cells[i].y && next.x - cells[i].x <= reach ? ends[i + 1] : i + 1;
  }
  return ends;
}

/**
 * Calls `found` with each cell and each of `others` within `distance` in x and y, by index. Both are in row order.
 * Under a long `reach` that would be millions for each cell, so the first of those of the others that are in one row,
 * and each within reach of the last, stands for them all. Within one list, a few cells of such a chain look for it all.
 */
export function* nearCells(
  cells: readonly Cell[],
  others: readonly Cell[],
  { distance, reach }: { readonly distance: number; readonly reach: number },
  found: (cell: number, other: number) => void,
): Work<void> {
  const span = BigInt(distance);
  const ends = reach > 1 ? chainEnds(others, BigInt(reach)) : undefined;
  const cellsBetweenPauses = Math.ceil(CELLS_BETWEEN_PAUSES / reach);
  // For each row within the distance, the first of the others that is not before the part of that row in question.
  const cursors = new Int32Array(2 * distance + 1);
  let rows: bigint[] = [];
  let lookedFrom = 0n;
  for (let i = 0; i < cells.length; i++) {
    const { x, y } = cells[i];
    if ((i + 1) % cellsBetweenPauses === 0) yield;
    const isInsideChain = ends && cells === others && ends[i - 1] === ends[i] && i + 1 < ends[i];
    // The cell that looked last, and the next one, then see all that this one does.
    if (isInsideChain && cells[i + 1].x - lookedFrom <= span) {
      found(i, i - 1);
      continue;
    }
    lookedFrom = x;
    if (rows[distance] !== y) rows = Array.from(cursors, (_, row) => y + BigInt(row - distance));
    const [left, right] = [x - span, x + span];
    for (let row = 0; row < cursors.length; row++) {
      let j = cursors[row];
      while (j < others.length && precedes(others[j], left, rows[row])) j++;
      cursors[row] = j;
      for (; j < others.length && others[j].y === rows[row] && others[j].x <= right; j = ends ? ends[j] : j + 1) {
        found(i, j);
      }
    }
  }
}

/**
 * The cells in clusters, each in row order. Two cells within `distance` in x and y, which is at least the rule's reach,
 * are in the same cluster. By default those are any two that can affect one cell.
 */
export function* clustersOf(world: World, claim: Claim, distance = 2 * world.store.rule.reach): Work<Cell[][]> {
  const cells = yield* listCells(world, (bytes) => claim(LIST_COPIES * bytes));
  const sets = new UnionFind(cells.length);
  const { reach } = world.store.rule;
  yield* nearCells(cells, cells, { distance, reach }, (i, j) => i > j && sets.join(i, j));
  return [...sets.group(cells).values()];
}
