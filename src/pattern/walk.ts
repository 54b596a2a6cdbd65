// The one walk over trees. It computes a number for a square from the numbers of its four quadrants: a count, a hash, or
// the id of a node that it builds. Each distinct square is done once, so its time follows the number of nodes and not
// of cells. It keeps its own stack, since a tree can be deeper than JavaScript's, and so it can also pause.
import { complete, spend, type Work } from "../base/job.js";
import type { Leaves } from "../store/leaves.js";
import type { NodeId } from "../store/node-id.js";
import { NodeTable } from "../store/node-table.js";
import type { Store } from "../store/store.js";
import type { Tree } from "./tree.js";

/** What a square is made from: up to four ids, or ids and flags. An id that is not 0 implies the square's level. */
export type Key = [number, number, number, number];

/**
 * How to compute a square's number. A key of four zeros has the number 0, and the recipe is not asked about it. The
 * arrays that hold keys are reused, so a recipe must not keep them.
 */
export interface Recipe {
  /** The answer for this square, if it is known without visiting its children. */
  shortcut?(key: Readonly<Key>, level: number): number | undefined;
  /** Writes the key of one quadrant to `child`. Default: the key is one node, and this is its child. */
  split?(key: Readonly<Key>, level: number, quadrant: number, child: Key): void;
  /** The level at which `base` takes over from `split`. Default: that of the leaves. */
  readonly baseLevel?: number;
  base(key: Readonly<Key>): number;
  /** The answer for a square of `level`, from those of its quadrants. */
  join(nw: number, ne: number, sw: number, se: number, level: number, key: Readonly<Key>): number;
}

/** A number for each node of any store, such as its population. The store remembers it until the next collection. */
export interface Fold {
  /** The number for a leaf, or for a node `height` levels above the leaves. */
  leaf(leaves: Leaves, node: NodeId, height: number): number;
  /** The greatest height at which `leaf` is asked. Default: 0. */
  readonly baseHeight?: number;
  join: Recipe["join"];
}

/** A square whose quadrants are being visited. */
class Pending {
  readonly key: Key = [0, 0, 0, 0];
  /** The answers for its quadrants. They start as fractions, so that V8 holds doubles here from the first. */
  readonly values = [0.5, 0.5, 0.5, 0.5];
  /** How many quadrants have their answer. */
  done = 0;
  /** The number of visits before this square's. */
  since = 0;
}

/** About ten milliseconds' worth. */
const VISITS_BETWEEN_PAUSES = 1 << 14;

class Walk {
  /** The answer, once there is one. */
  value: number | undefined;
  private readonly stack = [new Pending()];
  private readonly baseLevel: number;
  private depth = 0;
  private visits = 0;

  /** `store` holds the nodes in the keys. Without `remembersBase`, answers at the base level are made afresh. */
  constructor(
    private readonly store: Store,
    private readonly recipe: Recipe,
    private readonly memo: NodeTable,
    private readonly remembersBase: boolean,
    root: Readonly<Key>,
    private readonly rootLevel: number,
  ) {
    this.baseLevel = recipe.baseLevel ?? store.leaves.level;
    Object.assign(this.stack[0].key, root);
    this.value = this.known(this.stack[0].key, rootLevel);
  }

  /** Visits squares until a pause is due. True once `value` is the answer. */
  proceed(): boolean {
    const { store, recipe, stack } = this;
    const before = this.visits;
    while (this.value === undefined && this.visits - before < VISITS_BETWEEN_PAUSES) {
      const square = stack[this.depth];
      const { key, values } = square;
      const level = this.rootLevel - this.depth;
      if (square.done < 4) {
        if (stack.length === this.depth + 1) stack.push(new Pending());
        const child = stack[this.depth + 1];
        if (recipe.split) recipe.split(key, level, square.done, child.key);
        else child.key[0] = store.child(key[0], square.done);
        const value = this.known(child.key, level - 1);
        if (value !== undefined) values[square.done++] = value;
        else {
          child.done = 0;
          child.since = this.visits++;
          this.depth++;
        }
        continue;
      }
      const value = recipe.join(values[0], values[1], values[2], values[3], level, key);
      this.memo.add(value, this.visits - square.since, key[0], key[1], key[2], key[3]);
      if (this.depth === 0) this.value = value;
      else {
        const parent = stack[--this.depth];
        parent.values[parent.done++] = value;
      }
    }
    spend(this.visits - before);
    return this.value !== undefined;
  }

