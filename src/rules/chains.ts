/** The index stays within 16 MB. Once it is half full, later links are stored without being shared. */
const MAX_BUCKETS = 1 << 22;

/**
 * The rows of a `TableProgram` as linked lists of sets, in which equal tails are stored once. The first links are the
 * ends of the lists.
 */
export class Chains {
  /** The number that the next new link will get. */
  count: number;
  private readonly sets: Int32Array;
  private readonly nexts: Int32Array;
  /** Links by hash, open-addressed. 0 is an empty bucket, since no end is listed. */
  private readonly index: Int32Array;

  /** Room for `mostLinks` is reserved at once: the system gives memory only to the part that is written. */
  constructor(ends: number, mostLinks: number) {
    this.count = ends;
    this.sets = new Int32Array(ends + mostLinks);
    this.nexts = new Int32Array(this.sets.length);
    this.index = new Int32Array(Math.min(MAX_BUCKETS, 2 ** Math.ceil(Math.log2(2 * this.sets.length))));
  }

  /** The link that asks for `set` and goes on to `next`. */
  link(set: number, next: number): number {
    const bucket = this.bucketOf(set, next);
    if (this.index[bucket] !== 0) return this.index[bucket];
    this.sets[this.count] = set;
    this.nexts[this.count] = next;
    if (2 * this.count < this.index.length) this.index[bucket] = this.count;
    return this.count++;
  }

  finish(): { linkSet: Int32Array; linkNext: Int32Array } {
    // Copying frees the unused room, but holds both copies for a moment, so it pays only if most is unused.
    const used = (array: Int32Array): Int32Array =>
      2 * this.count < array.length ? array.slice(0, this.count) : array.subarray(0, this.count);
    return { linkSet: used(this.sets), linkNext: used(this.nexts) };
  }

  private bucketOf(set: number, next: number): number {
    const { index, sets, nexts } = this;
    const mask = index.length - 1;
    const hash = Math.imul(Math.imul(set, 0x85ebca6b) + next, 0x9e3779b1);
    let at = (hash ^ (hash >>> 15)) & mask;
    while (index[at] !== 0 && (sets[index[at]] !== set || nexts[index[at]] !== next)) at = (at + 1) & mask;
    return at;
  }
}
