// The loop over generations, and the search for a cycle.
import {
  AGE,
  CELL_BYTES,
  CHUNK_TILES,
  CURSOR,
  DONE,
  HEIGHT,
  IS_ACTIVE,
  ODD,
  PAUSED,
  PERIOD,
  PERIODIC,
  SNAPSHOT_AGE,
  STALLED,
  TILES_STEPPED,
  USED,
  WIDTH,
  WITNESS,
} from "./layout";
import { settle } from "./settle";
import { stepTogether } from "./sharing";
import { add, stepTiles } from "./step";
import { areEqual, cellsOf, copyVectors, get, presentCells, set, tileAt } from "./tile";

/** A run can pause between two batches of so many chunks. */
const MOST_BATCH_CHUNKS = 256;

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
export function run(until: i32, effort: i32, helpers: i32): i32 {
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
    const chunks = min((get(USED) - first + chunk - 1) / chunk, min(MOST_BATCH_CHUNKS, 1 + effort / chunk));
    const stepped = helpers > 0 ? stepTogether(chunks, 1 + helpers) : stepTiles(first, first + chunks * chunk);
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
