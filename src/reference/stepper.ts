import type { NaiveGrid } from "./grid.js";
import type { NaiveRule } from "./rule.js";
import type { NaiveCell } from "./types.js";

/** States by y, then by x. Absent cells have state 0. */
type Board = Map<number, Map<number, number>>;

function put(board: Board, x: number, y: number, state: number): void {
  const row = board.get(y) ?? new Map<number, number>();
  board.set(y, row.set(x, state));
}

/** The columns or rows that a side of the grid covers. */
function span(size: number): { origin: number; first: number; last: number } {
  const origin = 0 - Math.floor(size / 2);
  return size === 0 ? { origin, first: -Infinity, last: Infinity } : { origin, first: origin, last: origin + size - 1 };
}

/** The `count` whole numbers from `first` on. */
function range(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => first + i);
}

/** Copies what shows outside the grid into a border `reach` cells wide. Along an infinite side, only beside the cells. */
function fillBorder(board: Board, cells: readonly NaiveCell[], grid: NaiveGrid, reach: number): void {
  const [xs, ys] = [span(grid.width), span(grid.height)];
  const fill = (x: number, y: number): void => {
    const source = grid.shows(x - xs.origin, y - ys.origin);
    const state = source && board.get(source[1] + ys.origin)?.get(source[0] + xs.origin);
    if (state) put(board, x, y, state);
  };
  const along = (size: number, axis: "x" | "y"): Iterable<number> =>
    size === 0 ? new Set(cells.map((cell) => cell[axis])) : range(span(size).first - reach, size + 2 * reach);
  const beyond = (size: number): number[] =>
    size === 0 ? [] : [...range(span(size).first - reach, reach), ...range(span(size).last + 1, reach)];
  for (const y of beyond(grid.height)) for (const x of along(grid.width, "x")) fill(x, y);
  for (const x of beyond(grid.width)) for (const y of along(grid.height, "y")) fill(x, y);
}

/** The whole numbers within `reach` of any of the values, in ascending order. */
function widened(values: Iterable<number>, reach: number): number[] {
  const result: number[] = [];
  for (const value of Float64Array.from(values).sort()) {
    for (let near = value - reach; near <= value + reach; near++) {
      if (result.length === 0 || near > result[result.length - 1]) result.push(near);
    }
  }
  return result;
}

/**
 * The cells one generation after `generation`, sorted by y and then x. Cells of state 0 are left out, and on a bounded
 * grid so are any that were given outside it.
 */
export function naiveStep(cells: readonly NaiveCell[], rule: NaiveRule, generation: number | bigint = 0): NaiveCell[] {
  const isOddGeneration = BigInt(generation) % 2n !== 0n;
  const [xs, ys] = [span(rule.grid?.width ?? 0), span(rule.grid?.height ?? 0)];
  const isInside = (x: number, y: number): boolean => x >= xs.first && x <= xs.last && y >= ys.first && y <= ys.last;
  const board: Board = new Map();
  for (const { x, y, state } of cells) if (isInside(x, y)) put(board, x, y, state);
  const { reach } = rule;
  if (rule.grid) fillBorder(board, cells, rule.grid, reach);

  const result: NaiveCell[] = [];
  const side = 2 * reach + 1;
  const around = new Uint8Array(side * side);
  // Empty space stays empty, so only the cells within reach of a stored one need a look.
  for (const y of widened(board.keys(), reach)) {
    const rows = range(y - reach, side).map((at) => board.get(at) ?? new Map<number, number>());
    const columns = rows.flatMap((row) => [...row.keys()]);
    // The square slides along the row. It is empty but for its last column wherever a stretch of cells begins.
    let previous = Number.NaN;
    for (const x of widened(columns, reach)) {
      if (x === previous + 1) around.copyWithin(0, 1);
      else around.fill(0);
      previous = x;
      for (let row = 0; row < side; row++) around[row * side + side - 1] = rows[row].get(x + reach) ?? 0;
      if (!isInside(x, y)) continue;
      const state = rule.next(around, isOddGeneration, (x - xs.origin + y - ys.origin) % 2 !== 0);
      if (state !== 0) result.push({ x, y, state });
    }
  }
  return result;
}

/** The cells `steps` generations after `startGeneration`, sorted by y and then x. */
export function naiveRun(
  cells: readonly NaiveCell[],
  rule: NaiveRule,
  steps: number,
  startGeneration: number | bigint = 0,
): NaiveCell[] {
  let current = cells.filter(({ state }) => state !== 0).sort((a, b) => a.y - b.y || a.x - b.x);
  for (let step = 0; step < steps; step++) current = naiveStep(current, rule, BigInt(startGeneration) + BigInt(step));
  return current;
}
