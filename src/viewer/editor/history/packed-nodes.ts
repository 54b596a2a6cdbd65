// Trees as plain data that needs no store, in the layout that `PackedChapter.nodes` describes.
import { badInput } from "../../../base/errors.js";
import type { Work } from "../../../base/job.js";
import { PauseCounter } from "../../../pattern/pause-counter.js";
import type { Tree } from "../../../pattern/tree.js";
import { walk } from "../../../pattern/walk.js";
import type { NodeId } from "../../../store/node-id.js";
import { NodeTable } from "../../../store/node-table.js";
import type { Store } from "../../../store/store.js";

const WORD_BYTES = Int32Array.BYTES_PER_ELEMENT;
const LONGEST_NODE = 9;
const SHORTEST_NODE = 5;

/** Packs trees of one store, which share their common nodes. They must be pinned, and it must be disposed of. */
export class NodePacker {
  private words = new Int32Array(1024);
  private length = 0;
  private count = 0;
  private readonly numbers: NodeTable;

  constructor(private readonly store: Store) {
    this.numbers = new NodeTable(store.budget);
  }

  get bytes(): number {
    return this.length * WORD_BYTES;
  }

  /** The number of the tree's root. If it would take `bytes` past `limit` there is none, and no more may be added. */
  *add({ node, level }: Tree, limit = Number.POSITIVE_INFINITY): Work<number | undefined> {
    const { store, numbers, length } = this;
    const { leaves } = store;
    const root = yield* walk(store, [node, 0, 0, 0], level, {
      shortcut: (key) => (this.bytes > limit ? 0 : numbers.get(key[0])),
      base: (key) => {
        const start = this.begin(key[0], leaves.level, leaves.words);
        for (let i = 0; i < leaves.words; i++) this.words[start + i] = leaves.word(key[0], i);
        return this.count;
      },
      join: (nw, ne, sw, se, at, key) => {
        const start = this.begin(key[0], at, 4);
        const { words } = this;
        [words[start], words[start + 1], words[start + 2], words[start + 3]] = [nw, ne, sw, se];
        return this.count;
      },
    });
    if (this.bytes <= limit) return root;
    this.length = length;
    return undefined;
  }

  result(): Int32Array {
    return this.words.slice(0, this.length);
  }

  dispose(): void {
    this.numbers.clear();
  }

  /** Numbers a node and writes its level. Gives the place for the `size` words that follow. */
  private begin(node: NodeId, level: number, size: number): number {
    if (this.length + LONGEST_NODE > this.words.length) {
      const longer = new Int32Array(2 * this.words.length);
      longer.set(this.words);
      this.words = longer;
    }
    this.numbers.add(++this.count, level, node);
    this.words[this.length] = level;
    this.length += 1 + size;
    return this.length - size;
  }
}

/** Gives the node that has a number, and checks that it is of this level. */
export type NodeFinder = (number: number, level: number) => NodeId;

/** Builds all the nodes, inside the store's `retryAfterCollecting`. */
export function* unpackNodes(store: Store, words: Int32Array): Work<NodeFinder> {
  const { leaves } = store;
  const ids = new Int32Array(1 + Math.ceil(words.length / SHORTEST_NODE));
  const levels = new Uint16Array(ids.length);
  const find: NodeFinder = (number, level) => {
    if (level < leaves.level || (number !== 0 && levels[number] !== level)) throw badInput("its cells are damaged");
    return ids[number];
  };
  const pauses = new PauseCounter();
  for (let at = 0, number = 1; at < words.length; number++) {
    const level = words[at++];
    const quadrant = (q: number): NodeId => find(words[at + q], level - 1);
    const isLeaf = level === leaves.level;
    ids[number] = isLeaf
      ? leaves.fromWords((i) => words[at + i])
      : store.join(quadrant(0), quadrant(1), quadrant(2), quadrant(3));
    levels[number] = level;
    at += isLeaf ? leaves.words : 4;
    if (pauses.isDue(1)) yield;
  }
  return find;
}
