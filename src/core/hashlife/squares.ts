// The overlapping squares of the recursion, each found for a list of nodes at once. README.md draws them.
import { centreBits } from "../kernels/bits";
import { centreStates } from "../kernels/states";
import { Address, area, leafLevel, setWord, twoState, wordAt } from "../store/context";
import { internLeaves, internNodes } from "../store/intern";
import { AREA_IDS, AREA_KEYS } from "../store/layout";
import { childrenOf, keyOf } from "../store/node";

/** The children of the square that straddles two neighbours side by side, given theirs. */
export function across(west: v128, east: v128): v128 {
  return v128.shuffle<u32>(west, east, 1, 4, 3, 6);
}

/** The same for two neighbours one above the other. */
export function between(north: v128, south: v128): v128 {
  return v128.shuffle<u64>(north, south, 1, 2);
}

/** Writes the keys of those five of a node's nine squares that are not its children, in reading order. */
export function writeStraddlers(children: v128, keys: Address): void {
  const nw = keyOf(i32x4.extract_lane(children, 0));
  const ne = keyOf(i32x4.extract_lane(children, 1));
  const sw = keyOf(i32x4.extract_lane(children, 2));
  const se = keyOf(i32x4.extract_lane(children, 3));
  v128.store(keys, across(nw, ne), 0);
  v128.store(keys, between(nw, sw), 16);
  v128.store(keys, between(across(nw, ne), across(sw, se)), 32);
  v128.store(keys, between(ne, se), 48);
  v128.store(keys, across(sw, se), 64);
}

/** Writes each node's nine squares to `out`, in reading order. The corners are its children, so five need looking up. */
export function nineSquares(nodes: Address, count: u32, out: Address): void {
  const scratch = area;
  for (let i: u32 = 0; i < count; i++) writeStraddlers(keyOf(wordAt(nodes, i)), scratch + AREA_KEYS + i * 80);
  internNodes(scratch + AREA_KEYS, count * 5, scratch + AREA_IDS);
  for (let i: u32 = 0; i < count; i++) {
    const children = keyOf(wordAt(nodes, i));
    const five = scratch + AREA_IDS + i * 20;
    const nine = out + i * 36;
    v128.store(nine, v128.shuffle<u32>(children, v128.load(five), 0, 4, 1, 5), 0);
    v128.store(nine, v128.shuffle<u32>(children, v128.load(five, 4), 5, 6, 2, 7), 16);
    setWord(nine, 8, i32x4.extract_lane(children, 3));
  }
}

/** Writes the key of the i-th centre of a batch, given the children of the square that it is the centre of. */
function centre(square: v128, ofLeaves: bool, i: u32): void {
  const nw = i32x4.extract_lane(square, 0);
  const ne = i32x4.extract_lane(square, 1);
  const sw = i32x4.extract_lane(square, 2);
  const se = i32x4.extract_lane(square, 3);
  const keys = area + AREA_KEYS;
  if (!ofLeaves) v128.store(keys + (i << 4), between(across(keyOf(nw), keyOf(ne)), across(keyOf(sw), keyOf(se))));
  else if (twoState) centreBits(nw, ne, sw, se, keys + (i << 5));
  else centreStates(nw, ne, sw, se, keys + (i << 4));
}

function centreRow(west: v128, east: v128, ofLeaves: bool, i: u32): void {
  centre(west, ofLeaves, i);
  centre(across(west, east), ofLeaves, i + 1);
  centre(east, ofLeaves, i + 2);
}

/** Writes the centres of the nine squares of each node of `level` to `out`, with no time passed. */
export function nineCentres(nodes: Address, count: u32, level: u32, out: Address): void {
  const ofLeaves = level === leafLevel() + 2;
  for (let i: u32 = 0; i < count; i++) {
    const children = childrenOf(wordAt(nodes, i));
    const nw = keyOf(i32x4.extract_lane(children, 0));
    const ne = keyOf(i32x4.extract_lane(children, 1));
    const sw = keyOf(i32x4.extract_lane(children, 2));
    const se = keyOf(i32x4.extract_lane(children, 3));
    centreRow(nw, ne, ofLeaves, i * 9);
    centreRow(between(nw, sw), between(ne, se), ofLeaves, i * 9 + 3);
    centreRow(sw, se, ofLeaves, i * 9 + 6);
  }
  if (ofLeaves) internLeaves(area + AREA_KEYS, count * 9, out);
  else internNodes(area + AREA_KEYS, count * 9, out);
}

/** For each 3x3 grid of nodes in a list, writes the keys of its four 2x2 squares to AREA_KEYS. */
export function writeFourSquares(nines: Address, count: u32): void {
  const keys = area + AREA_KEYS;
  for (let i: u32 = 0; i < count; i++) {
    const nine = nines + i * 36;
    const four = keys + (i << 6);
    v128.store(four, v128.shuffle<u64>(v128.load(nine, 0), v128.load(nine, 12), 0, 2), 0);
    v128.store(four, v128.shuffle<u64>(v128.load(nine, 4), v128.load(nine, 16), 0, 2), 16);
    v128.store(four, v128.shuffle<u64>(v128.load(nine, 12), v128.load(nine, 24), 0, 2), 32);
    v128.store(four, v128.shuffle<u64>(v128.load(nine, 16), v128.load(nine, 28), 0, 2), 48);
  }
}
