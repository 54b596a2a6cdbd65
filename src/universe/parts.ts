// Taking a pattern apart: into its cells, and into its connected components.
import { World } from "../algorithms/seam/world.js";
import { complete } from "../base/job.js";
import { type Cell, setCells } from "../pattern/cells.js";
import { components } from "../pattern/components.js";
import { cellsIn } from "../pattern/list-cells.js";
import { emptyTree, type Rect } from "../pattern/tree.js";
import type { SharedWorld } from "./shared-world.js";

/** What a component takes outside the store: its universe, its world, its pin and its entry in the finalizer. */
const PART_BYTES = 600;

/** The live cells, or those in a rectangle, as they are at the first `next`. Only then is `source` called. */
export function* cellsOf(source: () => SharedWorld, rect: Rect | undefined): Generator<Cell, void, void> {
  const shared = source();
  // The tree is made first, so that the world keeps it for the next iteration too.
  complete(shared.readable.toTree());
  const snapshot = shared.snapshot();
  try {
    yield* cellsIn(snapshot.world.tree, rect);
  } finally {
    snapshot.release();
  }
}

/** A pinned world for each group of cells that are at most `distance` apart. If it fails, it leaves none pinned. */
export function partsOf({ store, tree, generation }: World, distance: bigint): World[] {
  const groups = components(tree, distance);
  if (groups.length * PART_BYTES > store.budget.room) throw store.budget.outOfMemory();
  const parts: World[] = [];
  try {
    for (const cells of groups) {
      parts.push(
        new World(
          store.retryAfterCollectingSync(() => setCells(emptyTree(store), cells)),
          generation,
        ),
      );
    }
    return parts;
  } catch (error) {
    for (const part of parts) part.dispose();
    throw error;
  }
}
