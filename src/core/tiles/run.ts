// The loop over generations, the sharing of a generation among threads, and the search for a cycle.
import {
  AGE,
  CELL_BYTES,
  CHUNK_TILES,
  CURSOR,
  DONE,
  END_TICKET,
  FIRST_TICKET,
  HEIGHT,
  IS_ACTIVE,
  NEXT_TICKET,
  ODD,
  PAUSED,
  PERIOD,
  PERIODIC,
  SNAPSHOT_AGE,
  STALLED,
  STEPPED_IN_BATCH,
  STOP,
  TICKETS_DONE,
  TILES_STEPPED,
  USED,
  WIDTH,
  WITNESS,
} from "./layout";
import { settle } from "./settle";
import { add, stepTiles } from "./step";
import { areEqual, cellsOf, copyVectors, get, presentCells, set, tileAt } from "./tile";

/** A run can pause between two batches of so many chunks. */
const BATCH_CHUNKS = 256;
/** The main thread looks this often for the helpers' last chunks, then sleeps between looks, and gives up after seconds. */
const SPINS = 20_000;
const NAP_NANOSECONDS: i64 = 50_000;
const MOST_NAPS = 100_000;

/**
 * Steps one chunk of the batch, if any is left. The batch's words stay as they are until every ticket is done, so
 * whoever holds one may read them.
 */
function takeChunk(): bool {
  if (!ASC_FEATURE_THREADS) return false;
  const ticket = atomic.load<i32>(NEXT_TICKET);
  if (atomic.load<i32>(END_TICKET) - ticket <= 0) return false;
  if (atomic.cmpxchg<i32>(NEXT_TICKET, ticket, ticket + 1) !== ticket) return true;
  const first = get(CURSOR) + (ticket - get(FIRST_TICKET)) * get(CHUNK_TILES);
  add(STEPPED_IN_BATCH, stepTiles(first, first + get(CHUNK_TILES)));
  add(TICKETS_DONE, 1);
  return true;
}

/** A helper's part in a run, until STOP is set. Generations follow one another too quickly for it to sleep between. */
export function help(): void {
  if (ASC_FEATURE_THREADS) while (atomic.load<i32>(STOP) === 0) takeChunk();
}

/** Steps so many chunks from the cursor on, with whatever help there is. Gives the tiles stepped, or -1 if it stalls. */
function stepTogether(chunks: i32): i32 {
  if (!ASC_FEATURE_THREADS) return -1;
  const end = get(END_TICKET) + chunks;
  set(FIRST_TICKET, get(END_TICKET));
  set(STEPPED_IN_BATCH, 0);
  atomic.store<i32>(END_TICKET, end);
  while (takeChunk());
  for (let looks = 0; looks < SPINS + MOST_NAPS; looks++) {
    const done = atomic.load<i32>(TICKETS_DONE);
    if (done === end) return get(STEPPED_IN_BATCH);
    if (looks >= SPINS) atomic.wait<i32>(TICKETS_DONE, done, NAP_NANOSECONDS);
  }
  return -1;
}

/** Whether every tile equals its snapshot. The tile that differed last time nearly always still does, so this is quick. */
function equalsSnapshot(): bool {
  for (let left = get(USED); left > 0; left--) {
    const tile = tileAt(get(WITNESS));
    if (!areEqual(presentCells(tile), cellsOf(tile, 2), get(CELL_BYTES))) return false;
    set(WITNESS, (get(WITNESS) + 1) % get(USED));
  }
  return true;
}

/** Brent's search, on a bounded grid: each even generation is compared with a snapshot that is renewed ever more rarely. */
function lookForCycle(): void {
  const age = get(AGE);
  const taken = get(SNAPSHOT_AGE);
  if ((age & 1) !== 0 || age === taken) return;
  if (taken !== 0 && equalsSnapshot()) set(PERIOD, age - taken);
  else if (age - taken >= 16 + (taken >> 1)) {
    for (let id = 1; id < get(USED); id++)
      copyVectors(cellsOf(tileAt(id), 2), presentCells(tileAt(id)), get(CELL_BYTES));
    set(SNAPSHOT_AGE, age);
  }
}

/**
 * Runs until the board's age is `until`, or for about `effort` tiles, or until it has something to report. However it
 * returns, the present cells are those of a whole generation.
 */
export function run(until: i32, effort: i32, hasHelpers: bool): i32 {
  const chunk = get(CHUNK_TILES);
  for (let left = effort; get(AGE) !== until; ) {
    if (left <= 0) return PAUSED;
    const first = get(CURSOR);
    if (first === 0) {
      const status = settle();
      if (status !== DONE) return status;
      if (get(PERIOD) === 0 && (get(WIDTH) | get(HEIGHT)) !== 0) {
        lookForCycle();
        if (get(PERIOD) !== 0) return PERIODIC;
      }
      set(IS_ACTIVE, 0);
    }
    const chunks = min((get(USED) - first + chunk - 1) / chunk, min(BATCH_CHUNKS, 1 + effort / chunk));
    const stepped = hasHelpers ? stepTogether(chunks) : stepTiles(first, first + chunks * chunk);
    if (stepped < 0) return STALLED;
    // Looking through the map for a chunk costs about as much as stepping a tile of the quickest kind.
    left -= 1 + stepped + ((chunks * chunk) >> 9);
    add(TILES_STEPPED, stepped);
    if (stepped !== 0) set(IS_ACTIVE, 1);
    set(CURSOR, first + chunks * chunk);
    if (get(CURSOR) < get(USED)) continue;
    set(CURSOR, 0);
    set(ODD, get(ODD) ^ 1);
    set(AGE, get(AGE) + 1);
    // If every tile has slept, then each will for ever.
    if (get(IS_ACTIVE) === 0 && get(PERIOD) !== 2) {
      set(PERIOD, 2);
      return PERIODIC;
    }
  }
  return DONE;
}
