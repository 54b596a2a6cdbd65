// Searching and stamping stop descending at squares of 16x16 cells, called patches, whatever the format of the leaves.
// A row of two patches side by side is one 32-bit word, so a shift and a mask try sixteen positions at once.
import { lowestBit } from "../../base/arithmetic.js";
import type { NodeId } from "../../store/node-id.js";
import type { Store } from "../../store/store.js";
import { asQuadrant, type Tree } from "../tree.js";

export const PATCH_LEVEL = 4;
export const PATCH_SIDE = 1 << PATCH_LEVEL;
/** A bit for each column of a patch. */
export const PATCH_COLUMNS = 0xffff;
const WINDOW_SIDE = 2 * PATCH_SIDE;

/** The same cells under a root with the same corner, of at least `level`. */
export function raisedTo(tree: Tree, level: number): Tree {
  let raised = tree;
  while (raised.level < level) raised = asQuadrant(raised, 0);
  return raised;
}

/** The cells of one patch, or of two by two, read out of a store. */
export class Bitmap {
  /** For each row, a bit for each live cell, with the leftmost lowest. */
  readonly live = new Int32Array(WINDOW_SIDE);
  /** Row by row, and good only for live cells. Under a two-state rule there is no need for it. */
  readonly states?: Uint8Array;

  constructor(private readonly store: Store) {
    if (store.rule.states > 2) this.states = new Uint8Array(WINDOW_SIDE * WINDOW_SIDE);
  }

  load(nw: NodeId, ne: NodeId = 0, sw: NodeId = 0, se: NodeId = 0): this {
    this.live.fill(0);
    this.read(nw, PATCH_SIDE, 0, 0);
    this.read(ne, PATCH_SIDE, PATCH_SIDE, 0);
    this.read(sw, PATCH_SIDE, 0, PATCH_SIDE);
    this.read(se, PATCH_SIDE, PATCH_SIDE, PATCH_SIDE);
    return this;
  }

  /** Loads the four quadrants of a node that is two patches wide. */
  loadQuadrants(node: NodeId): this {
    const { store } = this;
    return this.load(store.child(node, 0), store.child(node, 1), store.child(node, 2), store.child(node, 3));
  }

  stateAt(x: number, y: number): number {
    const isAlive = (this.live[y] >>> x) & 1;
    return isAlive && this.states ? this.states[y * WINDOW_SIDE + x] : isAlive;
  }

  /** Gives a cell a live state, unless it has a higher one. */
  raise(x: number, y: number, state: number): void {
    if (this.states && state > this.stateAt(x, y)) this.states[y * WINDOW_SIDE + x] = state;
    this.live[y] |= 1 << x;
  }

  /** Of the cells that are alive in both this bitmap, at (x, y), and the patch `other`: how many differ in state. */
  changedStates(other: Bitmap, x: number, y: number, most = Infinity): number {
    const [own, theirs] = [this.states, other.states];
    let changed = 0;
    if (!own || !theirs) return changed;
    for (let row = 0; row < PATCH_SIDE && changed < most; row++) {
      for (let both = other.live[row] & (this.live[y + row] >>> x); both !== 0; both &= both - 1) {
        const column = lowestBit(both);
        if (own[(y + row) * WINDOW_SIDE + x + column] !== theirs[row * WINDOW_SIDE + column]) changed++;
      }
    }
    return changed;
  }

  /** The node of the top-left patch. With `isMask`, every live cell has state 1. */
  toNode(isMask = false): NodeId {
    return this.build(PATCH_SIDE, 0, 0, isMask);
  }

  private read(node: NodeId, size: number, x: number, y: number): void {
    if (node === 0) return;
    const { store, live, states } = this;
    const { leaves } = store;
    if (size > leaves.side) {
      const half = size >> 1;
      for (let q = 0; q < 4; q++) this.read(store.child(node, q), half, x + (q & 1) * half, y + (q >> 1) * half);
      return;
    }
    for (let row = 0; row < size; row++) {
      const cells = leaves.row(node, row);
      live[y + row] |= leaves.liveColumns(cells) << x;
      if (states) for (let i = 0; i < size; i++) states[(y + row) * WINDOW_SIDE + x + i] = cells >>> (8 * i);
    }
  }

  private build(size: number, x: number, y: number, isMask: boolean): NodeId {
    const { store, live } = this;
    let columns = 0;
    for (let row = 0; row < size; row++) columns |= live[y + row] >>> x;
    if ((columns & ((1 << size) - 1)) === 0) return 0;
    if (!this.states) return store.leaves.fromRows((row) => live[row]);
    if (size > store.leaves.side) {
      const half = size >> 1;
      const quadrant = (q: number): NodeId => this.build(half, x + (q & 1) * half, y + (q >> 1) * half, isMask);
      return store.join(quadrant(0), quadrant(1), quadrant(2), quadrant(3));
    }
    return store.leaves.fromRows((row) => {
      let cells = 0;
      for (let i = 0; i < size; i++) {
        cells |= (isMask ? (live[y + row] >>> (x + i)) & 1 : this.stateAt(x + i, y + row)) << (8 * i);
      }
      return cells;
    });
  }
}

/** Of the 4x4 children of a window of two by two nodes, the one in this column and row. */
function innerNode(store: Store, window: ArrayLike<NodeId>, column: number, row: number): NodeId {
  return store.child(window[(column >> 1) + (row & 2)], (column & 1) + 2 * (row & 1));
}

/** Writes the window of half the size whose top-left node is in this column and row, 0 to 2, of those children. */
export function innerWindow(store: Store, window: ArrayLike<NodeId>, column: number, row: number, out: NodeId[]): void {
  for (let q = 0; q < 4; q++) out[q] = innerNode(store, window, column + (q & 1), row + (q >> 1));
}
