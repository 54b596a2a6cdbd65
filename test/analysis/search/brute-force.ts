// `find`, `replace` and `diff` on lists of cells, by trying everything, with the naive stepper for phases.
import { naiveGrid } from "../../../src/reference/grid.js";
import { type NaiveCell, type NaiveRule, naiveStep } from "../../../src/reference/index.js";
import { listed, moved } from "../../support/universes.js";

type Turn = (x: number, y: number) => [number, number];

export const TURNS: Record<string, Turn> = {
  none: (x, y) => [x, y],
  "rotate-90": (x, y) => [-y, x],
  "rotate-180": (x, y) => [-x, -y],
  "rotate-270": (x, y) => [y, -x],
  "left-right": (x, y) => [-x, y],
  "top-bottom": (x, y) => [x, -y],
  diagonal: (x, y) => [y, x],
  antidiagonal: (x, y) => [-y, -x],
};
export const SQUARE = Object.keys(TURNS);

const bySixths = (times: number, x: number, y: number): [number, number] =>
  times === 0 ? [x, y] : bySixths(times - 1, x - y, x);
for (const times of [1, 2, 4, 5]) TURNS[`rotate-${60 * times}`] = (x, y) => bySixths(times, x, y);
for (const times of [1, 2, 4, 5]) TURNS[`diagonal-rotate-${60 * times}`] = (x, y) => bySixths(times, y, x);
export const HEXAGON = Object.keys(TURNS).filter((name) => !/90|270|left|top/.test(name));

export const sorted = (cells: readonly NaiveCell[]) => [...cells].sort((a, b) => a.y - b.y || a.x - b.x);

export function turned(cells: readonly NaiveCell[], orientation: string) {
  return sorted(
    cells.map(({ x, y, state }) => {
      const [column, row] = TURNS[orientation](x, y);
      return { x: column + 0, y: row + 0, state };
    }),
  );
}

export function boxOf(cells: readonly NaiveCell[]) {
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 };
}

/** The box as the library gives it, once the cells are shifted. */
export function bigBox(cells: readonly NaiveCell[], dx = 0n, dy = 0n) {
  if (cells.length === 0) return null;
  const { x, y, width, height } = boxOf(cells);
  return { x: BigInt(x) + dx, y: BigInt(y) + dy, width: BigInt(width), height: BigInt(height) };
}

export const atOrigin = (cells: readonly NaiveCell[]) => moved(cells, -boxOf(cells).x, -boxOf(cells).y);

const keyOf = (x: number, y: number) => `${x},${y}`;

/** Of two cells at one place, the later wins. */
export function merged(cells: readonly NaiveCell[]) {
  return sorted([...new Map(cells.map((cell) => [keyOf(cell.x, cell.y), cell])).values()]);
}

/** The phases of a pattern that recurs within `most` generations, or else undefined. */
export function phasesOf(cells: readonly NaiveCell[], rule: NaiveRule, most: number, step = 1) {
  const phases = [sorted(cells)];
  while (phases.length <= most) {
    const next = naiveStep(phases[phases.length - 1], rule, phases.length - 1);
    if (next.length === 0) return undefined;
    if (phases.length % step === 0 && listed(atOrigin(next)) === listed(atOrigin(phases[0]))) return phases;
    phases.push(next);
  }
  return undefined;
}

/** Takes a cell to the cell of the grid that shows there. On the plane, or beyond an edge that is not joined, it stays. */
export function wrapperFor(suffix = "") {
  if (suffix === "" || suffix.startsWith(":P")) return (cell: NaiveCell) => cell;
  const grid = naiveGrid(suffix.slice(1));
  const [left, top] = [-(grid.width >> 1), -(grid.height >> 1)];
  return ({ x, y, state }: NaiveCell) => {
    const [column, row] = grid.shows(x - left, y - top) as [number, number];
    return { x: column + left, y: row + top, state };
  };
}

export interface NaiveSearch {
  phases: readonly NaiveCell[][];
  orientations: readonly string[];
  halo: number;
  suffix?: string;
  /** The corners to try for a box of this size. Default: all that put the first cell on a live one. */
  corners?(width: number, height: number): Array<{ x: number; y: number }>;
}

