// What can be told about a pattern's tiles from its quadtree, with a bounded look and no tile made.
import { spend } from "../../base/job.js";
import { ROUNDED_POPULATION } from "../../pattern/population.js";
import { type Tree, trimmed } from "../../pattern/tree.js";
import { foldReader } from "../../pattern/walk.js";
import type { NodeId } from "../../store/node-id.js";
import type { Store } from "../../store/store.js";
import type { TileKind } from "../tiles/kinds/kind.js";
import { LEAF_IN_WORK, LEAF_OUT_WORK, MOST_LEVELS, TILE_WORK, TileCursor } from "../tiles/trees.js";

/** A soup is told by so many of its squares of 32x32: nearly all differ, and they are several times as dense as ash. */
const SAMPLE = { level: 5, squares: 48, distinct: 0.9, density: 0.1 };
const WORK_PER_VISIT = 0.3;

/** How many tiles a pinned tree has, or undefined if that is more than `most` or they lie too far apart. */
export function countTiles(cells: Tree, { level }: TileKind, most: number): number | undefined {
  if (most < 1) return undefined;
  const tree = cells.level - level < MOST_LEVELS ? cells : cells.store.retryAfterCollectingSync(() => trimmed(cells));
  if (tree.level - level >= MOST_LEVELS) return undefined;
  const tooMany = Math.min(Math.floor(most) + 1, 2 ** 30);
  const tiles = tree.store.arena.core.countSquares(tree.node, Math.max(0, tree.level - level), tooMany);
  spend(WORK_PER_VISIT * tiles);
  return tiles < tooMany ? tiles : undefined;
}

/** Whether most of a tree's tiles are copies of others. It looks at all of them, so they should have been counted. */
export function repeatsItself(tree: Tree, { level }: TileKind): boolean {
  const seen = new Set<NodeId>();
  let tiles = 0;
  for (const cursor = new TileCursor(tree, level); cursor.next(); tiles++) seen.add(cursor.node);
  spend(2 * WORK_PER_VISIT * tiles);
  return 2 * seen.size < tiles;
}

/** Whether the first cells of a tree look like a large soup's, in which hashing has nothing to find. */
export function looksRandom(tree: Tree): boolean {
  const seen = new Set<NodeId>();
  const cursor = new TileCursor(tree, SAMPLE.level);
  for (let squares = 1; squares <= SAMPLE.squares; squares++) {
    if (!cursor.next()) return false;
    if (squares - seen.add(cursor.node).size > (1 - SAMPLE.distinct) * SAMPLE.squares) return false;
  }
  const populationOf = foldReader(tree.store, ROUNDED_POPULATION);
  const cells = [...seen].reduce((sum, node) => sum + populationOf(node, SAMPLE.level), 0);
  return cells >= SAMPLE.density * seen.size * 4 ** SAMPLE.level;
}

/** The most leaves that a tile has. */
export function leavesPerTile({ leaves }: Store, { level }: TileKind): number {
  return 4 ** (level - leaves.level);
}

/** In new nodes: about what it costs to make one tile from the tree, and step it twice. */
export function loadingWork(store: Store, kind: TileKind): number {
  return TILE_WORK + (LEAF_IN_WORK * leavesPerTile(store, kind)) / 2 + 2 * kind.cost;
}

/** Likewise, to make one tile a part of a tree. */
export function unloadingWork(store: Store, kind: TileKind): number {
  return TILE_WORK + LEAF_OUT_WORK * leavesPerTile(store, kind);
}
