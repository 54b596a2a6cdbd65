// How threads share a generation. Each starts on the same share of the tiles every time, so those stay in its core's
// cache, and then takes what is left of the other shares.
import {
  BATCH_CHUNKS,
  CACHE_LINE,
  CHUNK_TILES,
  CHUNKS_DONE,
  CHUNKS_LEFT,
  CURSOR,
  MOST_SHARES,
  SHARES,
  STEPPED_IN_BATCH,
  STOP,
} from "./layout";
import { add, isBackwards, stepTiles } from "./step";
import { Address, get, set } from "./tile";

/** The main thread looks this often for the helpers' last chunks, then sleeps between looks, and gives up after seconds. */
const SPINS = 20_000;
const NAP_NANOSECONDS: i64 = 50_000;
const MOST_NAPS = 100_000;

function chunksLeftIn(share: i32): Address {
  return CHUNKS_LEFT + share * CACHE_LINE;
}

function firstChunkOf(share: i32): i32 {
  return (share * get(BATCH_CHUNKS)) / get(SHARES);
}

/**
 * Steps chunks of a share until none is left. The batch's words stay as they are until every chunk is done, so whoever
 * has taken one may read them.
 */
function stepShare(share: i32): void {
  if (!ASC_FEATURE_THREADS) return;
  const counter = chunksLeftIn(share);
  let chunks = 0;
  let stepped = 0;
  for (let left = atomic.load<i32>(counter); left > 0; left = atomic.load<i32>(counter)) {
    if (atomic.cmpxchg<i32>(counter, left, left - 1) !== left) continue;
    const chunk = isBackwards() ? firstChunkOf(share) + left - 1 : firstChunkOf(share + 1) - left;
    const first = get(CURSOR) + chunk * get(CHUNK_TILES);
    stepped += stepTiles(first, first + get(CHUNK_TILES));
    chunks++;
  }
  if (chunks === 0) return;
  add(STEPPED_IN_BATCH, stepped);
  add(CHUNKS_DONE, chunks);
}

function stepShares(thread: i32, shares: i32): void {
  for (let i = 0; i < shares; i++) stepShare((thread + i) % shares);
}

/** A helper's part in a run, until STOP is set. Generations follow one another too quickly for it to sleep between. */
export function help(thread: i32): void {
  if (ASC_FEATURE_THREADS) while (atomic.load<i32>(STOP) === 0) stepShares(thread, atomic.load<i32>(SHARES));
}

/** Steps so many chunks from the cursor on, with whatever help there is. Gives the tiles stepped, or -1 if it stalls. */
export function stepTogether(chunks: i32, threads: i32): i32 {
  if (!ASC_FEATURE_THREADS) return -1;
  const shares = min(threads, MOST_SHARES);
  set(BATCH_CHUNKS, chunks);
  set(SHARES, shares);
  set(CHUNKS_DONE, 0);
  set(STEPPED_IN_BATCH, 0);
  for (let share = shares - 1; share >= 0; share--) {
    atomic.store<i32>(chunksLeftIn(share), firstChunkOf(share + 1) - firstChunkOf(share));
  }
  stepShares(0, shares);
  for (let looks = 0; looks < SPINS + MOST_NAPS; looks++) {
    const done = atomic.load<i32>(CHUNKS_DONE);
    if (done === chunks) return get(STEPPED_IN_BATCH);
    if (looks >= SPINS) atomic.wait<i32>(CHUNKS_DONE, done, NAP_NANOSECONDS);
  }
  return -1;
}
