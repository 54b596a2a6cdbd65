// The recursion's stack. It lives in memory, one frame a level, so a step can pause and the collector finds its roots.
import { Address, area, setWord, stack, thread, wordAt } from "../store/context";
import {
  AREA_BATCHED,
  AREA_BATCHES,
  AREA_LEVEL,
  BEGIN,
  EPOCH,
  FRAME_BYTES,
  FRAME_MISSING,
  FRAME_NODES,
  FRAME_PIECES,
  ID_MASK,
  ROOT,
  ROOT_LEVEL,
} from "../store/layout";
import { CLAIMED, EPOCH_SHIFT, isKnown, Node, resultOf, setResult } from "../store/node";

/** A piece starts as a sub-node, and is replaced by that node's result. Those still to be replaced are missing. */
@unmanaged
export class Frame {
  phase: u32 = 0;
  /** How many nodes are being stepped. */
  count: u32 = 0;
  pieces: u32 = 0;
  missing: u32 = 0;
  /** How many of the missing pieces have been tried. */
  tried: u32 = 0;
}

export function frameAt(level: u32): Frame {
  return changetype<Frame>(stack + level * FRAME_BYTES);
}

export function nodesOf(frame: Frame): Address {
  return changetype<Address>(frame) + FRAME_NODES;
}

export function piecesOf(frame: Frame): Address {
  return changetype<Address>(frame) + FRAME_PIECES;
}

/** The position among the pieces of the i-th missing one. */
function missingAt(frame: Frame, i: u32): u32 {
  return load<u16>(changetype<Address>(frame) + (i << 1), FRAME_MISSING);
}

function setMissing(frame: Frame, i: u32, position: u32): void {
  store<u16>(changetype<Address>(frame) + (i << 1), position, FRAME_MISSING);
}

export function open(frame: Frame, count: u32): void {
  frame.phase = BEGIN;
  frame.count = count;
  frame.pieces = 0;
  frame.tried = 0;
  store<u32>(area, load<u32>(area, AREA_BATCHES) + 1, AREA_BATCHES);
  store<u32>(area, load<u32>(area, AREA_BATCHED) + count, AREA_BATCHED);
}

/** Sets this thread to work on ROOT, dropping any frames that it had. */
export function begin(): void {
  const level = load<u32>(ROOT_LEVEL);
  open(frameAt(level), 1);
  setWord(nodesOf(frameAt(level)), 0, load<u32>(ROOT));
  store<u32>(area, level, AREA_LEVEL);
}

/** V8 swaps in optimised code only between calls, so even a helper returns from the core after this many nodes. */
export const HELPER_EFFORT: i32 = 20_000;

export function beginIfIdle(): void {
  const level = load<u32>(area, AREA_LEVEL);
  if (level === 0 || level > load<u32>(ROOT_LEVEL)) begin();
}

/** The bits that tell the collector how recently a result was used. */
export function stamp(): u32 {
  return load<u32>(EPOCH) << EPOCH_SHIFT;
}

/** Gives each node of the frame its result, from a list of them. */
export function finish(frame: Frame, results: Address): void {
  const now = stamp();
  for (let i: u32 = 0; i < frame.count; i++) setResult(wordAt(nodesOf(frame), i), wordAt(results, i) | now);
}

function restamp(nodes: Address, count: u32): void {
  const now = stamp();
  for (let i: u32 = 0; i < count; i++) {
    const node = wordAt(nodes, i);
    const word = resultOf(node);
    if (word < now && node !== 0) setResult(node, (word & ID_MASK) | now);
  }
}

/** Replaces a piece by its result, or lists it as the next missing one, and gives the new length of that list. */
function settle(frame: Frame, position: u32, missing: u32): u32 {
  const node = wordAt(piecesOf(frame), position);
  const word = resultOf(node);
  // Without a branch, which would be mispredicted about once a node.
  const unknown = <u32>(<i32>word >> 31);
  setWord(piecesOf(frame), position, (node & unknown) | (word & ID_MASK & ~unknown));
  setMissing(frame, missing, position);
  return missing - unknown;
}

/** The same for four pieces at an address, but it only gives a bit for each that is missing. */
function settleFour(at: Address): u32 {
  const nodes = v128.load(at);
  const words = i32x4(
    resultOf(wordAt(at, 0)),
    resultOf(wordAt(at, 1)),
    resultOf(wordAt(at, 2)),
    resultOf(wordAt(at, 3)),
  );
  v128.store(at, v128.bitselect(nodes, i32x4.shr_u(i32x4.shl(words, 4), 4), i32x4.shr_s(words, 31)));
  return i32x4.bitmask(words);
}

/** Begins a phase that needs the results of the frame's first `count` pieces. */
export function waitFor(frame: Frame, phase: u32, count: u32): void {
  const pieces = piecesOf(frame);
  if (load<u32>(EPOCH) !== 0) restamp(pieces, count);
  // Empty squares fill up the last four.
  if (count !== 0) v128.store(pieces + (count << 2), i32x4.splat(0));
  let missing: u32 = 0;
  for (let first: u32 = 0; first < count; first += 64) {
    let unknown: u64 = 0;
    for (let i = first, end = min(count, first + 64); i < end; i += 4)
      unknown |= (<u64>settleFour(pieces + (i << 2))) << i;
    for (; unknown !== 0; unknown &= unknown - 1) setMissing(frame, missing++, first + <u32>ctz<u64>(unknown));
  }
  frame.phase = phase;
  frame.pieces = count;
  frame.missing = missing;
  frame.tried = 0;
}

/**
 * Queues missing pieces that nobody has begun, once each. Every thread goes through them in an order of its own.
 * A claim that races with another thread's result overwrites it; the result is then simply computed again.
 */
function claim(frame: Frame, queue: Address, most: u32): u32 {
  const missing = frame.missing;
  const start = (missing * (((thread >> 1) * 158) & 255)) >> 8;
  const backwards = (thread & 1) !== 0;
  let queued: u32 = 0;
  let tried = frame.tried;
  while (tried < missing && queued < most) {
    let i = start + tried++;
    if (i >= missing) i -= missing;
    const node = wordAt(piecesOf(frame), missingAt(frame, backwards ? missing - 1 - i : i));
    const word = resultOf(node);
    if (isKnown(word) || word === CLAIMED) continue;
    setResult(node, CLAIMED);
    setWord(queue, queued++, node);
  }
  frame.tried = tried;
  return queued;
}

function holds(queue: Address, count: u32, node: Node): bool {
  for (let i: u32 = 0; i < count; i++) if (wordAt(queue, i) === node) return true;
  return false;
}

/**
 * Fills `queue` with up to `most` sub-nodes whose results the frame still needs, and gives their number, which is 0 when every piece
 * is in. Unclaimed ones come first. After them come those that another thread is busy with: going into one of those
 * leads to smaller pieces that nobody has begun.
 */
export function nextBatch(frame: Frame, queue: Address, most: u32): u32 {
  if (frame.missing === 0) return 0;
  let queued = frame.tried < frame.missing ? claim(frame, queue, most) : 0;
  if (queued !== 0) return queued;

  let missing: u32 = 0;
  for (let i: u32 = 0, before = frame.missing; i < before; i++) missing = settle(frame, missingAt(frame, i), missing);
  frame.missing = missing;
  frame.tried = missing;
  for (let i: u32 = 0; i < missing && queued < most; i++) {
    const node = wordAt(piecesOf(frame), missingAt(frame, i));
    if (!holds(queue, queued, node)) setWord(queue, queued++, node);
  }
  return queued;
}
