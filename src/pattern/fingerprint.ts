// The sum of state * X^x * Y^y over all cells, modulo two primes. Moving a pattern multiplies it by a known factor, so
// it is computed once for each node and then made independent of position. Equal fingerprints prove nothing.
import type { Work } from "../base/job.js";
import { MAX_LEVEL } from "../base/limits.js";
import type { Leaves } from "../store/leaves.js";
import type { Rect, Tree } from "./tree.js";
import { type Fold, fold } from "./walk.js";

/** Residues are below this, so that a double holds two of them side by side, or the sum of a few of their products. */
const RADIX = 2 ** 25;

/** Arithmetic modulo one of the primes, with its values of X and Y. */
class Field {
  /** X^(2^level), Y^(2^level) and their product. */
  private readonly east = new Float64Array(MAX_LEVEL + 1);
  private readonly south = new Float64Array(MAX_LEVEL + 1);
  private readonly southEast = new Float64Array(MAX_LEVEL + 1);
  /** By the number of bits in a cell: see `byteSums`. */
  private readonly byteSumsByFormat: Int32Array[] = [];

  constructor(
    private readonly prime: number,
    x: number,
    y: number,
  ) {
    for (let level = 0; level <= MAX_LEVEL; level++) {
      this.east[level] = level === 0 ? x : this.reduce(this.east[level - 1] ** 2);
      this.south[level] = level === 0 ? y : this.reduce(this.south[level - 1] ** 2);
      this.southEast[level] = this.reduce(this.east[level] * this.south[level]);
    }
  }

  /** The sum for each value of each byte of a leaf, at 256 * byte + value. */
  byteSums(leaves: Leaves): Int32Array {
    this.byteSumsByFormat[leaves.cellBits] ??= this.tabulate(leaves);
    return this.byteSumsByFormat[leaves.cellBits];
  }

  private tabulate({ words, side, cellBits }: Leaves): Int32Array {
    const sums = new Int32Array(4 * words * 256);
    for (let bit = 0; bit < 32 * words; bit++) {
      const cell = Math.floor(bit / cellBits);
      const weight = this.moved(1 << (bit % cellBits), cell % side, Math.floor(cell / side));
      const [first, value] = [(bit >> 3) * 256, 1 << (bit & 7)];
      for (let lower = 0; lower < value; lower++)
        sums[first + value + lower] = this.reduce(sums[first + lower] + weight);
    }
    return sums;
  }

  reduce(value: number): number {
    return value - Math.floor(value / this.prime) * this.prime;
  }

  /** From the sums of four nodes of `level`. */
  join(level: number, nw: number, ne: number, sw: number, se: number): number {
    return this.reduce(nw + ne * this.east[level] + sw * this.south[level] + se * this.southEast[level]);
  }

  /** The sum as it would be with (dx, dy) as the origin. X and Y to the power of the prime less one are 1. */
  seenFrom(sum: number, dx: bigint, dy: bigint): number {
    const order = this.prime - 1;
    return this.moved(sum, order - Number(dx % BigInt(order)), order - Number(dy % BigInt(order)));
  }

  private moved(sum: number, dx: number, dy: number): number {
    let product = sum;
    for (let bit = 0; (dx | dy) >> bit !== 0; bit++) {
      if ((dx >> bit) & 1) product = this.reduce(product * this.east[bit]);
      if ((dy >> bit) & 1) product = this.reduce(product * this.south[bit]);
    }
    return product;
  }
}

let fields: readonly [low: Field, high: Field] | undefined;

function highOf(sums: number): number {
  return Math.floor(sums / RADIX);
}

function lowOf(sums: number): number {
  return sums - highOf(sums) * RADIX;
}

function bothFields(): readonly [low: Field, high: Field] {
  // The keys of a census hold fingerprints, so these numbers must never change.
  fields ??= [new Field(33_554_393, 20_738_029, 9_516_847), new Field(33_554_383, 14_142_151, 27_182_833)];
  return fields;
}

/** A node's two sums, side by side, with its top-left cell as the origin. */
const SUMS: Fold = {
  leaf: (leaves, leaf) => {
    const [lowField, highField] = bothFields();
    const lows = lowField.byteSums(leaves);
    const highs = highField.byteSums(leaves);
    let low = 0;
    let high = 0;
    for (let i = 0; i < leaves.words; i++) {
      for (let word = leaves.word(leaf, i), first = i * 1024; word !== 0; word >>>= 8, first += 256) {
        low += lows[first + (word & 0xff)];
        high += highs[first + (word & 0xff)];
      }
    }
    return lowField.reduce(low) + RADIX * highField.reduce(high);
  },
  join: (nw, ne, sw, se, level) => {
    const [lowField, highField] = bothFields();
    const low = lowField.join(level - 1, lowOf(nw), lowOf(ne), lowOf(sw), lowOf(se));
    return low + RADIX * highField.join(level - 1, highOf(nw), highOf(ne), highOf(sw), highOf(se));
  },
};

/**
 * A 50-bit number that depends only on the cells of these trees together, and on where they lie from `corner`. No two
 * of the trees have a live cell at the same place.
 */
export function* fingerprint(trees: readonly Tree[], corner: Pick<Rect, "x" | "y">): Work<number> {
  const [lowField, highField] = bothFields();
  let low = 0;
  let high = 0;
  for (const tree of trees) {
    const sums = yield* fold(tree, SUMS);
    low += lowField.seenFrom(lowOf(sums), corner.x - tree.x, corner.y - tree.y);
    high += highField.seenFrom(highOf(sums), corner.x - tree.x, corner.y - tree.y);
  }
  return lowField.reduce(low) + RADIX * highField.reduce(high);
}
