import type { Work } from "../../base/job.js";
import { padded, side, type Tree, trimmed } from "../../pattern/tree.js";
import type { Step } from "./stepper.js";

/**
 * The centre of `square`, half as wide, 2^log2 generations later, where log2 is at most its level less two. The
 * result is not pinned. It is undefined if `isOverdue` said so first.
 */
export function* centreAfter(
  square: Tree,
  log2: number,
  odd: boolean,
  isOverdue?: () => boolean,
): Work<Tree | undefined> {
  const { store, node, level, x, y } = square;
  const step: Step = { node, level, log2, odd };
  store.pins.add(step);
  try {
    for (;;) {
      const result = node === 0 ? 0 : store.stepper.work(step);
      if (result === "out of memory") throw store.outOfMemory();
      if (result !== "paused") {
        const quarter = side(level - 2);
        return { store, node: result, level: level - 1, x: x + quarter, y: y + quarter };
      }
      yield;
      if (isOverdue?.()) return undefined;
    }
  } finally {
    store.stepper.drop(step);
    store.pins.delete(step);
  }
}

/** The same cells under a root whose centre holds all that they can reach in 2^log2 generations. */
export function withRoom(tree: Tree, log2: number): Tree {
  const tight = trimmed(tree, log2 + 1);
  return padded(tight, Math.max(0, log2 + 1 - tight.level) + 2);
}
