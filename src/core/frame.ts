// The recursion's stack. It lives in memory, one frame a level, so a step can pause and the collector finds its roots.
import { Address, batch, frames, setWord, thread, wordAt } from "./context";
import { BEGIN, EPOCH, FRAME_BYTES, FRAME_NODES, FRAME_SUBNODES, ID_MASK } from "./layout";
import { CLAIMED, EPOCH_SHIFT, isKnown, Node, resultOf, setResult, UNKNOWN } from "./node";

@unmanaged
export class Frame {
  phase: u32 = 0;
  /** How many nodes are being stepped. */
  count: u32 = 0;
  /** How many sub-nodes the phase waits for. */
  waiting: u32 = 0;
  /** How many of them have been looked at. */
  seen: u32 = 0;
}

export function frameAt(level: u32): Frame {
  return changetype<Frame>(frames + level * FRAME_BYTES);
}

export function nodesOf(frame: Frame): Address {
  return changetype<Address>(frame) + FRAME_NODES;
}

export function subnodesOf(frame: Frame): Address {
  return changetype<Address>(frame) + FRAME_SUBNODES;
}

export function open(frame: Frame, count: u32): void {
  frame.phase = BEGIN;
  frame.count = count;
  frame.waiting = 0;
}

export function waitFor(frame: Frame, phase: u32, count: u32): void {
  frame.phase = phase;
  frame.waiting = count;
  frame.seen = 0;
}

export function stamp(): u32 {
  return load<u32>(EPOCH) << EPOCH_SHIFT;
}

/**
 * Queues sub-nodes that nobody has begun, once each. Every thread goes through them in an order of its own.
 * A claim that races with another thread's result overwrites it; the result is then simply computed again.
 */
function claim(frame: Frame, queue: Address): u32 {
  const subnodes = subnodesOf(frame);
  const waiting = frame.waiting;
  const start = (waiting * (((thread >> 1) * 158) & 255)) >> 8;
  const backwards = (thread & 1) !== 0;
  const now = stamp();
  let queued: u32 = 0;
  let seen = frame.seen;
  while (seen < waiting && queued < batch) {
    let i = start + seen++;
    if (i >= waiting) i -= waiting;
    const node = wordAt(subnodes, backwards ? waiting - 1 - i : i);
    const word = resultOf(node);
    if (word === UNKNOWN) {
      setResult(node, CLAIMED);
      setWord(queue, queued++, node);
    } else if (word < now && node !== 0) {
      setResult(node, (word & ID_MASK) | now);
    }
  }
  frame.seen = seen;
  return queued;
}

function holds(queue: Address, count: u32, node: Node): bool {
  for (let i: u32 = 0; i < count; i++) if (wordAt(queue, i) === node) return true;
  return false;
}

/**
 * Copies the results of the frame's sub-nodes to `results` and gives 0. While any are missing it fills `queue` with
 * some of those instead, and gives their number: first unclaimed ones, then ones that another thread is busy with.
 */
export function gather(frame: Frame, results: Address, queue: Address): u32 {
  let queued = claim(frame, queue);
  if (queued !== 0) return queued;
  const subnodes = subnodesOf(frame);
  const waiting = frame.waiting;
  for (let i: u32 = 0; i < waiting; i++) {
    const node = wordAt(subnodes, i);
    const word = resultOf(node);
    setWord(results, i, word & ID_MASK);
    if (!isKnown(word) && queued < batch && !holds(queue, queued, node)) setWord(queue, queued++, node);
  }
  return queued;
}
