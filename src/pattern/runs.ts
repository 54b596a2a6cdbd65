import type { NodeId } from "../store/node-id.js";
import type { Store } from "../store/store.js";
import type { Tree } from "./tree.js";

/** Takes a pattern's runs in reading order. A distance is a `number` wherever one is exact. */
export interface Pen {
  /** Moves down by at least one row, and back to the left margin. */
  down(rows: number | bigint): void;
  /** Moves right over at least one dead cell. */
  skip(cells: number | bigint): void;
  /** Draws a longest stretch of one live state. Its length is rounded beyond 2^53. */
  draw(length: number, state: number): void;
}

/** Two columns less than this far apart have an exact difference as numbers, with room to spare. */
const NEAR = 2n ** 50n;

/** Copies of one node side by side. Columns count nodes of its level from the root's left edge. */
interface Span {
  readonly start: bigint;
  end: bigint;
  readonly node: NodeId;
}

interface Band {
  readonly level: number;
  readonly row: bigint;
  readonly spans: readonly Span[];
}

/** The north half of a band, or with quadrants 2 and 3 its south half. */
function halfBand(store: Store, spans: readonly Span[], westQuadrant: 0 | 2, eastQuadrant: 1 | 3): Span[] {
  const half: Span[] = [];
  const add = (start: bigint, end: bigint, node: NodeId): void => {
    if (node === 0) return;
    const last = half.at(-1);
    if (last?.node === node && last.end === start) last.end = end;
    else half.push({ start, end, node });
  };
  for (const { start, end, node } of spans) {
    const west = store.child(node, westQuadrant);
    const east = store.child(node, eastQuadrant);
    if (west === east) add(start * 2n, end * 2n, west);
    else {
      for (let column = start * 2n; column < end * 2n; column += 2n) {
        add(column, column + 1n, west);
        add(column + 1n, column + 2n, east);
      }
    }
  }
  return half;
}

/** Copies of a leaf, with columns counted from `anchors[anchor]`, since bigint sums would take most of the time. */
interface Stretch {
  readonly anchor: number;
  readonly left: number;
  readonly right: number;
  readonly leaf: NodeId;
}

/** Turns bands of leaves into strokes of a pen. */
class Tracer {
  private readonly tree: Tree;
  private readonly margin: bigint;
  private readonly pen: Pen;
  private penY: bigint;
  private anchors: bigint[] = [];
  /** The run that is held back because it may go on: its row, its end, its length and its state. */
  private y = 0n;
  private anchor = 0;
  private end = 0;
  private length = 0;
  private state = 0;

  constructor(tree: Tree, left: bigint, top: bigint, pen: Pen) {
    this.tree = tree;
    this.margin = left;
    this.penY = top;
    this.pen = pen;
  }

  trace({ row, spans }: Band): void {
    const { store } = this.tree;
    const shift = BigInt(store.leaves.level);
    const origin = this.tree.x - this.margin;
    this.anchors = [0n];
    const stretches = spans.map(({ start, end, node }): Stretch => {
      const x = origin + (start << shift);
      if (x - this.anchors[this.anchors.length - 1] > NEAR) this.anchors.push(x);
      const anchor = this.anchors.length - 1;
      const left = Number(x - this.anchors[anchor]);
      return { anchor, left, right: left + Number((end - start) << shift), leaf: node };
    });

    for (let leafY = 0; leafY < 1 << store.leaves.level; leafY++) {
      this.y = this.tree.y + (row << shift) + BigInt(leafY);
      this.anchor = this.end = this.length = this.state = 0;
      for (const stretch of stretches) this.traceRow(stretch, store.leaves.row(stretch.leaf, leafY));
      if (this.state !== 0) this.pen.draw(this.length, this.state);
    }
  }

