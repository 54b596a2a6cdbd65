// A search for neighbourhoods that the lines of a labelled table decide. It reads one cell at a time, and remembers each
// set of rows in play that it has been through. It goes on only while some row in play is of a line that is still in
// doubt, so most lines cost one path, and a dead one only the neighbourhoods that it matches.
import type { Work } from "../../base/job.js";
import { labelOf, type TableProgram } from "../model/program.js";
import { isSubset, type RowUnfolding } from "../unfold/table.js";
import type { Residue } from "../unfold/unfolding.js";
import { Effort } from "./effort.js";
import { type Claim, NO_VALUE, Residues } from "./residues.js";
import { rowsOf, StateClasses } from "./row-reader.js";

/** Looking for rows that one earlier row hides is a shortcut, so it gets only so many passes over a residue. */
const PASSES_FOR_HIDDEN_ROWS = 16;

export class LineSearch {
  private readonly rows: RowUnfolding;
  private readonly classes: StateClasses;
  private readonly visited: Residues;
  readonly effort = new Effort();
  private readonly sets = new Int32Array(9);
  private readonly otherSets = new Int32Array(9);
  /** By set: its greatest state. */
  private readonly greatest: Uint8Array;

  constructor(
    private readonly program: TableProgram,
    private readonly states: number,
    /** By label: 1 for a line that is not in doubt. The search sets it for each line that it sees decide a cell. */
    private readonly isReached: Uint8Array,
    claim: Claim,
  ) {
    this.rows = rowsOf(program);
    this.classes = new StateClasses(this.rows, states);
    this.visited = new Residues(claim);
    this.greatest = Uint8Array.from({ length: program.sets.length / 8 }, (_, set) => {
      const word = program.sets.subarray(8 * set, 8 * set + 8).findLastIndex((bits) => bits !== 0);
      return 32 * word + 31 - Math.clz32(program.sets[8 * set + word]);
    });
  }

  /** Under `permute` the order of the neighbours does not matter, so they are taken in ascending order, from `least`. */
  *visit(residue = this.rows.start, depth = 0, least = 0): Work<void> {
    const standIns = this.classes.standIns(residue, depth, least);
    for (let state = least; state < this.states; state++) {
      if (standIns[state] !== state) continue;
      if (this.effort.isPauseDue(8 * residue.length + this.states)) yield;
      const rest = this.rows.read(residue, depth, state);
      if (typeof rest === "number") {
        this.isReached[labelOf(rest)] = 1;
        continue;
      }
      const nextLeast = this.program.permute && depth > 0 ? state : 0;
      const inDoubt = this.pruned(nextLeast === 0 ? rest : this.withinReach(rest, nextLeast));
      if (!inDoubt) continue;
      const id = this.visited.idOf(256 * depth + nextLeast, inDoubt);
      if (this.visited.get(id) !== NO_VALUE) continue;
      this.visited.set(id, 1);
      yield* this.visit(inDoubt, depth + 1, nextLeast);
    }
  }

  /** Without the rows that still need a state below `least`. */
  private withinReach(residue: Residue, least: number): number[] {
    const { rows, sets, greatest } = this;
    return Array.from(residue).filter((entry) => {
      for (let i = rows.setsLeft(entry, sets) - 1; i >= 0; i--) if (greatest[sets[i]] < least) return false;
      return true;
    });
  }

  /**
   * The rows up to the last that could yet show a line to be reachable, if there is one, and then the row that is sure
   * to match. That one may now win where a dropped row would have, but only if its line is not in doubt.
   */
  private pruned(residue: Residue): Residue | undefined {
    let passes = PASSES_FOR_HIDDEN_ROWS;
    for (let last = residue.length - 1; last >= 0; last--) {
      if (this.isReached[labelOf(this.rows.outputOf(residue[last]))]) continue;
      if (last === residue.length - 1) return residue;
      if (passes-- > 0 && this.isHidden(residue, last)) continue;
      const kept = Array.from(residue);
      kept.splice(last + 1, residue.length - last - 2);
      return kept;
    }
    return undefined;
  }

  /** Whether one earlier row plainly takes all that the row at `at` matches. */
  private isHidden(residue: Residue, at: number): boolean {
    const { rows, sets, otherSets, program } = this;
    const count = rows.setsLeft(residue[at], sets);
    for (let earlier = at - 1; earlier >= 0; earlier--) {
      rows.setsLeft(residue[earlier], otherSets);
      let i = 0;
      while (i < count && (sets[i] === otherSets[i] || isSubset(program.sets, sets[i], otherSets[i]))) i++;
      if (i === count) return true;
    }
    return false;
  }
}
