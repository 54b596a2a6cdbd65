import type { NodeId, Store } from "../engine/store.js";
import type { Tree } from "./tree.js";

/** Receives a longest stretch of cells of one live state, from column `x` up to but not including `end`. */
export type RunVisitor = (x: bigint, end: bigint, y: bigint, state: number) => void;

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

/** The north half of a band, or with `quadrants` 2 and 3 its south half. */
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

function visitLeaves(tree: Tree, { row, spans }: Band, visit: RunVisitor): void {
  const side = 1 << tree.store.leafLevel;
  const offsets = Array.from({ length: side + 1 }, (_, offset) => BigInt(offset));
  const width = offsets[side];
  const cells = new Uint8Array(spans.length * side * side);
  const leaves = spans.map(({ start, end, node }, index) => {
    const first = index * side * side;
    tree.store.leafCells(node, cells.subarray(first, first + side * side));
    return { first, left: tree.x + start * width, right: tree.x + end * width };
  });

  for (let leafY = 0; leafY < side; leafY++) {
    const y = tree.y + row * width + offsets[leafY];
    let runStart = 0n;
    let runEnd = 0n;
    let runState = 0;
    const extend = (start: bigint, end: bigint, state: number): void => {
      if (state !== runState || start !== runEnd) {
        if (runState !== 0) visit(runStart, runEnd, y, runState);
        runStart = start;
        runState = state;
      }
      runEnd = end;
    };
    for (const { first, left, right } of leaves) {
      const at = first + leafY * side;
      let alike = 1;
      while (alike < side && cells[at + alike] === cells[at]) alike++;
      if (alike === side) {
        if (cells[at] !== 0) extend(left, right, cells[at]);
        continue;
      }
      for (let x = left; x < right; x += width) {
        for (let from = 0, to = 1; from < side; from = to++) {
          const state = cells[at + from];
          while (to < side && cells[at + to] === state) to++;
          if (state !== 0) extend(x + offsets[from], x + offsets[to], state);
        }
      }
    }
    if (runState !== 0) visit(runStart, runEnd, y, runState);
  }
}

/** Visits the runs of live cells in reading order. The work follows their number, whatever their lengths. */
export function forEachRun(tree: Tree, visit: RunVisitor): void {
  if (tree.node === 0) return;
  const { store } = tree;
  const stack: Band[] = [{ level: tree.level, row: 0n, spans: [{ start: 0n, end: 1n, node: tree.node }] }];
  for (let band = stack.pop(); band !== undefined; band = stack.pop()) {
    if (band.spans.length === 0) continue;
    if (band.level === store.leafLevel) {
      visitLeaves(tree, band, visit);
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

/** The number of runs that `forEachRun` would visit, found without visiting them. It is rounded beyond 2^53. */
export function countRuns({ store, node, level }: Tree): number {
  let pairs: Neighbours = new Map();
  addNeighbours(pairs, 0, node, 1);
  for (; level > store.leafLevel; level--) {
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

  const side = 1 << store.leafLevel;
  const eastCells = new Uint8Array(side * side);
  const westCells = new Uint8Array(side * side);
  let runs = 0;
  for (const [east, wests] of pairs) {
    store.leafCells(east, eastCells);
    for (const [west, times] of wests) {
      store.leafCells(west, westCells);
      for (let at = 0; at < side * side; at++) {
        const before = at % side === 0 ? westCells[at + side - 1] : eastCells[at - 1];
        if (eastCells[at] !== 0 && eastCells[at] !== before) runs += times;
      }
    }
  }
  return runs;
}
