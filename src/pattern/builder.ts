import { badInput } from "../base/errors.js";
import type { Work } from "../base/job.js";
import { MAX_LEVEL } from "../base/limits.js";
import type { NodeId } from "../store/node-id.js";
import type { Store } from "../store/store.js";
import type { MemoryAccount } from "./memory-account.js";
import { PauseCounter } from "./pause-counter.js";
import type { Distance } from "./runs.js";
import { SECTOR_LEVEL, SECTOR_SIDE, Sector, type SharedBySectors } from "./sector.js";
import { emptyTree, type Tree } from "./tree.js";

/** What a sector takes when it has one cell, and what its root takes while it is joined with others. */
const SECTOR_BYTES = 2048;
const PLACED_NODE_BYTES = 400;
/** The backlog is worth doing once it is this long. */
const BACKLOG_LENGTH = 64;

/** A node, and its position in units of its own side. */
interface PlacedNode {
  readonly x: bigint;
  readonly y: bigint;
  readonly node: NodeId;
}

/** Sectors of one row of the plane, by their column. Keys are strings because V8 hashes a bigint by its lowest 64 bits. */
type SectorRow = Map<string, { readonly x: bigint; readonly sector: Sector }>;

/**
 * Builds a tree from runs in reading order, with a pen that starts at (0, 0). The work follows the number of
 * runs, whatever their lengths and the distances between them.
 *
 * Moving the pen makes no node, so it is always quick. The caller must `catchUp` every few thousand moves, or whenever
 * the builder `isBehind`. Nothing is pinned, so no other job may use the store until the tree is finished.
 */
export class TreeBuilder {
  private readonly shared: SharedBySectors;
  /** The pen's sector, and its position in that sector. */
  private sectorX = 0n;
  private sectorY = 0n;
  private x = 0;
  private y = 0;
  private sector: Sector | undefined;
  private open: SectorRow = new Map();
  private readonly closed: PlacedNode[] = [];

  constructor(store: Store, account: MemoryAccount) {
    this.shared = { store, account, pauses: new PauseCounter(), backlog: [] };
  }

  get isBehind(): boolean {
    return this.shared.backlog.length >= BACKLOG_LENGTH;
  }

  /** Moves the pen right over dead cells. */
  skip(cells: Distance): void {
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
  down(rows: Distance): void {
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
    if (y >= SECTOR_SIDE) this.leaveSectorRow();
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

  /** Under a rule of two states: draws up to 16 cells, of which the lowest bit is the first. */
  drawBits(bits: number, length: number): void {
    if (this.x + length >= SECTOR_SIDE) {
      for (let i = 0; i < length; i++) {
        if ((bits >> i) & 1) this.draw(1, 1);
        else this.skip(1);
      }
      return;
    }
    if (bits !== 0) {
      this.sector ??= this.openSector();
      this.sector.addBits(this.x, this.y, bits);
    }
    this.x += length;
  }

  /** Makes the nodes for the rows that the pen has left behind. */
  *catchUp(): Work<void> {
    for (const work of this.shared.backlog.splice(0)) yield* work;
  }

  /** The tree, with the pen's starting point at (0, 0). */
  *finish(): Work<Tree> {
    const { store } = this.shared;
    yield* this.catchUp();
    const first = this.open.get("0");
    if (first !== undefined && this.open.size === 1 && this.sectorY === 0n) {
      return { store, ...(yield* first.sector.finish(store.leaves.level)), x: 0n, y: 0n };
    }
    yield* this.closeSectors(this.open, this.sectorY);
    let nodes = this.closed;
    if (nodes.length === 0) return emptyTree(store);
    let level = SECTOR_LEVEL;
    for (; nodes.length > 1; level++) nodes = yield* this.parentsOf(nodes);
    return { store, node: nodes[0].node, level, x: nodes[0].x << BigInt(level), y: nodes[0].y << BigInt(level) };
  }

  private openSector(): Sector {
    if ((this.sectorX | this.sectorY) >> BigInt(MAX_LEVEL - SECTOR_LEVEL) !== 0n) {
      throw badInput(`the pattern is over 2^${MAX_LEVEL} cells across, which is the limit: split it into parts`);
    }
    const key = this.sectorX.toString(32);
    const known = this.open.get(key);
    if (known !== undefined) return known.sector;
    const digits = key.length + this.sectorY.toString(32).length;
    this.shared.account.add(SECTOR_BYTES + PLACED_NODE_BYTES + 4 * digits);
    const sector = new Sector(this.shared);
    this.open.set(key, { x: this.sectorX, sector });
    return sector;
  }

  private leaveSectorRow(): void {
    if (this.open.size === 0) return;
    this.shared.backlog.push(this.closeSectors(this.open, this.sectorY));
    this.open = new Map();
    this.sector = undefined;
  }

  private *closeSectors(sectors: SectorRow, y: bigint): Work<void> {
    for (const { x, sector } of sectors.values()) {
      this.closed.push({ x, y, node: (yield* sector.finish(SECTOR_LEVEL)).node });
    }
    this.shared.account.remove(SECTOR_BYTES * sectors.size);
  }

  private *parentsOf(nodes: readonly PlacedNode[]): Work<PlacedNode[]> {
    const { store, pauses } = this.shared;
    const families = new Map<string, { x: bigint; y: bigint; children: NodeId[] }>();
    for (const { x, y, node } of nodes) {
      const key = `${(x >> 1n).toString(32)},${(y >> 1n).toString(32)}`;
      const family = families.get(key) ?? { x: x >> 1n, y: y >> 1n, children: [0, 0, 0, 0] };
      family.children[Number(x & 1n) + 2 * Number(y & 1n)] = node;
      families.set(key, family);
      if (pauses.isDueAfterText(key.length)) yield;
    }
    const parents: PlacedNode[] = [];
    for (const { x, y, children } of families.values()) {
      parents.push({ x, y, node: store.join(children[0], children[1], children[2], children[3]) });
      if (pauses.isDue()) yield;
    }
    return parents;
  }
}
