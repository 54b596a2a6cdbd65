import { MAX_STATES } from "../model/limits.js";
import type { TableProgram } from "../model/program.js";
import type { Residue, Unfolding } from "./unfolding.js";

export function contains(sets: Int32Array, set: number, state: number): boolean {
  return ((sets[8 * set + (state >> 5)] >> state) & 1) !== 0;
}

export function isSubset(sets: Int32Array, small: number, large: number): boolean {
  for (let word = 0; word < 8; word++) if (sets[8 * small + word] & ~sets[8 * large + word]) return false;
  return true;
}

export function overlap(sets: Int32Array, a: number, b: number): boolean {
  for (let word = 0; word < 8; word++) if (sets[8 * a + word] & sets[8 * b + word]) return true;
  return false;
}

/** By link: the output at the end of its chain. */
function chainOutputs({ linkNext, outputs: ends }: TableProgram): Uint8Array | Int32Array {
  const isNarrow = ends.every((output) => output < MAX_STATES);
  const outputs = new (isNarrow ? Uint8Array : Int32Array)(linkNext.length);
  outputs.set(ends);
  for (let link = ends.length; link < outputs.length; link++) outputs[link] = outputs[linkNext[link]];
  return outputs;
}

/** Past the centre, a residue has an entry for each row still in play, best first. The last is sure to match. */
export interface RowUnfolding extends Unfolding {
  readonly program: TableProgram;
  outputOf(entry: number): number;
  /** Writes to `sets` those that the entry asks of the unread cells, and gives their number. */
  setsLeft(entry: number, sets: Int32Array): number;
}

/**
 * A residue lists the links that the surviving rows have reached, best first. It ends with the first row that is sure to
 * match, and omits the rows just before that one which have the same output: they would make no difference.
 */
export class TableUnfolding implements RowUnfolding {
  readonly order: readonly number[];
  readonly start: Residue;
  private readonly outputs: Uint8Array | Int32Array;
  /** By link: 1 if the rest of its chain accepts anything. */
  private readonly sure: Uint8Array;
  /** By link: 1 while it is in the list being built, and 0 between calls. */
  private readonly listed: Uint8Array;

  constructor(readonly program: TableProgram) {
    const { linkSet, linkNext } = program;
    const ends = program.outputs.length;
    this.order = program.order;
    this.start = program.rows;
    this.outputs = chainOutputs(program);
    this.listed = new Uint8Array(linkNext.length);
    this.sure = new Uint8Array(linkNext.length).fill(1, 0, ends);
    for (let link = ends; link < linkNext.length; link++) {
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

  outputOf(entry: number): number {
    return this.outputs[entry];
  }

  setsLeft(entry: number, sets: Int32Array): number {
    const { linkSet, linkNext, outputs } = this.program;
    let count = 0;
    for (let link = entry; link >= outputs.length; link = linkNext[link]) sets[count++] = linkSet[link];
    return count;
  }
}