  private traceRow({ anchor, left, right }: Stretch, row: number): void {
    if (row === 0) return;
    const { leaves } = this.tree.store;
    const { side, cellBits } = leaves;
    const stateAt = (x: number): number => (row >>> (x * cellBits)) & ((1 << cellBits) - 1);
    if (row === (leaves.filled(stateAt(0)) & leaves.columnMask(0, side))) {
      this.extend(anchor, left, right - left, stateAt(0));
      return;
    }
    const live = leaves.liveColumns(row);
    for (let x = left; x < right; x += side) {
      for (let columns = live; columns !== 0; columns &= columns - 1) {
        const column = 31 - Math.clz32(columns & -columns);
        this.extend(anchor, x + column, 1, stateAt(column));
      }
    }
  }

  private extend(anchor: number, x: number, length: number, state: number): void {
    const { anchors, pen } = this;
    let gap: number | bigint = x - this.end;
    if (anchor !== this.anchor) gap = narrow(anchors[anchor] + BigInt(x) - anchors[this.anchor] - BigInt(this.end));
    if (gap !== 0 || state !== this.state) {
      if (this.state !== 0) pen.draw(this.length, this.state);
      else if (this.y !== this.penY) {
        pen.down(narrow(this.y - this.penY));
        this.penY = this.y;
      }
      if (gap !== 0) pen.skip(gap);
      this.length = 0;
      this.state = state;
    }
    this.anchor = anchor;
    this.end = x + length;
    this.length += length;
  }
}

/** A distance as a pen takes it. */
export function narrow(distance: bigint): number | bigint {
  return distance <= Number.MAX_SAFE_INTEGER ? Number(distance) : distance;
}

/**
 * Draws the live cells with a pen that starts at (`left`, `top`), which no cell lies above or to the left of. The work
 * follows the number of runs, whatever their lengths.
 */
export function traceRuns(tree: Tree, left: bigint, top: bigint, pen: Pen): void {
  if (tree.node === 0) return;
  const { store } = tree;
  const tracer = new Tracer(tree, left, top, pen);
  const stack: Band[] = [{ level: tree.level, row: 0n, spans: [{ start: 0n, end: 1n, node: tree.node }] }];
  for (let band = stack.pop(); band !== undefined; band = stack.pop()) {
    if (band.spans.length === 0) continue;
    if (band.level === store.leaves.level) {
      tracer.trace(band);
      continue;
    }
    const level = band.level - 1;
    stack.push(
      { level, row: band.row * 2n + 1n, spans: halfBand(store, band.spans, 2, 3) },
      { level, row: band.row * 2n, spans: halfBand(store, band.spans, 0, 1) },
    );
  }
}

/** How often each node of a level stands to the right of each other one: `get(east).get(west)`. */
type Neighbours = Map<NodeId, Map<NodeId, number>>;

function addNeighbours(pairs: Neighbours, west: NodeId, east: NodeId, times: number): void {
  if (east === 0) return;
  const wests = pairs.get(east) ?? new Map<NodeId, number>();
  pairs.set(east, wests.set(west, (wests.get(west) ?? 0) + times));
}

/** The number of runs that `traceRuns` would draw, found without drawing them. It is rounded beyond 2^53. */
export function countRuns({ store, node, level }: Tree): number {
  let pairs: Neighbours = new Map();
  addNeighbours(pairs, 0, node, 1);
  for (; level > store.leaves.level; level--) {
    const below: Neighbours = new Map();
    for (const [east, wests] of pairs) {
      for (const [west, times] of wests) {
        addNeighbours(below, store.child(west, 1), store.child(east, 0), times);
        addNeighbours(below, store.child(east, 0), store.child(east, 1), times);
        addNeighbours(below, store.child(west, 3), store.child(east, 2), times);
        addNeighbours(below, store.child(east, 2), store.child(east, 3), times);
      }
    }
    pairs = below;
  }

  const side = 1 << store.leaves.level;
  const eastCells = new Uint8Array(side * side);
  const westCells = new Uint8Array(side * side);
  let runs = 0;
  for (const [east, wests] of pairs) {
    store.leaves.cells(east, eastCells);
    for (const [west, times] of wests) {
      store.leaves.cells(west, westCells);
      for (let at = 0; at < side * side; at++) {
        const before = at % side === 0 ? westCells[at + side - 1] : eastCells[at - 1];
        if (eastCells[at] !== 0 && eastCells[at] !== before) runs += times;
      }
    }
  }
  return runs;
}
