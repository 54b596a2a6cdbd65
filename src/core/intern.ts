// Hash-consing. The index is open-addressed, in buckets of four entries that one vector compare searches. An entry is
// an id under a tag of spare hash bits, so most mismatches never touch a cell. The tag's top bit tells leaves from
// inner nodes, whose keys may be equal.
import { Address, area, buckets, entryIdMask, index, publish, setWord, sink, twoState, wordAt } from "./context";
import { AREA_HASHES, AREA_PAIRS, AREA_SINGLES, BUCKET_BYTES } from "./layout";
import { keyOf, LEAF, LEAF_LOWER_HALF, lowerHalfOf, Node, touch, touchPair, UNKNOWN, writeCell } from "./node";
import { nextFree, takeFree } from "./pool";

const ODD_1: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;
const ODD_2: u64 = ((<u64>0xc2b2ae3d) << 32) | 0x27d4eb4f;
const ODD_3: u64 = ((<u64>0xd6e8feb8) << 32) | 0x6659fd93;

export function hashKey(key: v128, seed: u64): u64 {
  const sum = (<u64>i64x2.extract_lane(key, 0) ^ seed) * ODD_1 + rotl<u64>(i64x2.extract_lane(key, 1) * ODD_2, 29);
  return (sum ^ (sum >> 32)) * ODD_3;
}

export function hashPair(upper: v128, lower: v128): u64 {
  return hashKey(lower, hashKey(upper, 0));
}

/** Scales the hash, so that the index may have any size. */
export function bucketOf(hash: u64): Address {
  return index + <Address>(((hash >> 32) * <u64>buckets) >> 32) * BUCKET_BYTES;
}

export function tagOf(hash: u64, leaf: bool): u32 {
  return ((<u32>hash >> 1) | (u32(leaf) << 31)) & ~entryIdMask;
}

function following(bucket: Address): Address {
  const next = bucket + BUCKET_BYTES;
  return next === index + buckets * BUCKET_BYTES ? index : next;
}

function lanesTagged(entries: v128, tag: u32): u32 {
  return i32x4.bitmask(i32x4.eq(v128.andnot(entries, i32x4.splat(entryIdMask)), i32x4.splat(tag)));
}

function lanesFree(entries: v128): u32 {
  return i32x4.bitmask(i32x4.eq(entries, i32x4.splat(0)));
}

/** The id in the first entry of `bucket` that has this tag, or 0. It has no branch, so loads stay in flight. */
function candidate(bucket: Address, tag: u32): Node {
  const lanes = lanesTagged(v128.load(bucket), tag);
  const id = wordAt(bucket, ctz<u32>(lanes | 8)) ^ tag;
  return id & -u32(id <= entryIdMask);
}

function equal(a: v128, b: v128): bool {
  return !v128.any_true(v128.xor(a, b));
}

/** Enters a cell that the index is known not to hold. */
export function enter(home: Address, entry: u32): void {
  let bucket = home;
  while (true) {
    const free = lanesFree(v128.load(bucket));
    if (free === 0) bucket = following(bucket);
    else if (publish(bucket + (ctz<u32>(free) << 2), entry)) return;
  }
}

/**
 * Searches from `home`, and makes the cell if it is not there. Entries fill from the left and are never removed, so a
 * free one ends the search, and two threads that make the same key contend for the same word.
 */
function findOrMake(home: Address, tag: u32, key: v128, lower: v128, word: u32, pair: bool): Node {
  let bucket = home;
  while (true) {
    const entries = v128.load(bucket);
    const free = lanesFree(entries);
    for (let lanes = lanesTagged(entries, tag) & ~free; lanes !== 0; lanes &= lanes - 1) {
      const id = wordAt(bucket, ctz<u32>(lanes)) & entryIdMask;
      if (equal(keyOf(id), key) && (!pair || equal(lowerHalfOf(id), lower))) return id;
    }
    if (free === 0) {
      bucket = following(bucket);
      continue;
    }
    const pool = area + (pair ? AREA_PAIRS : AREA_SINGLES);
    const id = nextFree(pool);
    writeCell(id, key, word);
    if (pair) writeCell(id + 1, lower, LEAF_LOWER_HALF);
    if (publish(bucket + (ctz<u32>(free) << 2), tag | id)) {
      takeFree(pool);
      return id;
    }
  }
}

/** Notes where the i-th key of a batch belongs. */
export function locate(i: u32, hash: u64, leaf: bool): void {
  store<u32>(area + (i << 3), bucketOf(hash), AREA_HASHES);
  store<u32>(area + (i << 3), tagOf(hash, leaf), AREA_HASHES + 4);
}

export function locatedBucket(i: u32): Address {
  return load<u32>(area + (i << 3), AREA_HASHES);
}

export function locatedTag(i: u32): u32 {
  return load<u32>(area + (i << 3), AREA_HASHES + 4);
}

export function touchBuckets(count: u32): void {
  let touched: u32 = 0;
  for (let i: u32 = 0; i < count; i++) touched ^= load<u32>(locatedBucket(i));
  sink(touched);
}

/**
 * Turns `count` keys into ids, in passes: buckets, then candidate cells, then the comparison. A load that waits for
 * another costs some ten times one that does not, and no load in a pass waits for another. Room must be reserved.
 */
function internCells(keys: Address, count: u32, ids: Address, word: u32): void {
  for (let i: u32 = 0; i < count; i++) locate(i, hashKey(v128.load(keys + (i << 4)), 0), word === LEAF);
  touchBuckets(count);
  for (let i: u32 = 0; i < count; i++) setWord(ids, i, candidate(locatedBucket(i), locatedTag(i)));
  let touched: u32 = 0;
  for (let i: u32 = 0; i < count; i++) touched ^= touch(wordAt(ids, i));
  sink(touched);
  for (let i: u32 = 0; i < count; i++) {
    const key = v128.load(keys + (i << 4));
    if (equal(keyOf(wordAt(ids, i)), key)) continue;
    setWord(ids, i, v128.any_true(key) ? findOrMake(locatedBucket(i), locatedTag(i), key, key, word, false) : 0);
  }
}

function internPairs(keys: Address, count: u32, ids: Address): void {
  for (let i: u32 = 0; i < count; i++) {
    locate(i, hashPair(v128.load(keys + (i << 5)), v128.load(keys + (i << 5), 16)), true);
  }
  touchBuckets(count);
  for (let i: u32 = 0; i < count; i++) setWord(ids, i, candidate(locatedBucket(i), locatedTag(i)));
  let touched: u32 = 0;
  for (let i: u32 = 0; i < count; i++) touched ^= touchPair(wordAt(ids, i));
  sink(touched);
  for (let i: u32 = 0; i < count; i++) {
    const upper = v128.load(keys + (i << 5));
    const lower = v128.load(keys + (i << 5), 16);
    const id = wordAt(ids, i);
    if (equal(keyOf(id), upper) && equal(lowerHalfOf(id), lower)) continue;
    const empty = !v128.any_true(v128.or(upper, lower));
    setWord(ids, i, empty ? 0 : findOrMake(locatedBucket(i), locatedTag(i), upper, lower, LEAF, true));
  }
}

export function internNodes(keys: Address, count: u32, ids: Address): void {
  internCells(keys, count, ids, UNKNOWN);
}

export function internLeaves(keys: Address, count: u32, ids: Address): void {
  if (twoState) internPairs(keys, count, ids);
  else internCells(keys, count, ids, LEAF);
}
