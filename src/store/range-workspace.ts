// Lays out what the core needs for a rule of long range. src/core/kernels/range-layout.ts is the map.
import * as layout from "../core/kernels/range-layout.js";
import type { Interval, RangeKernel } from "../rules/model/range-kernel.js";
import { reachOf } from "../rules/range/neighborhoods.js";
import { costOf, planSums, type SumPlan } from "../rules/range/running-sums.js";

/** A window has at least 32x32 cells. In a smaller one, little of a vector would be of use. */
const LEAST_WINDOW_LEVEL = 5;
/** The kernel reads a little beyond the ends of a row, of cells or of a plane. */
const SLACK = 64;
/** What a cell costs besides its sum, in terms. */
const DECIDING_COST = 8;

/** The exponent of the least power of two that is at least `count`. */
function log2Above(count: number): number {
  return 32 - Math.clz32(count - 1);
}

function roundUp(bytes: number): number {
  return Math.ceil(bytes / SLACK) * SLACK;
}

/**
 * The level of HashLife's base case: the first at which a node's result is a whole generation later. If even and odd
 * generations differ, it is the first at which that is two, so that every result is from an even generation.
 */
export function windowLevel({ neighborhood, odd }: RangeKernel): number {
  return Math.max(LEAST_WINDOW_LEVEL, log2Above(reachOf(neighborhood)) + (odd ? 3 : 2));
}

function limitsOf(intervals: readonly Interval[]): number[] {
  return intervals.flatMap(([low, high]) => [low - 1, high]);
}

/** How many rows each plane must keep. Its own sums look back two at most, and its terms may look back to the top. */
function rowsKept({ reachY, planes, terms }: SumPlan): number[] {
  const rows = [1, ...planes.map(() => 3)];
  for (const { plane, dy } of terms.flat()) rows[plane] = Math.max(rows[plane], reachY - dy + 1);
  return rows.map((count) => 2 ** log2Above(count));
}

/** The same for every thread and every store of a rule, so it holds nothing that changes. */
export class RangeWorkspace {
  /** Words in all. */
  readonly capacity: number;
  /** Words that must be copied if the workspace moves: all, since a base case may be half done. */
  readonly used: number;
  /** The words up to the row of sums. */
  private readonly program: Int32Array;

  constructor(kernel: RangeKernel) {
    const plan = planSums(kernel.neighborhood);
    const { even, odd = even } = kernel;
    const limits = [even.birth, even.survival, odd.birth, odd.survival].map(limitsOf);
    const records = 1 + plan.planes.length + plan.terms.flat().length;
    const program = new Int32Array(
      roundUp(layout.PLANES + records * layout.RECORD_BYTES + 4 * limits.flat().length) / 4,
    );
    const set = (at: number, ...words: number[]): void => program.set(words, at / 4);

    const laneBytes = kernel.bound < 2 ** 15 ? 2 : 4;
    const side = 2 ** windowLevel(kernel);
    const rowBytes = roundUp((side + 2 * (layout.OVERHANG + layout.BLOCK)) * laneBytes) + SLACK;
    let end = program.byteLength;
    const reserve = (bytes: number): number => {
      end += SLACK + roundUp(bytes);
      return end - roundUp(bytes);
    };
    set(layout.SUMS, reserve(rowBytes));
    const rings = rowsKept(plan).map((rows) => [reserve(rows * rowBytes), rows - 1]);
    // The centre of a window has at most one leaf for every 64 cells of the window.
    set(layout.IDS, reserve((4 * side * side) / (kernel.states === 2 ? 1024 : 64)));
    set(layout.WINDOW, reserve(side * (side + layout.BLOCK) + SLACK));

    let at = layout.PLANES;
    const addRecord = (plane: number, ...words: number[]): void => {
      set(at, ...rings[plane], ...words);
      at += layout.RECORD_BYTES;
    };
    addRecord(0);
    for (const [i, { source, step }] of plan.planes.entries()) {
      addRecord(i + 1, ...step, layout.PLANES + source * layout.RECORD_BYTES);
    }
    for (const [parity, start] of [layout.EVEN_TERMS, layout.ODD_TERMS].entries()) {
      set(start, at);
      for (const { plane, dx, dy, weight } of plan.terms[parity] ?? []) addRecord(plane, dx, dy, weight);
    }
    for (const [i, list] of [...limits, []].entries()) {
      set(layout.LIMITS + 4 * i, at);
      set(at, ...list);
      at += 4 * list.length;
    }

    set(layout.REACH_X, plan.reachX);
    set(layout.REACH_Y, plan.reachY);
    set(layout.STATES, kernel.states);
    set(layout.IS_WIDE, Number(laneBytes === 4));
    set(layout.HAS_VALUES, Number(kernel.values !== undefined));
    set(layout.ROW_BYTES, rowBytes);
    set(layout.CELL_EFFORT, ((costOf(plan) + DECIDING_COST + limits.flat().length / 2) * laneBytes) / 2);
    set(layout.ALTERNATES, Number(kernel.odd !== undefined));
    new Int8Array(program.buffer).set(kernel.values ?? [], layout.VALUES);
    this.program = program;
    this.capacity = end / 4;
    this.used = this.capacity;
  }

  /** Makes a thread's workspace ready. It may hold garbage. */
  reset(words: Int32Array): void {
    words.set(this.program);
  }
}

const workspaces = new WeakMap<RangeKernel, RangeWorkspace>();

export function rangeWorkspaceFor(kernel: RangeKernel): RangeWorkspace {
  const workspace = workspaces.get(kernel) ?? new RangeWorkspace(kernel);
  workspaces.set(kernel, workspace);
  return workspace;
}
