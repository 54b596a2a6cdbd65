// A tree's runs in reading order. A band is one row of nodes of a level, and is split into its north and south halves
// down to the leaves. Copies of a node side by side are held as one span, so a long run costs no more than a short one.
import { countBits } from "../base/arithmetic.js";
import type { Work } from "../base/job.js";
import type { NodeId } from "../store/node-id.js";
import { MemoryAccount } from "./memory-account.js";
import { PauseCounter } from "./pause-counter.js";
import type { Tree } from "./tree.js";
import { walk } from "./walk.js";

/** A `number` wherever one is exact. */
export type Distance = number | bigint;

/** A longest stretch of one live state in a row, and the way to it from the end of the run before. */
export interface Run {
  /** Rows to move down. Unless that is 0, the move is also back to the left margin. */
  readonly down: Distance;
  /** Dead cells to move right over. */
  readonly gap: Distance;
  /** Rounded beyond 2^53. */
  length: number;
  readonly state: number;
}

/** Two columns less than this far apart have an exact difference as numbers, with room to spare. */
const NEAR = 2n ** 50n;
const RUNS_AT_ONCE = 1 << 11;
/** What a span or a stretch takes besides the digits of its columns. */
const SPAN_BYTES = 112;

/** Copies of one node side by side. Columns count nodes of its level from the root's left edge. */
interface Span {
  readonly start: bigint;
  end: bigint;
  readonly node: NodeId;
}

interface Band {
  readonly level: number;
  readonly row: bigint;
  readonly spans: Span[];
}

/** Copies of a leaf, with columns counted from `anchors[anchor]`, since bigint sums would take most of the time. */
interface Stretch {
  readonly anchor: number;
  readonly left: number;
  readonly right: number;
  readonly leaf: NodeId;
}

export function narrow(distance: bigint): Distance {
  return distance <= Number.MAX_SAFE_INTEGER && distance >= Number.MIN_SAFE_INTEGER ? Number(distance) : distance;
}

class Tracer {
  private readonly pauses = new PauseCounter();
  private readonly spanBytes: number;
  /** The runs that have not been handed over. The last may still grow. */
  private runs: Run[] = [];
  private anchors: bigint[] = [];
  /** The row that is being traced, and its latest run with the column at which that ends. */
  private y = 0n;
  private latest: Run | undefined;
  private anchor = 0;
  private end = 0;

  /** `latestY` is the row of the latest run, and at first the top margin. */
  constructor(
    private readonly tree: Tree,
    private readonly margin: bigint,
    private latestY: bigint,
    private readonly take: (runs: readonly Run[]) => Work<void>,
    private readonly account: MemoryAccount,
  ) {
    this.spanBytes = SPAN_BYTES + (tree.level >> 2);
  }

  *trace(): Work<void> {
    const { store, node, level } = this.tree;
    const stack: Band[] = [{ level, row: 0n, spans: [] }];
    this.addSpan(stack[0], 0n, 1n, node);
    for (let band = stack.pop(); band !== undefined; band = stack.pop()) {
      if (band.spans.length === 0) continue;
      if (band.level === store.leaves.level) yield* this.traceLeaves(band);
      else stack.push(yield* this.half(band, 1), yield* this.half(band, 0));
      this.account.remove(band.spans.length * this.spanBytes);
    }
    yield* this.take(this.runs);
  }

  private *half({ level, row, spans }: Band, south: 0 | 1): Work<Band> {
    const { store } = this.tree;
    const half: Band = { level: level - 1, row: row * 2n + BigInt(south), spans: [] };
    for (const { start, end, node } of spans) {
      const west = store.child(node, 2 * south);
      const east = store.child(node, 2 * south + 1);
      if (west === east) this.addSpan(half, start * 2n, end * 2n, west);
      else {
        for (let column = start * 2n; column < end * 2n; column += 2n) {
          this.addSpan(half, column, column + 1n, west);
          this.addSpan(half, column + 1n, column + 2n, east);
          if (this.pauses.isDue()) yield;
        }
      }
      if (this.pauses.isDue()) yield;
    }
    return half;
  }

  private addSpan({ spans }: Band, start: bigint, end: bigint, node: NodeId): void {
    if (node === 0) return;
    const last = spans.at(-1);
    if (last?.node === node && last.end === start) last.end = end;
    else {
      this.account.add(this.spanBytes);
      spans.push({ start, end, node });
    }
  }