  /** Pauses and goes on, until it has the answer. */
  *finish(): Work<number> {
    do yield;
    while (!this.proceed());
    return this.value as number;
  }

  /** The answer for a square, unless that takes a visit to its quadrants. */
  private known(key: Key, level: number): number | undefined {
    if ((key[0] | key[1] | key[2] | key[3]) === 0) return 0;
    const { recipe, memo } = this;
    const isBase = level === this.baseLevel;
    const value = recipe.shortcut?.(key, level);
    if (value !== undefined) return value;
    if (isBase && !this.remembersBase) return recipe.base(key);
    const remembered = memo.get(key[0], key[1], key[2], key[3]);
    if (remembered !== undefined || !isBase) return remembered;
    const made = recipe.base(key);
    this.visits++;
    memo.add(made, 1, key[0], key[1], key[2], key[3]);
    return made;
  }
}

/**
 * Follows a recipe. The nodes of `root` are in `store`, and are pinned. Its memo lasts as long as the walk, unless the
 * caller has one to `keep`, which the caller must clear after a collection.
 */
export function* walk(
  store: Store,
  root: Readonly<Key>,
  level: number,
  recipe: Recipe,
  keep?: NodeTable,
): Work<number> {
  const memo = keep ?? new NodeTable(store.budget, recipe.split ? 4 : 1);
  try {
    const walker = new Walk(store, recipe, memo, true, root, level);
    return walker.proceed() ? (walker.value as number) : yield* walker.finish();
  } finally {
    if (!keep) memo.clear();
  }
}

/**
 * Builds a node in `target` by a recipe, from nodes of `source`. It pauses only inside `retryAfterCollecting`, since
 * nothing else keeps the half-built node safe from another job's collection.
 */
export function* rebuild(
  target: Store,
  root: Readonly<Key>,
  level: number,
  recipe: Omit<Recipe, "join">,
  source = target,
): Work<NodeId> {
  const { shortcut, split, baseLevel, base } = recipe;
  const join = (nw: NodeId, ne: NodeId, sw: NodeId, se: NodeId): NodeId => target.join(nw, ne, sw, se);
  const work = walk(source, root, level, { shortcut, split, baseLevel, base, join });
  return (target.isBuilding ? yield* work : complete(work)) | 0;
}

function startFold(store: Store, node: NodeId, level: number, subject: Fold): Walk {
  const { leaves } = store;
  const height = Math.min(subject.baseHeight ?? 0, level - leaves.level);
  const base = (key: Readonly<Key>): number => subject.leaf(leaves, key[0], height);
  const recipe = { shortcut: undefined, split: undefined, baseLevel: leaves.level + height, base, join: subject.join };
  return new Walk(store, recipe, store.table(subject), height > 0, [node, 0, 0, 0], level);
}

/** The fold's number for a node, which it keeps pinned while it pauses. */
export function* fold({ store, node, level }: Pick<Tree, "store" | "node" | "level">, subject: Fold): Work<number> {
  store.budget.trimCaches();
  const walker = startFold(store, node, level, subject);
  if (walker.proceed()) return walker.value as number;
  const pin = { roots: () => [node] };
  store.pins.add(pin);
  try {
    return yield* walker.finish();
  } finally {
    store.pins.delete(pin);
  }
}

/** Gives the fold's number for many nodes in turn, each with no pause. That is quick once `fold` has done their root. */
export function foldReader(store: Store, subject: Fold): (node: NodeId, level: number) => number {
  const { leaves } = store;
  const table = store.table(subject);
  const leastRemembered = subject.baseHeight ?? 1;
  return (node, level) => {
    if (node === 0) return 0;
    const height = level - leaves.level;
    const known = height < leastRemembered ? subject.leaf(leaves, node, height) : table.get(node);
    if (known !== undefined) return known;
    const walker = startFold(store, node, level, subject);
    return walker.proceed() ? (walker.value as number) : complete(walker.finish());
  };
}
