/**
 * A map from a few node ids to a number, in typed arrays. A `Map` is several times slower, and ends at 2^24 entries.
 * Keys have a fixed width, of up to four words, and the first word of a key is never negative.
 */
export class NodeTable {
  /** The first word of a key is stored inverted, so that 0 marks a free slot. */
  private keys: Int32Array;
  private values = new Float64Array(16);
  private size = 0;

  constructor(private readonly width: 1 | 4 = 1) {
    this.keys = new Int32Array(width * this.values.length);
  }

  get bytes(): number {
    return this.keys.byteLength + this.values.byteLength;
  }

  get(a: number, b = 0, c = 0, d = 0): number | undefined {
    const slot = this.find(a, b, c, d);
    return this.keys[slot * this.width] === 0 ? undefined : this.values[slot];
  }

  /** Enters a key that is not there yet. */
  add(value: number, a: number, b = 0, c = 0, d = 0): void {
    if (++this.size * 2 > this.values.length) this.grow();
    this.put(value, a, b, c, d);
  }

  private put(value: number, a: number, b: number, c: number, d: number): void {
    const slot = this.find(a, b, c, d);
    const at = slot * this.width;
    this.values[slot] = value;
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
    let slot = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> Math.clz32(mask);
    for (; ; slot = (slot + 1) & mask) {
      const at = slot * width;
      if (keys[at] === 0) return slot;
      if (keys[at] !== ~a) continue;
      if (width === 1 || (keys[at + 1] === b && keys[at + 2] === c && keys[at + 3] === d)) return slot;
    }
  }

  private grow(): void {
    const { keys, values, width } = this;
    this.keys = new Int32Array(2 * keys.length);
    this.values = new Float64Array(2 * values.length);
    for (let slot = 0; slot < values.length; slot++) {
      const at = slot * width;
      if (keys[at] === 0) continue;
      if (width === 1) this.put(values[slot], ~keys[at], 0, 0, 0);
      else this.put(values[slot], ~keys[at], keys[at + 1], keys[at + 2], keys[at + 3]);
    }
  }
}
