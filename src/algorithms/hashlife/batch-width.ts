// Whether helper threads should take part in a step, judged by how many new nodes it has at a time.
//
// A batch waits for memory about as long whether it has two nodes or eight. A pattern with one busy spot, such as a
// computer with one signal in flight, has four: the overlapping squares around that spot. Sharing those out gains no
// time, and the threads then lose some by taking cache lines from each other.

import * as layout from "../../core/store/layout.js";
import type { Arena } from "../../store/arena.js";

/** Helpers join in at this mean width. They leave at a lower one, since the batches of a shared step are narrower. */
const WIDTH_TO_JOIN = 6.5;
const WIDTH_TO_LEAVE = 5;
/** The share of the counts that is kept from one slice of a step to the next. */
const MEMORY = 0.75;

export class BatchWidth {
  /** Whether the latest batches have been wide enough to share. */
  isWide = false;
  private batches = 0;
  private nodes = 0;

  /** Takes in what the main thread has stepped since the last call. */
  measure(arena: Arena): void {
    this.batches = MEMORY * this.batches + arena.take(arena.area(0) + layout.AREA_BATCHES);
    this.nodes = MEMORY * this.nodes + arena.take(arena.area(0) + layout.AREA_BATCHED);
    // A small store takes small batches, however many nodes are waiting.
    const wanted = Math.min(this.isWide ? WIDTH_TO_LEAVE : WIDTH_TO_JOIN, arena.get(layout.BATCH) / 2);
    this.isWide = this.nodes >= wanted * this.batches;
  }
}
