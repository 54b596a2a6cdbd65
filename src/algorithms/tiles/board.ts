import { PAGE_BYTES } from "../../core/store/layout.js";
import * as layout from "../../core/tiles/layout.js";
import { PLAIN_TILES } from "../../generated/plain-tiles.js";
import { compile } from "../../store/core.js";
import type { Store } from "../../store/store.js";
import { type Engine, newEngine, roundUp, type Shape, shapeFor } from "./engine.js";
import type { TileKind } from "./kinds/kind.js";

/** Addresses stay below this, so that they are positive as 32-bit integers. */
const MOST_BYTES = 2 ** 31 - PAGE_BYTES;
const MOST_PAGES = 65536;
/** The threads' own areas may take this share of the budget. */
const AREAS_SHARE = 1 / 8;

/** The regions above the tiles, which move when the board grows. */
interface Plan {
  readonly capacity: number;
  readonly awake: number;
  readonly pending: number;
  readonly index: number;
  readonly entries: number;
  readonly links: number;
}

/** The WebAssembly memory that holds the tiles of one pattern, charged to its store's budget until it is disposed of. */
export class Board {
  readonly shape: Shape;
  /** What stepping one tile costs, in new nodes. */
  readonly cost: number;
  memory: WebAssembly.Memory;
  module = compile(PLAIN_TILES);
  engine: Engine;
  /** All of the memory. Growing replaces this view. */
  words: Int32Array;
  /** Where the top-left cell of the tile at (0, 0) lies. */
  origin = { x: 0n, y: 0n };
  /** What it has claimed, and the most that it may. */
  bytes = 0;
  mostBytes = MOST_BYTES;
  /** The jump that is using it, if one is. */
  user?: object;
  /** Whether a helper has failed on it. Its present cells can still be read, but it cannot be stepped. */
  isSpoilt = false;
  /** How many tiles a thread takes at a time. */
  readonly chunk: number;

