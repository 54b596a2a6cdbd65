// A rule of any family, as a function of the cells around one cell.
import { bitOf, C, offsetOf } from "../model/neighborhood.js";
import type { RangeKernel } from "../model/range-kernel.js";
import type { Rule } from "../model/rule.js";
import { includes } from "../range/intervals.js";
import { maskOf, weightAt } from "../range/neighborhoods.js";
import { TABLE_NEIGHBORHOODS } from "../symmetry.js";
import { unfold } from "../unfold/unfold.js";
import { decide } from "../unfold/unfolding.js";

/** A place, by how far it is to the right of a cell and below it. */
export interface Offset {
  readonly dx: number;
  readonly dy: number;
}

/** The name that a table has for the rule's neighbourhood. Larger than Life has others, such as `R5,NM`. */
export function neighborhoodName({ neighbors, kernel }: Rule): string {
  const known = TABLE_NEIGHBORHOODS.find(({ ring }) => ring.join() === neighbors?.join());
  if (known) return known.name;
  const { range, letter } = (kernel as RangeKernel).neighborhood;
  return `R${range},N${letter}`;
}

/** The next state of a stored cell under Larger than Life, from the weighted sum around it. */
export function nextFromSum(kernel: RangeKernel, centre: number, sum: number, isOddGeneration = false): number {
  const { birth, survival } = (isOddGeneration && kernel.odd) || kernel.even;
  if (centre === 0) return includes(birth, sum) ? 1 : 0;
  return centre === 1 && includes(survival, sum) ? 1 : (centre + 1) % kernel.states;
}

/** What a state counts for in that sum. */
export function valueInSum({ values }: RangeKernel, state: number): number {
  return values?.[state] ?? (state === 1 ? 1 : 0);
}

export interface CellRule {
  /** The cells that matter: the centre, then a table's ring, or without one the rest of the neighbourhood row by row. */
  readonly offsets: Offset[];
  /** The next state of the stored cell, from the states at those offsets. */
  next(cells: readonly number[], isOddGeneration: boolean): number;
}

/** `isUpsideDown` is for the odd cells of a triangular rule. */
export function cellRule({ kernel, neighbors }: Rule, isUpsideDown: boolean): CellRule {
  if (kernel.kind === "range") return rangeRule(kernel, neighbors, isUpsideDown);
  const order = [C, ...(neighbors ?? [])];
  return {
    offsets: order.map(offsetOf),
    next(cells, isOddGeneration) {
      if (kernel.kind === "states") {
        return decide(unfold(kernel.program, kernel.states), (position) => cells[order.indexOf(position)]);
      }
      const index = order.reduce((bits, position, i) => bits + cells[i] * bitOf(position), 0);
      return ((isOddGeneration && kernel.odd) || kernel.even)[index];
    },
  };
}

function rangeRule(kernel: RangeKernel, neighbors: Rule["neighbors"], isUpsideDown: boolean): CellRule {
  const mask = maskOf(kernel.neighborhood);
  const weightOf = ({ dx, dy }: Offset): number => weightAt(mask, dx, isUpsideDown ? -dy : dy);
  const offsets = [C, ...(neighbors ?? [])].map(offsetOf);
  for (let dy = -mask.reachY; !neighbors && dy <= mask.reachY; dy++) {
    for (let dx = -mask.reachX; dx <= mask.reachX; dx++) {
      if ((dx !== 0 || dy !== 0) && weightOf({ dx, dy }) !== 0) offsets.push({ dx, dy });
    }
  }
  return {
    offsets,
    next(cells, isOddGeneration) {
      const sum = cells.reduce((total, state, i) => total + weightOf(offsets[i]) * valueInSum(kernel, state), 0);
      return nextFromSum(kernel, cells[0], sum, isOddGeneration);
    },
  };
}
