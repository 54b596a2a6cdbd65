// What the main thread does between two generations: it makes the tiles that a change has reached, and copies the cells
// along joined edges to where they show. Either may need TypeScript's help, after which it goes on where it left off.
import { findExtent, firstColumn, firstRow, lastColumn, lastRow } from "./cells";
import {
  DONE,
  FULL,
  LEVEL,
  LINK_BYTES,
  LINK_DX,
  LINK_DY,
  LINK_IS_COLUMN,
  LINK_LENGTH,
  LINK_TARGET,
  LINK_TARGET_X,
  LINK_TARGET_Y,
  LINK_X,
  LINK_Y,
  LINKS,
  ODD,
  PENDING,
  PENDING_COUNT,
  PLANE_BYTES,
  PLANES,
  SEEN_PLANES,
  SELF,
  TILE_ATTENTION,
  TILE_CHANGES,
  TILE_FIRST_LINK,
  TILE_LINK_COUNT,
  TILE_X,
  TILE_Y,
  UNLINKED,
  USED,
} from "./layout";
import { ensureTile, room } from "./set";
import { addPending } from "./step";
import { Address, awakeMap, get, IS_AWAKE, neighborOf, presentCells, rowOffset, seersOf, set, tileAt } from "./tile";

/**
 * Starts the run of the tiles that have been loaded, as if they had appeared in empty space. Their other generation is
 * empty, and does not lead to this one, so they stay awake until that has been replaced and stepped.
 */
export function start(): void {
  for (let id = 1; id < get(USED); id++) {
    if (!findExtent(tileAt(id))) continue;
    store<u8>(awakeMap(0) + id, IS_AWAKE);
    store<u8>(awakeMap(1) + id, IS_AWAKE);
    addPending(id, seersOf(firstColumn, lastColumn, firstRow, lastRow));
  }
}

/** Wakes a set of a tile's neighbours, and makes those that are missing. There must be room for eight. */
function wake(tile: Address, seers: i32): void {
  for (let rest = seers; rest !== 0; rest &= rest - 1) {
    const direction = ctz(rest);
    if (direction !== 4 && ((<i32>load<u16>(tile, TILE_ATTENTION) >> direction) & 1) !== 0) {
      ensureTile(load<i32>(tile, TILE_X) + (direction % 3) - 1, load<i32>(tile, TILE_Y) + direction / 3 - 1);
    }
    store<u8>(awakeMap(get(ODD)) + neighborOf(tile, direction), IS_AWAKE);
  }
}

/** Column `x` of a plane, with row y in bit y. */
function columnOf(plane: Address, x: i32): u32 {
  const ones = i32x4.splat(1);
  let bytes = i32x4.splat(0);
  for (let at = plane + PLANE_BYTES - 16; at >= plane; at -= 16) {
    bytes = v128.or(i32x4.add(bytes, bytes), v128.and(i32x4.shr_u(v128.load(at), x), ones));
  }
  return i32x4.extract_lane(i8x16.shuffle(bytes, bytes, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), 0);
}

/** The cells from (x, y) to the plane's right or lower edge, with the first in bit 0. */
function lineFrom(plane: Address, x: i32, y: i32, isColumn: bool): u32 {
  return isColumn ? columnOf(plane, x) >> y : load<u32>(plane + rowOffset(y)) >> x;
}

function reversed(word: u32): u32 {
  let bits = bswap<u32>(word);
  bits = ((bits & 0x0f0f0f0f) << 4) | ((bits >> 4) & 0x0f0f0f0f);
  bits = ((bits & 0x33333333) << 2) | ((bits >> 2) & 0x33333333);
  return ((bits & 0x55555555) << 1) | ((bits >> 1) & 0x55555555);
}

