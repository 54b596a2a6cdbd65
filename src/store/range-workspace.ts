// Lays out what the core needs for a rule of long range. src/core/kernels/range-layout.ts is the map.
import * as layout from "../core/kernels/range-layout.js";
import type { Interval, RangeKernel } from "../rules/model/range-kernel.js";
import { reachOf } from "../rules/range/neighborhoods.js";
import { costOf, planSums, type SumPlan } from "../rules/range/running-sums.js";

/** A window has at least 32x32 cells. In a smaller one, little of a vector would be of use. */
const LEAST_WINDOW_LEVEL = 5;
/** The kernel reads a little beyond the ends of a row, of cells or of a plane. */
const SLACK = 64;
/** What a cell costs besides its sum and its limits, in terms. A limit costs about half a term. */
const DECIDING_COST = 8;
/** Looking a sum up in a table takes as long as comparing it with this many limits. */
const MOST_LIMITS = 32;
const MOST_VERDICTS = 1 << 21;

/** The exponent of the least power of two that is at least `count`. */
export function log2Above(count: number): number {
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

/** How many rows each plane must keep. Its own sums look back two at most, and its terms may look back to the top. */
function rowsKept({ reachY, planes, terms, isSquare }: SumPlan): number[] {
  if (isSquare) return [2 ** log2Above(2 * reachY + 2), 1, 1];
  const rows = [1, ...planes.map(() => 3)];
  for (const { plane, dy } of terms.flat()) rows[plane] = Math.max(rows[plane], reachY - dy + 1);
  return rows.map((count) => 2 ** log2Above(count));
}

/** A byte for each sum from -bound to bound, with a bit for each of the conditions that it meets. */
function verdictsOf(conditions: ReadonlyArray<readonly Interval[]>, bound: number): Uint8Array {
  const verdicts = new Uint8Array(2 * bound + 1);
  for (const [bit, intervals] of conditions.entries()) {
    for (const [low, high] of intervals) for (let sum = low; sum <= high; sum++) verdicts[bound + sum] |= 1 << bit;
  }
  return verdicts;
}

/** The size of a sum. One byte will do for a small neighbourhood without weights, if no term needs multiplying. */
function laneBytesFor({ bound, values, neighborhood }: RangeKernel, { terms }: SumPlan): number {
  const isCount = values === undefined && !neighborhood.weights?.some((weight) => weight < 0);
  if (isCount && bound <= 2 * layout.BYTE_BIAS && terms.flat().every(({ weight }) => Math.abs(weight) === 1)) return 1;
  return bound < 2 ** 15 ? 2 : 4;
}

const plans = new WeakMap<RangeKernel, SumPlan>();

function planFor(kernel: RangeKernel): SumPlan {
  const plan = plans.get(kernel) ?? planSums(kernel.neighborhood);
  plans.set(kernel, plan);
  return plan;
}

/** The same for every thread and every store of a rule, so it holds nothing that changes. */
export class RangeWorkspace {
  /** What stepping a cell costs, in thousandths of the effort of handling a node. */
  readonly cellEffort: number;
  /** The words that come before the sums. */
  private readonly program: Int32Array;
  private bytes: number;

  /** The kernel can then step rectangles of up to `widest` columns, the rule's reach on both sides included. */
  constructor(kernel: RangeKernel, widest: number) {
    const { even, odd = even, bound } = kernel;
    const plan = planFor(kernel);
    const conditions = [even.birth, even.survival, odd.birth, odd.survival];
    const limits = conditions.map((intervals) => intervals.flatMap(([low, high]) => [low - 1, high]));
    const limitsRead = limits[0].length + limits[1].length;
    const verdicts = limitsRead > MOST_LIMITS && 2 * bound < MOST_VERDICTS ? verdictsOf(conditions, bound) : [];
    const records = 1 + plan.planes.length + plan.terms.flat().length;
    const verdictsStart = layout.PLANES + records * layout.RECORD_BYTES + 4 * limits.flat().length;
    this.bytes = roundUp(verdictsStart + verdicts.length);
    this.program = new Int32Array(this.bytes / 4);

    const laneBytes = laneBytesFor(kernel, plan);
    const bias = laneBytes === 1 ? layout.BYTE_BIAS : 0;
    const rowBytes = roundUp((widest + 2 * (layout.OVERHANG + layout.BLOCK)) * laneBytes) + SLACK;
    const deciding = DECIDING_COST + (verdicts.length > 0 ? MOST_LIMITS : limitsRead) / 2;
    this.cellEffort = Math.ceil(((costOf(plan) + deciding) * laneBytes) / 2);
    this.set(layout.REACH_X, plan.reachX);
    this.set(layout.REACH_Y, plan.reachY);
    this.set(layout.SPREAD_X, kernel.spread[0]);
    this.set(layout.SPREAD_Y, kernel.spread[1]);
    this.set(layout.STATES, kernel.states);
    this.set(layout.LANE_BYTES, laneBytes);
    this.set(layout.HAS_VALUES, Number(kernel.values !== undefined));
    this.set(layout.IS_SQUARE, Number(plan.isSquare));
    this.set(layout.ROW_BYTES, rowBytes);
    this.set(layout.CELL_EFFORT, this.cellEffort);
    this.set(layout.ALTERNATES, Number(kernel.odd !== undefined));
    this.set(layout.VERDICTS, verdicts.length > 0 ? verdictsStart + bound + bias : 0);
    this.set(layout.SUMS, this.reserve(rowBytes));
    new Int8Array(this.program.buffer).set(kernel.values ?? [], layout.VALUES);
    new Uint8Array(this.program.buffer).set(verdicts, verdictsStart);
    let at = this.writePlan(plan, rowBytes, laneBytes);
    for (const [i, list] of [...limits, []].entries()) {
      this.set(layout.LIMITS + 4 * i, at);
      this.set(at, ...(bias === 0 ? list : list.map((limit) => Math.max(limit, -1) - bias)));
      at += 4 * list.length;
    }
  }

  /** A workspace that also has room for the window of HashLife's base case, and for the ids of its centre. */
  static withWindow(kernel: RangeKernel): RangeWorkspace {
    const side = 2 ** windowLevel(kernel);
    const workspace = new RangeWorkspace(kernel, side);
    const leafCells = kernel.states === 2 ? 256 : 16;
    workspace.set(layout.IDS, workspace.reserve((4 * (side / 2) ** 2) / leafCells));
    workspace.set(layout.WINDOW, workspace.reserve(side * (side + layout.BLOCK)));
    return workspace;
  }

  /** Words in all. */
  get capacity(): number {
    return (this.bytes + SLACK) / 4;
  }

  /** Words that must be copied if the workspace moves: all, since a base case may be half done. */
  get used(): number {
    return this.capacity;
  }

  /** Makes a thread's workspace ready. It may hold garbage. */
  reset(words: Int32Array): void {
    words.set(this.program);
  }

  private set(at: number, ...words: number[]): void {
    this.program.set(words, at / 4);
  }

  /** Gives the start of so many more bytes. */
  private reserve(bytes: number): number {
    const start = this.bytes + SLACK;
    this.bytes = start + roundUp(bytes);
    return start;
  }

  /** Writes the records of the planes and the terms, and gives their end. */
  private writePlan(plan: SumPlan, rowBytes: number, laneBytes: number): number {
    const rings = rowsKept(plan).map((rows) => [this.reserve(rows * rowBytes), rows - 1]);
    let at = layout.PLANES;
    const addRecord = (plane: number, ...words: number[]): void => {
      this.set(at, ...rings[plane], ...words);
      at += layout.RECORD_BYTES;
    };
    addRecord(0);
    for (const [i, { source, step }] of plan.planes.entries()) {
      addRecord(i + 1, ...step, layout.PLANES + source * layout.RECORD_BYTES);
    }
    for (const [parity, start] of [layout.EVEN_TERMS, layout.ODD_TERMS].entries()) {
      this.set(start, at);
      for (const { plane, dx, dy, weight } of plan.terms[parity] ?? []) {
        addRecord(plane, dx, dy, laneBytes === 1 ? Math.min(weight, 0) : weight);
      }
    }
    return at;
  }
}

const workspaces = new WeakMap<RangeKernel, RangeWorkspace>();

/** The workspace of a store's threads. */
export function rangeWorkspaceFor(kernel: RangeKernel): RangeWorkspace {
  const workspace = workspaces.get(kernel) ?? RangeWorkspace.withWindow(kernel);
  workspaces.set(kernel, workspace);
  return workspace;
}
