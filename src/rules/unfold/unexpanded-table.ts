import { outcomeOf, type UnexpandedTableProgram } from "../model/program.js";
import type { Values } from "../model/transition.js";
import { maskWhere, matchLine } from "./match.js";
import type { Residue, Unfolding } from "./unfolding.js";

/** Tries the lines of a table one by one, once the whole neighbourhood is known. A residue is the states read so far. */
export class UnexpandedTableUnfolding implements Unfolding {
  readonly order: readonly number[];
  readonly start: Residue = [];
  /** The distinct entries of the table. */
  private readonly sets: readonly Values[];
  /** For each input of each transition in turn: its index in `sets`. */
  private readonly inputSets: Int32Array;

  constructor(private readonly program: UnexpandedTableProgram) {
    this.order = program.order;
    const inputs = program.transitions.flatMap(({ entries }) => entries.slice(0, -1));
    this.sets = [...new Set(inputs)];
    const indices = new Map(this.sets.map((values, index) => [values, index]));
    this.inputSets = Int32Array.from(inputs, (values) => indices.get(values) as number);
  }

  read(residue: Residue, depth: number, state: number): Residue | number {
    const { transitions, permute } = this.program;
    if (depth === 0 && !transitions.some(({ entries }) => entries[0].includes(state))) return state;
    const [centre, ...neighbors] = [...Array.from(residue), state];
    if (permute) neighbors.sort((a, b) => a - b);
    const cells = [centre, ...neighbors];
    return cells.length < this.order.length ? cells : this.nextState(cells);
  }

  private nextState(cells: readonly number[]): number {
    const { sets, inputSets } = this;
    // By set: a mask of the cells that it holds, the centre lowest, or -1 until that is needed.
    const masks = new Int16Array(sets.length).fill(-1);
    const maskOf = (set: number): number => {
      if (masks[set] < 0) masks[set] = maskWhere(cells, (state) => sets[set].includes(state));
      return masks[set];
    };
    const { transitions, isLabelled } = this.program;
    for (let line = 0, first = 0; line < transitions.length; line++, first += cells.length) {
      // Nearly every line fails on one entry alone, which is far cheaper to see than its bindings and symmetries.
      let isPossible = (maskOf(inputSets[first]) & 1) !== 0;
      for (let i = 1; isPossible && i < cells.length; i++) isPossible = maskOf(inputSets[first + i]) > 1;
      const match = isPossible && matchLine(transitions[line], cells, this.program);
      if (match) return isLabelled ? outcomeOf(transitions[line].index + 1, match.next) : match.next;
    }
    return cells[0];
  }
}
