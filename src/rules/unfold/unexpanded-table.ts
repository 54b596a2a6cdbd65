import type { UnexpandedTableProgram } from "../model/program.js";
import { countBindings, type Transition, type Values, valuesOfBinding } from "../model/transition.js";
import type { Residue, Unfolding } from "./unfolding.js";

/**
 * Tries the lines of a table one by one, once the whole neighbourhood is known. A residue is the states read so far.
 * A bound variable can only take a state that is present, so the cost does not grow with its number of values.
 */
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
    const { transitions } = this.program;
    for (let line = 0, first = 0; line < transitions.length; line++, first += cells.length) {
      // Nearly every line fails on one entry alone, which is far cheaper to see than its bindings and symmetries.
      let isPossible = (maskOf(inputSets[first]) & 1) !== 0;
      for (let i = 1; isPossible && i < cells.length; i++) isPossible = maskOf(inputSets[first + i]) > 1;
      const output = isPossible ? this.outputOf(transitions[line], cells) : undefined;
      if (output !== undefined) return output;
    }
    return cells[0];
  }

  /** The next state that a line gives to the centre of `cells`, if it matches. */
  private outputOf({ entries, bound }: Transition, cells: readonly number[]): number | undefined {
    const inputs = entries.slice(0, -1);
    const candidates: Values[] = [];
    for (const values of bound) {
      const uses = inputs.filter((entry) => entry === values).length;
      const frequent = cells.filter((state, i) => cells.indexOf(state) === i && countOf(state, cells) >= uses);
      const present = frequent.filter((state) => values.includes(state));
      if (present.length === 0) return undefined;
      candidates.push(Uint8Array.from(present.sort((a, b) => values.indexOf(a) - values.indexOf(b))));
    }
    for (let binding = 0; binding < countBindings(candidates); binding++) {
      const chosen = valuesOfBinding(candidates, binding);
      const boundValue = (entry: Values): number | undefined => chosen[bound.indexOf(entry)];
      const [centre, ...neighbors] = inputs.map((entry) => {
        const value = boundValue(entry);
        return maskWhere(cells, (state) => (value === undefined ? entry.includes(state) : state === value));
      });
      const output = entries[entries.length - 1];
      if (centre & 1 && this.fits(neighbors)) return boundValue(output) ?? output[0];
    }
    return undefined;
  }

  /** Whether the entries fit the neighbours in some symmetry. Each is a mask of the cells it accepts, the centre lowest. */
  private fits(masks: readonly number[]): boolean {
    const { permute, variants } = this.program;
    if (!permute) return variants.some((variant) => variant.every((entry, i) => masks[entry] & (2 << i)));
    // Each member is a set of cells that the entries so far can use up, one each.
    let usable = new Set([1]);
    for (const mask of masks) {
      const next = new Set<number>();
      for (const used of usable) {
        for (let free = mask & ~used; free !== 0; free &= free - 1) next.add(used | (free & -free));
      }
      usable = next;
    }
    return usable.size > 0;
  }
}

function countOf(state: number, cells: readonly number[]): number {
  return cells.reduce((count, other) => count + (other === state ? 1 : 0), 0);
}

function maskWhere(cells: readonly number[], accepts: (state: number) => boolean): number {
  return cells.reduce((mask, state, i) => (accepts(state) ? mask | (1 << i) : mask), 0);
}
