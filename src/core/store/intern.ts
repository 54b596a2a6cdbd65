// Hash-consing. The index is open-addressed, in buckets of four entries that one vector compare searches. An entry is
// an id plus a tag made from the hash, so most mismatches never touch a slot.
//
// HashLife waits for memory, and a load that depends on another costs some ten times one that does not. So keys are
// looked up many at a time, in three passes: they are hashed, their buckets are read, and the slots that those name
// are compared with them. Only then does anything branch on what was found. The processor looks some 200 instructions
// ahead, so a pass must be short to keep many loads in flight: each takes four keys at a time, in about 30 instructions.
// V8 reads a global afresh after every store, so the loops work on copies.
import { Address, area, buckets, capacity, index, publish, setWord, sink, twoState, wordAt } from "./context";
import {
  bucketOf,
  firstTag,
  fourBucketsOf,
  fourTagsOf,
  hashFourNodes,
  hashLeaf,
  hashNode,
  tagCount,
  tagOf,
} from "./hash";
import { AREA_ADDRESSES, AREA_HASHES, AREA_MADE, AREA_PAIRS, AREA_SINGLES, BUCKET_BYTES, SLOT_BYTES } from "./layout";
import { keyOf, LEAF, LEAF_LOWER_HALF, lowerHalfOf, Node, UNKNOWN, writeSlot } from "./node";
import { nextFree, takeFree } from "./pool";

function following(bucket: Address): Address {
  const next = bucket + BUCKET_BYTES;
  return next === index + buckets * BUCKET_BYTES ? index : next;
}

function lanesTagged(entries: v128, tag: u32): u32 {
  return i32x4.bitmask(i32x4.lt_u(i32x4.sub(entries, i32x4.splat(tag)), i32x4.splat(capacity)));
}

function lanesFree(entries: v128): u32 {
  return i32x4.bitmask(i32x4.eq(entries, i32x4.splat(0)));
}

function equal(a: v128, b: v128): bool {
  return !v128.any_true(v128.xor(a, b));
}

/** Enters a slot that the index is known not to hold. */
export function enter(home: Address, entry: u32): void {
  let bucket = home;
  while (true) {
    const free = lanesFree(v128.load(bucket));
    if (free === 0) bucket = following(bucket);
    else if (publish(bucket + (ctz<u32>(free) << 2), entry)) return;
  }
}

/**
 * The full search, which makes the slot if it is not there. Entries fill from the left and are never removed, so a
 * free one ends the search, and two threads that make the same key contend for the same word.
 */
function findOrMake(hash: u32, key: v128, lower: v128, word: u32, pair: bool): Node {
  const tag = tagOf(hash, word === LEAF);
  let bucket = bucketOf(hash, index, buckets);
  while (true) {
    const entries = v128.load(bucket);
    const free = lanesFree(entries);
    for (let lanes = lanesTagged(entries, tag); lanes !== 0; lanes &= lanes - 1) {
      const id = wordAt(bucket, ctz<u32>(lanes)) - tag;
      if (equal(keyOf(id), key) && (!pair || equal(lowerHalfOf(id), lower))) return id;
    }
    if (free === 0) {
      bucket = following(bucket);
      continue;
    }
    const pool = area + (pair ? AREA_PAIRS : AREA_SINGLES);
    const id = nextFree(pool);
    writeSlot(id, key, word);
    if (pair) writeSlot(id + 1, lower, LEAF_LOWER_HALF);
    if (publish(bucket + (ctz<u32>(free) << 2), tag + id)) {
      takeFree(pool);
      store<u32>(area, load<u32>(area, AREA_MADE) + 1, AREA_MADE);
      return id;
    }
  }
}

/** Keeps four hashes and the addresses of their buckets. An empty key gets address 0, where there are only zeros. */
function keepHashes(at: Address, hashes: v128, start: v128, size: v128): void {
  v128.store(at, hashes, AREA_HASHES);
  v128.store(at, v128.andnot(fourBucketsOf(hashes, start, size), i32x4.eq(hashes, i32x4.splat(0))), AREA_ADDRESSES);
}

/** The first pass. It fills up the last four with empty keys, so that they fetch nothing. */
function hashAll(keys: Address, count: u32, leaf: bool, pair: bool): void {
  const start = i32x4.splat(<u32>index);
  const size = i32x4.splat(buckets);
  const first = area;
  const end = first + (count << 2);
  for (let i: u32 = 0; leaf && i < count; i++) {
    const key = keys + (i << (pair ? 5 : 4));
    setWord(first + AREA_HASHES, i, hashLeaf(key, pair ? key + 16 : key));
  }
  for (let at = first, key = keys; at < end; at += 16, key += 64) {
    keepHashes(at, leaf ? v128.load(at, AREA_HASHES) : hashFourNodes(key), start, size);
  }
  v128.store(end, i32x4.splat(0), AREA_ADDRESSES);
}

function leastOfHalves(a: v128, b: v128): v128 {
  return i32x4.min_u(v128.shuffle<u32>(a, b, 0, 4, 1, 5), v128.shuffle<u32>(a, b, 2, 6, 3, 7));
}

/** The least lane of each of four vectors. */
function leastOfEach(a: v128, b: v128, c: v128, d: v128): v128 {
  const first = leastOfHalves(a, b);
  const second = leastOfHalves(c, d);
  return i32x4.min_u(v128.shuffle<u64>(first, second, 0, 2), v128.shuffle<u64>(first, second, 1, 3));
}

