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

/** Copies into the border around the grid what shows there. Along an infinite side, that is as far as the cells reach. */
function fillBorder(board: Board, cells: readonly NaiveCell[], grid: NaiveGrid): void {
  const [xs, ys] = [span(grid.width), span(grid.height)];
  const fill = (x: number, y: number): void => {
    const source = grid.shows(x - xs.origin, y - ys.origin);
    const state = source && board.get(source[1] + ys.origin)?.get(source[0] + xs.origin);
    if (state) put(board, x, y, state);
  };
  const along = (size: number, axis: "x" | "y"): Iterable<number> =>
    size === 0
      ? new Set(cells.map((cell) => cell[axis]))
      : Array.from({ length: size + 2 }, (_, i) => span(size).first - 1 + i);
  if (grid.height > 0) for (const x of along(grid.width, "x")) for (const y of [ys.first - 1, ys.last + 1]) fill(x, y);
  if (grid.width > 0) for (const y of along(grid.height, "y")) for (const x of [xs.first - 1, xs.last + 1]) fill(x, y);
}

/** The values, and those one less and one more, in ascending order. */
function widened(values: Iterable<number>): number[] {
  const result: number[] = [];
  for (const value of Float64Array.from(values).sort()) {
    for (let near = value - 1; near <= value + 1; near++) {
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
  if (rule.grid) fillBorder(board, cells, rule.grid);

  const result: NaiveCell[] = [];
  const around = new Uint8Array(9);
  // Empty space stays empty, so only the cells next to a stored one need a look.
  for (const y of widened(board.keys())) {
    const rows = [y - 1, y, y + 1].map((at) => board.get(at) ?? new Map<number, number>());
    for (const x of widened([...rows[0].keys(), ...rows[1].keys(), ...rows[2].keys()])) {
      if (!isInside(x, y)) continue;
      for (let i = 0; i < 9; i++) around[i] = rows[Math.floor(i / 3)].get(x - 1 + (i % 3)) ?? 0;
      const state = rule.next(around, isOddGeneration);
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
