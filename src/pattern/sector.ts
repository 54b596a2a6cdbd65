// One square of the plane, built from runs in reading order. A band is one row of nodes of a level. Two bands make one
// of the next level, so only one band for each level waits at a time, as in a binary counter.
import type { Work } from "../base/job.js";
import type { NodeId } from "../store/node-id.js";
import type { Store } from "../store/store.js";
import type { MemoryAccount } from "./memory-account.js";
import type { PauseCounter } from "./pause-counter.js";

/** Inside a sector every coordinate is a small integer. */
export const SECTOR_LEVEL = 30;
export const SECTOR_SIDE = 1 << SECTOR_LEVEL;

/** A number in an array that grows by half when it is full, with the copy that growing leaves behind. */
const NUMBER_BYTES = 16;
const SPAN_BYTES = 3 * NUMBER_BYTES;

/** What the sectors of one tree share. */
export interface SharedBySectors {
  readonly store: Store;
  readonly account: MemoryAccount;
  readonly pauses: PauseCounter;
  /** Building that has been put off until the caller can pause. It must be done in this order. */
  readonly backlog: Array<Work<void>>;
}

/** Triples of first column, end column and value, left to right. The columns in between hold 0. */
type Spans = number[];

interface Band {
  readonly row: number;
  readonly spans: Spans;
}

/** Reads spans from left to right. */
class Cursor {
  /** The column at which the value last read may change. */
  until = 0;
  private index = 0;

  constructor(private readonly spans: Spans) {}

  at(column: number): number {
    const spans = this.spans;
    let index = this.index;
    while (index < spans.length && spans[index + 1] <= column) index += 3;
    this.index = index;
    if (index === spans.length || spans[index] > column) {
      this.until = index === spans.length ? SECTOR_SIDE : spans[index];
      return 0;
    }
    this.until = spans[index + 1];
    return spans[index + 2];
  }
}

/** How many spans are made between two chances to pause. The loops that make them run faster outside a generator. */
const SPANS_AT_ONCE = 1 << 10;

/** Adds the leaves that rows of words make, from `column` on, and returns the column that it got to. */
function addLeaves({ leaves }: Store, cursors: readonly Cursor[], rows: Int32Array, column: number, to: Spans): number {
  const rowAt = (y: number): number => rows[y];
  for (let made = 0; made < SPANS_AT_ONCE && column < SECTOR_SIDE; made++) {
    let end = SECTOR_SIDE;
    let live = 0;
    for (let y = 0; y < cursors.length; y++) {
      const cursor = cursors[y];
      if (cursor.until <= column) rows[y] = cursor.at(column);
      if (cursor.until < end) end = cursor.until;
      live |= rows[y];
    }
    if (live !== 0) to.push(column, end, leaves.fromRows(rowAt));
    column = end;
  }
  return column;
}

/** The same for the parents of two bands of nodes. A stretch of equal nodes costs one join. */
function addParents(store: Store, north: Cursor, south: Cursor, column: number, to: Spans): number {
  for (let made = 0; made < SPANS_AT_ONCE && column < SECTOR_SIDE; made++) {
    const nw = north.at(column);
    const sw = south.at(column);
    const end = Math.max(column + 2, Math.min(north.until, south.until) & ~1);
    const ne = north.at(column + 1);
    const se = south.at(column + 1);
    if ((nw | ne | sw | se) !== 0) to.push(column >> 1, end >> 1, store.join(nw, ne, sw, se));
    column = end;
  }
  return column;
}

export class Sector {
  /** For each row of cells in the current band of leaves, its words. A word is one row of one leaf. */
  private rows: Spans[] = [];
  private band = -1;
  private readonly waiting: Array<Band | undefined> = [];

  constructor(private readonly shared: SharedBySectors) {}

