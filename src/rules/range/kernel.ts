// From a Larger than Life rule as it is written to the conditions on a plain weighted sum of stored cells.
import { bitOf, C, tabulate } from "../model/neighborhood.js";
import type { Conditions, Interval, RangeKernel } from "../model/range-kernel.js";
import type { BitKernel, Rule } from "../model/rule.js";
import { complement, includes, shifted, subtractedFrom, within } from "./intervals.js";
import { isUnchangedBy, type Mask, maskOf, weightAt } from "./neighborhoods.js";
import { badRule, type WrittenRule } from "./notation.js";

/** Throws if the rule's counts are not among those that its neighbourhood allows, or if empty space would fill. */
export function kernelOf(rule: WrittenRule): Pick<Rule, "kernel" | "isInverted"> {
  const { name, states, middle, neighborhood, stateWeights } = rule;
  const mask = maskOf(neighborhood);
  let [total, positive] = [0, 0];
  for (let i = 0; i < mask.weights.length; i++) {
    total += mask.weights[i];
    positive += Math.max(0, mask.weights[i]);
  }
  // Only under NG and NW is the weight of the centre a part of the rule's own count.
  const addedCentre = "GW".includes(neighborhood.letter) ? 0 : weightAt(mask, 0, 0);
  const most = (positive - addedCentre) * Math.max(...(stateWeights ?? [1])) + middle;
  checkCounts(name, "S", rule.survival, middle, most);
  checkCounts(name, "B", rule.birth, 0, most);
  if (states > 2 && includes(rule.birth, 0)) throw badRule(name, "a rule of more than two states cannot have B0");

  // The sum leaves out the weight of state 0, which is then the same for every cell.
  const values = stateWeights && Int8Array.from(stateWeights, (weight) => weight - stateWeights[0]);
  const emptyCount = total * (stateWeights?.[0] ?? 0);
  if (stateWeights?.[0] && includes(rule.birth, emptyCount)) {
    throw badRule(
      name,
      `the rule turns empty space into live cells: by the weight of state 0, its count is ${emptyCount}`,
    );
  }
  const birth = shifted(rule.birth, -emptyCount);
  const survival = shifted(rule.survival, addedCentre - emptyCount - (neighborhood.letter === "W" ? 0 : middle));
  const greatestValue = Math.max(...(values?.map(Math.abs) ?? [1]));
  const bound = (2 * positive - total) * greatestValue;
  const [even, odd] = onStoredCells({ birth, survival }, total * (values?.[1] ?? 1)).map((conditions) => ({
    birth: within(bound, conditions.birth),
    survival: within(bound, conditions.survival),
  }));
  // No interval of births includes 0, so the sum nearest to 0 is at an end of one.
  const leastBirth = Math.min(...[...even.birth, ...(odd?.birth ?? [])].flat().map(Math.abs));
  // If a neighbourhood is the same upside down, odd cells are no different from even ones.
  const isTriangular = neighborhood.isTriangular && !isUnchangedBy(mask, [1, 0, 0, -1]);
  const kernel: RangeKernel = {
    kind: "range",
    states,
    neighborhood: { ...neighborhood, isTriangular },
    values,
    bound,
    spread: spreadOf(mask, leastBirth / greatestValue),
    even,
    odd,
  };
  const fitsTables = states === 2 && mask.reachX === 1 && !isTriangular;
  return { kernel: fitsTables ? asTables(kernel, mask) : kernel, isInverted: includes(birth, 0) && !odd };
}

/** How many columns, and rows, from the centre the weights on one side can start, and still add up to `needed`. */
function spreadOf({ reachX, reachY, weights }: Mask, needed: number): [x: number, y: number] {
  const [columns, rows] = [reachX, reachY].map((reach) => new Float64Array(2 * reach + 1));
  for (let row = 0, at = 0; row < rows.length; row++) {
    for (let column = 0; column < columns.length; column++, at++) {
      columns[column] += Math.abs(weights[at]);
      rows[row] += Math.abs(weights[at]);
    }
  }
  const spreadAlong = (lines: Float64Array, reach: number): number => {
    for (let distance = reach, before = 0, after = 0; distance > 0; distance--) {
      before += lines[reach - distance];
      after += lines[reach + distance];
      if (Math.max(before, after) >= needed) return distance;
    }
    return 0;
  };
  return [spreadAlong(columns, reachX), spreadAlong(rows, reachY)];
}

function checkCounts(name: string, list: string, intervals: readonly Interval[], least: number, most: number): void {
  const stray = intervals.flat().find((count) => count < least || count > most);
  if (stray === undefined) return;
  throw badRule(name, `found ${stray} after ${list}, expected a count from ${least} to ${most}`);
}

/**
 * Under B0 the background is alive, always or at odd generations, and it is the holes in it that are stored. Gives the
 * conditions for every generation, or for the even and the odd ones. `full` is the sum among cells that are all alive.
 */
function onStoredCells({ birth, survival }: Conditions, full: number): Conditions[] {
  if (!includes(birth, 0)) return [{ birth, survival }];
  const fromHoles = { birth: subtractedFrom(full, survival), survival: subtractedFrom(full, birth) };
  const toHoles = (to: Conditions): Conditions => ({ birth: complement(to.birth), survival: complement(to.survival) });
  return includes(survival, full) ? [toHoles(fromHoles)] : [toHoles({ birth, survival }), fromHoles];
}

/** A rule of two states on 3x3 cells runs several times as fast in the kernels that take 128 cells at once. */
function asTables({ values, even, odd }: RangeKernel, { weights }: Mask): BitKernel {
  const tableOf = ({ birth, survival }: Conditions): Uint8Array =>
    tabulate((index) => {
      const sum = weights.reduce((sofar, weight, position) => sofar + (index & bitOf(position) ? weight : 0), 0);
      return includes(index & bitOf(C) ? survival : birth, sum * (values?.[1] ?? 1));
    });
  return { kind: "bits", even: tableOf(even), odd: odd && tableOf(odd) };
}
