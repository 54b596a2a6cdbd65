export interface NaiveCell {
  readonly x: number;
  readonly y: number;
  readonly state: number;
}

export type Direction = "nw" | "n" | "ne" | "w" | "c" | "e" | "sw" | "s" | "se";

/** The states of a cell, `c`, and of the eight around it. */
export type Neighborhood = Readonly<Record<Direction, number>>;

/** How far a `Neighborhood` extends from its centre. */
export const NEIGHBORHOOD_REACH = 1;

/** A rule without its grid. */
export interface Automaton {
  readonly states: number;
  /** The next state of the centre. Only B0 rules look at the generation, and only at its parity. */
  next(cells: Neighborhood, isOddGeneration: boolean): number;
}

export const MOORE: readonly Direction[] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
export const HEXAGONAL: readonly Direction[] = ["n", "e", "se", "s", "w", "nw"];
export const VON_NEUMANN: readonly Direction[] = ["n", "e", "s", "w"];

export function mapCells(cells: Neighborhood, change: (state: number) => number): Neighborhood {
  const { nw, n, ne, w, c, e, sw, s, se } = cells;
  return neighborhoodOf([nw, n, ne, w, c, e, sw, s, se].map(change));
}

/** From nine states in reading order. */
export function neighborhoodOf(states: ArrayLike<number>): Neighborhood {
  const [nw, n, ne, w, c, e, sw, s, se] = Array.from(states);
  return { nw, n, ne, w, c, e, sw, s, se };
}
