// The HashLife recursion on pairs of layers. The union of a pair's result is always the result of the pair's union.
//
// Pairs go down only to LAYER_LEVEL, where they hand over to ordinary nodes of that same level. So the frame for pairs of
// level n is number n + 1, and the frames from LAYER_LEVEL down are HashLife's own.
import {
  beginIfIdle,
  Frame,
  finish,
  frameAt,
  HELPER_EFFORT,
  nextBatch,
  nodesOf,
  open,
  piecesOf,
  stamp,
  waitFor,
} from "../hashlife/frame";
import { isShort, markAsShort, resultSlot } from "../hashlife/short-steps";
import { nineCentres, nineSquares, writeFourSquares } from "../hashlife/squares";
import { advance } from "../hashlife/step";
import { Address, area, batch, fetchAdd, setWord, wordAt } from "../store/context";
import { internNodes } from "../store/intern";
import {
  AREA_IDS,
  AREA_KEYS,
  AREA_LEVEL,
  AREA_SCRATCH,
  BEGIN,
  DONE,
  EXAMINED,
  FIRST_HALF,
  FULL,
  LAYER_LEVEL,
  MAX_SUBNODES,
  MEETINGS_SKIPPED,
  PAIRS_STEPPED,
  PAUSED,
  ROOT_LEVEL,
  SECOND_HALF,
  STOP,
  TOO_LARGE,
} from "../store/layout";
import { childOf, Node, setResult } from "../store/node";
import { reserveBatch, reserveNodes } from "../store/pool";
import { keepClear } from "./lanes";
import { backwardOf, forwardOf, LOWEST_MOVABLE, MOVE_SLOTS, moved, NO_ROOM, split, unite } from "./layers";
import { motionOf } from "./motion";
import { allow, hasGivenUp, mayGoOn, pairKey, pairOf } from "./records";
import { HAS_STUCK, isOneWay, trafficOf } from "./traffic";

/** Notes that a batch may make in looking for shortcuts: a few milliseconds' worth. */
const ALLOWANCE: i32 = 20_000;
/** The most slots that a pair adds in one phase: nine centres in each layer, and nine pairs of them. */
const PAIR_SLOTS: u32 = 27;
/** After failing this often to unite one pair, the arena is taken to be too small for it. */
const MOST_ATTEMPTS: u32 = 16;
const NOT_APART: i32 = -1;

/** The velocity of the first node, if it is pure for that, the other for the opposite, and they do not touch. */
function velocityApart(first: Node, second: Node, level: u32): i32 {
  if (!isOneWay(first, level) || !isOneWay(second, level)) return NOT_APART;
  let velocities = motionOf(first, level);
  if (velocities === 0) return NOT_APART;
  const others = motionOf(second, level);
  velocities &= ((others & 0x0f) << 4) | (others >> 4);
  for (; velocities !== 0; velocities &= velocities - 1) {
    const velocity = ctz<u32>(velocities);
    if (first === 0 || second === 0) return velocity;
    if (!keepClear(first, second, level, velocity & 3)) continue;
    fetchAdd(MEETINGS_SKIPPED, 1 << min<u32>(level - load<u32>(LAYER_LEVEL), 12));
    return velocity;
  }
  return NOT_APART;
}

/** Gives a pair its result by moving two layers that are apart. False if the step or the level does not allow that. */
function finishByMoving(pair: Node, first: Node, second: Node, velocity: u32, level: u32): bool {
  if (isShort(level) || level < LOWEST_MOVABLE || !mayGoOn(MOVE_SLOTS + 1)) return false;
  const layers = velocity & 4 ? moved(second, first, velocity ^ 4) : moved(first, second, velocity);
  setResult(pair, pairOf(forwardOf(layers), backwardOf(layers)) | stamp());
  return true;
}

/** Takes the i-th pair out of its frame. The last takes its place. */
function remove(frame: Frame, i: u32): void {
  setWord(nodesOf(frame), i, wordAt(nodesOf(frame), --frame.count));
}

/** Above LAYER_LEVEL: finishes the pairs that are apart, and leaves the others in the frame. */
function finishThoseApart(frame: Frame, level: u32): void {
  for (let i: u32 = 0; i < frame.count && !isShort(level); ) {
    const pair = wordAt(nodesOf(frame), i);
    const velocity = velocityApart(childOf(pair, 0), childOf(pair, 1), level);
    if (velocity !== NOT_APART && finishByMoving(pair, childOf(pair, 0), childOf(pair, 1), velocity, level))
      remove(frame, i);
    else i++;
  }
  frame.phase = EXAMINED;
}

/**
 * At LAYER_LEVEL: finishes each pair, or gives it two ordinary nodes as its pieces. Layers that are not apart are
 * united, and split afresh if that sets them apart. False if it has to go on after room has been made.
 */
