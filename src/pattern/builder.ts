import { badInput } from "../base/errors.js";
import { MAX_LEVEL } from "../base/limits.js";
import type { NodeId } from "../store/node-id.js";
import type { Store } from "../store/store.js";
import type { Pen } from "./runs.js";
import { emptyTree, type Tree } from "./tree.js";

/** The plane is built in sectors of this level, inside which every coordinate is a small integer. */
const SECTOR_LEVEL = 30;
const SECTOR_SIDE = 1 << SECTOR_LEVEL;

/** Triples of first column, end column and value, left to right. The columns in between hold 0. */
type Spans = number[];

/** A row of nodes of one level. */
interface Band {
  readonly row: number;
  readonly spans: Spans;
}

interface PlacedNode {
  readonly x: bigint;
  readonly y: bigint;
  readonly node: NodeId;
}

/** Reads spans from left to right. */
class Cursor {
  /** The column at which the value last read may change. */
  until = 0;
  private index = 0;
  private readonly spans: Spans;

  constructor(spans: Spans) {
    this.spans = spans;
  }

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

/** Joins two bands into one of the next level. A stretch of equal nodes costs one join. */
function joinBands(store: Store, north: Spans, south: Spans): Spans {
  const top = new Cursor(north);
  const bottom = new Cursor(south);
  const joined: Spans = [];
  for (let column = 0; column < SECTOR_SIDE; ) {
    const nw = top.at(column);
    const sw = bottom.at(column);
    const end = Math.max(column + 2, Math.min(top.until, bottom.until) & ~1);
    const ne = top.at(column + 1);
    const se = bottom.at(column + 1);
    if ((nw | ne | sw | se) !== 0) joined.push(column >> 1, end >> 1, store.join(nw, ne, sw, se));
    column = end;
  }
  return joined;
}

/** Takes runs in row order, and keeps only the rows of one band of leaves and one waiting band per level. */
class Sector {
  private readonly store: Store;
  private readonly leafLevel: number;
  /** For each row of the current band, its words. A word is one row of one leaf: 16 bits, or 4 bytes. */
  private rows: Spans[] = [];
  private band = -1;
  private readonly waiting: Array<Band | undefined> = [];

  constructor(store: Store) {
    this.store = store;
    this.leafLevel = store.leaves.level;
  }

  add(x: number, y: number, length: number, state: number): void {
    const level = this.leafLevel;
    const side = 1 << level;
    if (y >> level !== this.band) {
      this.closeBand();
      this.band = y >> level;
      for (let row = 0; row < side; row++) this.rows.push([]);
    }
    const words = this.rows[y & (side - 1)];
    const { leaves } = this.store;
    const fullWord = leaves.filled(state) & leaves.columnMask(0, side);
    for (const end = x + length; x < end; ) {
      const column = x >> level;
      const offset = x & (side - 1);
      const cells = Math.min(end - x, side - offset);
      if (cells === side) {
        words.push(column, end >> level, fullWord);
        x = end & -side;
        continue;
      }
      const word = fullWord & leaves.columnMask(offset, offset + cells);
      const last = words.length - 3;
      if (last >= 0 && words[last] === column) words[last + 2] |= word;
      else words.push(column, column + 1, word);
      x += cells;
    }
  }

  /** The smallest root, of at least `minLevel`, that starts at the sector's corner and holds all its cells. */
  finish(minLevel: number): { node: NodeId; level: number } {
    this.closeBand();
    for (let level = this.leafLevel; level < this.waiting.length; level++) {
      const band = this.waiting[level];
      if (band === undefined) continue;
      const isRoot = level === this.waiting.length - 1 && band.row === 0 && band.spans[band.spans.length - 2] === 1;
      if (isRoot && level >= minLevel) return { node: band.spans[2], level };
      this.raiseAlone(level, band);
    }
    return { node: 0, level: minLevel };
  }

  private closeBand(): void {
    if (this.rows.length === 0) return;
    const cursors = this.rows.map((words) => new Cursor(words));
    const rows = new Int32Array(cursors.length);
    const rowAt = (y: number): number => rows[y];
    const spans: Spans = [];
    for (let column = 0; column < SECTOR_SIDE; ) {
      let end = SECTOR_SIDE;
      let live = 0;
      for (let y = 0; y < cursors.length; y++) {
        const cursor = cursors[y];
        if (cursor.until <= column) rows[y] = cursor.at(column);
        if (cursor.until < end) end = cursor.until;
        live |= rows[y];
      }
      if (live !== 0) spans.push(column, end, this.store.leaves.fromRows(rowAt));
      column = end;
    }
    this.rows = [];
    this.addBand(this.leafLevel, { row: this.band, spans });
  }

  private addBand(level: number, band: Band): void {
    const above = this.waiting[level];
    if (above !== undefined && above.row >> 1 === band.row >> 1) {
      this.waiting[level] = undefined;
      this.addBand(level + 1, { row: band.row >> 1, spans: joinBands(this.store, above.spans, band.spans) });
      return;
    }
    if (above !== undefined) this.raiseAlone(level, above);
    this.waiting[level] = band;
  }

