import type { Transition } from "./transition.js";

/**
 * A rule table, with bound variables and all symmetries but `permute` expanded into rows.
 *
 * A row is a chain of links, one for each cell of `order`, that ends in the row's output. The first links are those
 * ends. Equal tails of chains are stored once, so two rows that ask the same of the unread cells share a link.
 */
export interface TableProgram {
  readonly kind: "table";
  /** The centre, then the neighbours. */
  readonly order: readonly number[];
  /** The neighbours match in any order. A row then lists their sets from the smallest to the largest. */
  readonly permute: boolean;
  /** Sets of states, as eight words of bits each. Set 0 holds every state. */
  readonly sets: Int32Array;
  /** The first link of each row, best first. The last rows keep the centre as it is, so some row always matches. */
  readonly rows: Int32Array;
  /** By link: the set that its cell must be in. */
  readonly linkSet: Int32Array;
  /** By link: the next link, which has a lower number. */
  readonly linkNext: Int32Array;
  /** By end: the next state, or in a labelled table the outcome. */
  readonly outputs: Int32Array;
}

/** A rule table as its file gives it, for one whose bound variables would expand to too many rows. */
export interface UnexpandedTableProgram extends Pick<TableProgram, "order" | "permute"> {
  readonly kind: "unexpanded-table";
  /** For each symmetry other than `permute`: which of a transition's neighbours applies at each place of the ring. */
  readonly variants: ReadonlyArray<readonly number[]>;
  readonly transitions: readonly Transition[];
  /** Whether it gives outcomes, in place of next states. */
  readonly isLabelled: boolean;
}

/**
 * A labelled table gives an outcome: the next state, together with the label of the line that decides it. A label is one
 * more than the line's index in the table, and 0 stands for no line.
 */
export function outcomeOf(label: number, state: number): number {
  return (label << 8) | state;
}

export function labelOf(outcome: number): number {
  return outcome >> 8;
}

export function stateOf(outcome: number): number {
  return outcome & 255;
}

/** A labelled table that runs as the plain one does, and ticks off each line that decides a cell. */
export interface TracedProgram {
  readonly kind: "traced";
  readonly table: TableProgram | UnexpandedTableProgram;
  /** By label: 1 once the line has decided a cell. Its memory is shared between threads. */
  readonly used: Uint8Array;
}

/** A rule tree as its file gives it: children come before their parents, and the root is last. */
export interface TreeProgram {
  readonly kind: "tree";
  /** The neighbours in the order that they are read from the root. The centre is read after them. */
  readonly neighbors: readonly number[];
  readonly levels: Uint8Array;
  /** For each node, one entry per state: a next state at level 1, a node above it. */
  readonly children: Int32Array;
}

/** A two-state rule with further states laid over it. */
export interface OverlayProgram {
  readonly kind: "generations" | "history" | "super" | "investigator";
  readonly neighbors: readonly number[];
  /** The two-state rule, indexed like `BitKernel.even`. */
  readonly base: Uint8Array;
}

/** Von Neumann's self-reproducing automaton, or one of its two extensions. */
export interface VonNeumannProgram {
  readonly kind: "jvn";
  readonly name: "JvN29" | "Nobili32" | "Hutton32";
}

/** Any rule of three or more states, as plain data. Cells are positions 0 to 8: NW N NE W C E SW S SE. */
export type Program =
  TableProgram | UnexpandedTableProgram | TreeProgram | OverlayProgram | VonNeumannProgram | TracedProgram;
