import { MAX_LEVEL } from "../base/limits.js";
import { quote } from "../base/wording.js";
import { emptyTree, type Tree } from "../pattern/tree.js";
import type { NodeId } from "../store/node-id.js";
import type { Store } from "../store/store.js";
import { Notes } from "./notes.js";
import type { Pattern } from "./pattern.js";
import type { RuleMention, Source } from "./source.js";
import { isBlank, lineEnd } from "./text.js";

const NEWLINE = 10;
const SPACE = 32;
const HASH = 35;
const DOLLAR = 36;
const STAR = 42;
const DOT = 46;
const ZERO = 48;
const NINE = 57;

function doubled<T extends Uint8Array | Uint16Array | Uint32Array>(array: T, create: new (length: number) => T): T {
  const grown = new create(2 * array.length);
  grown.set(array);
  return grown;
}

/** The nodes of a file by their numbers, from 1. Number 0 is the empty node of every level. */
class FileNodes {
  private count = 0;
  /** How many nodes are the child of a later one. */
  private usedCount = 0;
  private levels = new Uint16Array(1024);
  private used = new Uint8Array(1024);
  private ids = new Uint32Array(1024);
  /** Eight bytes for each node that is smaller than the store's leaf: rows of bits, or else four states. */
  private small = new Uint8Array(8 * 1024);
  private readonly numbers = new Float64Array(5);
  private readonly rows = new Uint16Array(16);
  private readonly cells = new Uint8Array(16);
  private readonly source: Source;
  private readonly store: Store;
  private readonly leafLevel: number;

  constructor(source: Source, store: Store) {
    this.source = source;
    this.store = store;
    this.leafLevel = store.leaves.level;
  }

  /** A whole file uses every node but its root. */
  get unused(): number {
    return Math.max(0, this.count - this.usedCount - 1);
  }

  /** Reads a line such as `.*$..*$***$`, and returns the offset of its end. */
  readBitmap(start: number): number {
    const { text } = this.source;
    const index = this.append(3);
    const small = this.small;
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
        small[8 * index + y] |= 1 << x++;
      } else if (code === NEWLINE) break;
      else if (!isBlank(code)) throw this.lineError(start, 'a leaf made of ".", "*" and "$"');
    }
    if (at === text.length && x > 0) this.source.warn("cut", "the last leaf has no end: the file may be cut short", at);
    if (this.leafLevel === 2) {
      const quarter = (left: number, top: number): NodeId => {
        for (let cell = 0; cell < 16; cell++) {
          this.cells[cell] = (small[8 * index + top + (cell >> 2)] >> (left + (cell & 3))) & 1;
        }
        return this.store.leaves.fromCells(this.cells);
      };
      this.ids[index] = this.store.join(quarter(0, 0), quarter(4, 0), quarter(0, 4), quarter(4, 4));
    }
    return at;
  }

  /** Reads a line such as `4 1 0 2 3`, and returns the offset of its end. */
  readNumbers(start: number): number {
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

    const level = numbers[0];
    if (level < 1 || level > MAX_LEVEL) throw this.lineError(start, `a level from 1 to the limit of ${MAX_LEVEL}`);
    for (let quadrant = 1; quadrant <= 4; quadrant++) {
      const value = numbers[quadrant];
      if (level > 1) this.useChild(value, level, start);
      else if (value >= this.store.rule.states) throw this.source.stateError(value, this.store, start);
    }
    this.add(level | 0, numbers[1] | 0, numbers[2] | 0, numbers[3] | 0, numbers[4] | 0);
    return at;
  }

  /** The last node, placed as Golly places it: the top-left cell of its south-east quadrant is (0, 1). */
  finish(): Tree {
    if (this.count === 0) return emptyTree(this.store);
    let level = this.levels[this.count];
    const half = 1n << BigInt(level - 1);
    while (level < this.leafLevel) this.add(++level, this.count, 0, 0, 0);
    return { store: this.store, node: this.ids[this.count], level, x: -half, y: 1n - half };
  }

  lineError(start: number, expected: string): Error {
    const { text } = this.source;
    return this.source.error(`found ${quote(text.slice(start, lineEnd(text, start)))}: expected ${expected}`, start);
  }

  private useChild(child: number, level: number, start: number): void {
    if (child === 0) return;
    if (child > this.count) throw this.lineError(start, `children among the ${this.count} nodes before this line`);
    if (this.levels[child] !== level - 1) {
      const found = `a level-${level} node has a level-${this.levels[child]} child, node ${child}`;
      throw this.source.error(`${found}: expected level ${level - 1}`, start);
    }
    this.usedCount += 1 - this.used[child];
    this.used[child] = 1;
  }

  private append(level: number): number {
    if (++this.count === this.levels.length) {
      this.levels = doubled(this.levels, Uint16Array);
      this.used = doubled(this.used, Uint8Array);
      this.ids = doubled(this.ids, Uint32Array);
      this.small = doubled(this.small, Uint8Array);
    }
    this.levels[this.count] = level;
    return this.count;
  }

  /** Adds a node from the numbers of its children, or at level 1 from its states. */
  private add(level: number, nw: number, ne: number, sw: number, se: number): void {
    const index = this.append(level);
    const { ids, small, rows, cells, store } = this;
    if (level > this.leafLevel) ids[index] = store.join(ids[nw], ids[ne], ids[sw], ids[se]);
    else if (this.leafLevel === 2) {
      if (level === 1) small.set([nw, ne, sw, se], 8 * index);
      else {
        for (let cell = 0; cell < 4; cell++) {
          const at = 4 * (cell >> 1) + (cell & 1);
          cells[at] = small[8 * nw + cell];
          cells[at + 2] = small[8 * ne + cell];
          cells[at + 8] = small[8 * sw + cell];
          cells[at + 10] = small[8 * se + cell];
        }
        ids[index] = store.leaves.fromCells(cells);
      }
    } else if (level === 1) small.set([nw | (ne << 1), sw | (se << 1)], 8 * index);
    else {
      const half = 1 << (level - 1);
      for (let y = 0; y < half; y++) {
        rows[y] = small[8 * nw + y] | (small[8 * ne + y] << half);
        rows[y + half] = small[8 * sw + y] | (small[8 * se + y] << half);
      }
      if (level === 4) ids[index] = store.leaves.fromRows((y) => rows[y]);
      else small.set(rows.subarray(0, 2 * half), 8 * index);
    }
  }
}

