import type { Residue } from "../unfold/unfolding.js";

/** Takes memory from a budget, or throws `memory-limit`. It is all given back when the search ends. */
export type Claim = (bytes: number) => void;

/** Records lie in chunks of up to 2^20 words. An id is the number of a chunk, and then a place in it. */
const CHUNK_BITS = 20;
const PLACE_MASK = (1 << CHUNK_BITS) - 1;
const FIRST_CHUNK_WORDS = 1 << 10;
/** The words that a record starts with. Its entries follow. */
const [HASH, TAG, LENGTH, VALUE, HEAD] = [0, 1, 2, 3, 4];
/** The value of a residue that has not been given one. */
export const NO_VALUE = -1;

/**
 * The memo of a search: it numbers residues, and keeps a value for each. It is in typed arrays, since a hard table has
 * more residues than JavaScript's heap has room for. A budget of 4G ends before the ids do.
 */
export class Residues {
  private readonly chunks: Int32Array[] = [new Int32Array(FIRST_CHUNK_WORDS)];
  /** Words in use in the last chunk. No record has the id 0, which marks a free place in the index. */
  private used = 1;
  private index = new Int32Array(256);
  private count = 0;

  constructor(private readonly claim: Claim) {}

  /** Equal residues have equal ids only if their tags are equal too. */
  idOf(tag: number, residue: Residue): number {
    let hash = tag;
    for (let i = 0; i < residue.length; i++) hash = (Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) + residue[i]) | 0;
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    const { index } = this;
    let place = hash >>> Math.clz32(index.length - 1);
    for (; index[place] !== 0; place = (place + 1) & (index.length - 1)) {
      if (this.holds(index[place], hash, tag, residue)) return index[place];
    }
    const id = this.add(hash, tag, residue);
    index[place] = id;
    if (2 * ++this.count > index.length) this.growIndex();
    return id;
  }

  get(id: number): number {
    return this.word(id, VALUE);
  }

  set(id: number, value: number): void {
    this.chunks[id >>> CHUNK_BITS][(id & PLACE_MASK) + VALUE] = value;
  }

  entries(id: number): Int32Array {
    const start = (id & PLACE_MASK) + HEAD;
    return this.chunks[id >>> CHUNK_BITS].subarray(start, start + this.word(id, LENGTH));
  }

  tagOf(id: number): number {
    return this.word(id, TAG);
  }

  private word(id: number, offset: number): number {
    return this.chunks[id >>> CHUNK_BITS][(id & PLACE_MASK) + offset];
  }

  private holds(id: number, hash: number, tag: number, residue: Residue): boolean {
    const [chunk, at] = [this.chunks[id >>> CHUNK_BITS], id & PLACE_MASK];
    if (chunk[at + HASH] !== hash || chunk[at + TAG] !== tag || chunk[at + LENGTH] !== residue.length) return false;
    for (let i = 0; i < residue.length; i++) if (chunk[at + HEAD + i] !== residue[i]) return false;
    return true;
  }

  private add(hash: number, tag: number, residue: Residue): number {
    const { chunks } = this;
    const words = HEAD + residue.length;
    if (this.used + words > chunks[chunks.length - 1].length) {
      // A record that is longer than a chunk gets one of its own, which it fills.
      const size = Math.max(words, Math.min(PLACE_MASK + 1, 2 * chunks[chunks.length - 1].length));
      this.claim(4 * size);
      chunks.push(new Int32Array(size));
      this.used = 0;
    }
    const [chunk, at] = [chunks[chunks.length - 1], this.used];
    chunk[at + HASH] = hash;
    chunk[at + TAG] = tag;
    chunk[at + LENGTH] = residue.length;
    chunk[at + VALUE] = NO_VALUE;
    for (let i = 0; i < residue.length; i++) chunk[at + HEAD + i] = residue[i];
    this.used += words;
    return ((chunks.length - 1) << CHUNK_BITS) | at;
  }

  private growIndex(): void {
    const old = this.index;
    this.claim(2 * old.byteLength);
    const index = new Int32Array(2 * old.length);
    for (let i = 0; i < old.length; i++) {
      if (old[i] === 0) continue;
      let place = this.word(old[i], HASH) >>> Math.clz32(index.length - 1);
      while (index[place] !== 0) place = (place + 1) & (index.length - 1);
      index[place] = old[i];
    }
    this.index = index;
  }
}
