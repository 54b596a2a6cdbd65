// Whether two nodes that move in opposite directions pass each other untouched.
//
// A lane is a line along the axis of travel, numbered by x - y, x + y, y or x. A node's lanes are those of its live
// cells, kept in units of four lanes as a sorted list of intervals. Every fourth generation, a pure node has its live
// cells on those same lanes. Without B0, four generations of a cell depend on nothing but the live cells within four of
// it. So if no cell is within four of both nodes' live cells, each node runs those four generations as if alone, and
// then the same holds again. Two cells within four of a third are at most 8 apart in x and in y, which is 8 orthogonal
// lanes or 16 diagonal ones. Cells with n clear units between them are at least 4n + 1 lanes apart.
import { evolveWindow, windowRow } from "../kernels/bits";
import { Address, area, setWord, wordAt } from "../store/context";
import { AREA_SCRATCH, MOST_INTERVALS, SLOT_BYTES } from "../store/layout";
import { childOf, keyOf, Node } from "../store/node";
import { WINDOW_LEVEL } from "./motion";
import { BLANK, hasGivenUp, INTERVAL, LANES, mayGoOn, note, noteIn, slotOf } from "./records";

/** The clear units that must lie between two nodes' lanes: 4n + 1 must be above 16, or above 8. */
function margin(axis: u32): i32 {
  return axis < 2 ? 4 : 2;
}

/** The lane of the cell (x, y). It is linear, so it gives the offset of a child's lanes too. */
function laneAt(axis: u32, x: i32, y: i32): i32 {
  if (axis < 2) return axis === 0 ? x - y : x + y;
  return axis === 2 ? y : x;
}

/** The three words of a list's first interval, which are not ids. */
function field(list: Node, i: u32): i32 {
  return load<i32>(<Address>list * SLOT_BYTES + (i << 2));
}

/** Adds an interval to the `count` in the scratch space, which stay sorted by their first units. */
function insert(count: u32, first: i32, last: i32): u32 {
  const intervals = area + AREA_SCRATCH;
  let at = count;
  for (; at > 0 && <i32>wordAt(intervals, 2 * at - 2) > first; at--) {
    store<u64>(intervals + (at << 3), load<u64>(intervals + ((at - 1) << 3)));
  }
  setWord(intervals, 2 * at, first);
  setWord(intervals, 2 * at + 1, last);
  return count + 1;
}

/**
 * The list of the intervals in the scratch space. Gaps too narrow for an opposing ship are closed, which changes no
 * answer, and so are all gaps past the greatest length of a list, which errs on the safe side.
 */
function toList(count: u32, axis: u32): Node {
  const intervals = area + AREA_SCRATCH;
  let kept: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const end = kept === 0 ? 0 : <i32>wordAt(intervals, 2 * kept - 1);
    const isSeparate = <i32>wordAt(intervals, 2 * i) - end - 1 > 2 * margin(axis) && kept < <u32>MOST_INTERVALS;
    if (kept === 0 || isSeparate) store<u64>(intervals + (kept++ << 3), load<u64>(intervals + (i << 3)));
    else setWord(intervals, 2 * kept - 1, max(end, <i32>wordAt(intervals, 2 * i + 1)));
  }
  if (!mayGoOn(kept)) return 0;
  let list: Node = 0;
  for (; kept > 0; kept--)
    list = slotOf(wordAt(intervals, 2 * kept - 2), wordAt(intervals, 2 * kept - 1), list, INTERVAL);
  return list;
}

function lanesOfWindow(node: Node, axis: u32): Node {
  evolveWindow(keyOf(node), 0);
  // Units run from -8 to 15.
  let units: u32 = 0;
  for (let y = 0; y < 32; y++) {
    for (let row = windowRow(y); row !== 0; row &= row - 1) units |= 1 << ((laneAt(axis, ctz<u32>(row), y) >> 2) + 8);
  }
  let count: u32 = 0;
  for (; units !== 0; units &= units - 1) count = insert(count, ctz<u32>(units) - 8, ctz<u32>(units) - 8);
  return toList(count, axis);
}

function insertAll(count: u32, list: Node, offset: i32): u32 {
  let total = count;
  for (let at = list; at !== 0; at = field(at, 2)) total = insert(total, field(at, 0) + offset, field(at, 1) + offset);
  return total;
}

function lanesOfChildren(node: Node, level: u32, axis: u32): Node {
  const nw = lanesOf(childOf(node, 0), level - 1, axis);
  const ne = lanesOf(childOf(node, 1), level - 1, axis);
  const sw = lanesOf(childOf(node, 2), level - 1, axis);
  const se = lanesOf(childOf(node, 3), level - 1, axis);
  const half = 1 << (level - 3);
  const north = insertAll(insertAll(0, nw, 0), ne, laneAt(axis, half, 0));
  return toList(insertAll(insertAll(north, sw, laneAt(axis, 0, half)), se, laneAt(axis, half, half)), axis);
}

/** The list of a node's lanes, counted from its top-left cell. */
function lanesOf(node: Node, level: u32, axis: u32): Node {
  if (node === 0 || !mayGoOn(1)) return 0;
  const slot = slotOf(node, axis, 0, LANES);
  if (noteIn(slot) !== BLANK) return noteIn(slot);
  const list = level === WINDOW_LEVEL ? lanesOfWindow(node, axis) : lanesOfChildren(node, level, axis);
  if (!hasGivenUp()) note(slot, list);
  return list;
}

/** Whether it can be shown, within the allowance, that two nodes at one place keep the margin between their lanes. */
export function keepClear(one: Node, other: Node, level: u32, axis: u32): bool {
  let a = lanesOf(one, level, axis);
  let b = lanesOf(other, level, axis);
  if (hasGivenUp()) return false;
  while (a !== 0 && b !== 0) {
    if (field(b, 0) - field(a, 1) > margin(axis)) a = field(a, 2);
    else if (field(a, 0) - field(b, 1) > margin(axis)) b = field(b, 2);
    else return false;
  }
  return true;
}
