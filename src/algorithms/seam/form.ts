import type { Work } from "../../base/job.js";
import { bounds } from "../../pattern/bounds.js";
import { combine } from "../../pattern/combine.js";
import { copyTo } from "../../pattern/copy.js";
import { fingerprint } from "../../pattern/fingerprint.js";
import { population } from "../../pattern/population.js";
import { emptyTree, hull, type Rect, type Tree } from "../../pattern/tree.js";
import type { NodeId, Pin } from "../../store/node-id.js";
import type { Store } from "../../store/store.js";
/**
 * A pattern in the shape that suits one algorithm. A world stays in it from one jump to the next, and makes its
 * quadtree only when someone asks for that. A form is never changed, so clones of a world share it.
 */
export interface Form extends Pin {
  readonly store: Store;
  readonly isEmpty: boolean;
  /** Builds the quadtree in a store of the same rule, inside its `retryAfterCollecting`. */
  toTree(store: Store): Work<Tree>;
  population(): Work<bigint>;
  /** The number of cells in each live state, by state, if the form can count them without making its tree. */
  stateCounts?(): Work<bigint[] | undefined>;
  bounds(): Rect | null;
  /** What `fingerprint` in src/pattern would give for the tree. */
  fingerprint(corner: Rect): Work<number>;
  /** Told whenever a world takes the form or gives it up, so that its memory can serve the next once none has it. */
  countHolder?(change: 1 | -1): void;
}

/** Trees that have no live cell at the same place, and whose union is the pattern. One tree is the plainest form. */
export class Layers implements Form {
  constructor(readonly trees: readonly [Tree, ...Tree[]]) {}

  get store(): Store {
    return this.trees[0].store;
  }

  get isEmpty(): boolean {
    return this.trees.every(({ node }) => node === 0);
  }

  roots(): NodeId[] {
    return this.trees.map(({ node }) => node);
  }

  *toTree(store: Store): Work<Tree> {
    let union = emptyTree(store);
    for (const tree of this.trees) {
      union = yield* combine(
        union,
        store === this.store ? tree : yield* copyTo(store, tree, (state) => state),
        "union",
      );
    }
    return union;
  }

  *population(): Work<bigint> {
    let cells = 0n;
    for (const tree of this.trees) cells += yield* population(tree);
    return cells;
  }

  bounds(): Rect | null {
    const boxes = this.trees.flatMap((tree) => bounds(tree) ?? []);
    return boxes.length === 0 ? null : boxes.reduce(hull);
  }

  fingerprint(corner: Rect): Work<number> {
    return fingerprint(this.trees, corner);
  }
}
