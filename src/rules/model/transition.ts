/** States in the order of their declaration, without repeats. Each definition of a variable is one such object. */
export type Values = Uint8Array;

/** A line of a rule table. */
export interface Transition {
  /** Its place among the lines of the table, from 0. */
  readonly index: number;
  /** The centre, the ring of neighbours and the output. */
  readonly entries: readonly Values[];
  /** The variables that take one value throughout the line, the fastest-changing first. */
  readonly bound: readonly Values[];
}

/** A binding is a choice of one value for each bound variable. Bindings are numbered in order of precedence. */
export function countBindings(bound: readonly Values[]): number {
  return bound.reduce((product, values) => product * values.length, 1);
}

/** The value of each variable. The number of a binding has a digit for each, the fastest-changing lowest. */
export function valuesOfBinding(bound: readonly Values[], binding: number): number[] {
  let digits = binding;
  return bound.map((values) => {
    const value = values[digits % values.length];
    digits = Math.floor(digits / values.length);
    return value;
  });
}
