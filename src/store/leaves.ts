// The two formats of leaf, behind one interface. In both, a leaf is a square of rows, top row first, and a row is one
// integer with its leftmost cell in the lowest bits. Code that works on rows and words serves every rule.

import { AREA_KEYS, SLOT_WORDS } from "../core/store/layout.js";
import type { Arena } from "./arena.js";
import type { NodeId } from "./node-id.js";

export abstract class Leaves {
  /** A leaf is `side` = 2^level cells wide. */
  readonly side: number;
  /** How many 32-bit words hold a leaf's rows. */
  readonly words: number;

  constructor(
    protected readonly arena: Arena,
    /** Runs one of the core's functions that make a node, with more room if it needs that. */
    private readonly intern: (make: () => NodeId) => NodeId,
    readonly level: number,
    readonly cellBits: number,
  ) {
    this.side = 1 << level;
    this.words = (this.side * this.side * cellBits) / 32;
  }

  abstract row(leaf: NodeId, y: number): number;

  abstract fromRows(row: (y: number) => number): NodeId;

  /** For a row or a word: all the bits of each cell that is not in state 0. */
  abstract liveMask(cells: number): number;

  /** For a row: bit x is set if column x is not in state 0. */
  abstract liveColumns(row: number): number;

  /** The row that has state 1 in column x if bit x is set, and state 0 elsewhere. */
  abstract rowOfOnes(columns: number): number;

  /** A word in which every cell has this state. */
  abstract filled(state: number): number;

  /** The slots of a leaf follow one another, and the fifth word of each is not part of it. */
  word(leaf: NodeId, i: number): number {
    return this.arena.words[leaf * SLOT_WORDS + i + (i >> 2)];
  }

  cell(leaf: NodeId, x: number, y: number): number {
    return (this.row(leaf, y) >>> (x * this.cellBits)) & ((1 << this.cellBits) - 1);
  }

  /** Writes the leaf's states to `out`, row by row. */
  cells(leaf: NodeId, out: Uint8Array): void {
    const { side, cellBits } = this;
    for (let y = 0, at = 0; y < side; y++) {
      for (let x = 0, row = this.row(leaf, y); x < side; x++, row >>>= cellBits)
        out[at++] = row & ((1 << cellBits) - 1);
    }
  }

  /** The bits of a row that hold the columns from `first` up to `end`, which is greater. */
  columnMask(first: number, end: number): number {
    return (-1 >>> (32 - (end - first) * this.cellBits)) << (first * this.cellBits);
  }

  /** The live cells of a leaf, or of a node that is `height` levels above the leaves, by visiting all of those. */
  population(node: NodeId, height = 0): number {
    return this.arena.core.population(node, height);
  }

  fromWords(word: (i: number) => number): NodeId {
    for (let i = 0; i < this.words; i++) this.staged[i] = word(i);
    return this.fromStaged();
  }

  /** From states, row by row. */
  fromCells(cells: Uint8Array): NodeId {
    const { cellBits } = this;
    const perWord = 32 / cellBits;
    return this.fromWords((i) => {
      let word = 0;
      for (let cell = 0; cell < perWord; cell++) word |= cells[i * perWord + cell] << (cell * cellBits);
      return word;
    });
  }

  /** The words of the leaf that is being made. They wait here, since making room overwrites the core's own copy. */
  protected readonly staged = new Int32Array(8);

  protected fromStaged(): NodeId {
    return this.intern(this.lookUpStaged);
  }

  /** Made once: a closure for each leaf would slow the loading of a file. */
  private readonly lookUpStaged = (): NodeId => {
    const { arena, staged } = this;
    const key = (arena.area(0) + AREA_KEYS) / 4;
    for (let i = 0; i < this.words; i++) arena.words[key + i] = staged[i];
    return arena.core.leaf();
  };
}

/** For two states: 16x16 cells of a bit each, two rows to a word. */
export class BitLeaves extends Leaves {
  constructor(arena: Arena, intern: (make: () => NodeId) => NodeId) {
    super(arena, intern, 4, 1);
  }

  row(leaf: NodeId, y: number): number {
    return (this.word(leaf, y >> 1) >>> ((y & 1) << 4)) & 0xffff;
  }

  fromRows(row: (y: number) => number): NodeId {
    for (let i = 0; i < this.words; i++) this.staged[i] = (row(2 * i) & 0xffff) | (row(2 * i + 1) << 16);
    return this.fromStaged();
  }

  liveMask(cells: number): number {
    return cells;
  }

  liveColumns(row: number): number {
    return row;
  }

  rowOfOnes(columns: number): number {
    return columns;
  }

  filled(state: number): number {
    return -state | 0;
  }
}

/** For more states: 4x4 cells of a byte each, a row to a word. */
export class ByteLeaves extends Leaves {
  constructor(arena: Arena, intern: (make: () => NodeId) => NodeId) {
    super(arena, intern, 2, 8);
  }

  row(leaf: NodeId, y: number): number {
    return this.word(leaf, y);
  }

  fromRows(row: (y: number) => number): NodeId {
    return this.fromWords(row);
  }

  liveMask(cells: number): number {
    // Adding 127 to a byte's low seven bits carries into its top bit unless they are all 0.
    const topBits = (cells | ((cells & 0x7f7f7f7f) + 0x7f7f7f7f)) & 0x80808080;
    return Math.imul(topBits >>> 7, 0xff);
  }

  liveColumns(row: number): number {
    // The product gathers one bit of each byte in the top byte.
    return Math.imul(this.liveMask(row) & 0x01010101, 0x01020408) >>> 24;
  }

  rowOfOnes(columns: number): number {
    // The product has a copy of the four bits every seven bits, which puts bit x at the bottom of byte x.
    return Math.imul(columns, 0x00204081) & 0x01010101;
  }

  filled(state: number): number {
    return Math.imul(state, 0x01010101);
  }
}