  add(x: number, y: number, length: number, state: number): void {
    const { store, account } = this.shared;
    const { leaves } = store;
    const { level, side } = leaves;
    const words = this.wordsOf(y);
    const fullWord = leaves.filled(state) & leaves.columnMask(0, side);
    for (const end = x + length; x < end; ) {
      const column = x >> level;
      const offset = x & (side - 1);
      const cells = Math.min(end - x, side - offset);
      const word = fullWord & leaves.columnMask(offset, offset + cells);
      const last = words.length - 3;
      x = cells === side ? end & -side : x + cells;
      if (last >= 0 && words[last] === column) words[last + 2] |= word;
      else {
        account.add(SPAN_BYTES);
        words.push(column, cells === side ? end >> level : column + 1, word);
      }
    }
  }

  /** For leaves of bits: adds up to 16 cells, of which the lowest bit is the first and some are alive. */
  addBits(x: number, y: number, bits: number): void {
    const words = this.wordsOf(y);
    for (let column = x >> 4, rest = bits << (x & 15); rest !== 0; column++, rest >>= 16) {
      const last = words.length - 3;
      if (last >= 0 && words[last] === column) words[last + 2] |= rest & 0xffff;
      else {
        this.shared.account.add(SPAN_BYTES);
        words.push(column, column + 1, rest & 0xffff);
      }
    }
  }

  /**
   * The smallest root, of at least `minLevel`, that starts at the sector's corner and holds all its cells. The backlog
   * must be done first.
   */
  *finish(minLevel: number): Work<{ node: NodeId; level: number }> {
    yield* this.buildLeaves(this.band, this.rows);
    for (let level = this.shared.store.leaves.level; ; level++) {
      const band = this.waiting[level];
      if (band === undefined) continue;
      const isRoot = level === this.waiting.length - 1 && band.row === 0 && band.spans[band.spans.length - 2] === 1;
      if (isRoot && level >= minLevel) return { node: band.spans[2], level };
      yield* this.raise(level, band);
    }
  }

  private wordsOf(y: number): Spans {
    const { level, side } = this.shared.store.leaves;
    if (y >> level !== this.band) {
      if (this.rows.length > 0) this.shared.backlog.push(this.buildLeaves(this.band, this.rows));
      this.band = y >> level;
      this.rows = [];
      for (let row = 0; row < side; row++) this.rows.push([]);
    }
    return this.rows[y & (side - 1)];
  }

  private *buildLeaves(row: number, rows: readonly Spans[]): Work<void> {
    const { store } = this.shared;
    const cursors = rows.map((words) => new Cursor(words));
    const words = new Int32Array(rows.length);
    const spans = yield* this.merge(rows, (column, to) => addLeaves(store, cursors, words, column, to));
    yield* this.addBand(store.leaves.level, { row, spans });
  }

  private *addBand(level: number, band: Band): Work<void> {
    const above = this.waiting[level];
    if (above !== undefined && above.row >> 1 === band.row >> 1) return yield* this.raise(level, above, band.spans);
    if (above !== undefined) yield* this.raise(level, above);
    this.waiting[level] = band;
  }

  /** Joins the waiting band of a level with the other half of its parents, which is empty unless given. */
  private *raise(level: number, { row, spans }: Band, other: Spans = []): Work<void> {
    const { store } = this.shared;
    const north = new Cursor(row & 1 ? other : spans);
    const south = new Cursor(row & 1 ? spans : other);
    this.waiting[level] = undefined;
    const parents = yield* this.merge([spans, other], (column, to) => addParents(store, north, south, column, to));
    yield* this.addBand(level + 1, { row: row >> 1, spans: parents });
  }

  /** Makes one band out of several, which are then no longer held. */
  private *merge(parts: readonly Spans[], proceed: (column: number, to: Spans) => number): Work<Spans> {
    const { account, pauses } = this.shared;
    const spans: Spans = [];
    for (let column = 0; column < SECTOR_SIDE; ) {
      const before = spans.length;
      column = proceed(column, spans);
      account.add(NUMBER_BYTES * (spans.length - before));
      if (pauses.isDue(1 + spans.length - before)) yield;
    }
    for (const part of parts) account.remove(NUMBER_BYTES * part.length);
    return spans;
  }
}
