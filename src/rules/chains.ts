import { MAX_STATES } from "./model/limits.js";

/** Hash-consed linked lists of sets: the rows of a `TableProgram`. The links below `MAX_STATES` are the ends. */
export class Chains {
  private sets: Int32Array = new Int32Array(1024);
  private nexts: Int32Array = new Int32Array(1024);
  /** Open-addressed and at most half full. No hashed link has the number 0. */
  private index = new Int32Array(2048);
  private count = MAX_STATES;

  /** The link that asks for `set` and goes on to `next`. */
  link(set: number, next: number): number {
    if (this.count === this.sets.length) this.grow();
    const slot = this.slotOf(set, next);
    if (this.index[slot] === 0) {
      this.sets[this.count] = set;
      this.nexts[this.count] = next;
      this.index[slot] = this.count++;
    }
    return this.index[slot];
  }

  finish(): { linkSet: Int32Array; linkNext: Int32Array } {
    return { linkSet: this.sets.slice(0, this.count), linkNext: this.nexts.slice(0, this.count) };
  }

  private slotOf(set: number, next: number): number {
    const { index, sets, nexts } = this;
    const mask = index.length - 1;
    const hash = Math.imul(Math.imul(set, 0x85ebca6b) + next, 0x9e3779b1);
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (index[slot] !== 0 && (sets[index[slot]] !== set || nexts[index[slot]] !== next)) slot = (slot + 1) & mask;
    return slot;
  }

  private grow(): void {
    this.sets = doubled(this.sets);
    this.nexts = doubled(this.nexts);
    this.index = new Int32Array(2 * this.sets.length);
    for (let link = MAX_STATES; link < this.count; link++) {
      this.index[this.slotOf(this.sets[link], this.nexts[link])] = link;
    }
  }
}

function doubled(array: Int32Array): Int32Array {
  const larger = new Int32Array(2 * array.length);
  larger.set(array);
  return larger;
}
