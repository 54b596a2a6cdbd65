import { MAX_STATES } from "../model/limits.js";
import type { TableProgram } from "../model/program.js";
import type { Residue, Unfolding } from "./unfolding.js";

/** Past this many rows for one centre, carrying them all along costs far more than one scan at the end of the walk. */
const CROWD = 20_000;

function contains(sets: Int32Array, set: number, state: number): boolean {
  return ((sets[8 * set + (state >> 5)] >> state) & 1) !== 0;
}

function isSubset(sets: Int32Array, small: number, large: number): boolean {
  for (let word = 0; word < 8; word++) if (sets[8 * small + word] & ~sets[8 * large + word]) return false;
  return true;
}

/** By link: the output at the end of its chain. */
function chainOutputs({ linkNext }: TableProgram): Uint8Array {
  const outputs = new Uint8Array(linkNext.length);
  for (let link = 0; link < outputs.length; link++) outputs[link] = link < MAX_STATES ? link : outputs[linkNext[link]];
  return outputs;
}

/**
 * A residue lists the links that the surviving rows have reached, best first. It ends with the first row that is sure to
 * match, and omits the rows just before that one which have the same output: they would make no difference.
 */
export class TableUnfolding implements Unfolding {
  readonly order: readonly number[];
  readonly start: Residue;
  private readonly outputs: Uint8Array;
  /** By link: 1 if the rest of its chain accepts anything. */
  private readonly sure: Uint8Array;
  /** By link: 1 while it is in the list being built, and 0 between calls. */
  private readonly listed: Uint8Array;

  constructor(private readonly program: TableProgram) {
    const { linkSet, linkNext } = program;
    this.order = program.order;
    this.start = program.rows;
    this.outputs = chainOutputs(program);
    this.listed = new Uint8Array(linkNext.length);
    this.sure = new Uint8Array(linkNext.length).fill(1, 0, MAX_STATES);
    for (let link = MAX_STATES; link < linkNext.length; link++) {
      if (linkSet[link] === 0) this.sure[link] = this.sure[linkNext[link]];
    }
  }

  read(residue: Residue, _depth: number, state: number): Residue | number {
    const { sets, linkSet, linkNext } = this.program;
    const { outputs, sure, listed } = this;
    const rest: number[] = [];
    let link = 0;
    for (let i = 0; i < residue.length; i++) {
      if (!contains(sets, linkSet[residue[i]], state)) continue;
      link = linkNext[residue[i]];
      if (sure[link]) break;
      if (!listed[link]) rest.push(link);
      listed[link] = 1;
    }
    for (const other of rest) listed[other] = 0;
    while (rest.length > 0 && outputs[rest[rest.length - 1]] === outputs[link]) rest.pop();
    if (rest.length === 0) return outputs[link];
    rest.push(link);
    return rest;
  }
}

/**
 * The same for `permute`, where a neighbour may use up any one of a row's sets that holds it. An entry of a residue is
 * 256 * row + a mask of the sets still unused, and a row has one entry for each way of matching that is worth keeping.
 * For a centre with a crowd of rows, the residue is instead ~centre and then the neighbours so far, in ascending order.
 */
export class PermuteUnfolding implements Unfolding {
  readonly order: readonly number[];
  readonly start: Residue = [];
  /** By row: its output. */
  private readonly outputs: Uint8Array;
  /** By row: the mask of its sets that do not hold every state. With those used up, the row is sure to match. */
  private readonly demands: Uint8Array;

  constructor(private readonly program: TableProgram) {
    const { rows, linkSet, linkNext } = program;
    this.order = program.order;
    this.outputs = new Uint8Array(rows.length);
    this.demands = new Uint8Array(rows.length);
    rows.forEach((first, row) => {
      let link = linkNext[first];
      for (let bit = 1; link >= MAX_STATES; bit *= 2, link = linkNext[link]) {
        if (linkSet[link] !== 0) this.demands[row] |= bit;
      }
      this.outputs[row] = link;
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
    if (depth === 0 && length > CROWD) return [~state];
    entries.length = length;
    entries.push(sure);
    return entries;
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
      while (link >= MAX_STATES && isPresent[linkSet[link]]) link = linkNext[link];
      if (link >= MAX_STATES) continue;
      const ways = neighbors.reduce((entries, state) => this.afterNeighbor(entries, state), [256 * row + unused]);
      if (ways.length > 0) return link;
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
      for (let bit = 1, link = linkNext[rows[entry >> 8]]; link >= MAX_STATES; bit *= 2, link = linkNext[link]) {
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
