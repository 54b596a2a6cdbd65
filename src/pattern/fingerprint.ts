// The sum of state * X^x * Y^y over all cells, modulo two primes. Moving a pattern multiplies it by a known factor, so
// it is computed once for each node and then made independent of position. Equal fingerprints prove nothing.
import { MAX_LEVEL } from "../base/limits.js";
import { NodeTable } from "../store/node-table.js";
import type { NodeId, Store } from "../store/store.js";
import { fold } from "./fold.js";
import type { Rect, Tree } from "./tree.js";

/** Residues are below this, so that a double holds two of them side by side, or the sum of a few of their products. */
const RADIX = 2 ** 25;
/** Up to this level, plain recursion is safe, and it is several times faster than `fold`. */
const SHALLOW_LEVEL = 40;

class Field {
  /** X^(2^level), Y^(2^level) and their product. */
  private readonly east = new Float64Array(MAX_LEVEL + 1);
  private readonly south = new Float64Array(MAX_LEVEL + 1);
  private readonly southEast = new Float64Array(MAX_LEVEL + 1);
  /** The sum for each value of each of the 32 bytes of a two-state leaf. */
  readonly bitBytes = new Int32Array(32 * 256);
  /** The same for the 16 bytes of a multi-state leaf. */
  readonly stateBytes = new Int32Array(16 * 256);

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
    for (let cell = 0; cell < 256; cell++) {
      const weight = this.moved(1, cell & 15, cell >> 4);
      const [first, bit] = [(cell >> 3) * 256, 1 << (cell & 7)];
      for (let lower = 0; lower < bit; lower++) {
        this.bitBytes[first + bit + lower] = this.reduce(this.bitBytes[first + lower] + weight);
      }
    }
    for (let cell = 0; cell < 16; cell++) {
      const weight = this.moved(1, cell & 3, cell >> 2);
      for (let state = 0; state < 256; state++) this.stateBytes[cell * 256 + state] = this.reduce(state * weight);
    }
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

/** The two sums of each node of a store. It is good until the next collection. */
class Sums {
  /** How many nodes have been summed. */
  computed = 0;
  private readonly table = new NodeTable();
  private readonly low: Field;
  private readonly high: Field;

  constructor() {
    // The keys of a census hold fingerprints, so these numbers must never change.
    fields ??= [new Field(33_554_393, 20_738_029, 9_516_847), new Field(33_554_383, 14_142_151, 27_182_833)];
    [this.low, this.high] = fields;
  }

  get bytes(): number {
    return this.table.bytes;
  }

  of({ store, node: root, level: rootLevel, x, y }: Tree, corner: Rect): number {
    const sums = fold<number>(store, root, rootLevel, {
      known: (node, level) =>
        node === 0 || level <= SHALLOW_LEVEL ? this.ofShallow(store, node, level) : this.table.get(node),
      join: (node, level, [nw, ne, sw, se]) => this.join(node, level, nw, ne, sw, se),
    });
    const [dx, dy] = [corner.x - x, corner.y - y];
    return this.low.seenFrom(lowOf(sums), dx, dy) + RADIX * this.high.seenFrom(highOf(sums), dx, dy);
  }

  private ofShallow(store: Store, node: NodeId, level: number): number {
    if (node === 0) return 0;
    if (level === store.leafLevel) return this.ofLeaf(store, node);
    return (
      this.table.get(node) ??
      this.join(
        node,
        level,
        this.ofShallow(store, store.child(node, 0), level - 1),
        this.ofShallow(store, store.child(node, 1), level - 1),
        this.ofShallow(store, store.child(node, 2), level - 1),
        this.ofShallow(store, store.child(node, 3), level - 1),
      )
    );
  }

  private ofLeaf(store: Store, leaf: NodeId): number {
    const { twoState } = store;
    const lows = twoState ? this.low.bitBytes : this.low.stateBytes;
    const highs = twoState ? this.high.bitBytes : this.high.stateBytes;
    let low = 0;
    let high = 0;
    for (let i = twoState ? 7 : 3; i >= 0; i--) {
      for (let word = store.leafWord(leaf, i), first = i * 1024; word !== 0; word >>>= 8, first += 256) {
        low += lows[first + (word & 0xff)];
        high += highs[first + (word & 0xff)];
      }
    }
    return this.low.reduce(low) + RADIX * this.high.reduce(high);
  }

  private join(node: NodeId, level: number, nw: number, ne: number, sw: number, se: number): number {
    const low = this.low.join(level - 1, lowOf(nw), lowOf(ne), lowOf(sw), lowOf(se));
    const sums = low + RADIX * this.high.join(level - 1, highOf(nw), highOf(ne), highOf(sw), highOf(se));
    this.table.add(sums, node);
    this.computed++;
    return sums;
  }
}

function newSums(): Sums {
  return new Sums();
}

/**
 * A 50-bit number that depends only on the cells and where they lie in `box`, their bounding box, and the number of
 * nodes that had to be visited for it.
 */
export function fingerprint(tree: Tree, box: Rect): { readonly value: number; readonly visited: number } {
  const sums = tree.store.cache(newSums);
  const before = sums.computed;
  return { value: sums.of(tree, box), visited: sums.computed - before };
}
