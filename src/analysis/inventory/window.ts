// A square of four nodes, from which clusters of cells are taken one at a time. Its cells are read in tiles, and only
// where a cluster leads, so the cost follows the clusters that are taken and not the size of the window.

import { lowestBit } from "../../base/arithmetic.js";
import { spend, type Work } from "../../base/job.js";
import type { Key } from "../../pattern/walk.js";
import type { NodeId } from "../../store/node-id.js";
import type { Store } from "../../store/store.js";
import type { Claim } from "../objects/cell-lists.js";

/** A tile is 32x32 cells, so that a row of it is one word. */
export const TILE_LEVEL = 5;
const TILE_SIDE = 1 << TILE_LEVEL;
/** Where the rows of every empty tile are kept. */
const EMPTY_TILE = 0;
/** What a tile takes: its rows, with room to grow, and its entry in the map. */
const TILE_BYTES = 8 * TILE_SIDE + 64;
/** Looking at this many rows of tiles costs about as much as a new node. */
const ROWS_PER_WORK = 16;
/** A few milliseconds' worth. */
const ROWS_BETWEEN_PAUSES = 1 << 18;

export interface Place {
  readonly x: number;
  readonly y: number;
}

export class Window {
  private block: Readonly<Key> = [0, 0, 0, 0];
  /** The level of each of the four nodes. */
  private level = TILE_LEVEL;
  /** For each tile that has been read, where its rows begin. They have a bit for each live cell that is not yet taken. */
  private readonly starts = new Map<number, number>();
  private rows = new Int32Array(64 * TILE_SIDE);
  private end = TILE_SIDE;
  private mostTiles = 0;
  private rowsSeen = 0;

  /** Cells that are at most `distance` apart, in x and in y, are in one cluster. */
  constructor(
    private readonly store: Store,
    private readonly distance: number,
    private readonly claim: Claim,
  ) {}

  /** Moves to these four nodes of `level`, with no cell taken. Places are counted from the top-left of the first. */
  show(block: Readonly<Key>, level: number): void {
    this.block = block;
    this.level = level;
    this.starts.clear();
    this.end = TILE_SIDE;
  }

  private isPauseDue(): boolean {
    if (this.rowsSeen < ROWS_BETWEEN_PAUSES) return false;
    spend(this.rowsSeen / ROWS_PER_WORK);
    this.rowsSeen = 0;
    return true;
  }

  stateAt(x: number, y: number): number {
    const { leaves } = this.store;
    return leaves.cell(this.nodeAt(x, y, leaves.level), x & (leaves.side - 1), y & (leaves.side - 1));
  }

  /** The node of `level` that holds a cell. */
  private nodeAt(x: number, y: number, level: number): NodeId {
    let node = this.block[(x >> this.level) + 2 * (y >> this.level)];
    for (let at = this.level - 1; at >= level && node !== 0; at--) {
      node = this.store.child(node, ((x >> at) & 1) + 2 * ((y >> at) & 1));
    }
    return node;
  }

  /** Whether a live cell has been taken. */
  isTaken(x: number, y: number): boolean {
    const start = this.startOfTile(x >> TILE_LEVEL, y >> TILE_LEVEL);
    return ((this.rows[start + (y % TILE_SIDE)] >>> (x % TILE_SIDE)) & 1) === 0;
  }

  /** One after another, a cell not yet taken in the middle square, half as wide. Each must be taken before the next. */
  *untakenInMiddle(): Generator<Place, void, void> {
    const pending = [{ x: 1 << (this.level - 1), y: 1 << (this.level - 1), level: this.level }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { x, y } = next;
      if (next.level > TILE_LEVEL) {
        const level = next.level - 1;
        for (let quadrant = 3; quadrant >= 0; quadrant--) {
          const part = { x: x + ((quadrant & 1) << level), y: y + ((quadrant >> 1) << level), level };
          if (this.nodeAt(part.x, part.y, level) !== 0) pending.push(part);
        }
        continue;
      }
      const start = this.startOfTile(x >> TILE_LEVEL, y >> TILE_LEVEL);
      for (let row = 0; row < TILE_SIDE; row++) {
        while (this.rows[start + row] !== 0) yield { x: x + lowestBit(this.rows[start + row]), y: y + row };
      }
    }
  }

