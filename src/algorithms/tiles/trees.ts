// From a quadtree to tiles, and back.
import { bitLength, divideDown, greatest } from "../../base/arithmetic.js";
import { badInput } from "../../base/errors.js";
import { spend, type Work } from "../../base/job.js";
import * as layout from "../../core/tiles/layout.js";
import { alignTo } from "../../pattern/align.js";
import { bounds } from "../../pattern/bounds.js";
import { gridRect } from "../../pattern/grid.js";
import { PauseCounter } from "../../pattern/pause-counter.js";
import { asQuadrant, emptyTree, type Rect, side, type Tree, trimmed } from "../../pattern/tree.js";
import { isTriangular } from "../../rules/model/rule.js";
import type { NodeId } from "../../store/node-id.js";
import type { Store } from "../../store/store.js";
import { withEvenCorner } from "../hashlife/step.js";
import type { Board } from "./board.js";

/** Tiles start at most 2^30 apart, so that their positions still fit in 32 bits after MOST_AGE generations. */
export const MOST_LEVELS = 30;
export const MOST_AGE = 2 ** 28;

/** In new nodes: what making a tile costs, and then each leaf that goes into it or comes out. */
export const TILE_WORK = 3;
export const LEAF_IN_WORK = 0.7;
export const LEAF_OUT_WORK = 2;

/** The same cells under a root whose nodes of `level` are tiles. On a bounded grid, those start at its top-left cell. */
export function* linedUp(cells: Tree, level: number): Work<Tree> {
  const { rule } = cells.store;
  let tree = trimmed(cells, level);
  if (rule.grid) {
    const box = bounds(tree) as Rect;
    const { x: left, y: top } = gridRect(rule.grid, { ...box, x: 0n, y: 0n });
    const x = left + divideDown(box.x - left, side(level)) * side(level);
    const y = top + divideDown(box.y - top, side(level)) * side(level);
    const span = greatest(box.x + box.width - x, box.y + box.height - y);
    tree = yield* alignTo(tree, x, y, Math.max(level, bitLength(span - 1n)));
  } else if (isTriangular(rule)) tree = yield* withEvenCorner(tree);
  while (tree.level < level) tree = asQuadrant(tree, 0);
  if (tree.level - level <= MOST_LEVELS) return tree;
  throw badInput(
    `the pattern is too wide for the tiles algorithm, whose limit is about 2^${MOST_LEVELS + level} cells`,
  );
}

/** Goes through the nodes of one level that are not empty, each as often as it occurs. */
export class TileCursor {
  node: NodeId = 0;
  /** The node's position, in units of its side. */
  x = 0;
  y = 0;
  /** Four numbers for each node still to be visited: itself, its level and its position. */
  private readonly stack: number[];

  constructor(
    private readonly tree: Tree,
    private readonly level: number,
  ) {
    this.stack = tree.node === 0 ? [] : [tree.node, tree.level, 0, 0];
  }

  /** False once there is none left. */
  next(): boolean {
    const { stack } = this;
    while (stack.length > 0) {
      this.y = stack.pop() as number;
      this.x = stack.pop() as number;
      const level = stack.pop() as number;
      this.node = stack.pop() as number;
      if (level <= this.level) return true;
      for (let quadrant = 3; quadrant >= 0; quadrant--) {
        const child = this.tree.store.child(this.node, quadrant);
        if (child !== 0) stack.push(child, level - 1, 2 * this.x + (quadrant & 1), 2 * this.y + (quadrant >> 1));
      }
    }
    return false;
  }
}

/** Copies a node into a tile, and gives the number of its leaves. */
function writeNode(board: Board, tile: number, node: NodeId, level: number, x: number, y: number): number {
  const { store, words } = board;
  const { leaves } = store;
  if (node === 0) return 0;
  if (level === leaves.level) {
    for (let i = 0; i < leaves.words; i++) words[layout.LEAF / 4 + i] = leaves.word(node, i);
    board.engine.writeLeaf(tile, x, y);
    return 1;
  }
  const half = 1 << (level - 1);
  let count = 0;
  for (let q = 0; q < 4; q++) {
    count += writeNode(board, tile, store.child(node, q), level - 1, x + half * (q & 1), y + half * (q >> 1));
  }
  return count;
}

/** Fills a board from a tree that is pinned and `linedUp`, and has so many tiles. */
export function* load(board: Board, tree: Tree, tiles: number, odd: boolean): Work<void> {
  const { level } = board.kind;
  const { width = 0, height = 0 } = tree.store.rule.grid ?? {};
  board.reset(tiles, odd);
  board.origin = { x: width ? -BigInt(width >> 1) : tree.x, y: height ? -BigInt(height >> 1) : tree.y };
  const [left, top] = [tree.x - board.origin.x, tree.y - board.origin.y].map((cells) => Number(cells / side(level)));
  const pauses = new PauseCounter();
  for (const cursor = new TileCursor(tree, level); cursor.next(); ) {
    const tile = board.engine.ensureTile(left + cursor.x, top + cursor.y);
    const work = TILE_WORK + LEAF_IN_WORK * writeNode(board, tile, cursor.node, level, 0, 0);
    spend(work);
    if (pauses.isDue(work / 4)) yield;
  }
  board.engine.start();
}

