import type { NodeId, Store } from "../store/store.js";

export interface Fold<T> {
  /** The value of a node, if it is known or is to be had without this fold. It must be known for node 0. */
  known(node: NodeId, level: number): T | undefined;
  /** The value of a node from those of its children. It should be remembered, so that `known` gives it from then on. */
  join(node: NodeId, level: number, children: readonly T[]): T;
}

/** Computes a value for a node from the bottom up, on a stack of its own: a tree can be deeper than JavaScript's. */
export function fold<T>(store: Store, root: NodeId, rootLevel: number, { known, join }: Fold<T>): T {
  let value = known(root, rootLevel);
  if (value !== undefined) return value;
  const stack = [{ node: root, children: [] as T[] }];
  for (;;) {
    const { node, children } = stack[stack.length - 1];
    const level = rootLevel - stack.length + 1;
    if (children.length < 4) {
      const child = store.child(node, children.length);
      value = known(child, level - 1);
      if (value === undefined) stack.push({ node: child, children: [] });
      else children.push(value);
      continue;
    }
    value = join(node, level, children);
    stack.pop();
    if (stack.length === 0) return value;
    stack[stack.length - 1].children.push(value);
  }
}
