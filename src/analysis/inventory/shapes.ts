// The distinct clusters of a pattern. Each is kept once, however many copies of it there are.

import type { Cell } from "../../pattern/cells.js";
import type { LocalCell } from "../../pattern/local-cells.js";
import type { Claim } from "../objects/cell-lists.js";

const SIDE_BITS = 12;
const STATE_BITS = 8;
/** A cluster that is wider or taller than this, or that has more cells, is not looked at. */
export const MOST_SIDE = 1 << SIDE_BITS;
export const MOST_CELLS = 100_000;
/** What a shape takes besides its cells. */
const SHAPE_BYTES = 400;

/** A cell of a shape as one word. Sorting such words puts the cells in row order. */
export function packCell(x: number, y: number, state: number): number {
  return (((y << SIDE_BITS) | x) << STATE_BITS) | state;
}

function unpackCell(word: number): LocalCell {
  return { x: (word >>> STATE_BITS) % MOST_SIDE, y: word >>> (STATE_BITS + SIDE_BITS), state: word & 0xff };
}

export class Shape {
  constructor(
    /** Its cells, counted from the corner of its box, in row order. */
    readonly words: Uint32Array,
    /** Under a triangular rule, 1 if that corner is an odd cell. */
    readonly parity: number,
  ) {}

  get population(): number {
    return this.words.length;
  }

  get size(): { width: bigint; height: bigint } {
    const right = this.words.reduce((most, word) => Math.max(most, unpackCell(word).x), 0);
    return { width: BigInt(right + 1), height: BigInt(unpackCell(this.words[this.population - 1]).y + 1) };
  }

  /** The column of its first cell. */
  get firstX(): number {
    return unpackCell(this.words[0]).x;
  }

  localCells(): LocalCell[] {
    return Array.from(this.words, unpackCell);
  }

  /** Its cells on the plane, with the corner of its box at (`parity`, 0). */
  cells(): Cell[] {
    return this.localCells().map(({ x, y, state }) => ({ x: BigInt(x + this.parity), y: BigInt(y), state }));
  }
}

export class Shapes {
  private readonly byHash = new Map<number, Shape[]>();

  constructor(private readonly claim: Claim) {}

  /** The one shape that has these cells, which may be in any order. It sorts `words`, and does not keep them. */
  of(words: Uint32Array, parity: number): Shape {
    words.sort();
    let hash = parity;
    for (let i = 0; i < words.length; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[i], 0x9e3779b1);
    // A map is quickest with keys that V8 holds as small integers.
    hash >>= 2;
    const alike = this.byHash.get(hash) ?? [];
    const known = alike.find(
      (shape) =>
        shape.parity === parity &&
        shape.population === words.length &&
        shape.words.every((word, i) => word === words[i]),
    );
    if (known) return known;
    this.claim(SHAPE_BYTES + words.byteLength);
    const shape = new Shape(words.slice(), parity);
    this.byHash.set(hash, [...alike, shape]);
    return shape;
  }
}
