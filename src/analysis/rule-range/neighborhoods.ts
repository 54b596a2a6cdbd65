// Which 3x3 neighbourhoods occur in a two-state pattern. Every neighbourhood whose top-left cell is in a node lies within
// that node and the three to its east and south, so each distinct block of four nodes is looked at once.

import { greatest, least, lowestBit } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { withBorder } from "../../pattern/border.js";
import { gridRect } from "../../pattern/grid.js";
import { contains, covering, grown, side, squareOf, type Tree } from "../../pattern/tree.js";
import { type Key, walk } from "../../pattern/walk.js";
import type { Store } from "../../store/store.js";
import { innerBlock } from "../inventory/blocks.js";

/** A row of a leaf has its leftmost cell in the lowest bit, and the index of a rule's table has it in the highest. */
const REVERSED = [0, 4, 2, 6, 1, 5, 3, 7];
const LEAF_SIDE = 16;
const ALL_COLUMNS = 2 ** LEAF_SIDE - 1;

/** Marks the neighbourhoods of four leaves that begin in some `columns` and `rows` of the first, each given as bits. */
function markLeaves({ leaves }: Store, block: Readonly<Key>, columns: number, rows: number, occurs: Uint8Array): void {
  const rowAt = (y: number): number => {
    const west = y < LEAF_SIDE ? 0 : 2;
    return leaves.row(block[west], y % LEAF_SIDE) | (leaves.row(block[west + 1], y % LEAF_SIDE) << LEAF_SIDE);
  };
  for (let y = 0, above = rowAt(0), middle = rowAt(1); y < LEAF_SIDE; y++) {
    const below = rowAt(y + 2);
    const live = (rows >> y) & 1 ? above | middle | below : 0;
    for (let starts = (live | (live >>> 1) | (live >>> 2)) & columns; starts !== 0; starts &= starts - 1) {
      const x = lowestBit(starts);
      occurs[(REVERSED[(above >>> x) & 7] << 6) | (REVERSED[(middle >>> x) & 7] << 3) | REVERSED[(below >>> x) & 7]] =
        1;
    }
    above = middle;
    middle = below;
  }
}

/** A bit for each of a leaf's lines that is among the `count` from `first` on. */
function linesOfLeaf(first: bigint, count: bigint): number {
  const before = (line: bigint): number => 2 ** Number(greatest(0n, least(line, BigInt(LEAF_SIDE)))) - 1;
  return before(first + count) & ~before(first);
}

/** The tree with what shows across the seams of its grid, if it has one. It builds nodes. */
export function* withSurroundings(tree: Tree): Work<Tree> {
  const { grid } = tree.store.rule;
  if (!grid) return tree;
  const roomy = covering(tree, grown(gridRect(grid, squareOf(tree)), 1n));
  return yield* withBorder(roomy, grid, gridRect(grid, squareOf(roomy)));
}

/**
 * Sets `occurs`, at its index in a rule's table, for the neighbourhood of every cell that has a live cell in it. The
 * tree is from `withSurroundings`, and is pinned.
 */
export function* markNeighborhoods(tree: Tree, occurs: Uint8Array): Work<void> {
  const { store } = tree;
  const size = side(tree.level);
  const everywhere = { x: tree.x - size, y: tree.y - size, width: 3n * size, height: 3n * size };
  const cells = store.rule.grid ? gridRect(store.rule.grid, everywhere) : everywhere;
  const starts = store.rule.grid ? { ...cells, x: cells.x - 1n, y: cells.y - 1n } : cells;
  const pending = [0, 1, 2, 3].map((place) => ({
    block: [0, 1, 2, 3].map((i) => (i === place ? tree.node : 0)) as Key,
    square: { ...tree, x: tree.x - (place & 1 ? size : 0n), y: tree.y - (place & 2 ? size : 0n) },
  }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { block, square } = next;
    const { x, y, level } = square;
    if (block.every((node) => node === 0)) continue;
    if (contains(starts, squareOf(square))) {
      yield* walk(store, block, level, {
        split: (key, _level, quadrant, child) => innerBlock(store, key, quadrant & 1, quadrant >> 1, child),
        base: (key) => {
          markLeaves(store, key, ALL_COLUMNS, ALL_COLUMNS, occurs);
          return 0;
        },
        join: () => 0,
      });
    } else if (level === store.leaves.level) {
      markLeaves(
        store,
        block,
        linesOfLeaf(starts.x - x, starts.width),
        linesOfLeaf(starts.y - y, starts.height),
        occurs,
      );
      yield;
    } else {
      // The square lies across an edge of the grid, beyond which there are no cells to have neighbourhoods.
      for (let quadrant = 0; quadrant < 4; quadrant++) {
        const child = innerBlock(store, block, quadrant & 1, quadrant >> 1);
        const [dx, dy] = [quadrant & 1 ? side(level - 1) : 0n, quadrant & 2 ? side(level - 1) : 0n];
        pending.push({ block: child, square: { ...square, x: x + dx, y: y + dy, level: level - 1 } });
      }
    }
  }
}
