// One generation of the tiles that are awake. A thread writes only the next generation of its own tiles, and marks.
import {
  ODD,
  PENDING,
  PENDING_COUNT,
  PLANES,
  REACH,
  TILE_ATTENTION,
  TILE_BYTES,
  TILE_CHANGES,
  TILE_COLUMNS,
  TILE_ROWS,
  TILES,
  USED,
} from "./layout";
import { CACHE_BYTES, prefetch } from "./prefetch";
import {
  Address,
  awakeMap,
  cellsOf,
  get,
  IS_AWAKE,
  isInside,
  neighborOf,
  presentCells,
  seersOf,
  tileAt,
  tileSide,
} from "./tile";

/**
 * The kernel of tiles in planes. It writes a tile's next generation over the one before the present, inside the grid
 * only, and gives the set of the tiles that can see a difference between those two.
 */
declare function stepPlanes(tile: Address, odd: i32): i32;

/** The kernel of tiles of bytes. It reads this thread's window, and writes the next generation of its centre. */
declare function stepWindow(odd: i32, columns: i32, rows: i32): void;

/** This thread's copy of a tile of bytes with the cells around it, and the place for the kernel's result. */
let window: Address = 0;
let result: Address = 0;
/** The tile that the window is of. */
export let steppedTile: Address = 0;

export function attach(windowStart: Address, resultStart: Address): void {
  window = windowStart;
  result = resultStart;
}

/** Copies so many rows of three tiles side by side, starting with row `first` and with the neighbour `west`. */
function fillRows(tile: Address, west: i32, first: i32, rows: i32, start: Address): Address {
  const side = tileSide();
  const margin = (get(REACH) + 15) & ~15;
  const left = presentCells(tileAt(neighborOf(tile, west))) + side - margin;
  const middle = presentCells(tileAt(neighborOf(tile, west + 1)));
  const right = presentCells(tileAt(neighborOf(tile, west + 2)));
  let to = start;
  for (let row = first * side; row < (first + rows) * side; row += side, to += side + 2 * margin) {
    for (let x = 0; x < margin; x += 16) {
      v128.store(to + x, v128.load(left + row + x));
      v128.store(to + margin + side + x, v128.load(right + row + x));
    }
    for (let x = 0; x < side; x += 32) {
      v128.store(to + margin + x, v128.load(middle + row + x));
      v128.store(to + margin + x, v128.load(middle + row + x, 16), 16);
    }
  }
  return to;
}

/** The window has `reach` rows above and below the tile, and on each side that many columns, rounded up to 16. */
function fillWindow(tile: Address): void {
  const reach = get(REACH);
  const top = fillRows(tile, 0, tileSide() - reach, reach, window);
  fillRows(tile, 6, 0, reach, fillRows(tile, 3, 0, tileSide(), top));
}

/** Copies the rows from `top` up to `end` of the result to `cells`, and gives the tiles that can see a change there. */
function takeRows(cells: Address, columns: i32, top: i32, end: i32): i32 {
  const side = tileSide();
  const from = result;
  let seers = 0;
  for (let x = 0; x < columns; x += 16) {
    const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const inside = i8x16.lt_s(lanes, i8x16.splat(<i8>min(16, columns - x)));
    let differences = i8x16.splat(0);
    for (let at = top * side + x; at < end * side; at += side) {
      const old = v128.load(cells + at);
      const difference = v128.and(v128.xor(old, v128.load(from + at)), inside);
      v128.store(cells + at, v128.xor(old, difference));
      differences = v128.or(differences, difference);
    }
    const changed = i8x16.bitmask(i8x16.ne(differences, i8x16.splat(0)));
    if (changed !== 0) seers |= seersOf(x + ctz(changed), x + 31 - clz(changed), top, top);
  }
  return seers;
}

