// Where a key belongs in the index.
import { Address } from "./context";
import { BUCKET_BYTES } from "./layout";

const ODD_1: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;
const ODD_2: u64 = ((<u64>0xc2b2ae3d) << 32) | 0x27d4eb4f;
const ODD_3: u64 = ((<u64>0xd6e8feb8) << 32) | 0x6659fd93;

/** For the key at an address. Ids are spread evenly enough for two multiplications to do. */
export function hashNode(key: Address): u32 {
  return <u32>((load<u64>(key) * ODD_1 + load<u64>(key, 8) * ODD_2) >> 32);
}

function stir(seed: u64, half: Address): u64 {
  const sum = (load<u64>(half) ^ seed) * ODD_1 + rotl<u64>(load<u64>(half, 8) * ODD_2, 29);
  return (sum ^ (sum >> 32)) * ODD_3;
}

/** Cells are far from evenly spread, so a leaf needs more mixing. A multi-state leaf is both of its halves. */
export function hashLeaf(upper: Address, lower: Address): u32 {
  return <u32>(stir(stir(0, upper), lower) >> 32);
}

/** The high bits of the hash pick the bucket, by scaling, so that the index may have any size. */
export function bucketOf(hash: u32, index: Address, buckets: u32): Address {
  return index + <Address>((<u64>hash * <u64>buckets) >> 32) * BUCKET_BYTES;
}

/** The low bits make the tag, above one that tells leaves from inner nodes, whose keys may be equal. */
export function tagOf(hash: u32, leaf: bool, idMask: u32): u32 {
  return ((hash << 1) | u32(leaf)) * (idMask + 1);
}
