import { NodeTable } from "../store/node-table.js";
import type { NodeId, Store } from "../store/store.js";

/** What one node of a new tree is made from: up to four ids, or ids and flags. A non-empty id implies its level. */
export type Task = readonly [number, number, number, number];

export interface Recipe {
  /** The node, if it is plain without a look inside. This must cover every task whose nodes are all empty. */
  shortcut(task: Task, level: number): NodeId | undefined;
  /** The task for one quadrant of the node. */
  split(task: Task, level: number, quadrant: number): Task;
  /** The level at which `base` takes over from `split`. */
  readonly baseLevel: number;
  base(task: Task): NodeId;
}

/**
 * Builds a node in `store` by a recipe, doing each distinct task once. It keeps its own stack, since a tree can be
 * deeper than JavaScript's.
 */
export function rebuild(store: Store, root: Task, rootLevel: number, recipe: Recipe): NodeId {
  const memo = new NodeTable(4);
  const tasks: Task[] = [];
  /** The finished quadrants of the tasks in progress: four for each, once it is complete. */
  const built: NodeId[] = [];
  const starts: number[] = [];

  function finish(task: Task, node: NodeId): void {
    memo.add(node, task[0], task[1], task[2], task[3]);
    built.push(node);
  }

  function start(task: Task, level: number): void {
    const known = recipe.shortcut(task, level) ?? memo.get(task[0], task[1], task[2], task[3]);
    if (known !== undefined) built.push(known);
    else if (level === recipe.baseLevel) finish(task, recipe.base(task));
    else {
      tasks.push(task);
      starts.push(built.length);
    }
  }

  start(root, rootLevel);
  while (tasks.length > 0) {
    const depth = tasks.length - 1;
    const task = tasks[depth];
    const first = starts[depth];
    if (built.length < first + 4) {
      start(recipe.split(task, rootLevel - depth, built.length - first), rootLevel - depth - 1);
      continue;
    }
    const node = store.join(built[first], built[first + 1], built[first + 2], built[first + 3]);
    for (let i = 0; i < 4; i++) built.pop();
    tasks.pop();
    starts.pop();
    finish(task, node);
  }
  return built[0];
}
