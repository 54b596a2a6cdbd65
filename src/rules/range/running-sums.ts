// How to add up a neighbourhood in a few operations a cell, however large it is.
//
// A plane of running sums along a step u holds P(p) = Q(p) + P(p - u), where Q is the plane that it is made from. The
// sum of Q along a straight run of steps u is then the difference of two entries of P. So each plane trades the weights
// on Q for their differences along u, which are fewer if the weights are mostly equal. A square needs two planes and
// four entries, a diamond three planes and eight entries, and a circle a number of entries that grows with its edge.
import type { RangeNeighborhood } from "../model/range-kernel.js";
import { type Mask, maskOf } from "./neighborhoods.js";

type Step = readonly [dx: number, dy: number];

/** Running sums of the plane numbered `source`. Plane 0 holds the values of the cells, and the others count from 1. */
export interface Plane {
  readonly source: number;
  readonly step: Step;
}

/** An entry of a plane, at an offset from the cell, and what it is multiplied by. */
export interface Term {
  readonly plane: number;
  readonly dx: number;
  readonly dy: number;
  readonly weight: number;
}

export interface SumPlan {
  readonly reachX: number;
  readonly reachY: number;
  /** Moore's neighbourhood has a routine of its own, which needs room for the two planes and no terms. */
  readonly isSquare: boolean;
  readonly planes: readonly Plane[];
  /** The terms of a cell's sum. A triangular neighbourhood has a second list, for cells whose x + y is odd. */
  readonly terms: ReadonlyArray<readonly Term[]>;
}

/** No term lies further than this above the neighbourhood or to one side of it, and none lies below it. */
export const OVERHANG = 4;

const DOWN: Step = [0, 1];
const RIGHT: Step = [1, 0];
/** Steps that are applied to all of the weights: none for lines, then for solid shapes, checkerboards and pyramids. */
const OPENINGS: ReadonlyArray<readonly Step[]> = [[], [DOWN], [[0, 2]], [DOWN, DOWN, RIGHT]];
/** Steps that are then applied to runs of equal weights. */
const RUN_STEPS: readonly Step[] = [RIGHT, DOWN, [1, 1], [-1, 1], [2, 0]];
/** A plane costs about as much as this many terms. */
const PLANE_COST = 3;
/** At a long range a plane takes megabytes, so it must also save this share of the terms. */
const LEAST_SHARE_SAVED = 1 / 8;
/** An opening that leaves more weights than this is not finished. Every neighbourhood has one that leaves fewer. */
const MOST_LEFT = 1 << 15;

/** Weights in a rectangle with room around the mask, so that no step from one that is not 0 leads outside. */
class Weights {
  private readonly width: number;
  private readonly cells: Int32Array;

  constructor(
    private readonly mask: Mask,
    isUpsideDown: boolean,
  ) {
    const [columns, rows] = [2 * mask.reachX + 1, 2 * mask.reachY + 1];
    this.width = columns + 2 * OVERHANG;
    this.cells = new Int32Array(this.width * (rows + 2 * OVERHANG));
    for (let row = 0; row < rows; row++) {
      const from = (isUpsideDown ? rows - 1 - row : row) * columns;
      this.cells.set(mask.weights.subarray(from, from + columns), (row + OVERHANG) * this.width + OVERHANG);
    }
  }

  /** Turns the weights into those that give the same sum on the running sums along `step`. */
  differentiate([dx, dy]: Step): void {
    const { cells } = this;
    const stride = dy * this.width + dx;
    for (let at = 0; at < cells.length - stride; at++) cells[at] -= cells[at + stride];
  }

  /** The places whose weights are not 0, in reading order. */
  places(): number[] {
    const { cells } = this;
    const places: number[] = [];
    for (let at = 0; at < cells.length; at++) if (cells[at] !== 0) places.push(at);
    return places;
  }

  /** The runs of three or more equal weights along `step` that start at any of `places`. */
  runs(places: readonly number[], [dx, dy]: Step): number[][] {
    const { cells } = this;
    const stride = dy * this.width + dx;
    return places.flatMap((first) => {
      if (cells[first] === 0 || cells[first - stride] === cells[first]) return [];
      const run = [first];
      for (let at = first + stride; cells[at] === cells[first]; at += stride) run.push(at);
      return run.length >= 3 ? [run] : [];
    });
  }

  /** Removes the weight at a place, and gives it as a term. */
  take(at: number, plane: number): Term {
    const dx = (at % this.width) - OVERHANG - this.mask.reachX;
    const dy = Math.floor(at / this.width) - OVERHANG - this.mask.reachY;
    const weight = this.cells[at];
    this.cells[at] = 0;
    return { plane, dx, dy, weight };
  }
}

function planWith(opening: readonly Step[], mask: Mask, isTriangular: boolean): SumPlan | undefined {
  const planes: Plane[] = opening.map((step, source) => ({ source, step }));
  const source = opening.length;
  const parts = (isTriangular ? [false, true] : [false]).map((isUpsideDown) => {
    const weights = new Weights(mask, isUpsideDown);
    for (const step of opening) weights.differentiate(step);
    return { weights, places: weights.places(), terms: [] as Term[] };
  });
  if (parts[0].places.length > MOST_LEFT) return undefined;

  for (const step of RUN_STEPS) {
    const runs = parts.map(({ weights, places }) => weights.runs(places, step));
    const saved = runs.flat().reduce((sum, run) => sum + run.length - 2, 0);
    if (saved <= Math.max(PLANE_COST, LEAST_SHARE_SAVED * parts[0].places.length)) continue;
    const plane = planes.push({ source, step });
    parts.forEach(({ weights, terms }, part) => {
      for (const run of runs[part]) {
        const taken = run.map((at) => weights.take(at, plane));
        const { dx, dy, weight } = taken[0];
        terms.push({ plane, dx: dx - step[0], dy: dy - step[1], weight: -weight }, taken[run.length - 1]);
      }
    });
  }
  const terms = parts.map(({ weights, places, terms: ofRuns }) =>
    ofRuns.concat(places.map((at) => weights.take(at, source)).filter(({ weight }) => weight !== 0)),
  );
  return { reachX: mask.reachX, reachY: mask.reachY, isSquare: false, planes, terms };
}

/** The work of one cell's sum, in terms. */
export function costOf({ planes, terms }: SumPlan): number {
  return PLANE_COST * planes.length + terms.flat().length;
}

/** The cheapest plan that any of the openings leads to. */
export function planSums(neighborhood: RangeNeighborhood): SumPlan {
  const { letter, range } = neighborhood;
  if (letter === "M") {
    const planes = [DOWN, RIGHT].map((step, source) => ({ source, step }));
    return { reachX: range, reachY: range, isSquare: true, planes, terms: [[]] };
  }
  const mask = maskOf(neighborhood);
  const plans = OPENINGS.flatMap((opening) => planWith(opening, mask, neighborhood.isTriangular) ?? []);
  return plans.reduce((best, plan) => (costOf(plan) < costOf(best) ? plan : best));
}