  private *traceLeaves({ row, spans }: Band): Work<void> {
    const { leaves } = this.tree.store;
    const shift = BigInt(leaves.level);
    const origin = this.tree.x - this.margin;
    this.anchors = [0n];
    this.account.add(spans.length * this.spanBytes);
    const stretches: Stretch[] = [];
    for (const { start, end, node } of spans) {
      const x = origin + (start << shift);
      if (x - this.anchors[this.anchors.length - 1] > NEAR) this.anchors.push(x);
      const anchor = this.anchors.length - 1;
      const left = Number(x - this.anchors[anchor]);
      stretches.push({ anchor, left, right: left + Number((end - start) << shift), leaf: node });
      if (this.pauses.isDue()) yield;
    }

    for (let leafY = 0; leafY < leaves.side; leafY++) {
      this.y = this.tree.y + (row << shift) + BigInt(leafY);
      this.anchor = this.end = 0;
      this.latest = undefined;
      for (const stretch of stretches) {
        const cells = leaves.row(stretch.leaf, leafY);
        for (let x = stretch.left; cells !== 0 && x < stretch.right; ) {
          x = this.traceRow(stretch, x, cells);
          if (this.runs.length > RUNS_AT_ONCE) yield* this.handOver();
        }
      }
      if (this.pauses.isDue(stretches.length)) yield;
    }
    this.account.remove(spans.length * this.spanBytes);
  }

  private *handOver(): Work<void> {
    const whole = this.runs;
    this.runs = whole.splice(-1);
    yield* this.take(whole);
    if (this.pauses.isDue(whole.length)) yield;
  }

  /** Traces a row of the leaf at `x`, or of the whole stretch if the row is of one state. Returns where it got to. */
  private traceRow({ anchor, right }: Stretch, x: number, row: number): number {
    const { leaves } = this.tree.store;
    const { side, cellBits } = leaves;
    const stateMask = (1 << cellBits) - 1;
    if (row === (leaves.filled(row & stateMask) & leaves.columnMask(0, side))) {
      this.extend(anchor, x, right - x, row & stateMask);
      return right;
    }
    for (let columns = leaves.liveColumns(row); columns !== 0; columns &= columns - 1) {
      const column = 31 - Math.clz32(columns & -columns);
      this.extend(anchor, x + column, 1, (row >>> (column * cellBits)) & stateMask);
    }
    return x + side;
  }

  private extend(anchor: number, x: number, length: number, state: number): void {
    const { anchors, latest } = this;
    let gap: Distance = x - this.end;
    if (anchor !== this.anchor) gap = narrow(anchors[anchor] + BigInt(x) - anchors[this.anchor] - BigInt(this.end));
    if (gap === 0 && state === latest?.state) latest.length += length;
    else {
      this.latest = { down: latest ? 0 : narrow(this.y - this.latestY), gap, length, state };
      this.latestY = this.y;
      this.runs.push(this.latest);
    }
    this.anchor = anchor;
    this.end = x + length;
  }
}

/**
 * Gives `take` the runs of a pinned tree, some at a time. The first is measured from (`left`, `top`), which no cell lies
 * above or to the left of. The work follows the number of runs, whatever their lengths.
 */
export function* traceRuns(
  tree: Tree,
  left: bigint,
  top: bigint,
  take: (runs: readonly Run[]) => Work<void>,
): Work<void> {
  const account = new MemoryAccount(tree.store.budget);
  try {
    yield* new Tracer(tree, left, top, take, account).trace();
  } finally {
    account.close();
  }
}

/** The number of runs of a pinned tree, found without tracing them. It is rounded beyond 2^53. */
export function countRuns({ store, node, level }: Tree): Work<number> {
  const { leaves } = store;
  const { side, cellBits } = leaves;
  // A key is a node and its neighbour to the west, and its value is the number of runs that start in the node.
  return walk(store, [node, 0, 0, 0], level, {
    shortcut: (pair) => (pair[0] === 0 ? 0 : undefined),
    split: (pair, _, quadrant, child) => {
      child[0] = store.child(pair[0], quadrant);
      child[1] = store.child(pair[quadrant & 1 ? 0 : 1], quadrant ^ 1);
    },
    base: (pair) => {
      let runs = 0;
      for (let y = 0; y < side; y++) {
        const row = leaves.row(pair[0], y);
        const cellsBefore = (row << cellBits) | leaves.cell(pair[1], side - 1, y);
        runs += countBits(leaves.liveColumns(row) & leaves.liveColumns(row ^ cellsBefore));
      }
      return runs;
    },
    join: (nw, ne, sw, se) => nw + ne + sw + se,
  });
}
