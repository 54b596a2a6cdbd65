// A step shorter than a node allows has another result than the one in the node's slot. That result is kept in a slot of
// its own, whose key is the node's with the length of the step in its spare bits. Such a slot is never the child of
// anything, so results for steps of all lengths live side by side in one index.
import { Address, area } from "../store/context";
import { internNode } from "../store/intern";
import { AREA_KEYS, ODD, REACH_LOG2, STEP } from "../store/layout";
import { keyOf, Node } from "../store/node";

/** A node of this level determines its centre for 2^this generations. */
export function fullStep(level: u32): u32 {
  return level - 2 - load<u32>(REACH_LOG2);
}

/** Whether the step in progress is shorter than a node of this level allows. */
export function isShort(level: u32): bool {
  return load<u32>(STEP) < fullStep(level);
}

/** Turns the keys of nodes into those of the slots for their results in a short step. The code takes 13 bits. */
export function markAsShort(keys: Address, count: u32): void {
  const code = load<u32>(STEP) + 2 - load<u32>(ODD);
  const spareBits = i32x4.shl(i32x4(code, code >> 4, code >> 8, code >> 12), 28);
  for (let at = keys; at < keys + (count << 4); at += 16) {
    if (v128.any_true(v128.load(at))) v128.store(at, v128.or(v128.load(at), spareBits));
  }
}

/** The slot that holds the result of a node for the step in progress. Room for it must have been reserved. */
export function resultSlot(node: Node, level: u32): Node {
  if (!isShort(level)) return node;
  v128.store(area + AREA_KEYS, keyOf(node));
  markAsShort(area + AREA_KEYS, 1);
  return internNode(v128.load(area + AREA_KEYS));
}
