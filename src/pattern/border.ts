// What shows around a bounded grid whose edges are joined. The border is as thick as the rule's reach.

import type { Work } from "../base/job.js";
import { gridSource } from "../rules/grid.js";
import type { Grid } from "../rules/model/rule.js";
import { alignTo } from "./align.js";
import { bounds } from "./bounds.js";
import { combine } from "./combine.js";
import { crop } from "./crop.js";
import { fewCellsIn, type LocalCell, type LocalRect, localCellsIn, withLocalCells } from "./local-cells.js";
import { type Orientation, orient } from "./transform.js";
import { emptyTree, type Rect, shift, type Tree } from "./tree.js";

/** The cells along one edge, and where they show: turned about the grid's top-left cell, moved, and wrapped round. */
interface JoinedEdge {
  readonly strip: LocalRect;
  readonly turn: Orientation;
  readonly dx: number;
  readonly dy: number;
  /** The distance at which the strip repeats along its edge, in x or in y. */
  readonly wrapX: number;
  readonly wrapY: number;
}

/** An edge with up to this many live cells and nodes is copied cell by cell, which for a few is quicker than by nodes. */
const MOST_LISTED = 4096;

/** The joined edges of a grid that lies in `inside`. Their strips count from the grid's top-left cell. */
function joinedEdges(grid: Grid, inside: LocalRect, reach: number): JoinedEdge[] {
  const { shape, width, height, twistX, twistY, shiftX, shiftY } = grid;
  const all = { left: 0, top: 0, right: inside.right - inside.left, bottom: inside.bottom - inside.top };
  const edges: JoinedEdge[] = [];
  // The sign is -1 for the top and left edges, and 1 for the bottom and right ones.
  for (const sign of [-1, 1]) {
    const rows = sign < 0 ? { ...all, bottom: reach } : { ...all, top: height - reach };
    const columns = sign < 0 ? { ...all, right: reach } : { ...all, left: width - reach };
    if (shape === "sphere") {
      const beyond = sign < 0 ? -1 : 2 * width - 1;
      const turn = { swap: true, mirrorX: true, mirrorY: false };
      edges.push({ strip: rows, turn, dx: beyond, dy: 0, wrapX: 0, wrapY: 0 });
      edges.push({
        strip: columns,
        turn: { ...turn, mirrorX: false, mirrorY: true },
        dx: 0,
        dy: beyond,
        wrapX: 0,
        wrapY: 0,
      });
      continue;
    }
    if (height !== 0) {
      const turn = { swap: false, mirrorX: twistX, mirrorY: false };
      const dx = twistX ? width - 1 - shiftX : sign * shiftX;
      edges.push({ strip: rows, turn, dx, dy: -sign * height, wrapX: width, wrapY: 0 });
    }
    if (width !== 0) {
      const turn = { swap: false, mirrorX: false, mirrorY: twistY };
      const dy = twistY ? height - 1 - shiftY : sign * shiftY;
      edges.push({ strip: columns, turn, dx: -sign * width, dy, wrapX: 0, wrapY: height });
    }
  }
  return hasSquareCorners(grid, reach) ? [...edges, ...joinedCorners(grid, reach)] : edges;
}

/** Whether the corners of the border are whole squares of the grid, with too many cells to look up one by one. */
function hasSquareCorners({ shape, width, height, shiftX, shiftY }: Grid, reach: number): boolean {
  return reach > 1 && shape === "torus" && shiftX === 0 && shiftY === 0 && Math.min(width, height) >= reach;
}

/** On a plain torus, each corner shows beyond the opposite one. */
function joinedCorners({ width, height }: Grid, reach: number): JoinedEdge[] {
  const turn = { swap: false, mirrorX: false, mirrorY: false };
  return [0, 1, 2, 3].map((corner) => {
    const [left, dx] = corner & 1 ? [width - reach, -width] : [0, width];
    const [top, dy] = corner & 2 ? [height - reach, -height] : [0, height];
    return { strip: { left, top, right: left + reach, bottom: top + reach }, turn, dx, dy, wrapX: 0, wrapY: 0 };
  });
}

