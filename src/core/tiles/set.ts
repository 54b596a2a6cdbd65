// The sparse set of tiles: finding one by its position, making one, and removing those that hold nothing.
import {
  CAPACITY,
  COUNT,
  FIRST_FREE,
  HEIGHT,
  INDEX,
  INDEX_MASK,
  IS_JOINED,
  LEVEL,
  LINKS_USED,
  MASKS,
  PLANE_BYTES,
  REACH,
  SELF,
  TILE_ATTENTION,
  TILE_BYTES,
  TILE_CELLS,
  TILE_COLUMNS,
  TILE_LINK_COUNT,
  TILE_MASK,
  TILE_NEIGHBORS,
  TILE_ROWS,
  TILE_X,
  TILE_Y,
  USED,
  WIDTH,
} from "./layout";
import { Address, areEqual, awakeMap, get, neighborOf, set, tileAt, tileSide } from "./tile";

/** The entry of the index that holds the tile at a position, or else the empty one where it belongs. */
function entryFor(x: i32, y: i32): Address {
  let hash = x * 0x2c1b3c6d + y * 0x297a2d39;
  hash = (hash ^ (hash >>> 15)) * 0x5bd1e995;
  hash ^= hash >>> 13;
  while (true) {
    const entry: Address = get(INDEX) + ((hash++ & get(INDEX_MASK)) << 2);
    const id = load<i32>(entry);
    if (id === 0 || (load<i32>(tileAt(id), TILE_X) === x && load<i32>(tileAt(id), TILE_Y) === y)) return entry;
  }
}

/** How many of the columns, or rows, of the tiles at this position are inside a grid of this size. */
function linesInside(position: i32, size: i32): i32 {
  if (size === 0) return tileSide();
  return position < 0 ? 0 : max(0, min(tileSide(), size - (position << get(LEVEL))));
}

function isNearEdge(position: i32, size: i32): bool {
  return size !== 0 && (position === 0 || ((position + 1) << get(LEVEL)) + get(REACH) > size);
}

function setAttention(tile: Address, bit: i32, isSet: bool): void {
  const others = <i32>load<u16>(tile, TILE_ATTENTION) & ~bit;
  store<u16>(tile, isSet ? others | bit : others, TILE_ATTENTION);
}

/** Notes which tile lies in a direction from this one, or with 0 that none does. */
function setNeighbor(tile: Address, direction: i32, id: i32): void {
  const x = load<i32>(tile, TILE_X) + (direction % 3) - 1;
  const y = load<i32>(tile, TILE_Y) + direction / 3 - 1;
  store<i32>(tile + (direction << 2), id, TILE_NEIGHBORS);
  setAttention(tile, 1 << direction, id === 0 && linesInside(x, get(WIDTH)) * linesInside(y, get(HEIGHT)) !== 0);
}

/** How many more tiles there is room for. */
export function room(): i32 {
  return get(CAPACITY) - 1 - get(COUNT);
}

/** The tile at a position. If there is none, it is made, empty and asleep, and there must be room for that. */
export function ensureTile(x: i32, y: i32): i32 {
  const entry = entryFor(x, y);
  if (load<i32>(entry) !== 0) return load<i32>(entry);
  const id = get(FIRST_FREE) !== 0 ? get(FIRST_FREE) : get(USED);
  const tile = tileAt(id);
  if (id === get(USED)) set(USED, id + 1);
  else set(FIRST_FREE, load<i32>(tile, TILE_X));
  set(COUNT, get(COUNT) + 1);
  store<i32>(entry, id);

  memory.fill(tile, 0, get(TILE_BYTES));
  store<i32>(tile, x, TILE_X);
  store<i32>(tile, y, TILE_Y);
  store<i32>(tile, -1, TILE_LINK_COUNT);
  const columns = linesInside(x, get(WIDTH));
  const rows = linesInside(y, get(HEIGHT));
  if (columns * rows !== 0) {
    store<u16>(tile, columns, TILE_COLUMNS);
    store<u16>(tile, rows, TILE_ROWS);
    store<i32>(tile, MASKS + PLANE_BYTES * ((columns < tileSide() ? 1 : 0) + (rows < tileSide() ? 2 : 0)), TILE_MASK);
  }
  for (let direction = 0; direction < 9; direction++) {
    const other = load<i32>(entryFor(x + (direction % 3) - 1, y + direction / 3 - 1));
    setNeighbor(tile, direction, other);
    if (other !== 0) setNeighbor(tileAt(other), 8 - direction, id);
  }
  setAttention(tile, SELF, get(IS_JOINED) !== 0 && (isNearEdge(x, get(WIDTH)) || isNearEdge(y, get(HEIGHT))));
  return id;
}

export function exists(id: i32): bool {
  return neighborOf(tileAt(id), 4) !== 0;
}

/** Removes the tiles that are asleep and all zeros, and so behave like those that do not exist. It spoils the index. */
export function sweep(): void {
  for (let id = get(USED) - 1; id > 0; id--) {
    if (!exists(id)) continue;
    const tile = tileAt(id);
    // Links name their targets, which may go.
    store<i32>(tile, -1, TILE_LINK_COUNT);
    if ((load<u8>(awakeMap(0) + id) | load<u8>(awakeMap(1) + id)) !== 0) continue;
    if (!areEqual(tile + TILE_CELLS, tileAt(0) + TILE_CELLS, get(TILE_BYTES) - TILE_CELLS)) continue;
    for (let direction = 0; direction < 9; direction++) {
      const other = neighborOf(tile, direction);
      if (other !== 0) setNeighbor(tileAt(other), 8 - direction, 0);
    }
    store<u16>(tile, 0, TILE_COLUMNS);
    store<i32>(tile, get(FIRST_FREE), TILE_X);
    set(FIRST_FREE, id);
    set(COUNT, get(COUNT) - 1);
  }
  set(LINKS_USED, 0);
}

export function reindex(): void {
  memory.fill(get(INDEX), 0, (get(INDEX_MASK) + 1) << 2);
  for (let id = 1; id < get(USED); id++) {
    if (exists(id)) store<i32>(entryFor(load<i32>(tileAt(id), TILE_X), load<i32>(tileAt(id), TILE_Y)), id);
  }
}
