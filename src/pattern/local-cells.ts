// Reading and writing single cells in a node small enough for plain numbers to hold its coordinates.
import type { NodeId } from "../store/node-id.js";
import type { Store } from "../store/store.js";

/** The highest level that this file handles. */
export const LOCAL_LEVEL = 50;

/** A cell, counted from the top-left of a node. */
export interface LocalCell {
  readonly x: number;
  readonly y: number;
  readonly state: number;
}

/** A rectangle counted from the top-left of a node. `right` and `bottom` lie just outside it. */
export interface LocalRect {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** The live cells of a node that are inside a rectangle, in no particular order. */
export function localCellsIn(store: Store, root: NodeId, rootLevel: number, rect: LocalRect): LocalCell[] {
  return fewCellsIn(store, root, rootLevel, rect, Infinity) as LocalCell[];
}

/**
 * Like `localCellsIn`, but undefined if there are more than `most` cells, or more than `most` nodes to look into. A
 * rectangle with no cell in it can still pass through any number of nodes.
 */
export function fewCellsIn(
  store: Store,
  root: NodeId,
  rootLevel: number,
  { left, top, right, bottom }: LocalRect,
  most: number,
): LocalCell[] | undefined {
  const cells: LocalCell[] = [];
  const leafSize = store.leaves.side;
  let visits = 0;

  function visit(node: NodeId, size: number, x0: number, y0: number): void {
    if (node === 0 || x0 >= right || y0 >= bottom || x0 + size <= left || y0 + size <= top) return;
    if (++visits > most || cells.length > most) return;
    if (size > leafSize) {
      const half = size / 2;
      for (let q = 0; q < 4; q++) visit(store.child(node, q), half, x0 + (q & 1) * half, y0 + (q >> 1) * half);
      return;
    }
    for (let y = Math.max(top, y0); y < Math.min(bottom, y0 + size); y++) {
      for (let x = Math.max(left, x0); x < Math.min(right, x0 + size); x++) {
        const state = store.leaves.cell(node, x - x0, y - y0);
        if (state !== 0) cells.push({ x, y, state });
      }
    }
  }

  visit(root, 2 ** rootLevel, 0, 0);
  return visits > most || cells.length > most ? undefined : cells;
}

/** The node with these cells set. They are all inside it, and of two at one place the later wins. */
export function withLocalCells(store: Store, root: NodeId, rootLevel: number, all: readonly LocalCell[]): NodeId {
  const leafSize = 1 << store.leaves.level;
  const bits = store.leaves.cellBits;
  const words = new Int32Array(8);
  const wordAt = (i: number): number => words[i];

  function paint(node: NodeId, size: number, x0: number, y0: number, localCells: readonly LocalCell[]): NodeId {
    if (localCells.length === 0) return node;
    if (size === leafSize) {
      for (let i = 0; i < store.leaves.words; i++) words[i] = store.leaves.word(node, i);
      for (const { x, y, state } of localCells) {
        const at = ((y - y0) * leafSize + (x - x0)) * bits;
        words[at >> 5] = (words[at >> 5] & ~(((1 << bits) - 1) << at)) | (state << at);
      }
      return store.leaves.fromWords(wordAt);
    }
    const half = size / 2;
    const parts: LocalCell[][] = [[], [], [], []];
    for (const cell of localCells) parts[(cell.x >= x0 + half ? 1 : 0) + (cell.y >= y0 + half ? 2 : 0)].push(cell);
    return store.join(
      paint(store.child(node, 0), half, x0, y0, parts[0]),
      paint(store.child(node, 1), half, x0 + half, y0, parts[1]),
      paint(store.child(node, 2), half, x0, y0 + half, parts[2]),
      paint(store.child(node, 3), half, x0 + half, y0 + half, parts[3]),
    );
  }

  return paint(root, 2 ** rootLevel, 0, 0, all);
}
