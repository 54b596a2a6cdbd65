// A rule of any family of range 1, as something that reads the centre and then the neighbours in the order of a rule tree.
// A tree can be read in no other, and the other families in any, so two rules can be read side by side.
import { badInput } from "../../base/errors.js";
import type { Work } from "../../base/job.js";
import { bitOf, C, inTreeOrder } from "../model/neighborhood.js";
import type { RangeKernel } from "../model/range-kernel.js";
import type { Rule } from "../model/rule.js";
import { maskOf } from "../range/neighborhoods.js";
import { expand } from "../table-compiler.js";
import { OverlayUnfolding } from "../unfold/overlay.js";
import { unfold } from "../unfold/unfold.js";
import type { Residue, Unfolding } from "../unfold/unfolding.js";
import { VonNeumannUnfolding } from "../unfold/von-neumann.js";
import { nextFromSum, valueInSum } from "./one-cell.js";
import { rowsOf, StateClasses } from "./row-reader.js";
import { type WrittenTable, writtenTable } from "./written-table.js";

export interface OrderedRule {
  readonly states: number;
  readonly unfolding: Unfolding;
  /** By state: the least that the next cell could have to the same effect. Absent where reading each costs little. */
  standIns?(residue: Residue, depth: number): Uint8Array;
}

/** The rule's ring of neighbours. `purpose` completes the sentence "only a rule of range 1 can be ...". */
export function ringOf({ name, neighbors, reach }: Rule, purpose: string): readonly number[] {
  if (neighbors) return neighbors;
  const reason = reach > 1 ? `reaches ${reach} cells` : "has triangles for cells";
  throw badInput(`${name} ${reason}, and only a rule of range 1 on squares can be ${purpose}`);
}

/** A residue is the bits of the live cells so far. */
export function tableOfBits(table: Uint8Array, neighbors: readonly number[]): OrderedRule {
  const order = [C, ...inTreeOrder(neighbors)];
  const read = (residue: Residue, depth: number, state: number): Residue | number => {
    const index = residue[0] + state * bitOf(order[depth]);
    return depth === neighbors.length ? table[index] : [index];
  };
  return { states: 2, unfolding: { order, start: [0], read } };
}

/** A residue is the centre and the weighted sum so far. */
function weightedSum(kernel: RangeKernel, order: readonly number[]): Unfolding {
  const { weights } = maskOf(kernel.neighborhood);
  const read = (residue: Residue, depth: number, state: number): Residue | number => {
    const centre = depth === 0 ? state : residue[0];
    const sum = residue[1] + weights[order[depth]] * valueInSum(kernel, state);
    return centre > 1 || depth === order.length - 1 ? nextFromSum(kernel, centre, sum) : [centre, sum];
  };
  return { order, start: [0, 0], read };
}

/** The rule as it acts on the stored cells, from an even generation. */
export function* orderedRule(rule: Rule, ring: readonly number[]): Work<OrderedRule> {
  const { kernel, states } = rule;
  const neighbors = inTreeOrder(ring);
  if (kernel.kind === "bits") return tableOfBits(kernel.even, ring);
  if (kernel.kind === "range") return { states, unfolding: weightedSum(kernel, [C, ...neighbors]) };
  const { program } = kernel;
  if (program.kind === "tree") return { states, unfolding: unfold(program, states) };
  if (program.kind === "jvn") return { states, unfolding: new VonNeumannUnfolding(program, neighbors) };
  if ("base" in program) return { states, unfolding: new OverlayUnfolding({ ...program, neighbors }, states) };
  const { table } = (yield* writtenTable(rule)) as WrittenTable;
  const unfolding = rowsOf(yield* expand(table, { neighbors }));
  const classes = new StateClasses(unfolding, states);
  return { states, unfolding, standIns: (residue, depth) => classes.standIns(residue, depth) };
}
