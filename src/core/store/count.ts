// Counts that visit every copy of a node and remember nothing. Over a few levels, or up to a limit, that is faster than
// a memoized walk in JavaScript, which has yet to be compiled when a command needs them.
import { twoState } from "./context";
import { childOf, keyOf, lowerHalfOf, Node } from "./node";

function liveBits(cells: v128): u32 {
  return <u32>(popcnt<i64>(i64x2.extract_lane(cells, 0)) + popcnt<i64>(i64x2.extract_lane(cells, 1)));
}

function leafPopulation(leaf: Node): u32 {
  if (leaf === 0) return 0;
  if (twoState) return liveBits(keyOf(leaf)) + liveBits(lowerHalfOf(leaf));
  return popcnt<i32>(i8x16.bitmask(i8x16.ne(keyOf(leaf), i8x16.splat(0))));
}

/** The cells not in state 0 of a node that is `height` levels above the leaves. */
export function population(node: Node, height: u32): u32 {
  if (height === 0) return leafPopulation(node);
  let sum: u32 = 0;
  for (let quadrant: u32 = 0; quadrant < 4; quadrant++) {
    const child = childOf(node, quadrant);
    if (child !== 0) sum += height === 1 ? leafPopulation(child) : population(child, height - 1);
  }
  return sum;
}

/** The squares `depth` levels below a node that are not empty, or `limit` if there are at least that many. */
export function countSquares(node: Node, depth: u32, limit: u32): u32 {
  if (node === 0) return 0;
  if (depth === 0) return 1;
  let sum: u32 = 0;
  for (let quadrant: u32 = 0; quadrant < 4 && sum < limit; quadrant++) {
    sum += countSquares(childOf(node, quadrant), depth - 1, limit - sum);
  }
  return sum;
}