function rectOf({ left, top, right, bottom }: LocalRect): Rect {
  return { x: BigInt(left), y: BigInt(top), width: BigInt(right - left), height: BigInt(bottom - top) };
}

function wrap(value: number, size: number): number {
  return size === 0 ? value : ((value % size) + size) % size;
}

/** The cells of `strip`, a tree whose origin is the grid's top-left cell, where they show beyond the edge that theirs is joined to. */
function* joinedByNodes(strip: Tree, { turn, dx, dy, wrapX, wrapY }: JoinedEdge): Work<Tree> {
  if (strip.node === 0) return strip;
  const moved = shift(yield* orient(strip, turn), BigInt(dx), BigInt(dy));
  if (wrapX === 0 && wrapY === 0) return moved;
  const box = bounds(moved) as Rect;
  const span = wrapX === 0 ? { ...box, y: 0n, height: BigInt(wrapY) } : { ...box, x: 0n, width: BigInt(wrapX) };
  let shown = emptyTree(strip.store);
  for (const times of [-1, 0, 1]) {
    const part = yield* crop(shift(moved, BigInt(times * wrapX), BigInt(times * wrapY)), span);
    shown = yield* combine(shown, part, "union");
  }
  return shown;
}

/** The cells that show in the four corners of the border, counted from the tree's corner. */
function cornerCells({ store, node, level }: Tree, grid: Grid, { left, top }: LocalRect): LocalCell[] {
  const { reach } = store.rule;
  const outside = (i: number, size: number): number => (i < reach ? -1 - i : size + i - reach);
  const cells: LocalCell[] = [];
  for (let i = 0; i < 4 * reach * reach; i++) {
    const x = outside(i % (2 * reach), grid.width);
    const y = outside(Math.floor(i / (2 * reach)), grid.height);
    const [column, row] = gridSource(grid, x, y) as [number, number];
    const source = { left: left + column, top: top + row, right: left + column + 1, bottom: top + row + 1 };
    for (const { state } of localCellsIn(store, node, level, source)) cells.push({ x: left + x, y: top + y, state });
  }
  return cells;
}

/**
 * The tree, under the same root, with what shows in the border around the grid, which lies at `area`. The root must
 * have room for the border. The work follows the nodes along the edges, so a huge grid costs no more than a small one.
 */
export function* withBorder(tree: Tree, grid: Grid, area: Rect): Work<Tree> {
  if (grid.shape === "plane") return tree;
  const { store, node, level } = tree;
  const [left, top] = [Number(area.x - tree.x), Number(area.y - tree.y)];
  const inside = { left, top, right: left + Number(area.width), bottom: top + Number(area.height) };
  const listsCorners = grid.width !== 0 && grid.height !== 0 && !hasSquareCorners(grid, store.rule.reach);
  const listed = listsCorners ? cornerCells(tree, grid, inside) : [];
  let result = tree;
  for (const edge of joinedEdges(grid, inside, store.rule.reach)) {
    const { strip, turn } = edge;
    const rect = {
      left: left + strip.left,
      top: top + strip.top,
      right: left + strip.right,
      bottom: top + strip.bottom,
    };
    const cells = fewCellsIn(store, node, level, rect, MOST_LISTED);
    if (!cells) {
      const shown = yield* joinedByNodes(yield* crop(shift(tree, -area.x, -area.y), rectOf(strip)), edge);
      const aligned = yield* alignTo(shift(shown, area.x, area.y), tree.x, tree.y, level);
      result = yield* alignTo(yield* combine(result, aligned, "union"), tree.x, tree.y, level);
      continue;
    }
    for (const cell of cells) {
      const x = turn.swap ? cell.y - top : cell.x - left;
      const y = turn.swap ? cell.x - left : cell.y - top;
      listed.push({
        x: left + wrap((turn.mirrorX ? -x : x) + edge.dx, edge.wrapX),
        y: top + wrap((turn.mirrorY ? -y : y) + edge.dy, edge.wrapY),
        state: cell.state,
      });
    }
  }
  return { ...result, node: withLocalCells(store, result.node, level, listed) };
}
