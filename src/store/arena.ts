import { MAX_MEMORY } from "../base/limits.js";
import * as layout from "../core/store/layout.js";
import { PLAIN_CORE } from "../generated/plain-core.js";
import type { DecisionTree } from "../rules/decision-tree.js";
import type { Kernel } from "../rules/model/rule.js";
import { Core, type CoreExports, compile, decisionTreeFor, framesOffset } from "./core.js";
import { setUpKernel } from "./kernel.js";

const MAX_PAGES = MAX_MEMORY / layout.PAGE_BYTES - 1;
/** Index entries per cell of the arena. The index is at its fullest when the arena is. */
const ENTRIES_PER_CELL = 1.75;
/** What a cell costs in all: itself, its share of the index, and its bit in the bitmap. */
export const BYTES_PER_CELL = layout.CELL_BYTES + 4 * ENTRIES_PER_CELL + 1 / 8;

interface Shape {
  /** Cells in the arena: a whole number of chunks. */
  readonly capacity: number;
  /** Cells that there is room for below the index. Pages cost nothing until they are used. */
  readonly reserved: number;
  /** Frames in each thread's area. */
  readonly depth: number;
  readonly threads: number;
}

interface Plan extends Shape {
  readonly bitmap: number;
  readonly index: number;
  readonly buckets: number;
  readonly areas: number;
  readonly areaBytes: number;
  readonly pages: number;
}

function roundUp(value: number, unit: number): number {
  return Math.ceil(value / unit) * unit;
}

/** The WebAssembly memory of a store: where everything is in it, and how it moves when something grows. */
export class Arena {
  memory: WebAssembly.Memory;
  module = compile(PLAIN_CORE);
  core: CoreExports;
  /** All of the memory. Growing replaces this view, so it must not be kept across a call that may allocate. */
  words: Int32Array;
  plan: Plan;
  shared = false;
  private instance: Core;
  private readonly tree: DecisionTree | undefined;

  constructor(kernel: Kernel, capacity: number) {
    this.tree = decisionTreeFor(kernel);
    this.plan = this.planFor({ capacity, reserved: capacity, depth: 32, threads: 1 });
    this.memory = new WebAssembly.Memory({ initial: this.plan.pages, maximum: MAX_PAGES });
    this.words = new Int32Array(this.memory.buffer);
    this.instance = new Core(this.module, this.memory, this.tree, 0);
    this.core = this.instance.exports;

    const { kind, bytes } = setUpKernel(kernel, this.tree);
    new Uint8Array(this.memory.buffer).set(bytes, layout.RULE);
    this.set(layout.KERNEL, kind);
    this.set(this.area(0) + layout.AREA_LEVEL, layout.NO_FRAME);
    this.writeHeader();
    this.core.clearMarks();
  }

  get(address: number): number {
    return this.words[address / 4];
  }

  set(address: number, value: number): void {
    this.words[address / 4] = value;
  }

  area(thread: number): number {
    return this.plan.areas + thread * this.plan.areaBytes;
  }

  frame(thread: number, level: number): number {
    return this.area(thread) + framesOffset(this.tree) + level * layout.FRAME_BYTES;
  }

  /** The most cells that fit beside the threads' areas in a 32-bit memory. */
  get addressableCells(): number {
    return Math.floor((MAX_PAGES * layout.PAGE_BYTES - this.plan.threads * this.plan.areaBytes) / BYTES_PER_CELL) - 64;
  }

  /**
   * Makes room for more cells, frames or threads; false if the platform has no more memory to give. All threads must
   * be stopped. If the capacity changes, the index has to be rebuilt.
   */
  enlarge(change: Partial<Shape>): boolean {
    const old = this.plan;
    const plan = this.planFor({ ...old, ...change });
    try {
      this.memory.grow(plan.pages - old.pages);
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
    this.words = new Int32Array(this.memory.buffer);
    this.plan = plan;
    // Everything moves up, so what is highest goes first.
    for (let thread = plan.threads - 1; thread >= 0; thread--) {
      const to = this.area(thread);
      const from = old.areas + thread * old.areaBytes;
      if (thread < old.threads) {
        const treeWords = this.get(from + layout.AREA_TREE_WORDS);
        const frames = framesOffset(this.tree);
        this.move(to + frames, from + frames, old.depth * layout.FRAME_BYTES);
        this.move(to, from, layout.AREA_BYTES + 4 * treeWords);
      } else {
        this.words.fill(0, to / 4, (to + layout.AREA_BYTES) / 4);
        this.set(to + layout.AREA_LEVEL, layout.NO_FRAME);
      }
    }
    this.move(plan.bitmap, old.bitmap, old.capacity / 8);
    this.words.fill(0, (plan.bitmap + old.capacity / 8) / 4, (plan.bitmap + plan.capacity / 8) / 4);
    this.writeHeader();
    return true;
  }

  /**
   * Moves into a memory that threads can share. A store starts in a plain one because V8 does not count shared
   * memory when it decides to collect, so thousands of short-lived stores would pile up.
   */
  share(sharedCore: string): void {
    const memory = new WebAssembly.Memory({ initial: this.plan.pages, maximum: MAX_PAGES, shared: true });
    const words = new Int32Array(memory.buffer);
    words.set(this.words);
    this.memory = memory;
    this.words = words;
    this.module = compile(sharedCore);
    this.instance = new Core(this.module, memory, this.tree, 0);
    this.core = this.instance.exports;
    this.shared = true;
    this.writeHeader();
  }

  /** Tells this thread's core whether others are at work, since it then needs compare-and-swap. */
  setThreaded(threaded: boolean): void {
    this.set(layout.THREADED, Number(threaded));
    this.instance.attach(this.area(0));
  }

  private move(to: number, from: number, bytes: number): void {
    this.words.copyWithin(to / 4, from / 4, (from + bytes) / 4);
  }

  private planFor({ capacity, reserved, depth, threads }: Shape): Plan {
    const bitmap = reserved * layout.CELL_BYTES;
    const index = roundUp(bitmap + reserved / 8, 64);
    const buckets = (capacity * ENTRIES_PER_CELL) / 4;
    const areas = roundUp(index + buckets * layout.BUCKET_BYTES, 64);
    const areaBytes = roundUp(framesOffset(this.tree) + depth * layout.FRAME_BYTES, 64);
    const pages = Math.ceil((areas + threads * areaBytes) / layout.PAGE_BYTES);
    return { capacity, reserved, depth, threads, bitmap, index, buckets, areas, areaBytes, pages };
  }

  private writeHeader(): void {
    const { capacity, bitmap, index, buckets } = this.plan;
    this.set(layout.CAPACITY, capacity);
    this.set(layout.USED_BITMAP, bitmap);
    this.set(layout.INDEX, index);
    this.set(layout.BUCKETS, buckets);
    // Frames keep their nodes alive, so a small store takes small batches.
    this.set(layout.BATCH, Math.max(1, Math.min(layout.MAX_BATCH, capacity >> 12)));
    this.instance.attach(this.area(0));
  }
}
