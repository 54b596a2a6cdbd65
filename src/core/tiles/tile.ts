// The header and the tiles' records, by name.
import {
  AWAKE,
  CAPACITY,
  CELL_BYTES,
  LEVEL,
  ODD,
  REACH,
  SELF,
  TILE_BYTES,
  TILE_CELLS,
  TILE_COLUMNS,
  TILE_NEIGHBORS,
  TILES,
} from "./layout";

export type Address = usize;

/** What the map of awake tiles holds for one that is. */
export const IS_AWAKE: u8 = 255;

export function get(word: Address): i32 {
  return load<i32>(word);
}

export function set(word: Address, value: i32): void {
  store<i32>(word, value);
}

export function tileSide(): i32 {
  return 1 << get(LEVEL);
}

export function tileAt(id: i32): Address {
  return get(TILES) + id * get(TILE_BYTES);
}

export function neighborOf(tile: Address, direction: i32): i32 {
  return load<i32>(tile + (direction << 2), TILE_NEIGHBORS);
}

/** False for a tile that lies beyond the grid's edge, and for one that does not exist. */
export function isInside(tile: Address): bool {
  return load<u16>(tile, TILE_COLUMNS) !== 0;
}

/** `which` is 0 or 1 for the two generations, and 2 for the snapshot. */
export function cellsOf(tile: Address, which: i32): Address {
  return tile + TILE_CELLS + which * get(CELL_BYTES);
}

export function presentCells(tile: Address): Address {
  return cellsOf(tile, get(ODD));
}

/** A byte for each tile, which says whether it must be stepped from a generation of this parity. */
export function awakeMap(odd: i32): Address {
  return get(AWAKE) + odd * get(CAPACITY);
}

/** Where row `y` is in a plane. */
export function rowOffset(y: i32): Address {
  return ((y & 7) << 4) + ((y >> 3) << 2);
}

/** The set of the tiles that can see a tile's cells in these columns and rows, the last ones included. */
export function seersOf(left: i32, right: i32, top: i32, bottom: i32): i32 {
  const reach = get(REACH);
  const far = tileSide() - reach;
  const across = 2 | (left < reach ? 1 : 0) | (right >= far ? 4 : 0);
  return SELF | (top < reach ? across : 0) | (across << 3) | (bottom >= far ? across << 6 : 0);
}

export function areEqual(a: Address, b: Address, bytes: i32): bool {
  for (let at = 0; at < bytes; at += 16) {
    if (v128.any_true(v128.xor(v128.load(a + at), v128.load(b + at)))) return false;
  }
  return true;
}

/** For a few vectors this is much quicker than `memory.copy`, which V8 runs outside WebAssembly. */
export function copyVectors(to: Address, from: Address, bytes: i32): void {
  for (let at = 0; at < bytes; at += 16) v128.store(to + at, v128.load(from + at));
}
