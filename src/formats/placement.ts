import { shift, type Tree } from "../pattern/tree.js";

/**
 * Places a box of cells whose file gives no position. It stays at the origin of an unbounded plane. On a bounded
 * grid it is centred if it fits, and otherwise starts at the grid's top-left cell.
 */
export function placeBox(tree: Tree, width: bigint, height: bigint): Tree {
  const { grid } = tree.store.rule;
  if (grid === undefined) return tree;
  const fits = (size: bigint, room: number): boolean => size > 0n && (room === 0 || size <= room);
  if (fits(width, grid.width) && fits(height, grid.height)) return shift(tree, -(width / 2n), -(height / 2n));
  return shift(tree, -(BigInt(grid.width) / 2n), -(BigInt(grid.height) / 2n));
}
