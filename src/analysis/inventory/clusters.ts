// Finding the clusters of a tree, in a time that follows its distinct nodes.
//
// A cluster may lie across any number of nodes, so what a node holds depends on its neighbours. The unit of work is
// therefore a window of four nodes, which answers for a square of half its width near its middle:
//
//     +-------+-------+      The quadrants of that square are the squares of four windows of the level below, which lie
//     |   +---|---+   |      within this one. So the squares form a quadtree, and what one holds depends on the four
//     +---|---+---|---+      nodes of its window alone. Each distinct window is looked at once.
//     |   +---|---+   |
//     +-------+-------+      A cluster that comes too near the edge of a window may go on beyond it. One of its cells is
//                            then left to the window above, as a lead. So each is found in a window of about its own size.

import { World } from "../../algorithms/seam/world.js";
import { bitLength } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { PauseCounter } from "../../pattern/pause-counter.js";
import { asQuadrant, side, type Tree } from "../../pattern/tree.js";
import type { Key } from "../../pattern/walk.js";
import { isTriangular } from "../../rules/model/rule.js";
import { NodeTable } from "../../store/node-table.js";
import type { Claim } from "../objects/cell-lists.js";
import { parityAt } from "../objects/parity.js";
import { innerBlock } from "./blocks.js";
import { ClusterMap, type Sighting, type Square } from "./cluster-map.js";
import { Piece } from "./piece.js";
import { MOST_CELLS, packCell, type Shape, type Shapes } from "./shapes.js";
import { type Place, TILE_LEVEL, Window } from "./window.js";

/** What a square takes with its list of quadrants and its count of copies, and what a sighting or a lead takes. */
const SQUARE_BYTES = 200;
const ENTRY_BYTES = 64;
const NONE: readonly never[] = [];

interface SquareWithLeads extends Square {
  /** For each piece of a cluster that may go on beyond the window, its first cell in the square, from its corner. */
  readonly leads: readonly Place[];
}

/**
 * The column and row, 0 or 1, at which the first window below one of `level` begins among its 4x4 quadrants. Taking the
 * two in turn keeps each square at least a quarter of its own side from the edges of its window.
 */
function firstInner(level: number): number {
  return level & 1;
}

class ClusterSearch {
  readonly squares: SquareWithLeads[] = [{ quadrants: NONE, sightings: NONE, leads: NONE }];
  /** The level of the smallest squares. In their windows they have a margin of more than twice the distance. */
  readonly lowestLevel: number;
  /** By level, how far a square's corner is from that of its window, in x and in y. */
  readonly offsets: bigint[] = [];
  private readonly window: Window;
  private readonly piece = new Piece();
  private readonly words = new Uint32Array(MOST_CELLS);

  constructor(
    private readonly tree: Tree,
    private readonly distance: number,
    private readonly shapes: Shapes,
    private readonly claim: Claim,
  ) {
    this.window = new Window(tree.store, distance, claim);
    this.lowestLevel = Math.max(TILE_LEVEL + 1, bitLength(BigInt(distance)) + 2);
    this.offsets[this.lowestLevel] = side(this.lowestLevel - 1);
  }

  /** The index of the square of a window. `memo` has those of the windows that have been looked at. */
  *squareOf(root: Key, rootLevel: number, memo: NodeTable): Work<number> {
    const { offsets, lowestLevel, squares } = this;
    for (let level = lowestLevel + 1; level <= rootLevel; level++) {
      offsets[level] = offsets[level - 1] + BigInt(firstInner(level)) * side(level - 1);
    }
    const pauses = new PauseCounter();
    // A tree can be deeper than JavaScript's stack.
    const path = [{ block: root, quadrants: [] as number[], since: 0 }];
    for (;;) {
      const { block, quadrants, since } = path[path.length - 1];
      const level = rootLevel + 1 - path.length;
      if (level > lowestLevel && quadrants.length < 4) {
        const [first, quadrant] = [firstInner(level), quadrants.length];
        const inner = innerBlock(this.tree.store, block, first + (quadrant & 1), first + (quadrant >> 1));
        const known = inner.some((node) => node !== 0) ? memo.get(...inner) : 0;
        if (known === undefined) path.push({ block: inner, quadrants: [], since: squares.length });
        else quadrants.push(known);
        continue;
      }
      const index = yield* this.add(block, level, quadrants);
      memo.add(index, 1 + squares.length - since, ...block);
      path.pop();
      if (path.length === 0) return index;
      path[path.length - 1].quadrants.push(index);
      if (pauses.isDue(4)) yield;
    }
  }