/** Does for a tile of bytes what `stepPlanes` does. */
function stepBytes(tile: Address, odd: i32): i32 {
  steppedTile = tile;
  fillWindow(tile);
  const cells = cellsOf(tile, odd ^ 1);
  const columns = <i32>load<u16>(tile, TILE_COLUMNS);
  const rows = <i32>load<u16>(tile, TILE_ROWS);
  stepWindow(odd, columns, rows);
  // Within each of three bands of rows, the tiles above and below see all or none.
  const upper = min(rows, min(get(REACH), tileSide() - get(REACH)));
  const lower = min(rows, max(get(REACH), tileSide() - get(REACH)));
  return (
    takeRows(cells, columns, 0, upper) | takeRows(cells, columns, upper, lower) | takeRows(cells, columns, lower, rows)
  );
}

/** Adds to a counter that other threads may be adding to, and gives its old value. */
export function add(counter: Address, amount: i32): i32 {
  if (ASC_FEATURE_THREADS) return atomic.add<i32>(counter, amount);
  const old = load<i32>(counter);
  store<i32>(counter, old + amount);
  return old;
}

/** Leaves a tile for the main thread to attend to between generations. */
export function addPending(id: i32, seers: i32): void {
  store<u16>(tileAt(id), seers, TILE_CHANGES);
  store<i32>(get(PENDING) + (add(PENDING_COUNT, 1) << 2), id);
}

/** Marks the neighbour if it is among `seers`, and else the tile itself again, which saves a branch. */
function wakeIfSeer(map: Address, tile: Address, id: i32, seers: i32, direction: i32): void {
  store<u8>(map + select<i32>(neighborOf(tile, direction), id, seers & (1 << direction)), IS_AWAKE);
}

/** Every second generation goes through the tiles from the last to the first, to start on those that are still in the cache. */
export function isBackwards(): bool {
  return get(ODD) !== 0;
}

/** Steps those of the tiles from `first` up to `end` that are awake, and gives their number. */
export function stepTiles(first: i32, end: i32): i32 {
  const odd = get(ODD);
  const present = awakeMap(odd);
  const next = awakeMap(odd ^ 1);
  const tiles = get(TILES);
  const tileBytes = get(TILE_BYTES);
  const hasPlanes = get(PLANES) !== 0;
  const outgrowsCache = hasPlanes && get(USED) * tileBytes > CACHE_BYTES;
  let stepped = 0;
  // The end of each group is a branch that cannot be predicted, so groups are as large as a word allows.
  const groups = (end - first + 63) >> 6;
  for (let i = 0; i < groups; i++) {
    const group = first + 64 * (isBackwards() ? groups - 1 - i : i);
    let awake: u64 = 0;
    for (let at = min(group + 64, end) - 16; at >= group; at -= 16) {
      awake = (awake << 16) | <u64>i8x16.bitmask(v128.load(present + at));
      v128.store(present + at, i8x16.splat(0));
    }
    if (outgrowsCache) prefetch(group, awake);
    for (; awake !== 0; awake &= awake - 1) {
      const id = group + <i32>ctz(awake);
      const tile: Address = tiles + id * tileBytes;
      if (!isInside(tile)) continue;
      stepped++;
      const seers = hasPlanes ? stepPlanes(tile, odd) : stepBytes(tile, odd);
      if (seers === 0) continue;
      store<u8>(next + id, IS_AWAKE);
      wakeIfSeer(next, tile, id, seers, 0);
      wakeIfSeer(next, tile, id, seers, 1);
      wakeIfSeer(next, tile, id, seers, 2);
      wakeIfSeer(next, tile, id, seers, 3);
      wakeIfSeer(next, tile, id, seers, 5);
      wakeIfSeer(next, tile, id, seers, 6);
      wakeIfSeer(next, tile, id, seers, 7);
      wakeIfSeer(next, tile, id, seers, 8);
      if ((seers & load<u16>(tile, TILE_ATTENTION)) !== 0) addPending(id, seers);
    }
  }
  return stepped;
}