/** Copies a link's line from one plane to another. False if it was there already. */
function copyBits(link: Address, from: Address, to: Address): bool {
  const length = load<i32>(link, LINK_LENGTH);
  const dx = load<i32>(link, LINK_DX);
  const dy = load<i32>(link, LINK_DY);
  const back = dx + dy < 0 ? length - 1 : 0;
  let line = lineFrom(from, load<i32>(link, LINK_X) + back * dx, load<i32>(link, LINK_Y) + back * dy, dy !== 0);
  if (back !== 0) line = reversed(line) >> (32 - length);
  const x = load<i32>(link, LINK_TARGET_X);
  const y = load<i32>(link, LINK_TARGET_Y);
  const isColumn = load<i32>(link, LINK_IS_COLUMN) !== 0;
  const difference = <i32>((line ^ lineFrom(to, x, y, isColumn)) & (u32.MAX_VALUE >> (32 - length)));
  if (!isColumn) store<i32>(to + rowOffset(y), load<i32>(to + rowOffset(y)) ^ (difference << x));
  for (let rest = isColumn ? difference : 0; rest !== 0; rest &= rest - 1) {
    const row = to + rowOffset(y + ctz(rest));
    store<i32>(row, load<i32>(row) ^ (1 << x));
  }
  return difference !== 0;
}

/** The same for the cells of two tiles of bytes. */
function copyBytes(link: Address, fromCells: Address, toCells: Address): bool {
  const level = get(LEVEL);
  const fromStep = (load<i32>(link, LINK_DY) << level) + load<i32>(link, LINK_DX);
  const toStep = load<i32>(link, LINK_IS_COLUMN) !== 0 ? 1 << level : 1;
  let from = fromCells + (load<i32>(link, LINK_Y) << level) + load<i32>(link, LINK_X);
  let to = toCells + (load<i32>(link, LINK_TARGET_Y) << level) + load<i32>(link, LINK_TARGET_X);
  let left = load<i32>(link, LINK_LENGTH);
  let difference = 0;
  for (; fromStep === 1 && toStep === 1 && left >= 16; left -= 16, from += 16, to += 16) {
    difference |= i32(v128.any_true(v128.xor(v128.load(from), v128.load(to))));
    v128.store(to, v128.load(from));
  }
  for (; left > 0; left--, from += fromStep, to += toStep) {
    difference |= load<u8>(from) ^ load<u8>(to);
    store<u8>(to, load<u8>(from));
  }
  return difference !== 0;
}

/** The set of the tiles that can see a link's line where it shows. */
function seersOfLink(link: Address): i32 {
  const x = load<i32>(link, LINK_TARGET_X);
  const y = load<i32>(link, LINK_TARGET_Y);
  const more = load<i32>(link, LINK_LENGTH) - 1;
  return load<i32>(link, LINK_IS_COLUMN) !== 0 ? seersOf(x, x, y, y + more) : seersOf(x, x + more, y, y);
}

/** False if it has stopped for want of room. */
function followLinks(tile: Address): bool {
  const cells = presentCells(tile);
  let link: Address = get(LINKS) + load<i32>(tile, TILE_FIRST_LINK) * LINK_BYTES;
  for (let left = load<i32>(tile, TILE_LINK_COUNT); left > 0; left--, link += LINK_BYTES) {
    if (room() < 8) return false;
    const target = tileAt(load<i32>(link, LINK_TARGET));
    let hasChanged = get(PLANES) === 0 && copyBytes(link, cells, presentCells(target));
    for (let at = 0; at < get(SEEN_PLANES) * PLANE_BYTES; at += PLANE_BYTES) {
      if (copyBits(link, cells + at, presentCells(target) + at)) hasChanged = true;
    }
    if (hasChanged) wake(target, seersOfLink(link));
  }
  return true;
}

/** The tile that `settle` is attending to. */
export function lastPending(): i32 {
  return load<i32>(get(PENDING) + ((get(PENDING_COUNT) - 1) << 2));
}

/** Gives DONE, FULL or UNLINKED. Attending to a tile twice does no harm. */
export function settle(): i32 {
  for (; get(PENDING_COUNT) > 0; set(PENDING_COUNT, get(PENDING_COUNT) - 1)) {
    const tile = tileAt(lastPending());
    if (room() < 8) return FULL;
    wake(tile, load<u16>(tile, TILE_CHANGES));
    if ((load<u16>(tile, TILE_ATTENTION) & SELF) === 0) continue;
    if (load<i32>(tile, TILE_LINK_COUNT) < 0) return UNLINKED;
    if (!followLinks(tile)) return FULL;
  }
  return DONE;
}
