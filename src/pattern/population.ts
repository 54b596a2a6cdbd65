import type { Work } from "../base/job.js";
import type { Tree } from "./tree.js";
import { type Fold, fold, foldReader, walk } from "./walk.js";

/** A node's population as a double: exact below 2^53, rounded above, and infinite past 2^1024. */
export const ROUNDED_POPULATION: Fold = {
  leaf: (leaves, node, height) => leaves.population(node, height),
  baseHeight: 3,
  join: (nw, ne, sw, se) => nw + ne + sw + se,
};

/** What a bigint takes besides its digits. */
const BIGINT_BYTES = 32;

/** The number of cells that are not in state 0. */
export function* population(tree: Tree): Work<bigint> {
  const rounded = yield* fold(tree, ROUNDED_POPULATION);
  if (rounded <= Number.MAX_SAFE_INTEGER) return BigInt(rounded);

  // Few nodes have too many cells for a double. For those, the walk's number is ~i, and the count is `large[i]`.
  const { store } = tree;
  const roundedOf = foldReader(store, ROUNDED_POPULATION);
  const large: bigint[] = [];
  const exact = (value: number): bigint => (value < 0 ? large[~value] : BigInt(value));
  const root = yield* store.budget.claiming((claim) =>
    walk(store, [tree.node, 0, 0, 0], tree.level, {
      shortcut: ([node], level) => {
        const count = roundedOf(node, level);
        return count <= Number.MAX_SAFE_INTEGER ? count : undefined;
      },
      base: ([leaf]) => store.leaves.population(leaf),
      join: (nw, ne, sw, se, level) => {
        claim(BIGINT_BYTES + (level >> 2));
        return ~(large.push(exact(nw) + exact(ne) + exact(sw) + exact(se)) - 1);
      },
    }),
  );
  return exact(root);
}
