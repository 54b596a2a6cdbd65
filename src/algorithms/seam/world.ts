import { complete, type Status, type Work } from "../../base/job.js";
import { MAX_MEMORY } from "../../base/limits.js";
import { copyTo, stateChange } from "../../pattern/copy.js";
import type { Rect, Tree } from "../../pattern/tree.js";
import { alternates } from "../../rules/model/rule.js";
import { isOutOfMemory } from "../../store/memory-budget.js";
import type { NodeId, Pin } from "../../store/node-id.js";
import { Store } from "../../store/store.js";
import { type Form, Layers } from "./form.js";
/** What has been learnt about stepping a pattern. A world shares it with its clones, so that no jump starts afresh. */
export class Experience {
  /** The names of the algorithms that have run, in the order first used. */
  readonly used = new Set<string>();
  /** The name of the one that `auto` has chosen for now, if it has departed from its first choice. */
  chosen?: string;
  /** Whatever has been measured: by an algorithm under its name, and by `auto` under the rule's kernel. */
  readonly notes = new Map<string | object, unknown>();
}

/** A pattern at a generation, pinned against collection until it is disposed of. */
export class World implements Pin {
  private currentForm: Form;
  /** The form as a quadtree, once that has been asked for. */
  private currentTree?: Tree;
  private isDisposed = false;

  constructor(
    start: Tree | Form,
    public generation: bigint,
    readonly experience = new Experience(),
  ) {
    this.currentForm = "node" in start ? new Layers([start]) : start;
    this.currentTree = "node" in start ? start : undefined;
    this.currentForm.countHolder?.(1);
    this.store.pins.add(this);
  }

  get store(): Store {
    return this.currentForm.store;
  }

  get form(): Form {
    return this.currentForm;
  }

  /** The form must be of this world's store. */
  set form(form: Form) {
    if (!this.isDisposed) {
      form.countHolder?.(1);
      this.currentForm.countHolder?.(-1);
    }
    this.currentForm = form;
    this.currentTree = undefined;
  }

  /** Making the tree may take long and may collect the store. A job should call `toTree` first, which can pause. */
  get tree(): Tree {
    return this.currentTree ?? complete(this.toTree());
  }

  /** The tree must be in this world's store. */
  set tree(tree: Tree) {
    this.form = new Layers([tree]);
    this.currentTree = tree;
  }

  get isEmpty(): boolean {
    return this.currentForm.isEmpty;
  }

  /** Whether the next generation follows the second of a B0 rule's two tables. */
  get odd(): boolean {
    return this.alternates && (this.generation & 1n) === 1n;
  }

  /** Whether the rule is B0 without S8, under which the stored cells are the holes at odd generations. */
  get alternates(): boolean {
    return alternates(this.store.rule);
  }

  *roots(): Generator<NodeId> {
    yield* this.currentForm.roots();
    yield this.currentTree?.node ?? 0;
  }

  /** The pattern as a quadtree, which stays pinned until the world changes. Nothing may change the world meanwhile. */
  *toTree(): Work<Tree> {
    const { form } = this;
    this.currentTree ??= yield* this.store.retryAfterCollecting(() => form.toTree(form.store));
    return this.currentTree;
  }

  /**
   * The tree, for saving. A form that has filled its store may have no room to become one, and lost work is worse than
   * a broken limit: the tree is then made in a store of its own, outside the budget.
   */
  *toTreeAtAnyCost(): Work<Tree> {
    try {
      return yield* this.toTree();
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
      const store = new Store(this.store.rule, { memory: MAX_MEMORY, threads: 1 });
      return yield* store.retryAfterCollecting(() => this.form.toTree(store));
    }
  }

  population(): Work<bigint> {
    return this.currentForm.population();
  }

  bounds(): Rect | null {
    return this.currentForm.bounds();
  }

  /** A hash of the cells and of where they lie from the corner of `box`. Equal fingerprints prove nothing. */
  fingerprint(box: Rect): Work<number> {
    return this.currentForm.fingerprint(box);
  }

  /** Replaces the tree by what `change` builds from it. `change` runs again if the store has to be collected. */
  *update(change: (tree: Tree) => Work<Tree>): Work<void> {
    const tree = yield* this.toTree();
    this.tree = yield* this.store.retryAfterCollecting(() => change(tree));
  }

  /** This world as a job's progress. */
  status(fraction?: number): Status {
    return { generation: this.generation, fraction, memory: this.store.bytes, nodes: this.store.nodes };
  }

  clone(): World {
    const copy = new World(this.currentForm, this.generation, this.experience);
    copy.currentTree = this.currentTree;
    return copy;
  }

  /** Takes on the cells and the generation of another world of the same store. */
  become(other: World): void {
    const { currentTree } = other;
    this.form = other.currentForm;
    this.currentTree = currentTree;
    this.generation = other.generation;
  }

  /** A copy in another store, and so under that store's rule. */
  *copyTo(store: Store, change = stateChange(this.store.rule, store.rule)): Work<World> {
    const tree = yield* this.toTree();
    const copy = yield* store.retryAfterCollecting(() => copyTo(store, tree, change));
    return new World(copy, this.generation, this.experience);
  }

  dispose(): void {
    if (!this.isDisposed) this.currentForm.countHolder?.(-1);
    this.isDisposed = true;
    this.store.release(this);
  }
}
