// Where a key belongs in the index. The empty key, of a node or of a leaf, has the hash 0.
import { Address, capacity, leafTags, nodeTags } from "./context";
import { BUCKET_BYTES } from "./layout";

const ODD_1: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;
const ODD_2: u64 = ((<u64>0xc2b2ae3d) << 32) | 0x27d4eb4f;
const ODD_3: u64 = ((<u64>0xd6e8feb8) << 32) | 0x6659fd93;
/** The hashes in one bucket differ only in their low bits, and multiplying by this spreads that upwards. */
const TAG_MIXER: u32 = 0x9e3779b1;

/** A node's hash is the sum of these four terms. The shift lets the spare bits of a key reach more than the top of it. */
function terms(key: v128): v128 {
  return i32x4.mul(v128.xor(key, i32x4.shr_u(key, 16)), i32x4(0x9e3779b1, 0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f));
}

function sumsOfHalves(a: v128, b: v128): v128 {
  return i32x4.add(v128.shuffle<u32>(a, b, 0, 4, 1, 5), v128.shuffle<u32>(a, b, 2, 6, 3, 7));
}

/** The hashes of four keys that lie one after the other. */
export function hashFourNodes(keys: Address): v128 {
  const first = sumsOfHalves(terms(v128.load(keys, 0)), terms(v128.load(keys, 16)));
  const second = sumsOfHalves(terms(v128.load(keys, 32)), terms(v128.load(keys, 48)));
  return i32x4.add(v128.shuffle<u64>(first, second, 0, 2), v128.shuffle<u64>(first, second, 1, 3));
}

export function hashNode(key: v128): u32 {
  const four = terms(key);
  const two = i32x4.add(four, v128.shuffle<u32>(four, four, 2, 3, 0, 1));
  return i32x4.extract_lane(two, 0) + i32x4.extract_lane(two, 1);
}

function stir(seed: u64, half: Address): u64 {
  const sum = (load<u64>(half) ^ seed) * ODD_1 + rotl<u64>(load<u64>(half, 8) * ODD_2, 29);
  return (sum ^ (sum >> 32)) * ODD_3;
}

/** Cells are far less evenly spread than ids, so a leaf needs more mixing. A multi-state leaf is both of its halves. */
export function hashLeaf(upper: Address, lower: Address): u32 {
  return <u32>(stir(stir(0, upper), lower) >> 32);
}

/** The high bits of the hash pick the bucket, by scaling, so that the index may have any size. */
export function bucketOf(hash: u32, index: Address, buckets: u32): Address {
  return index + <Address>((<u64>hash * <u64>buckets) >> 32) * BUCKET_BYTES;
}

/** The same for four hashes, with `index` and `buckets` in every lane. */
export function fourBucketsOf(hashes: v128, index: v128, buckets: v128): v128 {
  const low = i64x2.extmul_low_i32x4_u(hashes, buckets);
  const high = i64x2.extmul_high_i32x4_u(hashes, buckets);
  return i32x4.add(index, i32x4.shl(v128.shuffle<u32>(low, high, 1, 3, 5, 7), ctz<i32>(BUCKET_BYTES)));
}

/**
 * An entry of the index is an id plus a tag, which is a multiple of the capacity that the hash picks.
 * A large store has room for only some thirty. Inner nodes and leaves, whose keys may be equal, each have a range of
 * their own, and neither has the tag 0, which free entries would seem to have.
 */
export function tagOf(hash: u32, leaf: bool): u32 {
  return (((((hash * TAG_MIXER) >> 16) * tagCount(leaf)) >> 16) + firstTag(leaf)) * capacity;
}

export function firstTag(leaf: bool): u32 {
  return leaf ? 1 : 1 + leafTags;
}

export function tagCount(leaf: bool): u32 {
  return leaf ? leafTags : nodeTags;
}

/** The same for four hashes, with `firstTag`, `tagCount` and the capacity in every lane. */
export function fourTagsOf(hashes: v128, first: v128, count: v128, capacities: v128): v128 {
  const mixed = i32x4.shr_u(i32x4.mul(hashes, i32x4.splat(TAG_MIXER)), 16);
  return i32x4.mul(i32x4.add(i32x4.shr_u(i32x4.mul(mixed, count), 16), first), capacities);
}
