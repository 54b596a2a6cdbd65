// A board that outgrows the processor's cache spends most of a step waiting for each tile's neighbours in turn. So the
// cells that a group of tiles will need are read first, in a loop so short that dozens of those waits overlap.
import { CACHE_LINE, CELL_BYTES, ODD, PLANE_BYTES, TILE_BYTES, TILE_CELLS, TILES } from "./layout";
import { Address, get, neighborOf } from "./tile";

/** The usual size of the cache that a core has to itself. */
export const CACHE_BYTES = 1 << 20;

/** WebAssembly has no instruction that only prefetches, so the loads need somewhere to go. */
export let prefetched = 0;

/** `members` has a bit for each tile of planes, from the one numbered `group` on, that is about to be stepped. */
export function prefetch(group: i32, members: u64): void {
  const tiles = get(TILES);
  const tileBytes = get(TILE_BYTES);
  const ownBytes = TILE_CELLS + 2 * get(CELL_BYTES);
  const upper: Address = tiles + TILE_CELLS + get(ODD) * get(CELL_BYTES);
  const lower = upper + PLANE_BYTES - CACHE_LINE;
  let sum = 0;
  for (let rest = members; rest !== 0; rest &= rest - 1) {
    const tile: Address = tiles + (group + <i32>ctz(rest)) * tileBytes;
    for (let at = 0; at < ownBytes; at += CACHE_LINE) sum |= load<i32>(tile + at);
  }
  for (let rest = members; rest !== 0; rest &= rest - 1) {
    const tile: Address = tiles + (group + <i32>ctz(rest)) * tileBytes;
    for (let direction = 0; direction < 3; direction++) {
      sum |= load<i32>(lower + neighborOf(tile, direction) * tileBytes);
      sum |= load<i32>(upper + neighborOf(tile, direction + 6) * tileBytes);
    }
    const west = neighborOf(tile, 3) * tileBytes;
    const east = neighborOf(tile, 5) * tileBytes;
    sum |= load<i32>(upper + west) | load<i32>(lower + west) | load<i32>(upper + east) | load<i32>(lower + east);
  }
  prefetched = sum;
}
