import { MAX_LEVEL } from "../base/limits.js";
import { quote } from "../base/wording.js";
import { emptyTree, side, type Tree } from "../pattern/tree.js";
import type { Store } from "../store/store.js";
import type { Source } from "./source.js";
import { headAt, isBlank } from "./text.js";

const NEWLINE = 10;
const SPACE = 32;
const DOLLAR = 36;
const STAR = 42;
const DOT = 46;
const ZERO = 48;
const NINE = 57;

const BITMAP_LEVEL = 3;
/** Added to the level of a node that is the child of a later one. */
const USED = 0x8000;
const FIRST_LENGTH = 1024;

export function startsNode(code: number): boolean {
  return (code >= ZERO && code <= NINE) || code === DOLLAR || code === DOT || code === STAR;
}

/**
 * The nodes of a macrocell file by their numbers, from 1. Number 0 is the empty node of every level.
 *
 * Each has a handle: its id in the store, or if it is smaller than the store's leaf, the offset of its rows in `smallRows`.
 * Handle 0 is empty either way.
 */
export class FileNodes {
  count = 0;
  private usedCount = 0;
  private levels = new Uint16Array(FIRST_LENGTH);
  private handles = new Uint32Array(FIRST_LENGTH);
  /** Rows in the format of the store's leaves. They are at most half as wide, so they fit in 16 bits. */
  private smallRows = new Uint16Array(FIRST_LENGTH);
  private smallLength: number;
  private readonly numbers = new Float64Array(5);
  /** The square that is being made. */
  private readonly rows = new Int32Array(16);
  private readonly rowAt = (y: number): number => this.rows[y];
  private readonly bits = new Uint8Array(8);

  constructor(
    private readonly source: Source,
    private readonly store: Store,
  ) {
    this.smallLength = store.leaves.side;
  }

  /** A whole file uses every node but its root. */
  get unused(): number {
    return Math.max(0, this.count - this.usedCount - 1);
  }

  /** Reads the line at `start`, and those after it while they are nodes and start before `limit`. Returns where they end. */
  readLines(start: number, limit: number): number {
    const { text } = this.source;
    for (let at = start; ; at++) {
      const line = at;
      // The loops over characters call nothing, so V8 optimises them in 2 ms. With the rest inlined that takes 20.
      if (text.charCodeAt(line) >= ZERO) {
        at = this.readNumbers(line);
        this.appendParent(line);
      } else {
        at = this.readBitmap(line);
        this.append(BITMAP_LEVEL, this.fromBits(BITMAP_LEVEL, 0, 0));
      }
      if (at + 1 >= Math.min(limit, text.length) || !startsNode(text.charCodeAt(at + 1))) return at;
    }
  }

  /** A node as the root, placed as Golly places it: the top-left cell of its south-east quadrant is (0, 1). */
  tree(number: number): Tree {
    const { store } = this;
    if (number === 0) return emptyTree(store);
    let level = this.levels[number] & ~USED;
    let node = this.handles[number];
    const half = side(level - 1);
    while (level < store.leaves.level) node = this.join(++level, node, 0, 0, 0);
    return { store, node, level, x: -half, y: 1n - half };
  }

  lineError(start: number, expected: string): Error {
    return this.source.error(`found ${quote(headAt(this.source.text, start))}: expected ${expected}`, start);
  }