/** Reads a macrocell file whose `[M2]` is at `start`. */
export function readMacrocell(source: Source, start: number): Pattern {
  const { text } = source;
  const notes = new Notes();
  let rule: RuleMention | undefined;
  let generation = 0n;
  let hasTimeline = false;
  let nodes: FileNodes | undefined;

  for (let at = lineEnd(text, start); at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= NINE) {
      nodes ??= new FileNodes(source, source.openStore(rule));
      at = nodes.readNumbers(at);
    } else if (code === DOLLAR || code === DOT || code === STAR) {
      nodes ??= new FileNodes(source, source.openStore(rule));
      at = nodes.readBitmap(at);
    } else if (code === HASH) {
      const line = text.slice(at, lineEnd(text, at));
      if (/^#(?:R|r\s)/.test(line)) {
        if (nodes !== undefined) throw nodes.lineError(at, "the rule before the first node");
        rule = { spec: line.slice(2).trim(), offset: at };
      } else if (/^#G(?![a-z])/i.test(line)) generation = source.generation(line.slice(2).trim(), at);
      else if (/^#FRAME/i.test(line)) hasTimeline = true;
      else notes.addHashLine(line);
      at += line.length;
    } else if (!isBlank(code)) {
      const line = quote(text.slice(at, lineEnd(text, at)));
      if (nodes === undefined || /^[ \t]*(?:[.*$]+|\d+(?: \d+){4})[ \t]*$/m.test(text.slice(at))) {
        throw source.error(`found ${line}: expected a node or a # line`, at);
      }
      source.warn("trailer", `skipped the text from ${line} on: expected a node or a # line`, at);
      break;
    }
  }

  nodes ??= new FileNodes(source, source.openStore(rule));
  if (nodes.unused > 0 && !hasTimeline) {
    const reason = `the last node leaves out ${nodes.unused} of those before it: the file may be cut short`;
    source.warn("cut", reason, text.length - 1);
  }
  return { tree: nodes.finish(), generation, ...notes.finish() };
}
