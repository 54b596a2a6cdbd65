import type { Work } from "../../base/job.js";
import { LEAF, USED } from "../../core/tiles/layout.js";
import { PauseCounter } from "../../pattern/pause-counter.js";
import type { Board } from "./board.js";

/** The number of a board's cells in each live state. Undefined if it has been handed on during a pause. */
export function* stateCountsOn(board: Board, isStillHeld: () => boolean): Work<bigint[] | undefined> {
  const { leaves, rule } = board.store;
  if (rule.states === 2) return [0n, BigInt(board.engine.population())];
  const side = 1 << board.kind.level;
  const counts = new Float64Array(rule.states);
  const pauses = new PauseCounter();
  for (let tile = 1; tile < board.get(USED); tile++) {
    const { engine, words } = board;
    const height = engine.hasCells(tile) ? side : 0;
    for (let y = 0; y < height; y += leaves.side) {
      for (let x = 0; x < side; x += leaves.side) {
        if (!engine.readLeaf(tile, x, y)) continue;
        for (let i = 0; i < leaves.words; i++)
          for (let row = words[LEAF / 4 + i]; row !== 0; row >>>= 8) counts[row & 255]++;
      }
    }
    if (!pauses.isDue(1 + (side * height) / leaves.side ** 2)) continue;
    yield;
    if (!isStillHeld()) return undefined;
  }
  counts[0] = 0;
  return Array.from(counts, BigInt);
}
