// The present cells of tiles, as the quadtree wants them: leaves in and out, the population and the bounds.
import {
  BOUNDS,
  CODES,
  HAS_BIT_LEAVES,
  LEAF,
  LEVEL,
  PLANE_BYTES,
  PLANES,
  STATES,
  TILE_COLUMNS,
  TILE_ROWS,
  TILE_X,
  TILE_Y,
  USED,
} from "./layout";
import { Address, get, isInside, presentCells, rowOffset, tileAt, tileSide } from "./tile";

/** A bit for each live cell among the 32 from column `x`, a multiple of 32. What shows beyond a grid's edge is left out. */
function liveBits(tile: Address, x: i32, y: i32): u32 {
  const columns = <i32>load<u16>(tile, TILE_COLUMNS) - x;
  if (columns <= 0 || y >= <i32>load<u16>(tile, TILE_ROWS)) return 0;
  const cells = presentCells(tile);
  let bits: u32 = 0;
  for (let plane = 0; plane < get(PLANES); plane++) bits |= load<u32>(cells + plane * PLANE_BYTES + rowOffset(y));
  if (get(PLANES) === 0) {
    const at = cells + (y << get(LEVEL)) + x;
    const zeros = i8x16.splat(0);
    bits = i8x16.bitmask(i8x16.ne(v128.load(at), zeros)) | (i8x16.bitmask(i8x16.ne(v128.load(at, 16), zeros)) << 16);
  }
  return columns < 32 ? bits & ((1 << columns) - 1) : bits;
}

function stateAt(cells: Address, x: i32, y: i32): u32 {
  if (get(PLANES) === 0) return load<u8>(cells + (y << get(LEVEL)) + x);
  let code = 0;
  for (let plane = 0; plane < get(PLANES); plane++) {
    code |= ((load<i32>(cells + plane * PLANE_BYTES + rowOffset(y)) >> x) & 1) << plane;
  }
  return load<u8>(code, STATES);
}

/** For a cell that is in state 0. */
function setState(cells: Address, x: i32, y: i32, state: i32): void {
  if (get(PLANES) === 0) store<u8>(cells + (y << get(LEVEL)) + x, state);
  const code = <i32>load<u16>(state << 1, CODES);
  for (let plane = 0; plane < get(PLANES); plane++) {
    const row = cells + plane * PLANE_BYTES + rowOffset(y);
    store<i32>(row, load<i32>(row) | (((code >> plane) & 1) << x));
  }
}

/** Puts the leaf at LEAF into an empty part of a tile, with its top-left cell at (left, top). */
export function writeLeaf(id: i32, left: i32, top: i32): void {
  const cells = presentCells(tileAt(id));
  for (let i = 0; i < 16; i++) {
    if (get(HAS_BIT_LEAVES) === 0) {
      setState(cells, left + (i & 3), top + (i >> 2), load<u8>(i, LEAF));
      continue;
    }
    const row = <i32>load<u16>(i << 1, LEAF);
    if (get(PLANES) === 1) store<u16>(cells + rowOffset(top + i) + (left >> 3), row);
    else for (let x = 0; x < 16; x++) setState(cells, left + x, top + i, (row >> x) & 1);
  }
}

/** Writes to LEAF the leaf whose top-left cell is (left, top) of a tile. False if it is empty. */
export function readLeaf(id: i32, left: i32, top: i32): bool {
  const tile = tileAt(id);
  const hasBits = get(HAS_BIT_LEAVES) !== 0;
  const side = hasBits ? 16 : 4;
  let all: u32 = 0;
  for (let y = 0; y < side; y++) {
    const live = (liveBits(tile, left & ~31, top + y) >> (left & 31)) & ((1 << side) - 1);
    all |= live;
    if (hasBits) store<u16>(y << 1, live, LEAF);
    else {
      for (let x = 0; x < 4; x++) {
        store<u8>((y << 2) + x, (live >> x) & 1 ? stateAt(presentCells(tile), left + x, top + y) : 0, LEAF);
      }
    }
  }
  return all !== 0;
}

export function hasCells(id: i32): bool {
  for (let y = 0; y < tileSide(); y++) {
    for (let x = 0; x < tileSide(); x += 32) if (liveBits(tileAt(id), x, y) !== 0) return true;
  }
  return false;
}

export function isEmpty(): bool {
  for (let id = 1; id < get(USED); id++) if (isInside(tileAt(id)) && hasCells(id)) return false;
  return true;
}

export function population(): f64 {
  let cells: u64 = 0;
  for (let id = 1; id < get(USED); id++) {
    for (let y = 0; y < tileSide(); y++) {
      for (let x = 0; x < tileSide(); x += 32) cells += popcnt(liveBits(tileAt(id), x, y));
    }
  }
  return <f64>cells;
}

// What `findExtent` has found: the first and last column, and row, that hold a live cell.
export let firstColumn = 0;
export let lastColumn = 0;
export let firstRow = 0;
export let lastRow = 0;

/** False if the tile has no live cell. */
export function findExtent(tile: Address): bool {
  firstColumn = firstRow = tileSide();
  lastColumn = lastRow = -1;
  for (let y = 0; y < tileSide(); y++) {
    for (let x = 0; x < tileSide(); x += 32) {
      const bits = <i32>liveBits(tile, x, y);
      if (bits === 0) continue;
      firstColumn = min(firstColumn, x + ctz(bits));
      lastColumn = max(lastColumn, x + 31 - clz(bits));
      firstRow = min(firstRow, y);
      lastRow = y;
    }
  }
  return lastRow >= 0;
}

/** Writes to BOUNDS. False if there is no live cell. */
export function findBounds(): bool {
  const side = <f64>tileSide();
  let left = f64.MAX_VALUE;
  let top = f64.MAX_VALUE;
  let right = -f64.MAX_VALUE;
  let bottom = -f64.MAX_VALUE;
  // Tiles that were made last tend to lie furthest out, and those within the bounds so far need no look.
  for (let id = get(USED) - 1; id > 0; id--) {
    const tile = tileAt(id);
    const x = side * <f64>load<i32>(tile, TILE_X);
    const y = side * <f64>load<i32>(tile, TILE_Y);
    if ((x >= left && x + side <= right && y >= top && y + side <= bottom) || !findExtent(tile)) continue;
    left = min(left, x + <f64>firstColumn);
    right = max(right, x + <f64>lastColumn);
    top = min(top, y + <f64>firstRow);
    bottom = max(bottom, y + <f64>lastRow);
  }
  store<f64>(BOUNDS, left);
  store<f64>(BOUNDS + 8, right);
  store<f64>(BOUNDS + 16, top);
  store<f64>(BOUNDS + 24, bottom);
  return left <= right;
}
