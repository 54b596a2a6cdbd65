// How many cells are in each state. A fold would have to remember a list of counts for every node, so this goes the other
// way: down the tree a level at a time, with the number of times that each distinct node occurs. Only the leaves look at
// states, so the time is that of one fold, however many states there are.
import { spend, type Work } from "../base/job.js";
import type { MemoryBudget } from "../store/memory-budget.js";
import type { NodeId } from "../store/node-id.js";
import { NodeTable } from "../store/node-table.js";
import type { Store } from "../store/store.js";
import { PauseCounter } from "./pause-counter.js";
import type { Tree } from "./tree.js";

/** How often a node occurs. It is a bigint only where a double would not be exact. */
type Copies = number | bigint;

/** A batch claims memory for this many nodes at a time, and may always hold so many. */
const NODES_PER_CLAIM = 256;
/** What a node takes in a batch's lists. */
const NODE_BYTES = 24;
/** Leaves of fewer copies are added up in doubles, which then stay exact from one pause to the next. */
const FEW_COPIES = 2 ** 30;

function sum(a: Copies, b: Copies): Copies {
  const isExact = typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a + b);
  return isExact ? a + b : BigInt(a) + BigInt(b);
}

/** Nodes of one level. If the budget has no room for all the level's nodes, they come in several batches. */
class Batch {
  readonly nodes: NodeId[] = [];
  readonly copies: Copies[] = [];
  /** How many of the nodes have been passed down. */
  done = 0;
  /** Where each node is in the lists. */
  private readonly places: NodeTable;
  private capacity = NODES_PER_CLAIM;
  private claimed = 0;

  constructor(
    readonly level: number,
    private readonly budget: MemoryBudget,
  ) {
    this.places = new NodeTable(budget);
  }

  add(node: NodeId, copies: Copies): void {
    if (node === 0) return;
    const place = this.places.get(node);
    if (place !== undefined) this.copies[place] = sum(this.copies[place], copies);
    else this.places.add(this.nodes.push(node) - 1, this.copies.push(copies), node);
  }

  /** Whether it can take more. It leaves most of the budget's room to the batches below it. */
  makeRoom(): boolean {
    if (this.nodes.length < this.capacity) return true;
    const bytes = NODES_PER_CLAIM * NODE_BYTES;
    if (this.claimed > this.budget.room / 2 || !this.budget.tryClaim(bytes)) return false;
    this.claimed += bytes;
    this.capacity += NODES_PER_CLAIM;
    return true;
  }

  /** No more nodes will be added. */
  close(): void {
    this.places.clear();
  }

  dispose(): void {
    this.close();
    this.budget.release(this.claimed);
  }
}

/** The cells of leaves, added up by state. */
class Totals {
  private readonly exact: bigint[];
  private readonly recent: Float64Array;

  constructor(private readonly store: Store) {
    this.exact = new Array<bigint>(store.rule.states).fill(0n);
    this.recent = new Float64Array(store.rule.states);
  }

  addLeaf(leaf: NodeId, copies: Copies): void {
    if (leaf === 0) return;
    const { leaves, rule } = this.store;
    if (rule.states === 2) {
      this.exact[1] += BigInt(copies) * BigInt(leaves.population(leaf));
      return;
    }
    const isFew = typeof copies === "number" && Math.abs(copies) < FEW_COPIES;
    for (let y = 0; y < leaves.side; y++) {
      for (let row = leaves.row(leaf, y); row !== 0; row >>>= 8) {
        if (isFew) this.recent[row & 255] += copies;
        else this.exact[row & 255] += BigInt(copies);
      }
    }
  }

  /** Moves the recent sums to the exact ones, and gives those. State 0 is not counted. */
  settle(): bigint[] {
    const { exact, recent } = this;
    for (let state = 1; state < exact.length; state++) if (recent[state] !== 0) exact[state] += BigInt(recent[state]);
    recent.fill(0);
    exact[0] = 0n;
    return exact;
  }
}

/**
 * For each live state, the number of its cells in `tree` less that in `earlier`. Nodes that the two have equally often
 * cancel, so a pattern that has changed little is counted in little time. The trees are pinned, and of one store.
 */
export function* stateCounts(tree: Tree, earlier?: Tree): Work<bigint[]> {
  const { store } = tree;
  const totals = new Totals(store);
  const pauses = new PauseCounter();
  const roots = new Map([[tree, 1]]);
  if (earlier) roots.set({ ...earlier }, -1);
  const batches: Batch[] = [];

  /** A root joins the first batch of its level. */
  function openBatch(level: number): Batch {
    const batch = new Batch(level, store.budget);
    batches.push(batch);
    for (const [root, copies] of roots) if (root.level === level && roots.delete(root)) batch.add(root.node, copies);
    return batch;
  }

  try {
    openBatch(Math.max(tree.level, earlier?.level ?? 0));
    for (let batch = batches.at(-1); batch; batch = batches.at(-1)) {
      const { level, nodes, copies, done } = batch;
      const below = level > store.leaves.level + 1 ? openBatch(level - 1) : undefined;
      for (; batch.done < nodes.length && (!below || below.makeRoom()); batch.done++) {
        const [node, count] = [nodes[batch.done], copies[batch.done]];
        if (count === 0) continue;
        if (level === store.leaves.level) totals.addLeaf(node, count);
        else if (below) for (let q = 0; q < 4; q++) below.add(store.child(node, q), count);
        else for (let q = 0; q < 4; q++) totals.addLeaf(store.child(node, q), count);
        if (!pauses.isDue()) continue;
        totals.settle();
        yield;
      }
      below?.close();
      spend(batch.done - done);
      if (batch.done === nodes.length) batches.splice(below ? -2 : -1, 1)[0].dispose();
    }
    // A root that is a single leaf joins no batch below a higher one.
    for (const [root, copies] of roots) totals.addLeaf(root.node, copies);
    return totals.settle();
  } finally {
    for (const batch of batches) batch.dispose();
  }
}
