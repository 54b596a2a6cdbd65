import type { JobOptions } from "../../base/job-options.js";
import type { Integer } from "../../base/read-numbers.js";

export interface ObjectsOptions extends JobOptions {
  /** The longest period to look for, however much work that takes. Default: 4,096, or less for a large cluster. */
  readonly maxPeriod?: Integer;
}

/** The objects that a pattern holds as it is. */
export interface ObjectInventory {
  /** How many there are of each, keyed as in a census. The commonest is first. */
  readonly objects: Readonly<Record<string, bigint>>;
  /** The live cells that are in no object. */
  readonly otherCells: bigint;
  /** Those of the other cells whose clusters were not run, being too large or wrapped around a grid. Absent if none. */
  readonly untriedCells?: bigint;
}

/** One object of a pattern. */
export interface FoundObject {
  /** Its key, as in a census. */
  readonly code: string;
  /** The top-left corner of its bounding box. */
  readonly x: bigint;
  readonly y: bigint;
  /** Its least period, and its displacement in that time. */
  readonly period: bigint;
  readonly dx: bigint;
  readonly dy: bigint;
  /**
   * For a ship: the least value, over all its cells in all its phases, of x if it flies north or south, y if east or
   * west, x - y if south-east or north-west, and x + y on the other diagonal.
   */
  readonly lane?: bigint;
}