export function naiveFind(pattern: readonly NaiveCell[], { phases, orientations, halo, suffix, corners }: NaiveSearch) {
  const states = new Map(pattern.map(({ x, y, state }) => [keyOf(x, y), state]));
  const wrap = wrapperFor(suffix);
  const seen = new Set<string>();
  const matches = [];
  for (const [phase, cells] of phases.entries()) {
    for (const orientation of orientations) {
      const box = boxOf(turned(cells, orientation));
      const shape = atOrigin(turned(cells, orientation));
      const { width, height } = box;
      for (const { x, y } of corners?.(width, height) ?? moved(pattern, -shape[0].x, -shape[0].y)) {
        const isThere = (cell: NaiveCell) => {
          const place = wrap({ ...cell, x: cell.x + x, y: cell.y + y });
          return states.get(keyOf(place.x, place.y)) === cell.state;
        };
        if (!shape.every(isThere)) continue;
        const placed = moved(shape, x, y);
        const own = merged(placed.map(wrap));
        if (own.length < shape.length || seen.has(listed(own))) continue;
        const ownKeys = new Set(own.map((cell) => keyOf(cell.x, cell.y)));
        const isCrowded = (cell: NaiveCell) => {
          for (let dy = -halo; dy <= halo; dy++) {
            for (let dx = -halo; dx <= halo; dx++) {
              const near = wrap({ x: cell.x + dx, y: cell.y + dy, state: 1 });
              if (states.has(keyOf(near.x, near.y)) && !ownKeys.has(keyOf(near.x, near.y))) return true;
            }
          }
          return false;
        };
        if (placed.some(isCrowded)) continue;
        seen.add(listed(own));
        matches.push({ x, y, width, height, phase, orientation, cells: own, dx: x - box.x, dy: y - box.y });
      }
    }
  }
  return matches.sort((a, b) => a.y - b.y || a.x - b.x);
}

/** `freshAt` gives the new pattern so many generations on. */
export function naiveReplace(
  pattern: readonly NaiveCell[],
  matches: ReturnType<typeof naiveFind>,
  freshAt: (phase: number) => NaiveCell[],
  suffix?: string,
) {
  const cleared = new Set(matches.flatMap(({ cells }) => cells.map(({ x, y }) => keyOf(x, y))));
  const written = matches
    .flatMap(({ phase, orientation, dx, dy }) => moved(turned(freshAt(phase), orientation), dx, dy))
    .map(wrapperFor(suffix))
    .sort((a, b) => a.state - b.state);
  return merged([...pattern.filter(({ x, y }) => !cleared.has(keyOf(x, y))), ...written]);
}

/** The cells that differ, each in the state that it has in `b`, or else in `a`. */
export function naiveDiff(a: readonly NaiveCell[], b: readonly NaiveCell[]) {
  const [inA, inB] = [a, b].map((cells) => new Set(cells.map((cell) => listed([cell]))));
  return merged([...a, ...b].filter((cell) => inA.has(listed([cell])) !== inB.has(listed([cell]))));
}

/** The shift of `a` that leaves fewest cells different: the shortest of those, then the highest, then the leftmost. */
export function naiveAlign(
  a: readonly NaiveCell[],
  b: readonly NaiveCell[],
  isAllowed = (_dx: number, _dy: number) => true,
) {
  const gains = new Map([["0,0", { dx: 0, dy: 0, gain: 0 }]]);
  for (const from of a) {
    for (const to of b) {
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const gain = (gains.get(keyOf(dx, dy))?.gain ?? 0) + (from.state === to.state ? 2 : 1);
      if (isAllowed(dx, dy)) gains.set(keyOf(dx, dy), { dx, dy, gain });
    }
  }
  const length = ({ dx, dy }: { dx: number; dy: number }) => Math.abs(dx) + Math.abs(dy);
  return [...gains.values()].sort((p, q) => q.gain - p.gain || length(p) - length(q) || p.dy - q.dy || p.dx - q.dx)[0];
}
