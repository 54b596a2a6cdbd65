// Hash-consing. The index is open-addressed, in buckets of four entries that one vector compare searches. An entry is
// an id under a tag of spare hash bits, so most mismatches never touch a slot.
//
// HashLife waits for memory, and a load that depends on another costs some ten times one that does not. So keys are
// looked up many at a time, in passes: the buckets are fetched, then the slots that they name, and only then does
// anything branch on what was found. A pass that fetches does nothing else, because the processor looks only some 200
// instructions ahead: merging it with its neighbour keeps fewer loads in flight, and measured 10 to 25% slower.
// V8 reads a global afresh after every store, so the loops work on copies.
import { Address, area, buckets, entryIdMask, index, publish, setWord, sink, twoState, wordAt } from "./context";
import { bucketOf, hashLeaf, hashNode, tagOf } from "./hash";
import { AREA_MADE, AREA_PAIRS, AREA_PROBES, AREA_SINGLES, BUCKET_BYTES, PROBE_BYTES } from "./layout";
import { keyOf, LEAF, LEAF_LOWER_HALF, lowerHalfOf, Node, touch, touchPair, UNKNOWN, writeSlot } from "./node";
import { nextFree, takeFree } from "./pool";

/** One look-up in progress. */
@unmanaged
export class Probe {
  bucket: Address = 0;
  tag: u32 = 0;
  /** Which key of the batch it is for. */
  position: u32 = 0;
  /** The likeliest slot, or 0. */
  candidate: Node = 0;
}

function following(bucket: Address): Address {
  const next = bucket + BUCKET_BYTES;
  return next === index + buckets * BUCKET_BYTES ? index : next;
}

function lanesTagged(entries: v128, tag: u32, idMasks: v128): u32 {
  return i32x4.bitmask(i32x4.eq(v128.andnot(entries, idMasks), i32x4.splat(tag)));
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
function findOrMake(probe: Probe, key: v128, lower: v128, word: u32, pair: bool): Node {
  const tag = probe.tag;
  let bucket = probe.bucket;
  while (true) {
    const entries = v128.load(bucket);
    const free = lanesFree(entries);
    for (let lanes = lanesTagged(entries, tag, i32x4.splat(entryIdMask)) & ~free; lanes !== 0; lanes &= lanes - 1) {
      const id = wordAt(bucket, ctz<u32>(lanes)) ^ tag;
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
    if (publish(bucket + (ctz<u32>(free) << 2), tag | id)) {
      takeFree(pool);
      store<u32>(area, load<u32>(area, AREA_MADE) + 1, AREA_MADE);
      return id;
    }
  }
}

/** Makes a probe for each key that is not empty, and gives the end of the probes. */
function locate(keys: Address, count: u32, ids: Address, leaf: bool, pair: bool): Address {
  const start = index;
  const size = buckets;
  const idMask = entryIdMask;
  let end = area + AREA_PROBES;
  for (let i: u32 = 0; i < count; i++) {
    const key = keys + (i << (pair ? 5 : 4));
    const lower = pair ? key + 16 : key;
    const hash = leaf ? hashLeaf(key, lower) : hashNode(key);
    const isNeeded = (load<u64>(key) | load<u64>(key, 8) | load<u64>(lower) | load<u64>(lower, 8)) !== 0;
    const probe = changetype<Probe>(end);
    probe.bucket = bucketOf(hash, start, size);
    probe.tag = tagOf(hash, leaf, idMask);
    probe.position = i;
    setWord(ids, i, 0);
    end += u32(isNeeded) * PROBE_BYTES;
  }
  return end;
}

function fetchBuckets(end: Address): void {
  let touched: u32 = 0;
  for (let at = area + AREA_PROBES; at < end; at += PROBE_BYTES) touched ^= load<u32>(changetype<Probe>(at).bucket);
  sink(touched);
}

/** Picks the first slot in each bucket that has the right tag. */
function pickCandidates(end: Address): void {
  const idMask = entryIdMask;
  const idMasks = i32x4.splat(idMask);
  for (let at = area + AREA_PROBES; at < end; at += PROBE_BYTES) {
    const probe = changetype<Probe>(at);
    const bucket = probe.bucket;
    const tag = probe.tag;
    const id = wordAt(bucket, ctz<u32>(lanesTagged(v128.load(bucket), tag, idMasks) | 8)) ^ tag;
    probe.candidate = id & -u32(id <= idMask);
  }
}

function fetchCandidates(end: Address, pair: bool): void {
  let touched: u32 = 0;
  for (let at = area + AREA_PROBES; at < end; at += PROBE_BYTES) {
    const candidate = changetype<Probe>(at).candidate;
    touched ^= pair ? touchPair(candidate) : touch(candidate);
  }
  sink(touched);
}

function resolve(keys: Address, end: Address, ids: Address, word: u32, pair: bool): void {
  for (let at = area + AREA_PROBES; at < end; at += PROBE_BYTES) {
    const probe = changetype<Probe>(at);
    const i = probe.position;
    const key = v128.load(keys + (i << (pair ? 5 : 4)));
    const lower = pair ? v128.load(keys + (i << 5), 16) : key;
    let id = probe.candidate;
    if (!equal(keyOf(id), key) || (pair && !equal(lowerHalfOf(id), lower)))
      id = findOrMake(probe, key, lower, word, pair);
    setWord(ids, i, id);
  }
}

/** The id for one key, for which passes would be no gain. Room for it must have been reserved. */
export function internNode(key: Address): Node {
  if (!v128.any_true(v128.load(key))) return 0;
  const hash = hashNode(key);
  const probe = changetype<Probe>(area + AREA_PROBES);
  probe.bucket = bucketOf(hash, index, buckets);
  probe.tag = tagOf(hash, false, entryIdMask);
  return findOrMake(probe, v128.load(key), v128.load(key), UNKNOWN, false);
}

/** Turns `count` keys into ids. Room for them must have been reserved. */
export function internNodes(keys: Address, count: u32, ids: Address): void {
  const end = locate(keys, count, ids, false, false);
  fetchBuckets(end);
  pickCandidates(end);
  fetchCandidates(end, false);
  resolve(keys, end, ids, UNKNOWN, false);
}

export function internLeaves(keys: Address, count: u32, ids: Address): void {
  const end = locate(keys, count, ids, true, twoState);
  fetchBuckets(end);
  pickCandidates(end);
  fetchCandidates(end, twoState);
  resolve(keys, end, ids, LEAF, twoState);
}
