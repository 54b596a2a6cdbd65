// A grid whose edges are joined looks, from inside, like a plane that is tiled with copies of it. So a pattern can be
// unrolled beyond the edges, worked on as on the plane, and wrapped back.
import { divideDown } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import type { Grid } from "../../rules/model/rule.js";
import { bounds } from "../bounds.js";
import { combine, highestStates } from "../combine.js";
import { crop } from "../crop.js";
import { gridRect } from "../grid.js";
import { type Orientation, orient } from "../transform.js";
import { emptyTree, type Rect, shift, type Tree } from "../tree.js";

/** The grid, turned and then moved to `area`. */
interface GridCopy {
  readonly turn: Orientation;
  readonly area: Rect;
}

/** One direction of a grid, and the stretch of it that is to be covered. */
interface Axis {
  /** 0 if the grid is infinite this way. */
  readonly size: bigint;
  readonly origin: bigint;
  readonly twist: boolean;
  readonly shift: bigint;
  readonly first: bigint;
  readonly length: bigint;
}

export function hasSeams(grid: Grid | undefined): grid is Grid {
  return grid !== undefined && grid.shape !== "plane";
}

const isOdd = (crossings: bigint): boolean => (crossings & 1n) === 1n;

/** The copies along an axis, once the edges that are parallel to it have been crossed so many times. */
function* copiesAlong(axis: Axis, crossings: bigint): Generator<{ index: bigint; start: bigint }> {
  const { size, origin, twist, first, length } = axis;
  if (size === 0n) return yield { index: 0n, start: origin };
  const home = origin - (twist ? crossings & 1n : crossings) * axis.shift;
  for (let index = divideDown(first - home, size); home + index * size < first + length; index++) {
    yield { index, start: home + index * size };
  }
}

function turnOf({ shape, twistX, twistY }: Grid, column: bigint, row: bigint): Orientation {
  if (shape === "sphere") return { swap: isOdd(column + row), mirrorX: isOdd(column), mirrorY: isOdd(row) };
  return { swap: false, mirrorX: twistX && isOdd(row), mirrorY: twistY && isOdd(column) };
}

/** The copies that meet `rect`. They agree with `gridSource`, cell for cell. */
function* copiesOver(grid: Grid, rect: Rect): Generator<GridCopy> {
  const home = gridRect(grid, rect);
  const [width, height, shiftX, shiftY] = [grid.width, grid.height, grid.shiftX, grid.shiftY].map(BigInt);
  const across = { size: width, origin: home.x, twist: grid.twistX, shift: shiftX, first: rect.x, length: rect.width };
  const down = { size: height, origin: home.y, twist: grid.twistY, shift: shiftY, first: rect.y, length: rect.height };
  // At most one axis has a shift, which depends on the place along the other.
  const [outer, inner] = shiftY === 0n ? [down, across] : [across, down];
  for (const line of copiesAlong(outer, 0n)) {
    for (const place of copiesAlong(inner, line.index)) {
      const [column, row] = outer === down ? [place, line] : [line, place];
      yield { turn: turnOf(grid, column.index, row.index), area: { ...home, x: column.start, y: row.start } };
    }
  }
}

/** The tree, turned and moved so that what was in `from` is in `to`. */
function* carried(tree: Tree, from: Rect, turn: Orientation, to: Rect): Work<Tree> {
  const turned = yield* orient(shift(tree, -from.x, -from.y), turn);
  return shift(turned, to.x + (turn.mirrorX ? to.width - 1n : 0n), to.y + (turn.mirrorY ? to.height - 1n : 0n));
}

/** What shows in `rect`, which may reach any distance beyond the edges of the tree's grid. It includes the grid. */
export function* unrolled(tree: Tree, grid: Grid, rect: Rect): Work<Tree> {
  const home = gridRect(grid, rect);
  let result = tree;
  for (const { turn, area } of copiesOver(grid, rect)) {
    if (area.x === home.x && area.y === home.y) continue;
    result = yield* combine(result, yield* crop(yield* carried(tree, home, turn, area), rect), "union");
  }
  return result;
}

/** The tree with each cell beyond an edge moved to the cell of the grid that shows there. The highest state wins. */
export function* wrapped(tree: Tree, grid: Grid): Work<Tree> {
  const rect = bounds(tree);
  let result = emptyTree(tree.store);
  if (!rect) return result;
  for (const { turn, area } of copiesOver(grid, rect)) {
    const back = turn.swap ? { swap: true, mirrorX: turn.mirrorY, mirrorY: turn.mirrorX } : turn;
    result = yield* highestStates(result, yield* carried(yield* crop(tree, area), area, back, gridRect(grid, rect)));
    yield;
  }
  return result;
}