  constructor(
    readonly store: Store,
    readonly kind: TileKind,
  ) {
    const { rule, options, budget } = store;
    const affordable = 1 + Math.floor((AREAS_SHARE * budget.limit) / shapeFor(rule, kind, 1).areaBytes);
    this.shape = shapeFor(rule, kind, Math.min(options.threads, affordable));
    this.cost = kind.cells === "planes" ? kind.exactCost() : kind.cost;
    this.chunk = kind.cells === "planes" ? 128 : 16;
    const memory = newMemory(1, false);
    if (!memory) throw budget.outOfMemory();
    this.memory = memory;
    this.words = new Int32Array(memory.buffer);
    try {
      if (!this.tryToSpan(this.shape.tiles + this.shape.tileBytes)) throw budget.outOfMemory();
      this.engine = newEngine(this.module, memory, this.shape, 0);
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.describeTiles();
  }

  get(address: number): number {
    return this.words[address / 4];
  }

  set(address: number, value: number): void {
    this.words[address / 4] = value;
  }

  tileAt(id: number): number {
    return this.shape.tiles + id * this.shape.tileBytes;
  }

  /** How many tiles exist. */
  get count(): number {
    return this.get(layout.COUNT);
  }

  /** Removes every tile, and makes room for so many. */
  reset(tiles: number, odd: boolean): void {
    this.words.fill(0, layout.CAPACITY / 4, layout.LEAF / 4);
    this.set(layout.USED, 1);
    this.set(layout.ODD, Number(odd));
    this.grow(tiles + (tiles >> 1) + 16, tiles + 1);
  }

  /** Makes room for so many more tiles. That drops every link. */
  makeRoom(tiles: number): void {
    this.engine.sweep();
    // With a quarter free, the next sweep is far enough off to cost next to nothing.
    const least = this.count + Math.max(tiles, this.count >> 4) + 1;
    const capacity = this.get(layout.CAPACITY);
    if (least + (capacity >> 2) <= capacity) this.engine.reindex();
    else this.grow(2 * least, least);
  }

  /** Gives the address of so many new links. */
  newLinks(count: number): number {
    const start = this.get(layout.LINKS) + this.get(layout.LINKS_USED) * layout.LINK_BYTES;
    if (!this.tryToSpan(start + count * layout.LINK_BYTES)) throw this.store.budget.outOfMemory();
    this.set(layout.LINKS_USED, this.get(layout.LINKS_USED) + count);
    return start;
  }

  /** Copies everything to a memory that threads can share, for which `module` is compiled. False if there is none. */
  share(module: WebAssembly.Module): boolean {
    const memory = newMemory(this.memory.buffer.byteLength / PAGE_BYTES, true);
    if (!memory) return false;
    const words = new Int32Array(memory.buffer);
    // The tiles that have never been used have never been touched, and should stay so.
    words.set(this.words.subarray(0, layout.HEADER_BYTES / 4));
    words.set(this.words.subarray(this.tileAt(0) / 4, this.tileAt(this.get(layout.USED)) / 4), this.tileAt(0) / 4);
    words.set(this.words.subarray(this.get(layout.AWAKE) / 4), this.get(layout.AWAKE) / 4);
    this.engine = newEngine(module, memory, this.shape, 0);
    [this.memory, this.module, this.words] = [memory, module, words];
    return true;
  }

  dispose(): void {
    this.store.budget.release(this.bytes);
    this.bytes = 0;
  }

  /** Lays the memory out for `wanted` tiles, or as many as fit. Throws `memory-limit` if `least` do not. */
  private grow(wanted: number, least: number): void {
    const old = this.get(layout.CAPACITY);
    let plan = this.planFor(Math.max(wanted, old));
    for (let spare = wanted - least; !this.tryToSpan(plan.links); ) {
      if (spare <= 0) {
        if (old > 0) this.engine.reindex();
        throw this.store.budget.outOfMemory();
      }
      spare >>= 1;
      plan = this.planFor(Math.max(least + spare, old));
    }
    const { words } = this;
    const saved = (address: number, length: number): Int32Array => words.slice(address / 4, address / 4 + length);
    const awake = [0, 1].map((odd) => saved(this.get(layout.AWAKE) + odd * old, old / 4));
    const pending = saved(this.get(layout.PENDING), this.get(layout.PENDING_COUNT));
    words.fill(0, plan.awake / 4, plan.pending / 4);
    for (const odd of [0, 1]) words.set(awake[odd], (plan.awake + odd * plan.capacity) / 4);
    words.set(pending, plan.pending / 4);
    this.set(layout.CAPACITY, plan.capacity);
    this.set(layout.AWAKE, plan.awake);
    this.set(layout.PENDING, plan.pending);
    this.set(layout.INDEX, plan.index);
    this.set(layout.INDEX_MASK, plan.entries - 1);
    this.set(layout.LINKS, plan.links);
    this.engine.reindex();
  }

  private planFor(tiles: number): Plan {
    const capacity = roundUp(tiles, this.chunk);
    const awake = this.tileAt(capacity);
    const pending = awake + 2 * capacity;
    const index = pending + 4 * capacity;
    const entries = 2 ** Math.ceil(Math.log2(2 * capacity));
    return { capacity, awake, pending, index, entries, links: index + 4 * entries };
  }

  /** Makes the memory reach this address. False if the budget or the platform does not allow that. */
  private tryToSpan(end: number): boolean {
    if (end <= this.bytes) return true;
    const { budget } = this.store;
    if (end > Math.min(this.mostBytes, MOST_BYTES) || !budget.tryClaim(end - this.bytes)) return false;
    const pages = Math.ceil((end - this.memory.buffer.byteLength) / PAGE_BYTES);
    try {
      if (pages > 0) this.memory.grow(pages);
    } catch (error) {
      budget.release(end - this.bytes);
      if (error instanceof RangeError) return false;
      throw error;
    }
    this.bytes = end;
    this.words = new Int32Array(this.memory.buffer);
    return true;
  }

  private describeTiles(): void {
    const { kind, shape, store } = this;
    const { width = 0, height = 0, shape: gridShape = "plane" } = store.rule.grid ?? {};
    this.set(layout.LEVEL, kind.level);
    this.set(layout.REACH, shape.reach);
    this.set(layout.CELL_BYTES, shape.cellBytes);
    this.set(layout.TILE_BYTES, shape.tileBytes);
    this.set(layout.TILES, shape.tiles);
    this.set(layout.WIDTH, width);
    this.set(layout.HEIGHT, height);
    this.set(layout.IS_JOINED, Number(gridShape !== "plane"));
    this.set(layout.HAS_BIT_LEAVES, Number(store.leaves.cellBits === 1));
    this.set(layout.CHUNK_TILES, this.chunk);
    if (kind.cells !== "planes") return;
    this.set(layout.PLANES, kind.planes);
    this.set(layout.SEEN_PLANES, kind.seenPlanes);
    new Uint16Array(this.memory.buffer, layout.CODES).set(kind.codes);
    const states = new Uint8Array(this.memory.buffer, layout.STATES);
    for (const [state, code] of kind.codes.entries()) states[code] = state;
    for (let mask = 0; mask < 4; mask++) {
      const [columns, rows] = [(mask & 1 && width % 32) || 32, (mask & 2 && height % 32) || 32];
      for (let y = 0; y < rows; y++) {
        this.set(layout.MASKS + mask * layout.PLANE_BYTES + 16 * (y & 7) + 4 * (y >> 3), -1 >>> (32 - columns));
      }
    }
  }
}

function newMemory(pages: number, shared: boolean): WebAssembly.Memory | undefined {
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: MOST_PAGES, shared });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
