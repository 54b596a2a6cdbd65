// Whether two rules differ on any neighbourhood. They read the same cells side by side, and two residues that have been
// proved to act alike become one, so the work is the sum of the two rules' sizes and not their product.
import type { Work } from "../../base/job.js";
import { C, inTreeOrder, MOORE, tabulate } from "../model/neighborhood.js";
import type { Rule } from "../model/rule.js";
import type { Residue } from "../unfold/unfolding.js";
import { Effort } from "./effort.js";
import { type Claim, NO_VALUE, Residues } from "./residues.js";
import { type OrderedRule, orderedRule, ringOf, tableOfBits } from "./tree-order.js";

export interface Counterexample {
  /** In a table's order, the centre first. That is Moore's if the two rules have different neighbourhoods. */
  readonly cells: number[];
  /** What each rule makes of the centre. */
  readonly next: [number, number];
}

/** One of the two rules, which passes over the cells that only the other has. */
class Side {
  /** By the depth of the search: that of this rule, or -1 if it does not read the cell. */
  private readonly depths: number[];

  constructor(
    private readonly rule: OrderedRule,
    order: readonly number[],
  ) {
    this.depths = order.map((position) => rule.unfolding.order.indexOf(position));
  }

  read(rest: Residue | number, depth: number, state: number): Residue | number {
    const own = this.depths[depth];
    return typeof rest === "number" || own < 0 ? rest : this.rule.unfolding.read(rest, own, state);
  }

  /** Gives, for each state, the least that has the same effect. */
  standIns(rest: Residue | number, depth: number): (state: number) => number {
    if (typeof rest === "number" || this.depths[depth] < 0) return () => 0;
    const standIns = this.rule.standIns?.(rest, this.depths[depth]);
    return (state) => standIns?.[state] ?? state;
  }
}

class Comparison {
  /** By position: the states on the way to the present pair, and 0 beyond it. */
  readonly cells = new Uint8Array(9);
  /** The value of a residue is another that has been proved to act alike. */
  private readonly residues: Residues;
  private readonly effort = new Effort();

  constructor(
    private readonly sides: readonly [Side, Side],
    private readonly order: readonly number[],
    private readonly states: number,
    claim: Claim,
  ) {
    this.residues = new Residues(claim);
  }

  /** The two next states at the first neighbourhood on which they differ, which is left in `cells`. */
  *visit(a: Residue | number, b: Residue | number, depth: number): Work<[number, number] | undefined> {
    const [first, second] = this.sides;
    const [standInA, standInB] = [first.standIns(a, depth), second.standIns(b, depth)];
    const tried = new Set<number>();
    for (let state = 0; state < this.states; state++) {
      const pair = 256 * standInA(state) + standInB(state);
      if (tried.has(pair)) continue;
      tried.add(pair);
      if (this.effort.isPauseDue(8 * (lengthOf(a) + lengthOf(b)))) yield;
      this.cells[this.order[depth]] = state;
      const [restA, restB] = [first.read(a, depth, state), second.read(b, depth, state)];
      if (typeof restA === "number" && typeof restB === "number") {
        if (restA !== restB) return [restA, restB];
        continue;
      }
      const [idA, idB] = [this.leaderOf(restA, depth, 0), this.leaderOf(restB, depth, 1)];
      if (idA === idB) continue;
      const difference = yield* this.visit(restA, restB, depth + 1);
      if (difference) return difference;
      // The visit joined only deeper residues, so these two are still the leaders of their classes.
      this.residues.set(idA, idB);
    }
    this.cells[this.order[depth]] = 0;
    return undefined;
  }

  /** The id that stands for all that are known to act like `rest`. A next state is the same thing on either side. */
  private leaderOf(rest: Residue | number, depth: number, side: number): number {
    const { residues } = this;
    const id = typeof rest === "number" ? residues.idOf(3 * depth + 2, [rest]) : residues.idOf(3 * depth + side, rest);
    let leader = id;
    while (residues.get(leader) !== NO_VALUE) leader = residues.get(leader);
    for (let at = id; at !== leader; ) {
      const next = residues.get(at);
      residues.set(at, leader);
      at = next;
    }
    return leader;
  }
}

function lengthOf(rest: Residue | number): number {
  return typeof rest === "number" ? 0 : rest.length;
}

/** The rule as it is written. Under B0 that is not what is applied to the stored cells. */
function* asWritten(rule: Rule, ring: readonly number[]): Work<OrderedRule> {
  const { kernel, isInverted } = rule;
  if (kernel.kind !== "bits" || !(isInverted || kernel.odd)) return yield* orderedRule(rule, ring);
  return tableOfBits(
    tabulate((index) => kernel.even[isInverted ? 511 - index : index] === 0),
    ring,
  );
}

/** A neighbourhood of the states that both rules have, on which they differ, unless there is none. */
export function* differenceBetween(a: Rule, b: Rule, claim: Claim): Work<Counterexample | undefined> {
  const [ringA, ringB] = [ringOf(a, "compared"), ringOf(b, "compared")];
  if (a.kernel === b.kernel) return undefined;
  const [ruleA, ruleB] = [yield* asWritten(a, ringA), yield* asWritten(b, ringB)];
  const order = [C, ...inTreeOrder([...ringA, ...ringB])];
  const sides = [new Side(ruleA, order), new Side(ruleB, order)] as const;
  const comparison = new Comparison(sides, order, Math.min(a.states, b.states), claim);
  const next = yield* comparison.visit(ruleA.unfolding.start, ruleB.unfolding.start, 0);
  const ring = ringA.join() === ringB.join() ? ringA : MOORE;
  return next && { cells: [C, ...ring].map((position) => comparison.cells[position]), next };
}
