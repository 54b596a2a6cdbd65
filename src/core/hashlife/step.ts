// The HashLife recursion, for a batch of nodes of one level at a time.
//
// A node is cut into nine overlapping squares, half its size. Their results, half way to the node's own, are grouped
// into four such squares again, and the results of those are joined. A step shorter than the node allows takes the
// centres of the nine as they are, and leaves all of the time to the four.
import { centreBits, stepBits } from "../kernels/bits";
import { centreStates, stepStates } from "../kernels/states";
import { Address, area, setWord, sink, twoState, wordAt } from "../store/context";
import { internLeaves, internNode, internNodes } from "../store/intern";
import {
  AREA_IDS,
  AREA_KEYS,
  AREA_LEVEL,
  BEGIN,
  DONE,
  FIRST_HALF,
  FULL,
  ID_MASK,
  ODD,
  PAUSED,
  REACH_LOG2,
  ROOT,
  ROOT_LEVEL,
  SECOND_HALF,
  STEP,
  STOP,
} from "../store/layout";
import { keyOf, Node, setResult, touch, touchPair } from "../store/node";
import { reserveBatch, reserveNodes } from "../store/pool";
import { Frame, frameAt, nextBatch, nodesOf, open, piecesOf, stamp, waitFor } from "./frame";

function leafLevel(): u32 {
  return twoState ? 4 : 2;
}

/** A node of this level determines its centre for 2^this generations. */
function fullStep(level: u32): u32 {
  return level - 2 - load<u32>(REACH_LOG2);
}

function isShort(level: u32): bool {
  return load<u32>(STEP) < fullStep(level);
}

/** Turns the keys of nodes into those of the slots for their results in a short step. */
function markAsShort(keys: Address, count: u32): void {
  const code = load<u32>(STEP) + 2 - load<u32>(ODD);
  const spareBits = i32x4.shl(i32x4(code, code >> 4, code >> 8, code >> 12), 28);
  for (let at = keys; at < keys + (count << 4); at += 16) {
    if (v128.any_true(v128.load(at))) v128.store(at, v128.or(v128.load(at), spareBits));
  }
}

function childrenOf(node: Node): v128 {
  return v128.and(keyOf(node), i32x4.splat(ID_MASK));
}

// The squares that straddle two neighbours.
function across(west: v128, east: v128): v128 {
  return v128.shuffle<u32>(west, east, 1, 4, 3, 6);
}

function between(north: v128, south: v128): v128 {
  return v128.shuffle<u64>(north, south, 1, 2);
}

function finish(frame: Frame, results: Address): void {
  const now = stamp();
  for (let i: u32 = 0; i < frame.count; i++) setResult(wordAt(nodesOf(frame), i), wordAt(results, i) | now);
}

function touchChildren(frame: Frame, pairs: bool): void {
  let touched: u32 = 0;
  for (let i: u32 = 0; i < frame.count; i++) {
    const key = childrenOf(wordAt(nodesOf(frame), i));
    const nw = i32x4.extract_lane(key, 0);
    const ne = i32x4.extract_lane(key, 1);
    const sw = i32x4.extract_lane(key, 2);
    const se = i32x4.extract_lane(key, 3);
    if (pairs) touched ^= touchPair(nw) ^ touchPair(ne) ^ touchPair(sw) ^ touchPair(se);
    else touched ^= touch(nw) ^ touch(ne) ^ touch(sw) ^ touch(se);
  }
  sink(touched);
}

/** Writes the i-th leaf of a batch: the centre of four leaves, so many generations on. */
function stepLeaves(leaves: v128, generations: u32, i: u32): void {
  const nw = i32x4.extract_lane(leaves, 0);
  const ne = i32x4.extract_lane(leaves, 1);
  const sw = i32x4.extract_lane(leaves, 2);
  const se = i32x4.extract_lane(leaves, 3);
  const keys = area + AREA_KEYS;
  if (generations === 0) {
    if (twoState) centreBits(nw, ne, sw, se, keys + (i << 5));
    else centreStates(nw, ne, sw, se, keys + (i << 4));
  } else if (twoState) stepBits(nw, ne, sw, se, generations, keys + (i << 5));
  else stepStates(nw, ne, sw, se, generations, keys + (i << 4));
}

