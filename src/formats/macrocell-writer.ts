// A macrocell file's root is centred on the origin, and a tree's root can lie anywhere. The squares of the file are read
// off the tree without building a node, so that a pattern which has filled its store can still be saved.
import { greatest } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import type { Work } from "../base/job.js";
import { MAX_LEVEL } from "../base/limits.js";
import { shiftedView } from "../pattern/align.js";
import { bounds } from "../pattern/bounds.js";
import { type Rect, side, type Tree } from "../pattern/tree.js";
import { walk } from "../pattern/walk.js";
import type { Rule } from "../rules/model/rule.js";
import { NodeTable } from "../store/node-table.js";
import { GOLLY_MACROCELL_LINE_BYTES, longCommentWarning, macrocellRuleWarning } from "./golly-limits.js";
import { HASH_MARKERS, writeNotes } from "./notes.js";
import type { Output } from "./output.js";
import type { Pattern, Warnings } from "./pattern.js";

export const MACROCELL_WAY_OUT = "allow more memory, crop the pattern, or write it in parts";

/** Golly 3.3 misreads a root that is a single 8x8 leaf. */
const MIN_ROOT_LEVEL = 4;
const BITMAP_LEVEL = 3;

/** What the four words of a line's key are. It shares the first, which the limit on text keeps far below 2^29. */
const KIND_BITS = 2;
const BITMAP = 0;
const STATES = 1;
const CHILDREN = 2;

/** Golly runs these rules in algorithms that read only 2x2 leaves, even when they have two states. */
function needsStateLeaves({ states, family }: Rule): boolean {
  return states > 2 || family === "table" || family === "tree" || family === "generations";
}

/** The level of the smallest root around `box`. With h half its side, it covers x from -h to h - 1 and y from 1 - h to h. */
function rootLevel({ x, y, width, height }: Rect): number {
  const half = greatest(greatest(-x, x + width), greatest(1n - y, y + height - 1n));
  const level = Math.max(MIN_ROOT_LEVEL, (half - 1n).toString(2).length + 1);
  if (level > MAX_LEVEL) {
    throw badInput(`the pattern lies over 2^${MAX_LEVEL - 1} cells from the origin, the limit for macrocell: move it`);
  }
  return level;
}

/**
 * Writes each distinct square once, children first, so that equal patterns give equal files. If the budget is too small
 * for the tables, a square that they have forgotten is written again, and the file is longer but as right.
 */
class NodeWriter {
  /** The number of each line, by what it says. */
  private readonly numbers: NodeTable;
  private count = 0;
  /** The rows of the square of the store's leaf level that is being written. */
  private readonly rows: Int32Array;
  private readonly rowTexts: string[] = [];
  private readonly hasBitmaps: boolean;

  constructor(
    private readonly output: Output,
    private readonly tree: Tree,
  ) {
    const { budget, leaves, rule } = tree.store;
    this.numbers = new NodeTable(budget, 4);
    this.rows = new Int32Array(leaves.side);
    this.hasBitmaps = !needsStateLeaves(rule);
  }

  *write(level: number): Work<void> {
    const { tree, rows } = this;
    const half = side(level - 1);
    const { root, split, row, sharedLevel } = shiftedView(tree, -half, 1n - half, level);
    try {
      yield* walk(tree.store, root, level, {
        split,
        base: (four) => {
          for (let y = 0; y < rows.length; y++) rows[y] = row(four, y);
          return this.square(tree.store.leaves.level, 0, 0);
        },
        // Where squares are nodes of the store, distinct ones differ, and the walk's own memo is all that is needed.
        join: (nw, ne, sw, se, at) =>
          at <= sharedLevel ? this.newLine(at, nw, ne, sw, se) : this.line(at, nw, ne, sw, se),
      });
    } finally {
      this.numbers.clear();
    }
  }

  /** The number of the square of `rows` that starts at (`left`, `top`). That of a single cell is its state. */
  private square(level: number, left: number, top: number): number {
    if (level === BITMAP_LEVEL && this.hasBitmaps) return this.bitmap(left, top);
    const { cellBits } = this.tree.store.leaves;
    if (level === 0) return (this.rows[top] >>> (left * cellBits)) & ((1 << cellBits) - 1);
    const half = 1 << (level - 1);
    const nw = this.square(level - 1, left, top);
    const ne = this.square(level - 1, left + half, top);
    const sw = this.square(level - 1, left, top + half);
    const se = this.square(level - 1, left + half, top + half);
    return this.line(level, nw, ne, sw, se);
  }

  private line(level: number, nw: number, ne: number, sw: number, se: number): number {
    if ((nw | ne | sw | se) === 0) return 0;
    const key = (nw << KIND_BITS) | (level === 1 ? STATES : CHILDREN);
    const known = this.numbers.get(key, ne, sw, se);
    if (known !== undefined) return known;
    this.numbers.add(this.count + 1, worth(level), key, ne, sw, se);
    return this.newLine(level, nw, ne, sw, se);
  }

  private newLine(level: number, nw: number, ne: number, sw: number, se: number): number {
    const { output } = this;
    output.number(level, " ");
    output.number(nw, " ");
    output.number(ne, " ");
    output.number(sw, " ");
    output.number(se, "\n");
    return ++this.count;
  }

  private bitmap(left: number, top: number): number {
    let north = 0;
    let south = 0;
    for (let y = 0; y < 4; y++) {
      north |= ((this.rows[top + y] >> left) & 255) << (8 * y);
      south |= ((this.rows[top + y + 4] >> left) & 255) << (8 * y);
    }
    if ((north | south) === 0) return 0;
    const known = this.numbers.get(BITMAP, north, south);
    if (known !== undefined) return known;
    this.numbers.add(++this.count, worth(BITMAP_LEVEL), BITMAP, north, south);
    while ((north | south) !== 0) {
      this.output.ascii(this.rowText(north & 255));
      north = (north >>> 8) | (south << 24);
      south >>>= 8;
    }
    this.output.ascii("\n");
    return this.count;
  }

  private rowText(bits: number): string {
    if (bits === 0) return "$";
    this.rowTexts[bits] ??= `${bits & 1 ? "*" : "."}${this.rowText(bits >> 1)}`;
    return this.rowTexts[bits];
  }
}

/** Small squares are forgotten last: they recur most, and a line is known again only if its children are. */
function worth(level: number): number {
  return 1 << Math.max(0, 30 - level);
}

export function* writeMacrocell(output: Output, pattern: Pattern): Work<Warnings> {
  const { tree, generation } = pattern;
  const { rule } = tree.store;
  const box = bounds(tree);
  const level = box && rootLevel(box);
  yield* output.text(`[M2] (hashlife)\n#R ${rule.name}\n${generation === 0n ? "" : `#G ${generation}\n`}`);
  const longestNote = yield* writeNotes(output, pattern, HASH_MARKERS);
  if (level !== null) yield* new NodeWriter(output, tree).write(level);
  return [macrocellRuleWarning(rule), longCommentWarning(longestNote, GOLLY_MACROCELL_LINE_BYTES)];
}
