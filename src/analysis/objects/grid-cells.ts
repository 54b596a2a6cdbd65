// Cells and the edges of a bounded grid.

import type { Work } from "../../base/job.js";
import type { Cell } from "../../pattern/cells.js";
import { gridSource } from "../../rules/grid.js";
import type { Grid, Rule } from "../../rules/model/rule.js";
import { boxOf, indexOfCell, moved, nearCells } from "./cell-lists.js";

type Place = readonly [x: number, y: number];

/** The cell moved by a map of places, which are counted from the grid's top-left. No map moves it along an infinite side. */
function mapped(
  { x, y, state }: Cell,
  { width, height }: Grid,
  map: (place: Place) => Place | undefined,
): Cell | undefined {
  const from = [width === 0 ? 0 : Number(x) + (width >> 1), height === 0 ? 0 : Number(y) + (height >> 1)] as const;
  const to = map(from);
  return to && { x: x + BigInt(to[0] - from[0]), y: y + BigInt(to[1] - from[1]), state };
}

/** Whether a cell is in the outermost `depth` rows or columns along a finite side. */
export function isNearEdge({ x, y }: Cell, { width, height }: Grid, depth: number): boolean {
  const isNear = (at: bigint, size: number): boolean =>
    size !== 0 && (at < depth - (size >> 1) || at >= size - (size >> 1) - depth);
  return isNear(x, width) || isNear(y, height);
}

/** The indexes of those of `cells`, which are in row order, that can affect a cell in one generation, across a seam too. */
export function neighborsAmong(cells: readonly Cell[], { x, y }: Cell, { reach, grid }: Rule): number[] {
  const found: number[] = [];
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      const beside = { x: x + BigInt(dx), y: y + BigInt(dy), state: 0 };
      const source = grid ? mapped(beside, grid, (place) => gridSource(grid, ...place)) : beside;
      const index = source && indexOfCell(cells, source.x, source.y);
      if (index !== undefined) found.push(index);
    }
  }
  return found;
}

/** `nearCells` within a rule's reach, across the seams of a torus that has no shift. A plane has none. */
export function* nearAcrossPlainSeams(
  cells: readonly Cell[],
  others: readonly Cell[],
  grid: Grid,
  reach: number,
  found: (cell: number, other: number) => void,
): Work<void> {
  if (grid.shape === "plane") return;
  const outer = [...cells.keys()].filter((i) => isNearEdge(cells[i], grid, reach));
  const outerCells = outer.map((i) => cells[i]);
  for (const across of [-1, 0, 1]) {
    for (const down of across === 0 ? [-1, 1] : [-1, 0, 1]) {
      const beyond = [...moved(outerCells, BigInt(across * grid.width), BigInt(down * grid.height))];
      yield* nearCells(beyond, others, { distance: reach, reach }, (i, j) => found(outer[i], j));
    }
  }
}

/** The same place of the grid, seen from one seam nearer. Undefined for a place that is on the grid. */
function acrossSeam(grid: Grid, [x, y]: Place): Place | undefined {
  const { width, height, twistX, twistY, shiftX, shiftY } = grid;
  const beyond = (at: number, size: number): number => (at < 0 ? -1 : Number(size !== 0 && at >= size));
  const [east, south] = [beyond(x, width), beyond(y, height)];
  if (east === 0 && south === 0) return undefined;
  if (grid.shape === "sphere") {
    // Its top edge is joined to its left edge, and its right edge to its bottom edge.
    if (east !== 0) return [y, east < 0 ? -1 - x : 2 * width - 1 - x];
    return [south < 0 ? -1 - y : 2 * width - 1 - y, x];
  }
  if (east !== 0) return [x - east * width, twistY ? height - 1 - shiftY - y : y + east * shiftY];
  return [twistX ? width - 1 - shiftX - x : x + south * shiftX, y - south * height];
}

/** Where a cell of the plane lies when the plane is wrapped around a grid. A grid without seams moves no cell. */
export function wrapped(cell: Cell, grid: Grid): Cell {
  if (grid.shape === "plane") return cell;
  return mapped(cell, grid, (start) => {
    let place = start;
    for (let next = acrossSeam(grid, place); next; next = acrossSeam(grid, place)) place = next;
    return place;
  }) as Cell;
}

/** A guess at the cells of the plane that these are, if they lie across the seams of a torus. */
export function unwrapped(cells: readonly Cell[], grid: Grid): readonly Cell[] {
  if (grid.shape !== "torus") return cells;
  const [width, height, shiftX, shiftY] = [grid.width, grid.height, grid.shiftX, grid.shiftY].map(BigInt);
  const box = boxOf(cells);
  const acrossX = width !== 0n && 2n * box.width > width;
  const acrossY = height !== 0n && 2n * box.height > height;
  return cells.map(({ x, y, state }) => {
    const [east, south] = [BigInt(acrossX && x < 0n), BigInt(acrossY && y < 0n)];
    return { x: x + east * width - south * shiftX, y: y + south * height - east * shiftY, state };
  });
}