  /** Makes the square of a window from its quadrants, and gives its index. */
  private *add(block: Key, level: number, quadrants: readonly number[]): Work<number> {
    const isLowest = level === this.lowestLevel;
    if (!isLowest && quadrants.every((quadrant) => quadrant === 0)) return 0;
    const half = 2 ** (level - 1);
    const starts = quadrants.flatMap((index, quadrant) =>
      this.squares[index].leads.map(({ x, y }) => ({ x: x + (quadrant & 1) * half, y: y + (quadrant >> 1) * half })),
    );
    const found = isLowest || starts.length > 0 ? yield* this.search(block, level, starts) : undefined;
    const { sightings = NONE, leads = NONE } = found ?? {};
    if (isLowest && sightings.length + leads.length === 0) return 0;
    this.claim(SQUARE_BYTES + (level >> 2) + ENTRY_BYTES * (sightings.length + leads.length));
    return this.squares.push({ quadrants: isLowest ? NONE : quadrants, sightings, leads }) - 1;
  }

  /** Follows the leads that are left to a window, or in a window of the lowest level, every cell of its square. */
  private *search(block: Key, level: number, given: readonly Place[]): Work<Omit<SquareWithLeads, "quadrants">> {
    const { window, piece, distance } = this;
    const [size, offset] = [1 << level, Number(this.offsets[level])];
    const isLowest = level === this.lowestLevel;
    const givenPlaces = new Set(given.map(({ x, y }) => y * size + x));
    const [sightings, leads]: [Sighting[], Place[]] = [[], []];
    const addCell = (x: number, y: number): void => piece.add(x - offset, y - offset, size);
    window.show(block, level);
    const starts = isLowest ? window.untakenInMiddle() : given.map(({ x, y }) => ({ x: x + offset, y: y + offset }));
    for (const start of starts) {
      if (window.isTaken(start.x, start.y)) continue;
      piece.reset(start.x - offset, start.y - offset);
      yield* window.takeCluster(start.x, start.y, addCell);
      if (piece.isTooLarge) continue;
      const { left, top, right, bottom } = piece;
      if (Math.min(left, top) + offset < distance || Math.max(right, bottom) + offset + distance >= 2 * size) {
        leads.push({ x: piece.leadX, y: piece.leadY });
        continue;
      }
      // A cluster counts in the lowest window that has its first cell in its square, and that shows all of it.
      const shape = this.shapeOfPiece(offset);
      const x = left + shape.firstX;
      const isOwn = x >= 0 && x < size && top >= 0 && (isLowest || givenPlaces.has(top * size + x));
      sightings.push({ shape, x: left, y: top, counts: isOwn });
    }
    return { sightings: sightings.length > 0 ? sightings : NONE, leads: leads.length > 0 ? leads : NONE };
  }

  private shapeOfPiece(offset: number): Shape {
    const { window, words, tree } = this;
    const { xs, ys, left, top, count } = this.piece;
    const { rule } = tree.store;
    for (let i = 0; i < count; i++) {
      const state = rule.states === 2 ? 1 : window.stateAt(xs[i] + offset, ys[i] + offset);
      words[i] = packCell(xs[i] - left, ys[i] - top, state);
    }
    // The corner of every square is an even number of cells from that of the tree.
    const parity = isTriangular(rule) ? Number(parityAt(rule, tree.x + BigInt(left), tree.y + BigInt(top))) : 0;
    return this.shapes.of(words.subarray(0, count), parity);
  }
}

/**
 * The clusters of a pinned tree on the plane, but for those that are too large to be a `Shape`. Cells that are at most
 * `distance` apart, in x and in y, are in one cluster. `claim` must last as long as the map is kept.
 */
export function* findClusters(tree: Tree, distance: number, shapes: Shapes, claim: Claim): Work<ClusterMap> {
  const { store } = tree;
  const search = new ClusterSearch(tree, distance, shapes, claim);
  const { squares, lowestLevel, offsets } = search;
  // In the corner of the last of four nodes, and a quarter as wide as it, the tree is well inside their square.
  const level = Math.max(lowestLevel, tree.level + 2);
  const last = store.retryAfterCollectingSync(() => {
    let roomy = tree;
    while (roomy.level < level) roomy = asQuadrant(roomy, 0);
    return new World(roomy, 0n);
  });
  const memo = new NodeTable(store.budget, 4);
  try {
    const index = yield* search.squareOf([0, 0, 0, last.tree.node], level, memo);
    const shift = offsets[level] - side(level);
    return new ClusterMap(squares, { index, level, x: tree.x + shift, y: tree.y + shift }, lowestLevel);
  } finally {
    memo.clear();
    last.dispose();
  }
}
