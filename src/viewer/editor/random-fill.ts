import { bitLength, greatest } from "../../base/arithmetic.js";
import { badInput } from "../../base/errors.js";
import type { Work } from "../../base/job.js";
import { formatInteger } from "../../base/print-numbers.js";
import { PauseCounter } from "../../pattern/pause-counter.js";
import type { Tree } from "../../pattern/tree.js";
import type { NodeId } from "../../store/node-id.js";
import type { Store } from "../../store/store.js";
import type { Extent } from "../shared/protocol.js";

/** A fill is built once and then again in place, so it may take this share of the budget. */
const RANDOM_SHARE = 1 / 4;
/** The bytes of the store that a random cell takes, under two states and under more. */
const BYTES_PER_BIT = 0.26;
const BYTES_PER_STATE = 2.4;

/** Half the cells of a rectangle, each in one of the rule's live states. */
export function* randomCells(store: Store, { width, height }: Extent): Work<Tree> {
  const { states } = store.rule;
  const most = Math.floor((RANDOM_SHARE * store.budget.limit) / (states === 2 ? BYTES_PER_BIT : BYTES_PER_STATE));
  if (width * height > most) {
    const found = `${formatInteger(width)} × ${formatInteger(height)}`;
    throw badInput(`a random fill of ${found} cells would not fit in memory: select at most ${formatInteger(most)}`);
  }
  const cells = new Uint8Array(store.leaves.side ** 2);
  const pauses = new PauseCounter();
  const [columns, rows] = [Number(width), Number(height)];
  function* square(level: number, x: number, y: number): Work<NodeId> {
    if (x >= columns || y >= rows) return 0;
    if (level === store.leaves.level) {
      for (let i = 0; i < cells.length; i++) {
        const isInside = x + (i % store.leaves.side) < columns && y + (i >> level) < rows;
        cells[i] = isInside ? Math.max(0, Math.ceil((2 * Math.random() - 1) * (states - 1))) : 0;
      }
      if (pauses.isDue(cells.length >> 4)) yield;
      return store.leaves.fromCells(cells);
    }
    const half = 2 ** (level - 1);
    const quadrants: NodeId[] = [];
    for (let q = 0; q < 4; q++) quadrants.push(yield* square(level - 1, x + half * (q & 1), y + half * (q >> 1)));
    return store.join(quadrants[0], quadrants[1], quadrants[2], quadrants[3]);
  }
  const level = Math.max(store.leaves.level, bitLength(greatest(width, height)));
  return { store, node: yield* square(level, 0, 0), level, x: 0n, y: 0n };
}