/** The base case: nodes whose children are leaves go through the rule's kernel. */
function stepBase(frame: Frame, level: u32): void {
  const generations: u32 = 1 << min(load<u32>(STEP), fullStep(level));
  touchChildren(frame, twoState);
  for (let i: u32 = 0; i < frame.count; i++) stepLeaves(childrenOf(wordAt(nodesOf(frame), i)), generations, i);
  internLeaves(area + AREA_KEYS, frame.count, area + AREA_IDS);
  finish(frame, area + AREA_IDS);
}

/** Finds each node's nine squares. The corners are its children, so five need looking up. */
function splitInNine(frame: Frame): void {
  const count = frame.count;
  const scratch = area;
  for (let i: u32 = 0; i < count; i++) {
    const children = keyOf(wordAt(nodesOf(frame), i));
    const nw = keyOf(i32x4.extract_lane(children, 0));
    const ne = keyOf(i32x4.extract_lane(children, 1));
    const sw = keyOf(i32x4.extract_lane(children, 2));
    const se = keyOf(i32x4.extract_lane(children, 3));
    const keys = scratch + AREA_KEYS + i * 80;
    v128.store(keys, across(nw, ne), 0);
    v128.store(keys, between(nw, sw), 16);
    v128.store(keys, between(across(nw, ne), across(sw, se)), 32);
    v128.store(keys, between(ne, se), 48);
    v128.store(keys, across(sw, se), 64);
  }
  internNodes(area + AREA_KEYS, count * 5, area + AREA_IDS);
  for (let i: u32 = 0; i < count; i++) {
    const children = keyOf(wordAt(nodesOf(frame), i));
    const five = scratch + AREA_IDS + i * 20;
    const nine = piecesOf(frame) + i * 36;
    v128.store(nine, v128.shuffle<u32>(children, v128.load(five), 0, 4, 1, 5), 0);
    v128.store(nine, v128.shuffle<u32>(children, v128.load(five, 4), 5, 6, 2, 7), 16);
    setWord(nine, 8, i32x4.extract_lane(children, 3));
  }
  waitFor(frame, FIRST_HALF, count * 9);
}

/** Writes the key of the i-th centre of a batch, given the square that it is the centre of. */
function centre(square: v128, ofLeaves: bool, i: u32): void {
  if (ofLeaves) {
    stepLeaves(square, 0, i);
    return;
  }
  const north = across(keyOf(i32x4.extract_lane(square, 0)), keyOf(i32x4.extract_lane(square, 1)));
  const south = across(keyOf(i32x4.extract_lane(square, 2)), keyOf(i32x4.extract_lane(square, 3)));
  v128.store(area + AREA_KEYS + (i << 4), between(north, south));
}

/** Finds the centres of each node's nine squares, with no time passed. */
function takeNineCentres(frame: Frame, level: u32): void {
  const ofLeaves = level === leafLevel() + 2;
  for (let i: u32 = 0; i < frame.count; i++) {
    const children = childrenOf(wordAt(nodesOf(frame), i));
    const nw = keyOf(i32x4.extract_lane(children, 0));
    const ne = keyOf(i32x4.extract_lane(children, 1));
    const sw = keyOf(i32x4.extract_lane(children, 2));
    const se = keyOf(i32x4.extract_lane(children, 3));
    centreRow(nw, ne, ofLeaves, i * 9);
    centreRow(between(nw, sw), between(ne, se), ofLeaves, i * 9 + 3);
    centreRow(sw, se, ofLeaves, i * 9 + 6);
  }
  if (ofLeaves) internLeaves(area + AREA_KEYS, frame.count * 9, piecesOf(frame));
  else internNodes(area + AREA_KEYS, frame.count * 9, piecesOf(frame));
  frame.phase = FIRST_HALF;
  frame.missing = 0;
}