/** The second pass: for each key, an id that has its tag in its bucket, or 0. The slot's address replaces the bucket's. */
function pickCandidates(count: u32, ids: Address, leaf: bool): void {
  const first = i32x4.splat(firstTag(leaf));
  const choices = i32x4.splat(tagCount(leaf));
  const capacities = i32x4.splat(capacity);
  const slotBytes = i32x4.splat(SLOT_BYTES);
  for (let at = area, end = at + (count << 2), out = ids; at < end; at += 16, out += 16) {
    const tags = fourTagsOf(v128.load(at, AREA_HASHES), first, choices, capacities);
    // Taking the right tag off an entry leaves its id, and any other leaves a greater number.
    const least = leastOfEach(
      i32x4.sub(v128.load(load<u32>(at, AREA_ADDRESSES)), v128.shuffle<u32>(tags, tags, 0, 0, 0, 0)),
      i32x4.sub(v128.load(load<u32>(at, AREA_ADDRESSES + 4)), v128.shuffle<u32>(tags, tags, 1, 1, 1, 1)),
      i32x4.sub(v128.load(load<u32>(at, AREA_ADDRESSES + 8)), v128.shuffle<u32>(tags, tags, 2, 2, 2, 2)),
      i32x4.sub(v128.load(load<u32>(at, AREA_ADDRESSES + 12)), v128.shuffle<u32>(tags, tags, 3, 3, 3, 3)),
    );
    const candidates = v128.andnot(least, i32x4.ge_u(least, capacities));
    v128.store(out, candidates);
    v128.store(at, i32x4.mul(candidates, slotBytes), AREA_ADDRESSES);
  }
}

/** All ones in each lane in which a slot agrees with a key. */
function agreement(slot: Address, key: Address, pair: bool): v128 {
  const upper = i32x4.eq(v128.load(slot), v128.load(key));
  return pair ? v128.and(upper, i32x4.eq(v128.load(slot, SLOT_BYTES), v128.load(key, 16))) : upper;
}

/** The third pass, for up to 64 keys: a bit for each whose candidate is not its slot. It fetches their results too. */
function findWrong(keys: Address, first: u32, count: u32, pair: bool): u64 {
  const stride: u32 = pair ? 32 : 16;
  let right: u64 = 0;
  let touched: u32 = 0;
  for (let i: u32 = 0, at = area + (first << 2), key = keys + first * stride; i < count; i += 4) {
    const a = load<u32>(at, AREA_ADDRESSES);
    const b = load<u32>(at, AREA_ADDRESSES + 4);
    const c = load<u32>(at, AREA_ADDRESSES + 8);
    const d = load<u32>(at, AREA_ADDRESSES + 12);
    if (!pair) touched ^= load<u32>(a, 16) ^ load<u32>(b, 16) ^ load<u32>(c, 16) ^ load<u32>(d, 16);
    // Narrowing leaves a byte for each lane, and so a word for each key.
    const words = i8x16.narrow_i16x8_s(
      i16x8.narrow_i32x4_s(agreement(a, key, pair), agreement(b, key + stride, pair)),
      i16x8.narrow_i32x4_s(agreement(c, key + 2 * stride, pair), agreement(d, key + 3 * stride, pair)),
    );
    right |= (<u64>i32x4.bitmask(i32x4.eq(words, i32x4.splat(-1)))) << i;
    at += 16;
    key += 4 * stride;
  }
  sink(touched);
  return ~right & (u64.MAX_VALUE >> (64 - count));
}

function internAll(keys: Address, count: u32, ids: Address, word: u32, pair: bool): void {
  hashAll(keys, count, word === LEAF, pair);
  pickCandidates(count, ids, word === LEAF);
  for (let first: u32 = 0; first < count; first += 64) {
    for (let wrong = findWrong(keys, first, min<u32>(64, count - first), pair); wrong !== 0; wrong &= wrong - 1) {
      const i = first + <u32>ctz<u64>(wrong);
      const key = keys + (i << (pair ? 5 : 4));
      const hash = wordAt(area + AREA_HASHES, i);
      setWord(ids, i, findOrMake(hash, v128.load(key), v128.load(pair ? key + 16 : key), word, pair));
    }
  }
}

/** The id for one key, for which passes would be no gain. Room for it must have been reserved. */
export function internNode(key: v128): Node {
  return v128.any_true(key) ? findOrMake(hashNode(key), key, key, UNKNOWN, false) : 0;
}

/** The id of the one leaf whose rows are at `key`, or 0 if it is empty. Room for it must have been reserved. */
export function internLeaf(key: Address): Node {
  const rest = twoState ? key + 16 : key;
  const upper = v128.load(key);
  const lower = v128.load(rest);
  return v128.any_true(v128.or(upper, lower)) ? findOrMake(hashLeaf(key, rest), upper, lower, LEAF, twoState) : 0;
}

/** Turns `count` keys into ids, and may write to three more. Room for the slots must have been reserved. */
export function internNodes(keys: Address, count: u32, ids: Address): void {
  internAll(keys, count, ids, UNKNOWN, false);
}

export function internLeaves(keys: Address, count: u32, ids: Address): void {
  if (twoState) internAll(keys, count, ids, LEAF, true);
  else internAll(keys, count, ids, LEAF, false);
}
