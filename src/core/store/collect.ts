// Collection, and rebuilding the index. Nothing moves: marking rewrites the bitmap of used slots, and a slot that it
// leaves clear is free. The index is rebuilt afterwards, so until then its memory serves as the marking queue.
import {
  Address,
  area,
  buckets,
  capacity,
  fetchAdd,
  index,
  setWord,
  sink,
  twoState,
  usedBitmap,
  wordAt,
} from "./context";
import { bucketOf, hashLeaf, hashNode, tagOf } from "./hash";
import { enter } from "./intern";
import { AREA_KEYS, BUCKET_BYTES, CHUNK_SLOTS, ID_MASK, NEXT_PIECE, SLOT_BYTES, SWEEP_END, TAKEN } from "./layout";
import {
  childrenOf,
  EPOCH_SHIFT,
  isKnown,
  LEAF,
  LEAF_LOWER_HALF,
  Node,
  resultOf,
  setResult,
  touch,
  UNKNOWN,
} from "./node";

/** Any number of threads may share a sweep, each taking this many slots at a time. */
const CLEAR_PIECE: u32 = 1024 * CHUNK_SLOTS;
const REINDEX_PIECE: u32 = 16 * CHUNK_SLOTS;

let head: u32 = 0;
let tail: u32 = 0;
let lowerHalves: u32 = 0;
/** The bitmap as it was before marking began. It sits at the far end of the queue. */
let usedBefore: Address = 0;

function isMarked(node: Node): bool {
  return (wordAt(usedBitmap, node >> 5) & (1 << (node & 31))) !== 0;
}

function setMark(node: Node): void {
  setWord(usedBitmap, node >> 5, wordAt(usedBitmap, node >> 5) | (1 << (node & 31)));
}

export function mark(node: Node): void {
  setWord(index, tail, node);
  tail += u32(!isMarked(node));
  setMark(node);
}

export function beginMarking(): void {
  usedBefore = index + buckets * BUCKET_BYTES - (capacity >> 3);
  memory.copy(usedBefore, usedBitmap, capacity >> 3);
}

export function clearMarks(): void {
  memory.fill(usedBitmap, 0, capacity >> 3);
  memory.fill(usedBitmap, 255, CHUNK_SLOTS >> 3);
  head = 0;
  tail = 0;
  lowerHalves = 0;
}

function markResult(node: Node): void {
  const word = resultOf(node);
  if (isKnown(word)) mark(word & ID_MASK);
}

/** Marks what the marked slots lead to, looking at about `effort` of them. True once there are none left to look at. */
export function trace(followResults: bool, effort: u32): bool {
  const last = head + effort;
  while (head < min(tail, last)) {
    const end = min(tail, head + 64);
    let touched: u32 = 0;
    for (let i = head; i < end; i++) touched ^= touch(wordAt(index, i));
    sink(touched);
    for (; head < end; head++) {
      const node = wordAt(index, head);
      if (resultOf(node) !== LEAF) {
        const children = childrenOf(node);
        mark(i32x4.extract_lane(children, 0));
        mark(i32x4.extract_lane(children, 1));
        mark(i32x4.extract_lane(children, 2));
        mark(i32x4.extract_lane(children, 3));
        if (followResults) markResult(node);
      } else if (twoState) {
        setMark(node + 1);
        lowerHalves++;
      }
    }
  }
  store<u32>(TAKEN, tail + lowerHalves);
  return head === tail;
}

/** Marks the nodes in a range of whole chunks whose results were last used in `epoch`, and those results. */
export function markRecent(epoch: u32, from: u32, to: u32): void {
  for (let base = from; base < to; base += 32) {
    for (let bits = wordAt(usedBefore, base >> 5); bits !== 0; bits &= bits - 1) {
      const node = base + ctz<u32>(bits);
      if (resultOf(node) >> EPOCH_SHIFT !== epoch) continue;
      mark(node);
      markResult(node);
    }
  }
}

/** Empties the sweep's share of the index: as much of it as its slots are of the arena. */
export function clearIndex(): void {
  const end = load<u32>(SWEEP_END);
  const chunkBytes = (buckets * BUCKET_BYTES) / (capacity / CHUNK_SLOTS);
  for (let at = fetchAdd(NEXT_PIECE, CLEAR_PIECE); at < end; at = fetchAdd(NEXT_PIECE, CLEAR_PIECE)) {
    memory.fill(index + (at / CHUNK_SLOTS) * chunkBytes, 0, (min(CLEAR_PIECE, end - at) / CHUNK_SLOTS) * chunkBytes);
  }
}

function reindexChunk(first: u32, collected: bool): void {
  const entries = area + AREA_KEYS;
  let count: u32 = 0;
  let touched: u32 = 0;
  for (let base = first; base < first + CHUNK_SLOTS; base += 32) {
    for (let bits = wordAt(usedBitmap, base >> 5); bits !== 0; bits &= bits - 1) {
      const node = base + ctz<u32>(bits);
      const word = resultOf(node);
      if (word === LEAF_LOWER_HALF) continue;
      const key = <Address>node * SLOT_BYTES;
      const hash = word === LEAF ? hashLeaf(key, twoState ? key + SLOT_BYTES : key) : hashNode(v128.load(key));
      const bucket = bucketOf(hash, index, buckets);
      setWord(entries, count++, bucket);
      setWord(entries, count++, tagOf(hash, word === LEAF) + node);
      if (collected && isKnown(word)) setResult(node, isMarked(word & ID_MASK) ? word & ID_MASK : UNKNOWN);
    }
  }
  for (let i: u32 = 0; i < count; i += 2) touched ^= load<u32>(wordAt(entries, i));
  sink(touched);
  for (let i: u32 = 0; i < count; i += 2) enter(wordAt(entries, i), wordAt(entries, i + 1));
}

function reindexPieces(collected: bool): void {
  const end = load<u32>(SWEEP_END);
  for (let at = fetchAdd(NEXT_PIECE, REINDEX_PIECE); at < end; at = fetchAdd(NEXT_PIECE, REINDEX_PIECE)) {
    const last = min(at + REINDEX_PIECE, end);
    for (let first = max<u32>(at, CHUNK_SLOTS); first < last; first += CHUNK_SLOTS) reindexChunk(first, collected);
  }
}

/** Enters the sweep's used slots in the emptied index. */
export function reindex(): void {
  reindexPieces(false);
}

/** The same after a collection: it also forgets results that were freed, and sets the others back to epoch 0. */
export function reindexCollected(): void {
  reindexPieces(true);
}