  /** Reads a line such as `.*$..*$***$` into `bits`, and returns the offset of its end. */
  private readBitmap(start: number): number {
    const { text } = this.source;
    const { bits } = this;
    for (let y = 0; y < 8; y++) bits[y] = 0;
    let x = 0;
    let y = 0;
    let at = start;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === DOT) x++;
      else if (code === DOLLAR) {
        x = 0;
        y++;
      } else if (code === STAR) {
        if (x > 7 || y > 7) throw this.lineError(start, "a leaf of at most 8 by 8 cells");
        bits[y] |= 1 << x++;
      } else if (code === NEWLINE) break;
      else if (!isBlank(code)) throw this.lineError(start, 'a leaf made of ".", "*" and "$"');
    }
    if (at === text.length && x > 0) this.source.warn("cut", "the last leaf has no end: the file may be cut short", at);
    return at;
  }

  /** The handle of the square of `bits` that starts at (`left`, `top`). */
  private fromBits(level: number, left: number, top: number): number {
    const { leaves } = this.store;
    if (level > leaves.level) {
      const half = 1 << (level - 1);
      const part = (x: number, y: number): number => this.fromBits(level - 1, left + x, top + y);
      return this.store.join(part(0, 0), part(half, 0), part(0, half), part(half, half));
    }
    const size = 1 << level;
    for (let y = 0; y < size; y++) this.rows[y] = leaves.rowOfOnes((this.bits[top + y] >> left) & ((1 << size) - 1));
    return this.fromRows(level);
  }

  /** Reads a line such as `4 1 0 2 3` into `numbers`, and returns the offset of its end. */
  private readNumbers(start: number): number {
    const { text } = this.source;
    const numbers = this.numbers;
    let found = 0;
    let at = start;
    let code = text.charCodeAt(at);
    while (code !== NEWLINE && at < text.length) {
      if (code >= ZERO && code <= NINE && found < 5) {
        let value = 0;
        do {
          value = value * 10 + (code - ZERO);
          code = ++at < text.length ? text.charCodeAt(at) : NEWLINE;
        } while (code >= ZERO && code <= NINE);
        numbers[found++] = value;
      } else if (code === SPACE || isBlank(code)) code = text.charCodeAt(++at);
      else throw this.lineError(start, "a level and four numbers");
    }
    if (found < 5) throw this.lineError(start, "a level and four numbers, so the file may be cut short");
    return at;
  }

  /** Adds the node that `numbers` describe, which were read from the line at `start`. */
  private appendParent(start: number): void {
    const { numbers } = this;
    if (numbers[0] < 1 || numbers[0] > MAX_LEVEL) {
      throw this.lineError(start, `a level from 1 to the limit of ${MAX_LEVEL}`);
    }

    const level = numbers[0] | 0;
    const nw = this.child(numbers[1], level, start);
    const ne = this.child(numbers[2], level, start);
    const sw = this.child(numbers[3], level, start);
    const se = this.child(numbers[4], level, start);
    this.append(level, this.join(level, nw, ne, sw, se));
  }

  /** The handle of a child of a node of `level`. At level 1 a child is a state. */
  private child(value: number, level: number, start: number): number {
    if (value === 0) return 0;
    if (level === 1) {
      if (value >= this.store.rule.states) throw this.source.stateError(value, this.store, start);
      return value | 0;
    }
    if (value > this.count) throw this.lineError(start, `children among the ${this.count} nodes before this line`);
    const number = value | 0;
    const entry = this.levels[number];
    if ((entry & ~USED) !== level - 1) {
      const found = `a level-${level} node has a level-${entry & ~USED} child, node ${number}`;
      throw this.source.error(`${found}: expected level ${level - 1}`, start);
    }
    if (entry < USED) this.usedCount++;
    this.levels[number] = entry | USED;
    return this.handles[number];
  }

  /** The handle of a square of `level`, from those of its quadrants. */
  private join(level: number, nw: number, ne: number, sw: number, se: number): number {
    const { store, rows, smallRows } = this;
    if (level > store.leaves.level) return store.join(nw, ne, sw, se);
    const half = 1 << (level - 1);
    const shift = half * store.leaves.cellBits;
    if (level === 1) {
      rows[0] = nw | (ne << shift);
      rows[1] = sw | (se << shift);
    } else {
      for (let y = 0; y < half; y++) {
        rows[y] = smallRows[nw + y] | (smallRows[ne + y] << shift);
        rows[y + half] = smallRows[sw + y] | (smallRows[se + y] << shift);
      }
    }
    return this.fromRows(level);
  }

  /** The handle of `rows`, as a square that is no larger than a leaf. */
  private fromRows(level: number): number {
    const { leaves } = this.store;
    if (level === leaves.level) return leaves.fromRows(this.rowAt);
    const handle = this.smallLength;
    this.smallLength += 1 << level;
    if (this.smallLength > this.smallRows.length) this.smallRows = this.grown(this.smallRows, Uint16Array);
    for (let y = 0; y < 1 << level; y++) this.smallRows[handle + y] = this.rows[y];
    return handle;
  }

  private append(level: number, handle: number): void {
    if (++this.count === this.levels.length) {
      this.levels = this.grown(this.levels, Uint16Array);
      this.handles = this.grown(this.handles, Uint32Array);
    }
    this.levels[this.count] = level;
    this.handles[this.count] = handle;
  }

  private grown<T extends Uint16Array | Uint32Array>(array: T, create: new (length: number) => T): T {
    this.source.accounts.passing.add(array.byteLength);
    const doubled = new create(2 * array.length);
    doubled.set(array);
    return doubled;
  }
}
