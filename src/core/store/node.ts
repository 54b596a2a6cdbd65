// A slot of the arena: a key of four words, and a fifth word.
//
// A node's key is its four children, in the order nw ne sw se, with x growing to the right and y downwards. Its fifth
// word is its result, which ../hashlife/README.md explains. Id 0 is the empty square of every level.
//
// The tree ends in leaves. A two-state leaf is 16 rows of 16 bits, top row first, with column x in bit x: rows 0 to 7
// are the key of one slot and rows 8 to 15 of the next. A multi-state leaf is 4x4 bytes, row by row, in one slot.
import { hints } from "./context";
import { ID_MASK, SLOT_BYTES } from "./layout";

export type Node = u32;

// The fifth word. A result is an id, with the epoch of its last use in bits 28 to 30. All else has the top bit set.
export const EPOCH_SHIFT: u32 = 28;
export const UNKNOWN: u32 = 0x80000000;
/** Some thread has begun on this result. That is a hint: it may have given up since. */
export const CLAIMED: u32 = 0x80000001;
export const LEAF: u32 = 0x80000002;
export const LEAF_LOWER_HALF: u32 = 0x80000003;

export function keyOf(node: Node): v128 {
  return v128.load(<usize>node * SLOT_BYTES);
}

/** The key without its spare bits, which slots that stand for a node use. */
export function childrenOf(node: Node): v128 {
  return v128.and(keyOf(node), i32x4.splat(ID_MASK));
}

export function childOf(node: Node, quadrant: u32): Node {
  return load<u32>(<usize>node * SLOT_BYTES + (quadrant << 2)) & ID_MASK;
}

export function lowerHalfOf(leaf: Node): v128 {
  return v128.load(<usize>leaf * SLOT_BYTES, SLOT_BYTES);
}

export function resultOf(node: Node): u32 {
  return load<u32>(<usize>node * SLOT_BYTES, 16);
}

export function setResult(node: Node, word: u32): void {
  store<u32>(<usize>node * SLOT_BYTES, word, 16);
}

/** A byte beside each slot, for an algorithm to keep a guess in. It starts as 0, and may become 0 again at any time. */
export function hintOf(node: Node): u32 {
  return load<u8>(hints + node);
}

export function setHint(node: Node, hint: u32): void {
  store<u8>(hints + node, hint);
}

export function isKnown(word: u32): bool {
  return <i32>word >= 0;
}

export function writeSlot(node: Node, key: v128, word: u32): void {
  v128.store(<usize>node * SLOT_BYTES, key);
  setResult(node, word);
}

/** Reads both ends of a slot, which may lie in two cache lines. */
export function touch(node: Node): u32 {
  return load<u32>(<usize>node * SLOT_BYTES) ^ resultOf(node);
}

export function touchPair(leaf: Node): u32 {
  return load<u32>(<usize>leaf * SLOT_BYTES) ^ load<u32>(<usize>leaf * SLOT_BYTES, 32);
}
