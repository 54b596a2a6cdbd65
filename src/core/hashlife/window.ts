// The base case under a rule of long range. A node of WINDOW_LEVEL is written out as a window of cells, a byte each,
// which is stepped where it lies, and whose centre is made into nodes again.
//
// At range 500 that is four million cells, so the nodes of a frame are taken one by one, the last first, and the work
// can pause after any row. The window holds no ids, so a collection during a pause does it no harm.
import { firstRow, ODD_GENERATION, rowEffort, stepRow } from "../kernels/range";
import {
  ALTERNATES,
  BLOCK,
  EFFORT_PER_NODE,
  IDS,
  PROGRESS,
  REACH_X,
  REACH_Y,
  SPREAD_X,
  SPREAD_Y,
  WINDOW,
} from "../kernels/range-layout";
import { region, setting, useWorkspace } from "../kernels/range-workspace";
import {
  Address,
  area,
  batch,
  decisionTree,
  effortLeft,
  leafLevel,
  spendEffort,
  twoState,
  wordAt,
} from "../store/context";
import { internLeaves, internNodes } from "../store/intern";
import { AREA_KEYS, AREA_MADE, BEGIN, FIRST_HALF, ODD, STEP, WINDOW_LEVEL } from "../store/layout";
import { childOf, keyOf, lowerHalfOf, Node, setResult } from "../store/node";
import { reserveBatch } from "../store/pool";
import { frameAt, nodesOf, stamp } from "./frame";
import { fullStep } from "./short-steps";

/** The arena grows to any size in fewer steps than this, so a result that has not fitted so often never will. */
const MOST_ATTEMPTS: u32 = 12;

@unmanaged
class Progress {
  /** The node that the window is of. */
  node: Node = 0;
  /** Generations done. */
  generation: u32 = 0;
  /** The next row of this generation to give to the kernel. */
  row: i32 = 0;
  /** How often the arena has been too full for the result. */
  attempts: u32 = 0;
  /** The box around the node's live cells, or a little more. `right` and `bottom` lie just outside it. */
  left: i32 = 0;
  top: i32 = 0;
  right: i32 = 0;
  bottom: i32 = 0;
}

/** A rule of long range has no decision tree, and has its workspace in that place. */
function progress(): Progress {
  return changetype<Progress>(decisionTree + PROGRESS);
}

/** The kernel writes whole blocks, so a row has room for one more after its cells. */
function stride(): i32 {
  return (1 << load<u32>(WINDOW_LEVEL)) + BLOCK;
}

function cellAt(x: i32, y: i32): Address {
  return region(WINDOW) + y * stride() + x;
}

/** Writes eight rows of 16 bits as bytes. */
function writeBits(rows: v128, to: Address, rowBytes: i32): void {
  const bits = i32x4(0x08040201, 0x80402010, 0x08040201, 0x80402010);
  let pick = i32x4(0, 0, 0x01010101, 0x01010101);
  for (let y = 0; y < 8; y++) {
    v128.store(to + y * rowBytes, i8x16.min_u(v128.and(v128.swizzle(rows, pick), bits), i8x16.splat(1)));
    pick = i8x16.add(pick, i8x16.splat(2));
  }
}

function extendBox(left: i32, top: i32, right: i32, bottom: i32): void {
  const box = progress();
  box.left = min(box.left, left);
  box.top = min(box.top, top);
  box.right = max(box.right, right);
  box.bottom = max(box.bottom, bottom);
}

/** Extends the box over the live cells in the two halves of a leaf whose top-left cell is (x, y). */
function extendBoxByBits(upper: v128, lower: v128, x: i32, y: i32): void {
  const zero = i32x4.splat(0);
  const rows = i16x8.bitmask(i16x8.ne(upper, zero)) | (i16x8.bitmask(i16x8.ne(lower, zero)) << 8);
  const both = v128.or(upper, lower);
  const four = i64x2.extract_lane(both, 0) | i64x2.extract_lane(both, 1);
  const two = <i32>(four | (four >>> 32));
  const columns = (two | (two >>> 16)) & 0xffff;
  extendBox(x + ctz(columns), y + ctz(rows), x + 32 - clz(columns), y + 32 - clz(rows));
}

function writeOut(node: Node, level: u32, x: i32, y: i32): void {
  if (node === 0) return;
  if (level > leafLevel()) {
    const half = 1 << (level - 1);
    for (let q = 0; q < 4; q++) writeOut(childOf(node, q), level - 1, x + (q & 1) * half, y + (q >> 1) * half);
    return;
  }
  const to = cellAt(x, y);
  const rowBytes = stride();
  if (twoState) {
    extendBoxByBits(keyOf(node), lowerHalfOf(node), x, y);
    writeBits(keyOf(node), to, rowBytes);
    writeBits(lowerHalfOf(node), to + 8 * rowBytes, rowBytes);
    return;
  }
  extendBox(x, y, x + 4, y + 4);
  const rows = keyOf(node);
  store<i32>(to, i32x4.extract_lane(rows, 0));
  store<i32>(to + rowBytes, i32x4.extract_lane(rows, 1));
  store<i32>(to + 2 * rowBytes, i32x4.extract_lane(rows, 2));
  store<i32>(to + 3 * rowBytes, i32x4.extract_lane(rows, 3));
}

