// Whether one line of a table matches one neighbourhood, and how. The cells are in the table's order, the centre first.
import type { UnexpandedTableProgram } from "../model/program.js";
import { countBindings, type Transition, type Values, valuesOfBinding } from "../model/transition.js";

export type Symmetry = Pick<UnexpandedTableProgram, "permute" | "variants">;

export interface Match {
  readonly next: number;
  /** For each place of the ring: which of the line's neighbours matches there. */
  readonly variant: readonly number[];
}

/** A bound variable can only take a state that is present, so the cost does not grow with its number of values. */
export function matchLine(
  { entries, bound }: Transition,
  cells: readonly number[],
  symmetry: Symmetry,
): Match | undefined {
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
    const variant = centre & 1 ? fittingVariant(neighbors, symmetry) : undefined;
    const output = entries[entries.length - 1];
    if (variant) return { next: boundValue(output) ?? output[0], variant };
  }
  return undefined;
}

/** The first symmetry in which the entries fit the neighbours. Each is a mask of the cells it accepts, the centre lowest. */
function fittingVariant(masks: readonly number[], { permute, variants }: Symmetry): readonly number[] | undefined {
  const variant = variants.find((entries) => entries.every((entry, place) => masks[entry] & (2 << place)));
  return variant ?? (permute ? fittingOrder(masks) : undefined);
}

/** Gives each entry a place in turn, moving earlier ones aside where they have another: a matching by augmenting paths. */
export function fittingOrder(masks: readonly number[]): number[] | undefined {
  const holders = masks.map(() => -1);
  let tried = 0;
  const take = (entry: number, mayMoveHolder: boolean): boolean =>
    holders.some((holder, place) => {
      if ((masks[entry] & ~tried & (2 << place)) === 0 || (holder >= 0 && !mayMoveHolder)) return false;
      tried |= 2 << place;
      if (holder >= 0 && !seat(holder)) return false;
      holders[place] = entry;
      return true;
    });
  // Free places come first, so that entries stay in their written order where they can.
  const seat = (entry: number): boolean => take(entry, false) || take(entry, true);
  for (let entry = 0; entry < masks.length; entry++) {
    tried = 0;
    if (!seat(entry)) return undefined;
  }
  return holders;
}

function countOf(state: number, cells: readonly number[]): number {
  return cells.reduce((count, other) => count + (other === state ? 1 : 0), 0);
}

export function maskWhere(cells: readonly number[], accepts: (state: number) => boolean): number {
  return cells.reduce((mask, state, i) => (accepts(state) ? mask | (1 << i) : mask), 0);
}
