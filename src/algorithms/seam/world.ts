import type { Status } from "../../base/job.js";
import { copyTo, stateChange } from "../../pattern/copy.js";
import type { Tree } from "../../pattern/tree.js";
import type { Rule } from "../../rules/model/rule.js";
import { type Pin, Store } from "../../store/store.js";

/** A tree at a generation, pinned against collection until it is disposed of. */
export class World {
  readonly pin: Pin;
  private current: Tree;

  constructor(
    tree: Tree,
    public generation: bigint,
  ) {
    this.current = tree;
    this.pin = { node: tree.node };
    tree.store.pins.add(this.pin);
  }

  get store(): Store {
    return this.current.store;
  }

  get tree(): Tree {
    return this.current;
  }

  /** The tree must be in this world's store. */
  set tree(tree: Tree) {
    this.current = tree;
    this.pin.node = tree.node;
  }

  /** Whether the next generation follows the second of a B0 rule's two tables. */
  get odd(): boolean {
    return this.alternates && (this.generation & 1n) === 1n;
  }

  /** Whether the rule is B0 without S8, under which the stored cells are the holes at odd generations. */
  get alternates(): boolean {
    const { kernel } = this.store.rule;
    return kernel.kind === "bits" && kernel.odd !== undefined;
  }

  /** Replaces the tree by what `change` builds from it. `change` runs again if the store has to be collected. */
  update(change: (tree: Tree) => Tree): void {
    this.tree = this.store.retryAfterCollecting(() => change(this.current));
  }

  /** This world as a job's progress. */
  status(fraction?: number): Status {
    return { generation: this.generation, fraction, memory: this.store.bytes, nodes: this.store.nodes };
  }

  clone(): World {
    return new World(this.current, this.generation);
  }

  /** A copy in a new store, under another rule. */
  withRule(rule: Rule): World {
    const store = new Store(rule, this.store.options);
    return new World(copyTo(store, this.current, stateChange(this.store.rule, rule)), this.generation);
  }

  dispose(): void {
    this.store.pins.delete(this.pin);
  }
}
