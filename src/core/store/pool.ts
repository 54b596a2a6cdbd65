// Allocation. Each thread keeps two pools of free ids, of single slots and of pairs, and refills them a chunk at a
// time from the bitmap of used slots. A pool is a count followed by its ids.
import { Address, area, batch, capacity, fetchAdd, hints, setWord, twoState, usedBitmap, wordAt } from "./context";
import { AREA_PAIRS, AREA_SINGLES, CHUNK_SLOTS, MAX_NEW_NODES, NEXT_CHUNK, TAKEN } from "./layout";
import { Node } from "./node";

export function nextFree(pool: Address): Node {
  return wordAt(pool, load<u32>(pool));
}

export function takeFree(pool: Address): void {
  store<u32>(pool, load<u32>(pool) - 1);
}

function refill(pool: Address, pairs: bool, wanted: u32): bool {
  let count = load<u32>(pool);
  while (count < wanted) {
    const first = fetchAdd(NEXT_CHUNK, 1) * CHUNK_SLOTS;
    if (first >= capacity) return false;
    const before = count;
    // From the top down, so that ids come out in rising order.
    for (let base = first + CHUNK_SLOTS; base > first; ) {
      base -= 32;
      const used = wordAt(usedBitmap, base >> 5);
      let free = pairs ? ~(used | (used >> 1)) & 0x55555555 : ~used;
      setWord(usedBitmap, base >> 5, used | (pairs ? free * 3 : free));
      while (free !== 0) {
        const bit = 31 - clz<u32>(free);
        free ^= 1 << bit;
        setWord(pool, ++count, base + bit);
      }
    }
    if (twoState && count !== before) memory.fill(hints + first, 0, CHUNK_SLOTS);
    store<u32>(pool, count);
    fetchAdd(TAKEN, (count - before) << u32(pairs));
  }
  return true;
}

/** Makes sure of room for that many new nodes. False if the arena is full. */
export function reserveNodes(count: u32): bool {
  return load<u32>(area + AREA_SINGLES) >= count || refill(area + AREA_SINGLES, false, count);
}

export function reserveLeaves(count: u32): bool {
  if (!twoState) return reserveNodes(count);
  return load<u32>(area + AREA_PAIRS) >= count || refill(area + AREA_PAIRS, true, count);
}

/** Makes sure of room for whatever one batch may add. */
export function reserveBatch(): bool {
  return reserveLeaves(9 * batch) && reserveNodes(MAX_NEW_NODES * batch);
}

function drain(pool: Address, pairs: bool): void {
  const count = load<u32>(pool);
  for (let i: u32 = 1; i <= count; i++) {
    const id = wordAt(pool, i);
    setWord(usedBitmap, id >> 5, wordAt(usedBitmap, id >> 5) & ~((pairs ? 3 : 1) << (id & 31)));
  }
  store<u32>(pool, 0);
  store<u32>(TAKEN, load<u32>(TAKEN) - (count << u32(pairs)));
}

/** Gives back the ids that a stopped thread holds, so that the bitmap marks only slots with something in them. */
export function drainPools(threadArea: Address): void {
  drain(threadArea + AREA_SINGLES, false);
  drain(threadArea + AREA_PAIRS, true);
}
