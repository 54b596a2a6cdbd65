/**
 * What is left of a rule once some cells have been read. Its meaning is private to each `Unfolding`, but equal residues
 * at equal depths behave alike, and the more often that equal behaviour gives equal residues, the smaller the tree.
 */
export type Residue = ArrayLike<number>;

/** A rule as something that reads one cell at a time, and answers as soon as it can. */
export interface Unfolding {
  /** The positions of the cells that matter, starting with the centre. */
  readonly order: readonly number[];
  readonly start: Residue;
  /** Takes in the state of the cell `order[depth]`. A number is the next state, and the last cell always gives one. */
  read(residue: Residue, depth: number, state: number): Residue | number;
}

/** What the rule gives for one neighbourhood. */
export function decide(unfolding: Unfolding, stateAt: (position: number) => number): number {
  let rest: Residue | number = unfolding.start;
  for (let depth = 0; typeof rest !== "number"; depth++)
    rest = unfolding.read(rest, depth, stateAt(unfolding.order[depth]));
  return rest;
}