function openWindow(node: Node, level: u32): void {
  const state = progress();
  state.node = node;
  state.generation = 0;
  state.row = firstRow();
  state.attempts = 0;
  state.left = 1 << level;
  state.top = 1 << level;
  state.right = 0;
  state.bottom = 0;
  memory.fill(region(WINDOW), 0, stride() << level);
  writeOut(node, level, 0, 0);
  charge(1 << (2 * level - 9));
}

function charge(effort: u32): void {
  spendEffort(effort);
  store<u32>(area, load<u32>(area, AREA_MADE) + effort / EFFORT_PER_NODE, AREA_MADE);
}

/** Goes on with the next generation of the window, in the cells that could be alive and could affect the result. */
function continueGeneration(level: u32, generations: u32, mayPause: bool): void {
  const state = progress();
  const reachX = setting(REACH_X);
  const reachY = setting(REACH_Y);
  const done = <i32>state.generation + 1;
  const toGo = <i32>generations - done;
  const quarter = 1 << (level - 2);
  const left = max(state.left - done * setting(SPREAD_X), quarter - toGo * reachX);
  const top = max(state.top - done * setting(SPREAD_Y), quarter - toGo * reachY);
  const right = min(state.right + done * setting(SPREAD_X), 3 * quarter + toGo * reachX);
  const bottom = min(state.bottom + done * setting(SPREAD_Y), 3 * quarter + toGo * reachY);

  if (left < right && top < bottom) {
    const width = (right - left + BLOCK - 1) & ~(BLOCK - 1);
    const isOdd = (setting(ALTERNATES) & (load<u32>(ODD) ^ state.generation)) !== 0;
    const oddness = ((left + top) & 1) | (isOdd ? ODD_GENERATION : 0);
    const end = bottom - top + reachY;
    const effort = rowEffort(width);
    const first = state.row;
    const stop = mayPause ? min(end, first + 1 + max(0, effortLeft) / effort) : end;
    const from = cellAt(left, top);
    const rowBytes = stride();
    for (let y = first; y < stop; y++) stepRow(from, rowBytes, from + (y - reachY) * rowBytes, width, y, oddness);
    charge((stop - first) * effort);
    state.row = stop;
    if (stop < end) return;
  }
  state.generation++;
  state.row = firstRow();
}

/** Writes the key of the i-th leaf of the window's centre, which has 2^sideLog2 leaves to a side. */
function gatherLeaf(level: u32, sideLog2: u32, i: u32, key: Address): void {
  const quarter = 1 << (level - 2);
  const x = (i & ((1 << sideLog2) - 1)) << leafLevel();
  const from = cellAt(quarter + x, quarter + ((i >> sideLog2) << leafLevel()));
  const rowBytes = stride();
  if (twoState) {
    for (let y = 0; y < 16; y++) store<u16>(key + 2 * y, i8x16.bitmask(i8x16.neg(v128.load(from + y * rowBytes))));
  } else {
    for (let y = 0; y < 4; y++) store<u32>(key + 4 * y, load<u32>(from + y * rowBytes));
  }
}

/** Makes the window's centre into a node, a level at a time, and leaves its id at IDS. False if the arena is full. */
function buildCentre(level: u32): bool {
  const ids = region(IDS);
  const keys = area + AREA_KEYS;
  const leavesLog2 = <i32>(level - 1 - leafLevel());
  for (let sideLog2 = leavesLog2; sideLog2 >= 0; sideLog2--) {
    const total: u32 = 1 << (2 * sideLog2);
    for (let first: u32 = 0; first < total; first += 9 * batch) {
      if (!reserveBatch()) return false;
      const count = min(9 * batch, total - first);
      for (let i = first; i < first + count; i++) {
        const key = keys + ((i - first) << (twoState && sideLog2 === leavesLog2 ? 5 : 4));
        if (sideLog2 === leavesLog2) gatherLeaf(level, sideLog2, i, key);
        else {
          const north = ids + ((i + ((i >> sideLog2) << sideLog2)) << 3);
          store<u64>(key, load<u64>(north));
          store<u64>(key, load<u64>(north + (8 << sideLog2)), 8);
        }
      }
      if (sideLog2 === leavesLog2) internLeaves(keys, count, ids + (first << 2));
      else internNodes(keys, count, ids + (first << 2));
    }
  }
  return true;
}

/** Does some of the work on the last node of the frame of `level`, and gives the level to go on at. */
export function advanceWindow(level: u32): u32 {
  useWorkspace(decisionTree);
  const frame = frameAt(level);
  const node = wordAt(nodesOf(frame), frame.count - 1);
  const state = progress();
  // Another step has used the window during a pause. This time there is none, or the two could starve each other.
  const wasOverwritten = frame.phase !== BEGIN && state.node !== node;
  if (frame.phase === BEGIN || wasOverwritten) openWindow(node, level);
  frame.phase = FIRST_HALF;

  const generations: u32 = 1 << min(load<u32>(STEP), fullStep(level));
  while (state.generation < generations) {
    continueGeneration(level, generations, !wasOverwritten);
    if (effortLeft <= 0 && !wasOverwritten) return level;
  }
  if (!buildCentre(level)) {
    state.attempts++;
    return level;
  }
  state.attempts = 0;
  setResult(node, load<u32>(region(IDS)) | stamp());
  frame.phase = BEGIN;
  return --frame.count === 0 ? level + 1 : level;
}

/** Whether making room has failed again and again to let the window's centre be built. */
export function isWindowTooLarge(): bool {
  if (progress().attempts < MOST_ATTEMPTS) return false;
  progress().attempts = 0;
  return true;
}
