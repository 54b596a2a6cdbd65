import type { TableProgram } from "../model/program.js";
import { contains, isSubset, type RowUnfolding } from "./table.js";
import type { Residue } from "./unfolding.js";

/** Past this many rows for one centre, carrying them all along costs far more than one scan at the end of the walk. */
const CROWD = 20_000;

/**
 * A table under `permute`, where a neighbour may use up any one of a row's sets that holds it. An entry of a residue is
 * 256 * row + a mask of the sets still unused, and a row has one entry for each way of matching that is worth keeping.
 * For a centre with a crowd of rows, the residue is instead ~centre and then the neighbours so far, in ascending order.
 */
export class PermuteUnfolding implements RowUnfolding {
  readonly order: readonly number[];
  readonly start: Residue = [];
  /** By row: its output. */
  private readonly outputs: Int32Array;
  /** By row: the mask of its sets that do not hold every state. With those used up, the row is sure to match. */
  private readonly demands: Uint8Array;
  /** The links below this are the ends of chains. */
  private readonly ends: number;

  /** A search that visits every residue gains nothing by scanning, and sets `crowd` to infinity. */
  constructor(
    readonly program: TableProgram,
    private readonly crowd = CROWD,
  ) {
    const { rows, linkSet, linkNext } = program;
    this.order = program.order;
    this.ends = program.outputs.length;
    this.outputs = new Int32Array(rows.length);
    this.demands = new Uint8Array(rows.length);
    rows.forEach((first, row) => {
      let link = linkNext[first];
      for (let bit = 1; link >= this.ends; bit *= 2, link = linkNext[link]) {
        if (linkSet[link] !== 0) this.demands[row] |= bit;
      }
      this.outputs[row] = program.outputs[link];
    });
  }

  read(residue: Residue, depth: number, state: number): Residue | number {
    const { outputs, demands } = this;
    if (depth > 0 && residue[0] < 0) {
      const cells = [...Array.from(residue), state].sort((a, b) => a - b);
      return cells.length < this.order.length ? cells : this.scan(~cells[0], cells.slice(1));
    }
    const entries = depth === 0 ? this.afterCentre(state) : this.afterNeighbor(residue, state);
    const sure = entries.find((entry) => (entry & demands[entry >> 8]) === 0) as number;
    let length = entries.indexOf(sure);
    // Entries are in order of row, and all of one row have the same output.
    while (length > 0 && outputs[entries[length - 1] >> 8] === outputs[sure >> 8]) length--;
    if (length === 0) return outputs[sure >> 8];
    if (depth === 0 && length > this.crowd) return [~state];
    entries.length = length;
    entries.push(sure);
    return entries;
  }

  outputOf(entry: number): number {
    return this.outputs[entry >> 8];
  }

  setsLeft(entry: number, sets: Int32Array): number {
    const { rows, linkSet, linkNext } = this.program;
    let count = 0;
    for (let bit = 1, link = linkNext[rows[entry >> 8]]; link >= this.ends; bit *= 2, link = linkNext[link]) {
      if (entry & bit) sets[count++] = linkSet[link];
    }
    return count;
  }

  /** The output of the first row that matches a whole neighbourhood. */
  private scan(centre: number, neighbors: readonly number[]): number {
    const { rows, sets, linkSet, linkNext } = this.program;
    const isPresent = new Uint8Array(sets.length / 8).map((_, set) =>
      neighbors.some((state) => contains(sets, set, state)) ? 1 : 0,
    );
    const unused = 2 ** neighbors.length - 1;
    for (let row = 0; row < rows.length; row++) {
      if (!contains(sets, linkSet[rows[row]], centre)) continue;
      let link = linkNext[rows[row]];
      while (link >= this.ends && isPresent[linkSet[link]]) link = linkNext[link];
      if (link >= this.ends) continue;
      const ways = neighbors.reduce((entries, state) => this.afterNeighbor(entries, state), [256 * row + unused]);
      if (ways.length > 0) return this.outputs[row];
    }
    return centre;
  }

  private afterCentre(state: number): number[] {
    const { rows, sets, linkSet, order } = this.program;
    const unused = 2 ** (order.length - 1) - 1;
    const entries: number[] = [];
    for (let row = 0; row < rows.length; row++) {
      if (contains(sets, linkSet[rows[row]], state)) entries.push(256 * row + unused);
    }
    return entries;
  }

  private afterNeighbor(residue: Residue, state: number): number[] {
    const { rows, sets, linkSet, linkNext } = this.program;
    const entries: number[] = [];
    const used: number[] = [];
    for (let i = 0; i < residue.length; i++) {
      const entry = residue[i];
      let count = 0;
      for (let bit = 1, link = linkNext[rows[entry >> 8]]; link >= this.ends; bit *= 2, link = linkNext[link]) {
        const set = linkSet[link];
        if ((entry & bit) === 0 || !contains(sets, set, state)) continue;
        // Using up a set is never better than using up a subset of it, and subsets come first.
        let tried = 0;
        while (tried < count && !isSubset(sets, used[tried], set)) tried++;
        if (tried < count) continue;
        used[count++] = set;
        insertSorted(entries, entry - bit);
      }
    }
    return entries;
  }
}

/** Adds `entry` unless it is there already. Its place is always near the end. */
function insertSorted(entries: number[], entry: number): void {
  let at = entries.length;
  while (at > 0 && entries[at - 1] > entry) at--;
  if (at > 0 && entries[at - 1] === entry) return;
  if (at === entries.length) entries.push(entry);
  else entries.splice(at, 0, entry);
}
