// The neighbourhoods of Larger than Life, as weights. The cell at (x, y) looks at (x + dx, y + dy).
import type { RangeNeighborhood } from "../model/range-kernel.js";

type Shape = (dx: number, dy: number, r: number) => boolean | number;

const { abs } = Math;

/**
 * By the character after `N`. A shape includes its centre wherever that makes it more regular, and so quicker to sum.
 * The rule's conditions allow for that.
 */
const SHAPES: Readonly<Record<string, Shape>> = {
  M: () => true,
  N: (dx, dy, r) => abs(dx) + abs(dy) <= r,
  C: (dx, dy, r) => dx * dx + dy * dy <= r * r + r,
  2: (dx, dy, r) => dx * dx + dy * dy <= r * r,
  B: (dx, dy) => ((dx + dy) & 1) === 1,
  D: (dx, dy) => ((dx + dy) & 1) === 0,
  "+": (dx, dy) => dx === 0 || dy === 0,
  X: (dx, dy) => abs(dx) === abs(dy),
  "*": (dx, dy) => dx === 0 || dy === 0 || abs(dx) === abs(dy),
  "#": (dx, dy) => abs(dx) === 1 || abs(dy) === 1,
  H: (dx, dy, r) => abs(dx - dy) <= r,
  A: (dx, dy) => dx === 0 || dy === 0 || dx === dy,
  3: (dx, dy) => (dx === 0 && dy < 0) || (dy === 0 && dx < 0) || (dx === dy && dx > 0),
  L: (dx, dy, r) => abs(dx) <= (dy < 0 ? 2 * r + 1 + dy : 2 * r - dy),
  G: (dx, dy, r) => (r + 1 - abs(dx)) * (r + 1 - abs(dy)),
};

export const SHAPE_LETTERS: readonly string[] = Object.keys(SHAPES);

/** Weights on the rectangle of cells that lie within `reachX` columns and `reachY` rows of a centre. */
export interface Mask {
  readonly reachX: number;
  readonly reachY: number;
  /** Row by row. */
  readonly weights: Int16Array;
}

/** How far the neighbourhood extends to either side. Up and down it never extends further. */
export function reachOf({ letter, range }: RangeNeighborhood): number {
  return letter === "L" ? 2 * range : range;
}

/** The weights that a cell gives to those around it. Under a triangular rule, a cell whose x + y is even. */
export function maskOf(neighborhood: RangeNeighborhood): Mask {
  const { letter, range } = neighborhood;
  const reachX = reachOf(neighborhood);
  if (neighborhood.weights) return { reachX, reachY: range, weights: Int16Array.from(neighborhood.weights) };
  const shape = SHAPES[letter];
  const weights = new Int16Array((2 * reachX + 1) * (2 * range + 1));
  for (let dy = -range, at = 0; dy <= range; dy++) {
    for (let dx = -reachX; dx <= reachX; dx++) weights[at++] = Number(shape(dx, dy, range));
  }
  return { reachX, reachY: range, weights };
}

/** The weight at an offset from the centre, which is 0 outside the mask. */
export function weightAt({ reachX, reachY, weights }: Mask, dx: number, dy: number): number {
  return abs(dx) > reachX || abs(dy) > reachY ? 0 : weights[(dy + reachY) * (2 * reachX + 1) + dx + reachX];
}

/** Whether each offset (x, y) has the same weight as (a x + b y, c x + d y). The map must be one to one. */
export function isUnchangedBy(mask: Mask, [a, b, c, d]: readonly number[]): boolean {
  const { reachX, reachY, weights } = mask;
  for (let y = -reachY, at = 0; y <= reachY; y++) {
    for (let x = -reachX; x <= reachX; x++, at++) {
      if (weights[at] !== 0 && weights[at] !== weightAt(mask, a * x + b * y, c * x + d * y)) return false;
    }
  }
  return true;
}