  private raiseAlone(level: number, { row, spans }: Band): void {
    this.waiting[level] = undefined;
    const joined = row & 1 ? joinBands(this.store, [], spans) : joinBands(this.store, spans, []);
    this.addBand(level + 1, { row: row >> 1, spans: joined });
  }
}

/** The parents of nodes of one level. Keys are strings because V8 hashes a bigint by its lowest 64 bits alone. */
function joinPlaced(store: Store, nodes: readonly PlacedNode[]): PlacedNode[] {
  const parents = new Map<string, { x: bigint; y: bigint; children: NodeId[] }>();
  for (const { x, y, node } of nodes) {
    const key = `${(x >> 1n).toString(32)},${(y >> 1n).toString(32)}`;
    const parent = parents.get(key) ?? { x: x >> 1n, y: y >> 1n, children: [0, 0, 0, 0] };
    parent.children[Number(x & 1n) + 2 * Number(y & 1n)] = node;
    parents.set(key, parent);
  }
  return Array.from(parents.values(), ({ x, y, children: [nw, ne, sw, se] }) => ({
    x,
    y,
    node: store.join(nw, ne, sw, se),
  }));
}

/**
 * Builds a tree from runs in reading order, with a pen that starts at (0, 0). The work follows the number of
 * runs, whatever their lengths and the distances between them.
 */
export class TreeBuilder implements Pen {
  private readonly store: Store;
  /** The pen's sector, and its position in that sector. */
  private sectorX = 0n;
  private sectorY = 0n;
  private x = 0;
  private y = 0;
  private sector: Sector | undefined;
  /** The sectors begun in the pen's row of sectors. */
  private readonly open = new Map<string, { x: bigint; sector: Sector }>();
  private readonly closed: PlacedNode[] = [];

  constructor(store: Store) {
    this.store = store;
  }

  /** Moves the pen right over dead cells. */
  skip(cells: number | bigint): void {
    if (typeof cells === "number" && this.x + cells < SECTOR_SIDE) {
      this.x += cells;
      return;
    }
    const x = BigInt(this.x) + BigInt(cells);
    this.x = Number(x % BigInt(SECTOR_SIDE));
    this.sectorX += x / BigInt(SECTOR_SIDE);
    this.sector = undefined;
  }

  /** Moves the pen down by at least one row, and back to column 0. */
  down(rows: number | bigint): void {
    this.x = 0;
    if (this.sectorX !== 0n) {
      this.sectorX = 0n;
      this.sector = undefined;
    }
    if (typeof rows === "number" && this.y + rows < SECTOR_SIDE) {
      this.y += rows;
      return;
    }
    const y = BigInt(this.y) + BigInt(rows);
    if (y >= SECTOR_SIDE) this.closeSectors();
    this.y = Number(y % BigInt(SECTOR_SIDE));
    this.sectorY += y / BigInt(SECTOR_SIDE);
  }

  /** Draws `length` cells of a state that is not 0 and that the store's rule has. */
  draw(length: number, state: number): void {
    while (length > 0) {
      const part = Math.min(length, SECTOR_SIDE - this.x);
      this.sector ??= this.openSector();
      this.sector.add(this.x, this.y, part, state);
      this.skip(part);
      length -= part;
    }
  }

  /** The tree, with the pen's starting point at (0, 0). */
  finish(): Tree {
    const store = this.store;
    const first = this.open.get("0");
    if (first !== undefined && this.open.size === 1 && this.sectorY === 0n) {
      return { store, ...first.sector.finish(store.leaves.level), x: 0n, y: 0n };
    }
    this.closeSectors();
    let nodes = this.closed;
    if (nodes.length === 0) return emptyTree(store);
    let level = SECTOR_LEVEL;
    for (; nodes.length > 1; level++) nodes = joinPlaced(store, nodes);
    return { store, node: nodes[0].node, level, x: nodes[0].x << BigInt(level), y: nodes[0].y << BigInt(level) };
  }

  private openSector(): Sector {
    if ((this.sectorX | this.sectorY) >> BigInt(MAX_LEVEL - SECTOR_LEVEL) !== 0n) {
      throw badInput(`the pattern is over 2^${MAX_LEVEL} cells across, which is the limit: split it into parts`);
    }
    const key = this.sectorX.toString(32);
    const entry = this.open.get(key) ?? { x: this.sectorX, sector: new Sector(this.store) };
    this.open.set(key, entry);
    return entry.sector;
  }

  private closeSectors(): void {
    for (const { x, sector } of this.open.values()) {
      this.closed.push({ x, y: this.sectorY, node: sector.finish(SECTOR_LEVEL).node });
    }
    this.open.clear();
    this.sector = undefined;
  }
}
