// What the streams algorithm keeps in the store besides nodes. Each record is a slot whose key has its kind in the spare
// bits of its last word, so it shares the index, the budget and the threads with the nodes, and cannot be taken for one.
//
// A pair is made of ids and has an ordinary result, so the collector treats it as it does a node. The other kinds are
// notes: nothing leads to them, every collection drops them all, and so they may hold any numbers.
import { internNode } from "../store/intern";
import { ID_MASK } from "../store/layout";
import { keyOf, Node, resultOf, setResult } from "../store/node";
import { reserveNodes } from "../store/pool";

/** (forward, backward): two nodes of one level, whose union is a square of the pattern. */
export const PAIR: u32 = 2 << 28;
/** (node): how it moves. */
export const MOTION: u32 = 4 << 28;
/** (node, axis): the list of its lanes. */
export const LANES: u32 = 6 << 28;
/** (first, last, rest): a list that begins with this interval. */
export const INTERVAL: u32 = 8 << 28;

/** A note's value sits under these bits of its fifth word, which no result has. */
const NOTED: u32 = 0xc0000000;

/** Room for the slot must have been reserved. */
export function slotOf(a: u32, b: u32, c: u32, d: u32): Node {
  return internNode(i32x4(a, b, c, d));
}

/** Two empty layers are slot 0, whose result is itself. */
export function pairKey(forward: Node, backward: Node): v128 {
  return i32x4(forward, backward, 0, (forward | backward) === 0 ? 0 : PAIR);
}

export function pairOf(forward: Node, backward: Node): Node {
  return internNode(pairKey(forward, backward));
}

export function isOfKind(slot: Node, kind: u32): bool {
  return (i32x4.extract_lane(keyOf(slot), 3) & ~ID_MASK) === kind;
}

export const BLANK: i32 = -1;

/** The note in a slot, or BLANK. The word is read once, since another thread may put a result there at any time. */
export function noteIn(slot: Node): i32 {
  const word = resultOf(slot);
  return word >= NOTED ? word & ID_MASK : BLANK;
}

export function note(slot: Node, value: u32): void {
  setResult(slot, NOTED | value);
}

// Finding a shortcut is never needed for a right answer. So it has an allowance of new notes, which keeps the time between
// two pauses short, and it gives up when that or the arena runs out. What it has noted by then serves the next attempt.
let allowance: i32 = 0;

export function allow(notes: i32): void {
  allowance = notes;
}

/** Takes one from the allowance, and reserves room for so many slots. */
export function mayGoOn(slots: u32): bool {
  if (--allowance >= 0 && reserveNodes(slots)) return true;
  allowance = -1;
  return false;
}

/** Once this is true, answers mean nothing until the next allowance. */
export function hasGivenUp(): bool {
  return allowance < 0;
}
