// The HashLife recursion, for a batch of nodes of one level at a time. README.md builds it up from nothing, and has the
// same recursion for one node, with nothing added for speed.
import { stepBits } from "../kernels/bits";
import { stepStates } from "../kernels/states";
import {
  Address,
  area,
  batch,
  effortLeft,
  leafLevel,
  setEffort,
  sink,
  spendEffort,
  twoState,
  wordAt,
} from "../store/context";
import { internLeaves, internNodes } from "../store/intern";
import {
  AREA_IDS,
  AREA_KEYS,
  AREA_LEVEL,
  BEGIN,
  DONE,
  FIRST_HALF,
  FULL,
  PAUSED,
  ROOT_LEVEL,
  SECOND_HALF,
  STEP,
  STOP,
  TOO_LARGE,
  WINDOW_LEVEL,
} from "../store/layout";
import { childrenOf, Node, touch, touchPair } from "../store/node";
import { reserveBatch } from "../store/pool";
import { beginIfIdle, finish, frameAt, HELPER_EFFORT, nextBatch, nodesOf, open, piecesOf, waitFor } from "./frame";
import { fullStep, isShort, markAsShort, resultSlot } from "./short-steps";
import { nineCentres, nineSquares, writeFourSquares } from "./squares";
import { advanceWindow, isWindowTooLarge } from "./window";

/** Takes the nodes in the frame of `level` as far towards their results as it can, and gives the level to go on at. */
export function advance(level: u32): u32 {
  const frame = frameAt(level);
  const count = frame.count;
  const pieces = piecesOf(frame);
  if (level === leafLevel() + 1) {
    stepLeaves(nodesOf(frame), count, 1 << min(load<u32>(STEP), fullStep(level)));
    finish(frame, area + AREA_IDS);
    return level + 1;
  }

  // The first half of the time: the results of the nine squares. A short step leaves all of its time to the second.
  if (frame.phase === BEGIN) {
    if (isShort(level)) nineCentres(nodesOf(frame), count, level, pieces);
    else nineSquares(nodesOf(frame), count, pieces);
    waitFor(frame, FIRST_HALF, isShort(level) ? 0 : count * 9);
  }
  const below = frameAt(level - 1);
  while (true) {
    const queued = nextBatch(frame, nodesOf(below), batch);
    if (queued !== 0) {
      open(below, queued);
      return level - 1;
    }
    if (frame.phase === SECOND_HALF) break;

    // The second half: the results of the four squares that those nine make up.
    writeFourSquares(pieces, count);
    if (isShort(level - 1)) markAsShort(area + AREA_KEYS, count * 4);
    internNodes(area + AREA_KEYS, count * 4, pieces);
    waitFor(frame, SECOND_HALF, count * 4);
  }

  // The four results are the quadrants of the node's own.
  internNodes(pieces, count, area + AREA_IDS);
  finish(frame, area + AREA_IDS);
  return level + 1;
}

/** The base case: nodes whose children are leaves go through the rule's kernel. Their results go to AREA_IDS. */
function stepLeaves(nodes: Address, count: u32, generations: u32): void {
  touchChildren(nodes, count, twoState);
  const keys = area + AREA_KEYS;
  for (let i: u32 = 0; i < count; i++) {
    const leaves = childrenOf(wordAt(nodes, i));
    const nw = i32x4.extract_lane(leaves, 0);
    const ne = i32x4.extract_lane(leaves, 1);
    const sw = i32x4.extract_lane(leaves, 2);
    const se = i32x4.extract_lane(leaves, 3);
    if (twoState) stepBits(nw, ne, sw, se, generations, keys + (i << 5));
    else stepStates(nw, ne, sw, se, generations, keys + (i << 4));
  }
  internLeaves(keys, count, area + AREA_IDS);
}

/** Starts fetching all the leaves of a batch, so that the kernel does not wait for them one by one. */
function touchChildren(nodes: Address, count: u32, pairs: bool): void {
  let touched: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const key = childrenOf(wordAt(nodes, i));
    const nw = i32x4.extract_lane(key, 0);
    const ne = i32x4.extract_lane(key, 1);
    const sw = i32x4.extract_lane(key, 2);
    const se = i32x4.extract_lane(key, 3);
    if (pairs) touched ^= touchPair(nw) ^ touchPair(ne) ^ touchPair(sw) ^ touchPair(se);
    else touched ^= touch(nw) ^ touch(ne) ^ touch(sw) ^ touch(se);
  }
  sink(touched);
}

/** The slot that will hold the result of `node`, of level ROOT_LEVEL. Room for a batch must have been reserved. */
export function slotForStep(node: Node): Node {
  return resultSlot(node, load<u32>(ROOT_LEVEL));
}

/** Works until ROOT has its result, the arena is full, STOP is set, or about `effort` nodes have been handled. */
export function run(effort: i32): u32 {
  const top = load<u32>(ROOT_LEVEL);
  const windowLevel = load<u32>(WINDOW_LEVEL);
  let level = load<u32>(area, AREA_LEVEL);
  let status: u32 = DONE;
  for (setEffort(effort); level <= top; level = level === windowLevel ? advanceWindow(level) : advance(level)) {
    if (effortLeft <= 0 || load<u32>(STOP) !== 0) status = PAUSED;
    else if (!reserveBatch()) status = windowLevel !== 0 && isWindowTooLarge() ? TOO_LARGE : FULL;
    if (status !== DONE) break;
    spendEffort(frameAt(level).count + 4);
  }
  store<u32>(area, level, AREA_LEVEL);
  return status;
}

/** A helper's part in a step. True if there is more to do. */
export function helpStep(): bool {
  beginIfIdle();
  return run(HELPER_EFFORT) === PAUSED;
}
