import { World } from "../algorithms/seam/world.js";
import { wrongArgument } from "../base/arguments.js";
import type { Work } from "../base/job.js";
import { type Cell, setCells } from "../pattern/cells.js";
import { combine } from "../pattern/combine.js";
import { emptyTree, type Tree } from "../pattern/tree.js";
import type { Store } from "../store/store.js";
import { type CellInput, toCell } from "./region.js";

/** A few megabytes of them. */
const MOST_LISTED = 1 << 15;

/**
 * Cells that are to be set, all or none. A few wait in a list. More go into two trees, so that any number of them
 * counts against the store's budget. It must be disposed of.
 */
export class CellEdits {
  private list: Cell[] = [];
  /** The cells that have left the list: with their new states, and in state 1 for those that are to be cleared. */
  private built?: { readonly live: World; readonly cleared: World };

  constructor(private readonly store: Store) {}

  add(cells: Iterable<CellInput>): void {
    if (typeof cells === "string" || typeof cells?.[Symbol.iterator] !== "function") {
      throw wrongArgument("the cells", cells, "an array or another iterable of { x, y, state }");
    }
    for (const cell of cells) if (this.list.push(toCell(cell, this.store.rule)) === MOST_LISTED) this.build();
  }

  /** The tree with the cells set. Of two at one place the later wins. */
  *applyTo(tree: Tree): Work<Tree> {
    if (!this.built) return setCells(tree, this.list);
    const { live, cleared } = this.built;
    const untouched = yield* combine(yield* combine(tree, cleared.tree, "difference"), live.tree, "difference");
    return setCells(yield* combine(untouched, live.tree, "union"), this.list);
  }

  dispose(): void {
    this.built?.live.dispose();
    this.built?.cleared.dispose();
  }

  private build(): void {
    const { store, list } = this;
    this.built ??= { live: new World(emptyTree(store), 0n), cleared: new World(emptyTree(store), 0n) };
    const { live, cleared } = this.built;
    const zeros = list.filter(({ state }) => state === 0).map((cell) => ({ ...cell, state: 1 }));
    live.tree = store.retryAfterCollectingSync(() => setCells(live.tree, list));
    cleared.tree = store.retryAfterCollectingSync(() => setCells(cleared.tree, zeros));
    this.list = [];
  }
}