/** Nodes of one level, with their positions in units of their side. */
interface PlacedNodes {
  readonly nodes: number[];
  readonly xs: number[];
  readonly ys: number[];
}

/** Moves those of the nodes from `first` up to `end` whose position lacks `bit` to the front, and gives where they end. */
function partition(placed: PlacedNodes, positions: number[], bit: number, first: number, end: number): number {
  const { nodes, xs, ys } = placed;
  let middle = first;
  for (let i = first; i < end; i++) {
    if ((positions[i] & bit) !== 0) continue;
    const [node, x, y] = [nodes[i], xs[i], ys[i]];
    nodes[i] = nodes[middle];
    xs[i] = xs[middle];
    ys[i] = ys[middle];
    nodes[middle] = node;
    xs[middle] = x;
    ys[middle++] = y;
  }
  return middle;
}

/** Builds the quadtree of a board's present cells. */
export class Unloader {
  /** All that it has done so far, in new nodes. */
  work = 0;
  private readonly pauses = new PauseCounter();
  private readonly leafWord = (i: number): number => this.board.words[layout.LEAF / 4 + i];

  constructor(
    private readonly board: Board,
    private readonly store: Store,
  ) {}

  /** The board must not change while this pauses. */
  *build(): Work<Tree> {
    const { board, store } = this;
    const placed: PlacedNodes = { nodes: [], xs: [], ys: [] };
    for (let id = 1; id < board.get(layout.USED); id++) {
      const before = this.work;
      this.work += TILE_WORK;
      if (board.engine.hasCells(id)) {
        placed.nodes.push(this.readNode(id, board.kind.level, 0, 0));
        placed.xs.push(board.get(board.tileAt(id) + layout.TILE_X));
        placed.ys.push(board.get(board.tileAt(id) + layout.TILE_Y));
      }
      if (this.pauses.isDue(this.work - before)) yield;
    }
    if (placed.nodes.length === 0) return emptyTree(store);
    // Corners at round positions keep the tiles under the same parents from one time to the next.
    let span = 0;
    const [left, top] = [placed.xs, placed.ys].map((positions) => {
      const [least, most] = [positions.reduce((a, b) => Math.min(a, b)), positions.reduce((a, b) => Math.max(a, b))];
      const unit = 2 ** Math.floor(Math.log2(1 + (most - least) / 2));
      const start = Math.floor(least / unit) * unit;
      for (let i = 0; i < positions.length; i++) positions[i] -= start;
      span = Math.max(span, most - start);
      return start;
    });
    const levels = 32 - Math.clz32(span);
    const node = yield* this.joinInTurns(placed, levels, 0, placed.nodes.length);
    const unit = side(board.kind.level);
    const [x, y] = [board.origin.x + BigInt(left) * unit, board.origin.y + BigInt(top) * unit];
    return { store, node, level: board.kind.level + levels, x, y };
  }

  private readNode(tile: number, level: number, x: number, y: number): NodeId {
    const { board, store } = this;
    if (level === store.leaves.level) {
      if (!board.engine.readLeaf(tile, x, y)) return 0;
      this.work += LEAF_OUT_WORK;
      return store.leaves.fromWords(this.leafWord);
    }
    const half = 1 << (level - 1);
    const nw = this.readNode(tile, level - 1, x, y);
    const ne = this.readNode(tile, level - 1, x + half, y);
    const sw = this.readNode(tile, level - 1, x, y + half);
    const se = this.readNode(tile, level - 1, x + half, y + half);
    return (nw | ne | sw | se) === 0 ? 0 : store.join(nw, ne, sw, se);
  }

  /** Sorts a range of nodes by their quadrants in a square of 2^levels, and gives where each quadrant starts and ends. */
  private quarter(placed: PlacedNodes, levels: number, first: number, end: number): number[] {
    const bit = 1 << (levels - 1);
    const south = partition(placed, placed.ys, bit, first, end);
    const [northEast, southEast] = [
      partition(placed, placed.xs, bit, first, south),
      partition(placed, placed.xs, bit, south, end),
    ];
    return [first, northEast, south, southEast, end];
  }

  private join(placed: PlacedNodes, levels: number, first: number, end: number): NodeId {
    if (first === end) return 0;
    if (levels === 0) return placed.nodes[first];
    const starts = this.quarter(placed, levels, first, end);
    const child = (q: number): NodeId => this.join(placed, levels - 1, starts[q], starts[q + 1]);
    return this.store.join(child(0), child(1), child(2), child(3));
  }

  /** The same as `join`, with pauses. */
  private *joinInTurns(placed: PlacedNodes, levels: number, first: number, end: number): Work<NodeId> {
    if (end - first < 4096) return this.join(placed, levels, first, end);
    const starts = this.quarter(placed, levels, first, end);
    const children: NodeId[] = [];
    for (let q = 0; q < 4; q++) children.push(yield* this.joinInTurns(placed, levels - 1, starts[q], starts[q + 1]));
    yield;
    return this.store.join(children[0], children[1], children[2], children[3]);
  }
}
