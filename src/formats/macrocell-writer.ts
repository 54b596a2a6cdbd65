import { badInput } from "../base/errors.js";
import { complete } from "../base/job.js";
import { MAX_LEVEL } from "../base/limits.js";
import { alignTo } from "../pattern/align.js";
import { bounds } from "../pattern/bounds.js";
import type { Rect, Tree } from "../pattern/tree.js";
import type { Rule } from "../rules/model/rule.js";
import type { NodeId } from "../store/node-id.js";
import { NodeTable } from "../store/node-table.js";
import type { Store } from "../store/store.js";
import { noteLines } from "./notes.js";
import { Output } from "./output.js";
import type { Pattern } from "./pattern.js";

/** Golly 3.3 misreads a root that is a single 8x8 leaf. */
const MIN_ROOT_LEVEL = 4;

/** Golly runs these rules in algorithms that read only 2x2 leaves, even when they have two states. */
function needsStateLeaves({ states, family }: Rule): boolean {
  return states > 2 || family === "table" || family === "tree" || family === "generations";
}

/** The smallest root around `box`. With h half its side, a root covers x from -h to h - 1 and y from 1 - h to h. */
function centredRoot(tree: Tree, { x, y, width, height }: Rect): Tree {
  const reach = [-x, x + width, 1n - y, y + height - 1n].reduce((a, b) => (a > b ? a : b));
  const level = Math.max(MIN_ROOT_LEVEL, (reach - 1n).toString(2).length + 1);
  if (level > MAX_LEVEL) {
    throw badInput(`the pattern lies over 2^${MAX_LEVEL - 1} cells from the origin, the limit for macrocell: move it`);
  }
  const half = 1n << BigInt(level - 1);
  return complete(alignTo(tree, -half, 1n - half, level));
}

/** Writes each distinct node once, children first, so that equal patterns give equal files. */
class NodeWriter {
  readonly output = new Output("crop the pattern, or write it in parts");
  private count = 0;
  private readonly numbers: NodeTable;
  /** The numbers of the nodes that are smaller than the store's leaf, by content. */
  private readonly smallNumbers: NodeTable;
  private readonly cells = new Uint8Array(256);
  private readonly rowTexts: string[] = [];
  private readonly store: Store;
  private readonly stateLeaves: boolean;

  constructor(store: Store) {
    this.store = store;
    this.numbers = new NodeTable(store.budget);
    this.smallNumbers = new NodeTable(store.budget, 4);
    this.stateLeaves = needsStateLeaves(store.rule);
  }

  dispose(): void {
    this.numbers.clear();
    this.smallNumbers.clear();
  }

  write(root: NodeId, rootLevel: number): void {
    const { store, numbers } = this;
    // For each level on the path from the root: the node, how many children are done, and their numbers.
    const path = new Uint32Array(rootLevel + 1);
    const done = new Uint8Array(rootLevel + 2);
    const children = new Uint32Array(4 * (rootLevel + 2));
    path[rootLevel] = root;
    for (let level = rootLevel; level <= rootLevel; ) {
      const node = path[level];
      const at = 4 * level;
      if (level > store.leaves.level && done[level] < 4) {
        const child = store.child(node, done[level]);
        const known = child === 0 ? 0 : numbers.get(child);
        if (known !== undefined) children[at + done[level]++] = known;
        else {
          path[--level] = child;
          done[level] = 0;
        }
        continue;
      }
      const number =
        level === store.leaves.level
          ? this.leaf(node)
          : this.line(level, children[at], children[at + 1], children[at + 2], children[at + 3]);
      numbers.add(number, level, node);
      level++;
      children[4 * level + done[level]++] = number;
    }
  }

  private line(level: number, nw: number, ne: number, sw: number, se: number): number {
    const { output } = this;
    output.number(level, " ");
    output.number(nw, " ");
    output.number(ne, " ");
    output.number(sw, " ");
    output.number(se, "\n");
    return ++this.count;
  }

  private leaf(leaf: NodeId): number {
    if (!this.stateLeaves) {
      return this.line(
        4,
        this.bitmap(leaf, 0, 0),
        this.bitmap(leaf, 8, 0),
        this.bitmap(leaf, 0, 8),
        this.bitmap(leaf, 8, 8),
      );
    }
    this.store.leaves.cells(leaf, this.cells.subarray(0, 1 << (2 * this.store.leaves.level)));
    return this.square(this.store.leaves.level, 0);
  }

  /** The 8x8 quarter of a two-state leaf that starts at (`left`, `top`). */
  private bitmap(leaf: NodeId, left: number, top: number): number {
    let north = 0;
    let south = 0;
    for (let y = 0; y < 4; y++) {
      north |= ((this.store.leaves.row(leaf, top + y) >> left) & 255) << (8 * y);
      south |= ((this.store.leaves.row(leaf, top + y + 4) >> left) & 255) << (8 * y);
    }
    if ((north | south) === 0) return 0;
    const known = this.smallNumbers.get(0, north, south);
    if (known !== undefined) return known;
    this.smallNumbers.add(++this.count, 1, 0, north, south);
    while ((north | south) !== 0) {
      this.output.text(this.rowText(north & 255));
      north = (north >>> 8) | (south << 24);
      south >>>= 8;
    }
    this.output.text("\n");
    return this.count;
  }

  private rowText(bits: number): string {
    if (bits === 0) return "$";
    this.rowTexts[bits] ??= `${bits & 1 ? "*" : "."}${this.rowText(bits >> 1)}`;
    return this.rowTexts[bits];
  }

  /** The square of the current leaf's cells that starts at index `at`. A square of level 0 is its state. */
  private square(level: number, at: number): number {
    if (level === 0) return this.cells[at];
    const right = 1 << (level - 1);
    const down = right << this.store.leaves.level;
    const nw = this.square(level - 1, at);
    const ne = this.square(level - 1, at + right);
    const sw = this.square(level - 1, at + down);
    const se = this.square(level - 1, at + down + right);
    if ((nw | ne | sw | se) === 0) return 0;
    if (level === this.store.leaves.level) return this.line(level, nw, ne, sw, se);
    // The level, 1 to 3, shares a word with nw: the limit on text keeps node numbers far below 2^29.
    const key = 4 * nw + level;
    const known = this.smallNumbers.get(key, ne, sw, se);
    if (known !== undefined) return known;
    const number = this.line(level, nw, ne, sw, se);
    this.smallNumbers.add(number, 1, key, ne, sw, se);
    return number;
  }
}

export function writeMacrocell(pattern: Pattern): string {
  const { tree, generation } = pattern;
  const writer = new NodeWriter(tree.store);
  const box = bounds(tree);
  if (box !== null) {
    const root = centredRoot(tree, box);
    try {
      writer.write(root.node, root.level);
    } finally {
      writer.dispose();
    }
  }
  const header = `[M2] (hashlife)\n#R ${tree.store.rule.name}\n${generation === 0n ? "" : `#G ${generation}\n`}`;
  return header + noteLines(pattern, "#N ", "#C ") + writer.output.toString();
}