function handOver(frame: Frame, level: u32): bool {
  // Pairs before the i-th have their pieces. `tried` counts the failures of the i-th, after one of which it seeks no shortcut.
  for (let i = frame.pieces >> 1; i < frame.count; i = frame.pieces >> 1) {
    allow(frame.tried++ === 0 ? ALLOWANCE : 0);
    const pair = wordAt(nodesOf(frame), i);
    let first = childOf(pair, 0);
    let second = childOf(pair, 1);
    let velocity = velocityApart(first, second, level);
    if (velocity === NOT_APART) {
      first = unite(first, second, level);
      second = 0;
      if (first === NO_ROOM) return false;
      if ((trafficOf(first, level) & HAS_STUCK) === 0) {
        const layers = split(first, level);
        velocity = velocityApart(forwardOf(layers), backwardOf(layers), level);
        if (velocity !== NOT_APART) {
          first = forwardOf(layers);
          second = backwardOf(layers);
        }
      }
    }
    if (velocity !== NOT_APART && finishByMoving(pair, first, second, velocity, level)) remove(frame, i);
    else {
      if (!reserveNodes(2)) return false;
      const isSwapped = velocity !== NOT_APART && (velocity & 4) !== 0;
      setWord(piecesOf(frame), frame.pieces++, resultSlot(isSwapped ? second : first, level));
      setWord(piecesOf(frame), frame.pieces++, resultSlot(isSwapped ? first : second, level));
    }
    frame.tried = 0;
  }
  waitFor(frame, SECOND_HALF, frame.pieces);
  return true;
}

/** Lists the forward layers of `count` pairs, and after them the backward ones. */
function unzip(pairs: Address, count: u32): Address {
  const layers = area + AREA_SCRATCH;
  for (let i: u32 = 0; i < count; i++) {
    setWord(layers, i, childOf(wordAt(pairs, i), 0));
    setWord(layers, count + i, childOf(wordAt(pairs, i), 1));
  }
  return layers;
}

/** The other way round. With `isShortStep`, it gives the slots for the pairs' results in a short step. */
function zip(layers: Address, count: u32, isShortStep: bool, pairs: Address): void {
  const keys = area + AREA_KEYS;
  for (let i: u32 = 0; i < count; i++)
    v128.store(keys + (i << 4), pairKey(wordAt(layers, i), wordAt(layers, count + i)));
  if (isShortStep) markAsShort(keys, count);
  internNodes(keys, count, pairs);
}

/** Does the next phase for the pairs of `level`, and gives the number of the frame to go on at; 0 if the arena is full. */
function advancePairs(level: u32): u32 {
  const frame = frameAt(level + 1);
  const below = frameAt(level);
  const isLowest = level === load<u32>(LAYER_LEVEL);
  if (frame.phase === BEGIN) {
    if (frame.pieces === 0 && frame.tried === 0) fetchAdd(PAIRS_STEPPED, frame.count);
    allow(ALLOWANCE);
    if (!isLowest) finishThoseApart(frame, level);
    else if (!handOver(frame, level)) return 0;
    return frame.count === 0 ? level + 2 : level + 1;
  }
  // A pair is two nodes, so a batch of pairs is half as long.
  const queued = frame.phase === EXAMINED ? 0 : nextBatch(frame, nodesOf(below), isLowest ? batch : (batch + 1) >> 1);
  if (queued !== 0) {
    open(below, queued);
    return level;
  }

  const count = frame.count;
  if (!reserveNodes(PAIR_SLOTS * count)) return 0;
  const pieces = piecesOf(frame);
  const squares = area + AREA_SCRATCH + 4 * MAX_SUBNODES;
  if (frame.phase === EXAMINED) {
    if (isShort(level)) nineCentres(unzip(nodesOf(frame), count), 2 * count, level, squares);
    else nineSquares(unzip(nodesOf(frame), count), 2 * count, squares);
    zip(squares, 9 * count, false, pieces);
    waitFor(frame, FIRST_HALF, isShort(level) ? 0 : 9 * count);
    frame.pieces = 9 * count;
    return level + 1;
  }
  if (frame.phase === FIRST_HALF) {
    writeFourSquares(unzip(pieces, 9 * count), 2 * count);
    internNodes(area + AREA_KEYS, 8 * count, squares);
    zip(squares, 4 * count, isShort(level - 1), pieces);
    waitFor(frame, SECOND_HALF, 4 * count);
    return level + 1;
  }
  if (!isLowest) internNodes(unzip(pieces, 4 * count), 2 * count, squares);
  else for (let i: u32 = 0; i < 2 * count; i++) setWord(squares, (i >> 1) + (i & 1) * count, wordAt(pieces, i));
  zip(squares, count, false, area + AREA_IDS);
  finish(frame, area + AREA_IDS);
  return level + 2;
}

/** The slot that will hold the result of the pair in the frame ROOT_LEVEL. Room for a batch must have been reserved. */
export function slotForPair(forward: Node, backward: Node): Node {
  return resultSlot(pairOf(forward, backward), load<u32>(ROOT_LEVEL) - 1);
}

/** Like `run`, for a step whose root is a pair. */
export function runPairs(effort: i32): u32 {
  const top = load<u32>(ROOT_LEVEL);
  const layerLevel = load<u32>(LAYER_LEVEL);
  let at = load<u32>(area, AREA_LEVEL);
  let status: u32 = DONE;
  for (let left = effort; at <= top && status === DONE; ) {
    if (left <= 0 || load<u32>(STOP) !== 0) status = PAUSED;
    else if (!reserveBatch()) status = FULL;
    else {
      const frame = frameAt(at);
      left -= at > layerLevel ? 4 * frame.count + 4 : frame.count + 4;
      const next = at > layerLevel ? advancePairs(at - 1) : advance(at);
      if (next === 0) status = frame.phase === BEGIN && frame.tried >= MOST_ATTEMPTS ? TOO_LARGE : FULL;
      else if (at > layerLevel && hasGivenUp()) left = 0;
      if (next !== 0) at = next;
    }
  }
  store<u32>(area, at, AREA_LEVEL);
  return status;
}

/** A helper's part in a step of pairs. True if there is more to do. */
export function helpPairs(): bool {
  beginIfIdle();
  return runPairs(HELPER_EFFORT) === PAUSED;
}
