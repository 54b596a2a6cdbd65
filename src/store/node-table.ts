import type { Cache, MemoryBudget } from "./memory-budget.js";

/** A table of up to this many entries is not worth accounting for. */
const FIRST_SIZE = 16;

/**
 * A memo from a few node ids to a number, in typed arrays: a `Map` is several times slower, and ends at 2^24 entries.
 * A key has one word or four, and its first is never negative.
 *
 * It counts against a budget until it is cleared. When it cannot grow, it forgets the entries that took least work to
 * compute, so its user becomes slower by degrees and never fails.
 */
export class NodeTable implements Cache {
  /** What it has claimed from the budget. */
  bytes = 0;
  /** The first word of a key is stored inverted, so that 0 marks a free place. */
  private keys: Int32Array;
  private values = new Float64Array(FIRST_SIZE);
  /** For each entry, the number of binary digits of its cost. */
  private ranks = new Uint8Array(FIRST_SIZE);
  private count = 0;
  /** Entries of a lower rank are no longer kept. */
  private leastRank = 0;

  constructor(
    private readonly budget: MemoryBudget,
    private readonly width: 1 | 4 = 1,
  ) {
    this.keys = new Int32Array(width * FIRST_SIZE);
  }

  get(a: number, b = 0, c = 0, d = 0): number | undefined {
    const place = this.find(a, b, c, d);
    return this.keys[place * this.width] === 0 ? undefined : this.values[place];
  }

  /** `cost` is the work that it would take to compute the value again, in nodes visited. */
  add(value: number, cost: number, a: number, b = 0, c = 0, d = 0): void {
    const rank = 32 - Math.clz32(Math.min(cost, 2 ** 31));
    if (rank < this.leastRank) return;
    if (2 * this.count >= this.values.length) this.makeRoom();
    this.put(value, rank, a, b, c, d);
  }

  /** Forgets everything, and gives its memory back to the budget. */
  clear(): void {
    if (this.count === 0 && this.bytes === 0) return;
    this.budget.release(this.bytes);
    this.bytes = this.leastRank = 0;
    this.allocate(FIRST_SIZE);
  }

  private allocate(size: number): void {
    this.keys = new Int32Array(this.width * size);
    this.values = new Float64Array(size);
    this.ranks = new Uint8Array(size);
    this.count = 0;
  }

  private put(value: number, rank: number, a: number, b: number, c: number, d: number): void {
    const place = this.find(a, b, c, d);
    const at = place * this.width;
    if (this.keys[at] === 0) this.count++;
    this.values[place] = value;
    this.ranks[place] = rank;
    this.keys[at] = ~a;
    if (this.width === 1) return;
    this.keys[at + 1] = b;
    this.keys[at + 2] = c;
    this.keys[at + 3] = d;
  }

  private find(a: number, b: number, c: number, d: number): number {
    const { keys, width } = this;
    const mask = this.values.length - 1;
    const mixed = a + Math.imul(b, 0x85ebca6b) + Math.imul(c, 0xc2b2ae35) + Math.imul(d, 0x27d4eb2f);
    let place = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> Math.clz32(mask);
    for (; ; place = (place + 1) & mask) {
      const at = place * width;
      if (keys[at] === 0) return place;
      if (keys[at] !== ~a) continue;
      if (width === 1 || (keys[at + 1] === b && keys[at + 2] === c && keys[at + 3] === d)) return place;
    }
  }

  /** Doubles the table, or if the budget does not allow that, drops at least half of its entries. */
  private makeRoom(): void {
    const { keys, values, ranks, width } = this;
    const bytes = 2 * values.length * (4 * width + 9);
    // A search for a key starts after a free place, so entries that are taken out and put back from one on stay findable.
    let first = 0;
    if (this.budget.tryClaim(bytes - this.bytes, this)) {
      this.bytes = bytes;
      this.allocate(2 * values.length);
    } else {
      this.leastRank = this.medianRank() + 1;
      while (keys[first * width] !== 0) first++;
    }
    const inPlace = this.keys === keys;
    for (let i = 0; i < values.length; i++) {
      const place = (first + i) & (values.length - 1);
      const at = place * width;
      const a = ~keys[at];
      if (a === -1) continue;
      keys[at] = 0;
      if (inPlace) this.count--;
      if (ranks[place] < this.leastRank) continue;
      if (width === 1) this.put(values[place], ranks[place], a, 0, 0, 0);
      else this.put(values[place], ranks[place], a, keys[at + 1], keys[at + 2], keys[at + 3]);
    }
  }

  private medianRank(): number {
    const counts = new Int32Array(33);
    for (let place = 0; place < this.ranks.length; place++) {
      if (this.keys[place * this.width] !== 0) counts[this.ranks[place]]++;
    }
    let rank = 0;
    for (let below = counts[0]; 2 * below < this.count; ) below += counts[++rank];
    return rank;
  }
}
