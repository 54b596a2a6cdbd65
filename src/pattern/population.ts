import { countBits } from "../base/arithmetic.js";
import { NodeTable } from "../store/node-table.js";
import type { NodeId, Store } from "../store/store.js";
import { fold } from "./fold.js";
import type { Tree } from "./tree.js";

/** A node up to this level has at most 2^52 cells, which a double counts exactly. */
const EXACT_LEVEL = 26;

function leafPopulation(store: Store, leaf: NodeId): number {
  let count = 0;
  if (store.twoState) for (let i = 0; i < 8; i++) count += countBits(store.leafWord(leaf, i));
  else for (let i = 0; i < 16; i++) if (store.leafCell(leaf, i & 3, i >> 2) !== 0) count++;
  return count;
}

/** The populations of a store's nodes, each counted once. It is good until the next collection. */
export class Populations {
  private readonly small = new NodeTable();
  private readonly largeAt = new NodeTable();
  private readonly large: bigint[] = [];
  private largeBytes = 0;

  get bytes(): number {
    return this.small.bytes + this.largeAt.bytes + this.largeBytes;
  }

  of(store: Store, root: NodeId, rootLevel: number): bigint {
    return fold<bigint>(store, root, rootLevel, {
      known: (node, level) => {
        if (node === 0 || level <= EXACT_LEVEL) return BigInt(this.ofSmall(store, node, level));
        const at = this.largeAt.get(node);
        return at === undefined ? undefined : this.large[at];
      },
      join: (node, level, [nw, ne, sw, se]) => {
        const sum = nw + ne + sw + se;
        this.largeAt.add(this.large.push(sum) - 1, node);
        this.largeBytes += 24 + level / 4;
        return sum;
      },
    });
  }

  /** For a node of level 26 or less. */
  ofSmall(store: Store, node: NodeId, level: number): number {
    if (node === 0) return 0;
    if (level === store.leafLevel) return leafPopulation(store, node);
    let count = this.small.get(node);
    if (count !== undefined) return count;
    count = 0;
    for (let quadrant = 0; quadrant < 4; quadrant++)
      count += this.ofSmall(store, store.child(node, quadrant), level - 1);
    this.small.add(count, node);
    return count;
  }
}

function newPopulations(): Populations {
  return new Populations();
}

export function populationsOf(store: Store): Populations {
  return store.cache(newPopulations);
}

/** The number of cells that are not in state 0. */
export function population({ store, node, level }: Tree): bigint {
  return populationsOf(store).of(store, node, level);
}
