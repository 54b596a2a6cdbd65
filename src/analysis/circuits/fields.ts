import type { Output } from "../objects/output-fields.js";

/** The figures of a circuit that comes back to itself after some number of ships. */
export interface WorkingCircuit {
  readonly destroyed: false;
  /** Whether `repeatTime` is proved for every longer spacing, and every spacing for trains of any length. */
  readonly proved: boolean;
  /** Why there is no proof, or no repeat time. */
  readonly reason?: string;
  /** The circuit's own period. Only spacings that are multiples of it are considered. */
  readonly period: bigint;
  /** The least spacing of ships, in generations, from which on every spacing works. Absent if long spacings fail too. */
  readonly repeatTime?: bigint;
  /** The shorter spacings that work as well, in ascending order. */
  readonly alsoWorks: readonly bigint[];
  /** The number of ships in one full cycle. */
  readonly inputs: number;
  /** The ships that leave in one full cycle. */
  readonly output: readonly Output[];
  /** For an eater alone: the generations from the last at which nothing is disturbed to the first with only the eater. */
  readonly recoveryTime?: bigint;
}

/** A circuit that its input does not leave as it was. */
export interface DestroyedCircuit {
  readonly destroyed: true;
  /** False if the search ended at one of its bounds. */
  readonly proved: boolean;
  readonly reason: string;
}

export type Circuit = WorkingCircuit | DestroyedCircuit;
