/** The whole numbers from `low` to `high`, both included. */
export type Interval = readonly [low: number, high: number];

/** The sums at which a cell of state 0 becomes 1, and one of state 1 stays. Each list ascends, with gaps. */
export interface Conditions {
  readonly birth: readonly Interval[];
  readonly survival: readonly Interval[];
}

/** Which cells of the square around a cell count, and by how much. */
export interface RangeNeighborhood {
  /** The character after `N` in the rule's name. */
  readonly letter: string;
  readonly range: number;
  /** For `N@` and `NW`: the weight of each cell of the square, row by row. */
  readonly weights?: Int8Array;
  /** Cells whose x + y is odd see the neighbourhood upside down. On a grid, x and y count from its top-left cell. */
  readonly isTriangular: boolean;
}

/**
 * A Larger than Life rule. A cell's fate depends on one sum: over its neighbourhood, of each cell's weight times the
 * value of its state. The conditions act on the stored cells, so a sum of 0 never gives birth, under B0 either.
 */
export interface RangeKernel {
  readonly kind: "range";
  readonly states: number;
  readonly neighborhood: RangeNeighborhood;
  /** By state. State 0 has the value 0. Absent if state 1 has the value 1, and no other counts. */
  readonly values?: Int8Array;
  /** No sum is further from 0 than this. */
  readonly bound: number;
  /** No cell is born more than so many columns, or rows, beyond the box around the live ones. Often half the reach. */
  readonly spread: readonly [x: number, y: number];
  /** Applied from an even generation, and from every generation if `odd` is absent. */
  readonly even: Conditions;
  /** Applied from an odd generation. Present only under B0, if a cell among live neighbours dies. */
  readonly odd?: Conditions;
}
