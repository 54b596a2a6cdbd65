import { MAX_LEVEL } from "../engine/limits.js";
import type { NodeId, Store } from "../engine/store.js";
import { badInput } from "../errors.js";
import { bounds } from "../pattern/bounds.js";
import { frame } from "../pattern/frame.js";
import type { Rect, Tree } from "../pattern/tree.js";
import type { Rule } from "../rules/rule.js";
import { MAX_MACROCELL_NODES, spell } from "./limits.js";
import { noteLines } from "./notes.js";
import { Output } from "./output.js";
import type { Pattern } from "./pattern.js";

/** Golly 3.3 misreads a root that is a single 8x8 leaf. */
const MIN_ROOT_LEVEL = 4;
const WAY_OUT = "crop the pattern, or write it in parts";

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
  return frame(tree, -half, 1n - half, level);
}

/** Writes each distinct node once, children first, so that equal patterns give equal files. */
class NodeWriter {
  readonly output = new Output(WAY_OUT);
  private count = 0;
  private readonly numbers = new Map<NodeId, number>();
  /** The numbers of the nodes that are smaller than the store's leaf, by content. */
  private readonly smallNumbers = new Map<string | number, number>();
  private readonly cells = new Uint8Array(256);
  private readonly rowTexts: string[] = [];
  private readonly store: Store;
  private readonly stateLeaves: boolean;

  constructor(store: Store) {
    this.store = store;
    this.stateLeaves = needsStateLeaves(store.rule);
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
      if (level > store.leafLevel && done[level] < 4) {
        const child = store.child(node, done[level] as 0 | 1 | 2 | 3);
        const known = child === 0 ? 0 : numbers.get(child);
        if (known !== undefined) children[at + done[level]++] = known;
        else {
          path[--level] = child;
          done[level] = 0;
        }
        continue;
      }
      const number =
        level === store.leafLevel
          ? this.leaf(node)
          : this.line(level, children[at], children[at + 1], children[at + 2], children[at + 3]);
      numbers.set(node, number);
      level++;
      children[4 * level + done[level]++] = number;
    }
  }

  private nextNumber(): number {
    if (this.count === MAX_MACROCELL_NODES) {
      throw badInput(`the pattern has over ${spell(MAX_MACROCELL_NODES)} nodes, the limit for macrocell: ${WAY_OUT}`);
    }
    return ++this.count;
  }

  private line(level: number, nw: number, ne: number, sw: number, se: number): number {
    const { output } = this;
    output.number(level, " ");
    output.number(nw, " ");
    output.number(ne, " ");
    output.number(sw, " ");
    output.number(se, "\n");
    return this.nextNumber();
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
    this.store.leafCells(leaf, this.cells.subarray(0, 1 << (2 * this.store.leafLevel)));
    return this.square(this.store.leafLevel, 0);
  }

  /** The 8x8 quarter of a two-state leaf that starts at (`left`, `top`). */
  private bitmap(leaf: NodeId, left: number, top: number): number {
    const pair = (y: number): number =>
      ((this.store.leafRow(leaf, top + y) >> left) & 255) |
      (((this.store.leafRow(leaf, top + y + 1) >> left) & 255) << 8);
    const key = String.fromCharCode(pair(0), pair(2), pair(4), pair(6));
    if (key === "\0\0\0\0") return 0;
    let number = this.smallNumbers.get(key);
    if (number === undefined) {
      const row = (y: number): number => (key.charCodeAt(y >> 1) >> (8 * (y & 1))) & 255;
      let height = 8;
      while (row(height - 1) === 0) height--;
      for (let y = 0; y < height; y++) this.output.text(this.rowText(row(y)));
      this.output.text("\n");
      number = this.nextNumber();
      this.smallNumbers.set(key, number);
    }
    return number;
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
    const down = right << this.store.leafLevel;
    const nw = this.square(level - 1, at);
    const ne = this.square(level - 1, at + right);
    const sw = this.square(level - 1, at + down);
    const se = this.square(level - 1, at + down + right);
    if ((nw | ne | sw | se) === 0) return 0;
    if (level === this.store.leafLevel) return this.line(level, nw, ne, sw, se);
    const key = level === 1 ? nw | (ne << 8) | (sw << 16) | (se << 24) : `${nw} ${ne} ${sw} ${se}`;
    const number = this.smallNumbers.get(key) ?? this.line(level, nw, ne, sw, se);
    this.smallNumbers.set(key, number);
    return number;
  }
}

export function writeMacrocell(pattern: Pattern): string {
  const { tree, generation } = pattern;
  const writer = new NodeWriter(tree.store);
  const box = bounds(tree);
  if (box !== null) {
    const root = centredRoot(tree, box);
    writer.write(root.node, root.level);
  }
  const header = `[M2] (hashlife)\n#R ${tree.store.rule.name}\n${generation === 0n ? "" : `#G ${generation}\n`}`;
  return header + noteLines(pattern, "#N ", "#C ") + writer.output.toString();
}
