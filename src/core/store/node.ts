// HashLife in brief.
//
// A node of level n is a square of side 2^n: four children of level n - 1, in the order nw ne sw se, with x growing
// to the right and y downwards. Nodes are hash-consed, so equal squares have equal ids, and id 0 is the empty square
// of every level. No signal outruns one cell a generation, so a node alone determines its centre, half as wide,
// 2^(n - 2) generations later. That is its result. It is computed once (see step.ts) and kept in the node's fifth
// word, and a pattern that repeats itself in space or time finds most of its results already there.
//
// A shorter step, of 2^k generations with k < n - 2, has another result. It is kept in a cell of its own, whose key is
// the node's children with k written into their spare bits. Such a cell is never the child of anything, and results
// for all step sizes live side by side in one index.
//
// The tree ends in leaves. A two-state leaf is 16 rows of 16 bits, top row first, with column x in bit x: rows 0 to 7
// are the key of one cell and rows 8 to 15 of the next. A multi-state leaf is 4x4 bytes, row by row, in one cell.
import { SLOT_BYTES } from "./layout";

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

export function lowerHalfOf(leaf: Node): v128 {
  return v128.load(<usize>leaf * SLOT_BYTES, SLOT_BYTES);
}

export function resultOf(node: Node): u32 {
  return load<u32>(<usize>node * SLOT_BYTES, 16);
}

export function setResult(node: Node, word: u32): void {
  store<u32>(<usize>node * SLOT_BYTES, word, 16);
}

export function isKnown(word: u32): bool {
  return <i32>word >= 0;
}

export function writeSlot(node: Node, key: v128, word: u32): void {
  v128.store(<usize>node * SLOT_BYTES, key);
  setResult(node, word);
}

/** Reads both ends of a cell, which may lie in two cache lines. */
export function touch(node: Node): u32 {
  return load<u32>(<usize>node * SLOT_BYTES) ^ resultOf(node);
}

export function touchPair(leaf: Node): u32 {
  return load<u32>(<usize>leaf * SLOT_BYTES) ^ load<u32>(<usize>leaf * SLOT_BYTES, 32);
}
