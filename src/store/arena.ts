import type { Binary } from "../base/binary.js";
import { HashLifeError } from "../base/errors.js";
import { MAX_MEMORY } from "../base/limits.js";
import * as layout from "../core/store/layout.js";
import { PLAIN_CORE } from "../generated/plain-core.js";
import type { Kernel, Rule } from "../rules/model/rule.js";
import { Core, type CoreExports, compile, stackOffset, type Workspace, workspaceFor } from "./core.js";
import { reachLog2, setUpKernel } from "./kernel.js";
import { windowLevel } from "./range-workspace.js";

const MAX_PAGES = MAX_MEMORY / layout.PAGE_BYTES - 1;
/** Index entries per slot of the arena. The index is at its fullest when the arena is. */
const ENTRIES_PER_SLOT = 1.75;
/** What a slot costs in all: itself, its share of the index, its hint, and its bit in the bitmap. */
export const BYTES_PER_SLOT = layout.SLOT_BYTES + 4 * ENTRIES_PER_SLOT + 1 + 1 / 8;

export interface Shape {
  /** Slots in the arena: a whole number of chunks. */
  readonly capacity: number;
  /** Slots that there is room for below the index. Pages cost nothing until they are used. */
  readonly reserved: number;
  /** Bytes of stack in each thread's area, for the algorithm that is running. */
  readonly stackBytes: number;
  readonly threads: number;
}

interface Plan extends Shape {
  readonly bitmap: number;
  readonly hints: number;
  readonly index: number;
  readonly buckets: number;
  readonly areas: number;
  readonly areaBytes: number;
  readonly pages: number;
}

export interface PageRange {
  readonly from: number;
  readonly to: number;
}

/** Pages that a store will soon write to for the first time: those of its next slots, and those of its next index. */
export interface PagesAhead {
  readonly slots: PageRange;
  readonly index?: PageRange;
}

function roundUp(value: number, unit: number): number {
  return Math.ceil(value / unit) * unit;
}

const NO_ADDRESS_SPACE =
  "no address space is left for a WebAssembly memory, which reserves 10 GB of it: " +
  "raise ulimit -v, keep fewer universes alive, or run node with --disable-wasm-trap-handler";

function newMemory(pages: number, shared: boolean): WebAssembly.Memory | undefined {
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: MAX_PAGES, shared });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The WebAssembly memory of a store: where everything is in it, and how it moves when something grows. */
export class Arena {
  memory: WebAssembly.Memory;
  module = compile(PLAIN_CORE);
  core: CoreExports;
  /** All of the memory. Growing replaces this view, so it must not be kept across a call that may allocate. */
  words: Int32Array;
  plan: Plan;
  isShared = false;
  private instance: Core;
  private readonly kernel: Kernel;
  private readonly tree: Workspace;

  constructor({ kernel, reach }: Rule, capacity: number) {
    this.kernel = kernel;
    this.tree = workspaceFor(kernel);
    this.plan = this.planFor({ capacity, reserved: capacity, stackBytes: 0, threads: 1 });
    const memory = newMemory(this.plan.pages, false);
    if (!memory) throw new HashLifeError("memory-limit", NO_ADDRESS_SPACE);
    this.memory = memory;
    this.words = new Int32Array(this.memory.buffer);
    this.instance = new Core(this.module, this.memory, kernel, this.tree, 0);
    this.core = this.instance.exports;

    const { kind, bytes } = setUpKernel(kernel, this.tree);
    new Uint8Array(this.memory.buffer).set(bytes, layout.RULE);
    this.set(layout.KERNEL, kind);
    this.set(layout.REACH_LOG2, reachLog2(reach));
    if (kernel.kind === "range") this.set(layout.WINDOW_LEVEL, windowLevel(kernel));
    this.writeHeader();
    this.core.clearMarks();
  }

  /** The size of the memory, which may be ahead of the plan. */
  get pages(): number {
    return this.words.byteLength / layout.PAGE_BYTES;
  }

  get(address: number): number {
    return this.words[address / 4];
  }

  set(address: number, value: number): void {
    this.words[address / 4] = value;
  }

  /** Reads a counter, and sets it back to 0. */
  take(address: number): number {
    const count = this.get(address) >>> 0;
    this.set(address, 0);
    return count;
  }

  area(thread: number): number {
    return this.plan.areas + thread * this.plan.areaBytes;
  }

  stack(thread: number): number {
    return this.area(thread) + stackOffset(this.tree);
  }

  /** How many nodes all threads have made since this was last called. */
  takeNodesMade(): number {
    return this.takeFromAreas(layout.AREA_MADE);
  }

  /** The sum of a counter that each thread has in its area. They all start again from 0. */
  takeFromAreas(offset: number): number {
    let sum = 0;
    for (let thread = 0; thread < this.plan.threads; thread++) sum += this.take(this.area(thread) + offset);
    return sum;
  }

