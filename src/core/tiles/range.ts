// The kernel of tiles under Larger than Life. It steps only the part of a tile that is near the window's live cells.
import { firstRow, ODD_GENERATION, rowEffort, stepRow } from "../kernels/range";
import { ALTERNATES, BLOCK, REACH_X, REACH_Y, SPREAD_X, SPREAD_Y } from "../kernels/range-layout";
import { setting, useWorkspace } from "../kernels/range-workspace";
import { TILE_COLUMNS, TILE_ROWS, TILES_STEPPED } from "./layout";
import { add, steppedTile } from "./step";
import { Address, tileSide } from "./tile";

/** The union of `count` vectors that lie `step` bytes apart, with a bit for each byte that is not 0. */
function liveBytes(first: Address, step: i32, count: i32): i32 {
  let union = i32x4.splat(0);
  for (let i = 0; i < count; i++) union = v128.or(union, v128.load(first + i * step));
  return i8x16.bitmask(i8x16.ne(union, i32x4.splat(0)));
}

// What `findBox` has found, counted from the tile's top-left cell. `right` and `bottom` lie just outside it.
let left = 0;
let top = 0;
let right = 0;
let bottom = 0;

/** Finds the box around the live cells of the window. False if there are none. */
function findBox(corner: Address, stride: i32): bool {
  const margin = (setting(REACH_X) + BLOCK - 1) & -BLOCK;
  const blocks = (tileSide() + 2 * margin) / BLOCK;
  top = -setting(REACH_Y);
  bottom = tileSide() + setting(REACH_Y);
  while (top < bottom && liveBytes(corner + top * stride - margin, BLOCK, blocks) === 0) top++;
  if (top === bottom) return false;
  while (liveBytes(corner + (bottom - 1) * stride - margin, BLOCK, blocks) === 0) bottom--;

  const firstLive = corner + top * stride;
  let columns = 0;
  for (left = -margin; ; left += BLOCK) {
    columns = liveBytes(firstLive + left, stride, bottom - top);
    if (columns !== 0) break;
  }
  left += ctz(columns);
  for (right = tileSide() + margin - BLOCK; ; right -= BLOCK) {
    columns = liveBytes(firstLive + right, stride, bottom - top);
    if (columns !== 0) break;
  }
  right += 32 - clz(columns);
  return true;
}

/** Steps what can come alive in the tile, and gives the effort that this took. */
function stepNearCells(corner: Address, stride: i32, result: Address, odd: i32): i32 {
  if (!findBox(corner, stride)) return 0;
  const x = max(0, left - setting(SPREAD_X)) & -BLOCK;
  const y = max(0, top - setting(SPREAD_Y));
  const width = (min(<i32>load<u16>(steppedTile, TILE_COLUMNS), right + setting(SPREAD_X)) - x + BLOCK - 1) & -BLOCK;
  const height = min(<i32>load<u16>(steppedTile, TILE_ROWS), bottom + setting(SPREAD_Y)) - y;
  if (width <= 0 || height <= 0) return 0;

  const side = tileSide();
  const reachY = setting(REACH_Y);
  const oddness = (y & 1) | ((odd & setting(ALTERNATES)) !== 0 ? ODD_GENERATION : 0);
  for (let row = firstRow(); row < height + reachY; row++) {
    stepRow(corner + y * stride + x, stride, result + (y + row - reachY) * side + x, width, row, oddness);
  }
  return (height + 2 * reachY) * rowEffort(width);
}

/** Effort that has been counted for this thread's tiles, and that they have not needed. */
let unspent = 0;

/** Writes to `result` the next generation of the tile whose top-left cell is at `corner` of a window. */
export function stepRange(workspace: Address, corner: Address, stride: i32, result: Address, odd: i32): void {
  useWorkspace(workspace);
  const side = tileSide();
  memory.fill(result, 0, side * side);
  // Work is counted in whole tiles, so what several have saved is taken off as one. Copying is never saved.
  const whole = (side + 2 * setting(REACH_Y)) * rowEffort(side);
  const copying = (side * side) >> 7;
  unspent += max(0, whole - copying - stepNearCells(corner, stride, result, odd));
  if (unspent < whole) return;
  unspent -= whole;
  add(TILES_STEPPED, -1);
}
