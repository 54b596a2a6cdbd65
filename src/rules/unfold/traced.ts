import { labelOf, stateOf } from "../model/program.js";
import type { Residue, Unfolding } from "./unfolding.js";

/**
 * Ticks off the line of each outcome that a labelled table gives. A decision tree asks about a path only the first time
 * that a cell takes it, so a run pays for this once for each path, and not for each cell.
 */
export class TracedUnfolding implements Unfolding {
  readonly order: readonly number[];
  readonly start: Residue;

  constructor(
    private readonly labelled: Unfolding,
    private readonly used: Uint8Array,
  ) {
    this.order = labelled.order;
    this.start = labelled.start;
  }

  read(residue: Residue, depth: number, state: number): Residue | number {
    const rest = this.labelled.read(residue, depth, state);
    if (typeof rest !== "number") return rest;
    this.used[labelOf(rest)] = 1;
    return stateOf(rest);
  }
}
