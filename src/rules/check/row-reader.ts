// A table's rows, for searches that go through every neighbourhood.
import type { TableProgram } from "../model/program.js";
import { PermuteUnfolding } from "../unfold/permuted-table.js";
import { contains, type RowUnfolding, TableUnfolding } from "../unfold/table.js";
import type { Residue } from "../unfold/unfolding.js";

export function rowsOf(program: TableProgram): RowUnfolding {
  return program.permute ? new PermuteUnfolding(program, Number.POSITIVE_INFINITY) : new TableUnfolding(program);
}

/** Finds the states that no row in play can tell apart. Reading one of them does for all. */
export class StateClasses {
  /** By set: the number of the last call in which a row asked for it. */
  private readonly askedIn: Int32Array;
  private calls = 0;
  private readonly asked = new Int32Array(9);
  /** While a set splits the classes: the least state of each half of each. */
  private readonly leaders: Int16Array;

  constructor(
    private readonly rows: RowUnfolding,
    private readonly states: number,
  ) {
    this.askedIn = new Int32Array(rows.program.sets.length / 8);
    this.leaders = new Int16Array(2 * states);
  }

  /** By state: the least state from `least` on that the next cell could have to the same effect. */
  standIns(residue: Residue, depth: number, least = 0): Uint8Array {
    const { rows, states, asked, askedIn } = this;
    const standIns = new Uint8Array(states);
    // The rows that keep the centre as it is tell all its states apart.
    if (depth === 0) return standIns.map((_, state) => state);
    const call = ++this.calls;
    const alone: number[] = [];
    standIns.fill(least);
    for (let i = 0; i < residue.length; i++) {
      const count = rows.setsLeft(residue[i], asked);
      for (let j = 0; j < (rows.program.permute ? count : 1); j++) {
        const set = asked[j];
        if (set === 0 || askedIn[set] === call) continue;
        askedIn[set] = call;
        if (set <= states) alone.push(set - 1);
        else this.split(standIns, least, (state) => contains(rows.program.sets, set, state));
      }
    }
    // The states that are asked for one by one leave their classes all at once.
    if (alone.length > 0) this.split(standIns, least, (state) => askedIn[1 + state] === call);
    for (const state of alone) standIns[state] = state;
    return standIns;
  }

  private split(standIns: Uint8Array, least: number, isInside: (state: number) => boolean): void {
    const leaders = this.leaders.fill(-1);
    for (let state = least; state < this.states; state++) {
      const part = 2 * standIns[state] + (isInside(state) ? 1 : 0);
      if (leaders[part] < 0) leaders[part] = state;
      standIns[state] = leaders[part];
    }
  }
}