  /** Takes as much of the cluster at (x, y) as hangs together within the window, and calls `found` with each cell. */
  *takeCluster(x: number, y: number, found: (x: number, y: number) => void): Work<void> {
    const { distance } = this;
    const pending: number[] = [];
    this.takeAround(x, y, 0, pending);
    // Taking the oldest cells first keeps the list as short as the cluster's edge.
    for (let wave = pending; wave.length > 0; ) {
      const next: number[] = [];
      for (let i = 0; i < wave.length; i += 2) {
        found(wave[i], wave[i + 1]);
        this.takeAround(wave[i], wave[i + 1], distance, next);
        if (this.isPauseDue()) yield;
      }
      wave = next;
    }
  }

  /** Takes the cells within `distance` of (x, y), and adds the x and the y of each to `taken`. */
  private takeAround(x: number, y: number, distance: number, taken: number[]): void {
    const last = (2 << this.level) - 1;
    const left = Math.max(0, x - distance);
    const right = Math.min(last, x + distance);
    const top = Math.max(0, y - distance);
    const bottom = Math.min(last, y + distance);
    for (let tileY = top & -TILE_SIDE; tileY <= bottom; tileY += TILE_SIDE) {
      for (let tileX = left & -TILE_SIDE; tileX <= right; tileX += TILE_SIDE) {
        const start = this.startOfTile(tileX >> TILE_LEVEL, tileY >> TILE_LEVEL);
        this.rowsSeen++;
        if (start === EMPTY_TILE) continue;
        const { rows } = this;
        const columns = (-1 << Math.max(0, left - tileX)) & (-1 >>> Math.max(0, tileX + TILE_SIDE - 1 - right));
        const lastRow = Math.min(TILE_SIDE - 1, bottom - tileY);
        for (let row = Math.max(0, top - tileY); row <= lastRow; row++, this.rowsSeen++) {
          let live = rows[start + row] & columns;
          rows[start + row] ^= live;
          for (; live !== 0; live &= live - 1) taken.push(tileX + lowestBit(live), tileY + row);
        }
      }
    }
  }

  private startOfTile(column: number, row: number): number {
    const key = (row << (this.level + 1 - TILE_LEVEL)) + column;
    const known = this.starts.get(key);
    if (known !== undefined) return known;
    const node = this.nodeAt(column << TILE_LEVEL, row << TILE_LEVEL, TILE_LEVEL);
    const start = node === 0 ? EMPTY_TILE : this.addTile(node);
    if (this.starts.set(key, start).size > this.mostTiles) {
      this.claim(TILE_BYTES);
      this.mostTiles++;
    }
    return start;
  }

  private addTile(node: NodeId): number {
    const start = this.end;
    this.end += TILE_SIDE;
    if (this.end > this.rows.length) {
      const longer = new Int32Array(2 * this.rows.length);
      longer.set(this.rows);
      this.rows = longer;
    }
    this.rows.fill(0, start, this.end);
    this.read(node, TILE_LEVEL, 0, start);
    this.rowsSeen += TILE_SIDE;
    return start;
  }

  /** Copies the live cells of a node to a tile, from its column `x` and from `rows[start]` on. */
  private read(node: NodeId, level: number, x: number, start: number): void {
    const { store, rows } = this;
    const { leaves } = store;
    if (node === 0) return;
    if (level === leaves.level) {
      for (let y = 0; y < leaves.side; y++) rows[start + y] |= leaves.liveColumns(leaves.row(node, y)) << x;
      return;
    }
    const half = 1 << (level - 1);
    for (let quadrant = 0; quadrant < 4; quadrant++) {
      this.read(store.child(node, quadrant), level - 1, x + (quadrant & 1) * half, start + (quadrant >> 1) * half);
    }
  }
}
