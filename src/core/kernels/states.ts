// The multi-state base case: 8x8 cells to their centre 4x4, one or two generations later.
//
// Each cell walks a decision tree, whose entries are the next branch, ~state, or 0 where `learn` has yet to fill
// them in. RULE holds the offsets, in a grid 8 wide, of the cells that the walk reads in turn.
import { Address, area, decisionTree, spendEffort } from "../store/context";
import { AREA_GRID, RULE } from "../store/layout";
import { keyOf, Node } from "../store/node";

/** Under a table of many thousands of lines, extending the tree can take a millisecond. */
const LEARNING_EFFORT: i32 = 100;

/** Has JavaScript extend the tree along the path of the cell at this address, and gives its next state. */
declare function learn(cell: Address): u32;

function nextState(tree: Address, cell: Address): u32 {
  let entry: i32 = 0;
  let offset: Address = RULE;
  do {
    entry = load<i32>(tree + ((entry + load<u8>(cell + load<i8>(offset++))) << 2));
  } while (entry > 0);
  if (entry !== 0) return ~entry;
  spendEffort(LEARNING_EFFORT);
  return learn(cell);
}

/** Steps the square of side `size` at the centre of `from` into `to`, whose rows are `stride` apart. */
function generation(from: Address, size: u32, to: Address, stride: u32): void {
  const tree = decisionTree;
  const corner = from + (4 - (size >> 1)) * 9;
  for (let y: u32 = 0; y < size; y++) {
    for (let x: u32 = 0; x < size; x++) store<u8>(to + y * stride + x, nextState(tree, corner + (y << 3) + x));
  }
}

/** Writes to `out` the leaf at the centre of four, as they are now. */
export function centreStates(nw: Node, ne: Node, sw: Node, se: Node, out: Address): void {
  const north = v128.shuffle<u16>(keyOf(nw), keyOf(ne), 5, 12, 7, 14, 0, 0, 0, 0);
  const south = v128.shuffle<u16>(keyOf(sw), keyOf(se), 1, 8, 3, 10, 0, 0, 0, 0);
  v128.store(out, v128.shuffle<u64>(north, south, 0, 2));
}

/** Writes to `out` the leaf at the centre of four, `generations` later. */
export function stepStates(nw: Node, ne: Node, sw: Node, se: Node, generations: u32, out: Address): void {
  let grid = area + AREA_GRID;
  v128.store(grid, v128.shuffle<u32>(keyOf(nw), keyOf(ne), 0, 4, 1, 5), 0);
  v128.store(grid, v128.shuffle<u32>(keyOf(nw), keyOf(ne), 2, 6, 3, 7), 16);
  v128.store(grid, v128.shuffle<u32>(keyOf(sw), keyOf(se), 0, 4, 1, 5), 32);
  v128.store(grid, v128.shuffle<u32>(keyOf(sw), keyOf(se), 2, 6, 3, 7), 48);
  if (generations === 2) {
    generation(grid, 6, grid + 64 + 9, 8);
    grid += 64;
  }
  generation(grid, 4, out, 4);
}