function centreRow(west: v128, east: v128, ofLeaves: bool, i: u32): void {
  centre(west, ofLeaves, i);
  centre(across(west, east), ofLeaves, i + 1);
  centre(east, ofLeaves, i + 2);
}

/** Groups each node's 3x3 pieces into four overlapping squares. */
function groupInFour(frame: Frame, level: u32): void {
  const count = frame.count;
  const keys = area + AREA_KEYS;
  for (let i: u32 = 0; i < count; i++) {
    const nine = piecesOf(frame) + i * 36;
    const four = keys + (i << 6);
    v128.store(four, v128.shuffle<u64>(v128.load(nine, 0), v128.load(nine, 12), 0, 2), 0);
    v128.store(four, v128.shuffle<u64>(v128.load(nine, 4), v128.load(nine, 16), 0, 2), 16);
    v128.store(four, v128.shuffle<u64>(v128.load(nine, 12), v128.load(nine, 24), 0, 2), 32);
    v128.store(four, v128.shuffle<u64>(v128.load(nine, 16), v128.load(nine, 28), 0, 2), 48);
  }
  if (isShort(level - 1)) markAsShort(keys, count * 4);
  internNodes(keys, count * 4, piecesOf(frame));
  waitFor(frame, SECOND_HALF, count * 4);
}

/** Takes the frame of `level` as far as it can go, and gives the level to go on at. */
function advance(level: u32): u32 {
  const frame = frameAt(level);
  if (level === leafLevel() + 1) {
    stepBase(frame, level);
    return level + 1;
  }
  if (frame.phase === BEGIN) {
    if (isShort(level)) takeNineCentres(frame, level);
    else splitInNine(frame);
  }
  const below = frameAt(level - 1);
  while (true) {
    const queued = nextBatch(frame, nodesOf(below));
    if (queued !== 0) {
      open(below, queued);
      return level - 1;
    }
    if (frame.phase === SECOND_HALF) break;
    groupInFour(frame, level);
  }
  internNodes(piecesOf(frame), frame.count, area + AREA_IDS);
  finish(frame, area + AREA_IDS);
  return level + 1;
}

/** The slot that will hold the result of `node`, of level ROOT_LEVEL, for the step in the header; -1 if full. */
export function slotForStep(node: Node): i32 {
  if (!reserveNodes(1)) return -1;
  v128.store(area + AREA_KEYS, keyOf(node));
  if (isShort(load<u32>(ROOT_LEVEL))) markAsShort(area + AREA_KEYS, 1);
  return internNode(area + AREA_KEYS);
}

/** Sets this thread to work on ROOT, dropping any frames that it had. */
export function begin(): void {
  const level = load<u32>(ROOT_LEVEL);
  open(frameAt(level), 1);
  setWord(nodesOf(frameAt(level)), 0, load<u32>(ROOT));
  store<u32>(area, level, AREA_LEVEL);
}

/** Works until ROOT has its result, the arena is full, STOP is set, or about `effort` nodes have been handled. */
export function run(effort: i32): u32 {
  const top = load<u32>(ROOT_LEVEL);
  let level = load<u32>(area, AREA_LEVEL);
  let status: u32 = DONE;
  let left = effort;
  for (; level <= top; level = advance(level)) {
    if (left <= 0 || load<u32>(STOP) !== 0) status = PAUSED;
    else if (!reserveBatch()) status = FULL;
    if (status !== DONE) break;
    left -= frameAt(level).count + 4;
  }
  store<u32>(area, level, AREA_LEVEL);
  return status;
}

/** A helper's part in a step, for some milliseconds: V8 swaps in optimised code only between calls. True if more is left. */
export function helpStep(): bool {
  const level = load<u32>(area, AREA_LEVEL);
  if (level === 0 || level > load<u32>(ROOT_LEVEL)) begin();
  return run(20_000) === PAUSED;
}