  /** The most slots that fit beside the threads' areas in a 32-bit memory. */
  get addressableSlots(): number {
    return Math.floor((MAX_PAGES * layout.PAGE_BYTES - this.plan.threads * this.plan.areaBytes) / BYTES_PER_SLOT) - 64;
  }

  /**
   * Makes room for more slots, stack or threads; false if the platform has no more memory to give. All threads must
   * be stopped. If the capacity changes, the index has to be rebuilt.
   */
  enlarge(change: Partial<Shape>): boolean {
    const old = this.plan;
    const plan = this.planFor({ ...old, ...change });
    if (!this.extendTo(plan.pages)) return false;
    this.plan = plan;
    // Everything moves up, so what is highest goes first.
    for (let thread = plan.threads - 1; thread >= 0; thread--) {
      const to = this.area(thread);
      const from = old.areas + thread * old.areaBytes;
      if (thread < old.threads) {
        const treeWords = this.get(from + layout.AREA_TREE_WORDS);
        const stack = stackOffset(this.tree);
        this.move(to + stack, from + stack, old.stackBytes);
        this.move(to, from, layout.AREA_BYTES + 4 * treeWords);
      } else {
        this.words.fill(0, to / 4, (to + layout.AREA_BYTES) / 4);
      }
    }
    this.move(plan.hints, old.hints, old.capacity);
    this.move(plan.bitmap, old.bitmap, old.capacity / 8);
    this.words.fill(0, (plan.bitmap + old.capacity / 8) / 4, (plan.bitmap + plan.capacity / 8) / 4);
    this.writeHeader();
    return true;
  }

  /** Extends the memory for an `enlarge` that is to come, and gives the pages that it will add to the index. */
  prepareToEnlarge(change: Partial<Shape>): PageRange {
    const plan = this.planFor({ ...this.plan, ...change });
    const from = Math.max(this.plan.pages, Math.floor(plan.index / layout.PAGE_BYTES));
    return { from, to: this.extendTo(plan.pages) ? Math.floor(plan.areas / layout.PAGE_BYTES) : from };
  }

  /**
   * Copies everything to a new memory: one that threads can share, if the core for that is given. False if there is none
   * to be had. A store starts in a plain memory because V8 does not count shared ones when it decides to collect, so
   * thousands of short-lived stores would pile up.
   */
  moveToNewMemory(sharedCore?: Binary): boolean {
    const memory = newMemory(this.plan.pages, sharedCore !== undefined);
    if (!memory) return false;
    const words = new Int32Array(memory.buffer);
    // The pages between the arena's end and the bitmap have never been touched, and should stay so.
    words.set(this.words.subarray(0, this.plan.capacity * layout.SLOT_WORDS));
    words.set(this.words.subarray(this.plan.bitmap / 4, words.length), this.plan.bitmap / 4);
    this.memory = memory;
    this.words = words;
    this.module = compile(sharedCore ?? PLAIN_CORE);
    this.instance = new Core(this.module, memory, this.kernel, this.tree, 0);
    this.core = this.instance.exports;
    this.isShared = sharedCore !== undefined;
    this.writeHeader();
    return true;
  }

  /** Tells this thread's core whether others are at work, since it then needs compare-and-swap. */
  setThreaded(threaded: boolean): void {
    this.set(layout.THREADED, Number(threaded));
    this.instance.attach(this.area(0));
  }

  private extendTo(pages: number): boolean {
    if (pages <= this.pages) return true;
    try {
      this.memory.grow(pages - this.pages);
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
    this.words = new Int32Array(this.memory.buffer);
    return true;
  }

  private move(to: number, from: number, bytes: number): void {
    if (to !== from) this.words.copyWithin(to / 4, from / 4, (from + bytes) / 4);
  }

  private planFor({ capacity, reserved, stackBytes, threads }: Shape): Plan {
    const bitmap = reserved * layout.SLOT_BYTES;
    const hints = bitmap + reserved / 8;
    const index = roundUp(hints + reserved, 64);
    const buckets = (capacity * ENTRIES_PER_SLOT) / 4;
    const areas = roundUp(index + buckets * layout.BUCKET_BYTES, 64);
    const areaBytes = roundUp(stackOffset(this.tree) + stackBytes, 64);
    const pages = Math.ceil((areas + threads * areaBytes) / layout.PAGE_BYTES);
    return { capacity, reserved, stackBytes, threads, bitmap, hints, index, buckets, areas, areaBytes, pages };
  }

  private writeHeader(): void {
    const { capacity, bitmap, hints, index, buckets } = this.plan;
    this.set(layout.CAPACITY, capacity);
    this.set(layout.USED_BITMAP, bitmap);
    this.set(layout.HINTS, hints);
    this.set(layout.INDEX, index);
    this.set(layout.BUCKETS, buckets);
    // Frames keep their nodes alive, so a small store takes small batches.
    this.set(layout.BATCH, Math.max(1, Math.min(layout.MAX_BATCH, capacity >> 12)));
    this.instance.attach(this.area(0));
  }
}
