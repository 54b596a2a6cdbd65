// What one thread knows of the store. Globals belong to an instance, and each thread has an instance of its own.
import {
  AREA_SINK,
  BATCH,
  BUCKETS,
  CAPACITY,
  HINTS,
  INDEX,
  KERNEL,
  KERNEL_STATES,
  THREADED,
  USED_BITMAP,
} from "./layout";

/** A position in memory. Headers, probes and index entries store these in 32 bits. */
export type Address = usize;

export let thread: u32 = 0;
export let area: Address = 0;
export let decisionTree: Address = 0;
export let stack: Address = 0;

export let capacity: u32 = 0;
export let usedBitmap: Address = 0;
export let hints: Address = 0;
export let index: Address = 0;
export let buckets: u32 = 0;
/** How many tags the index has for leaves, and for inner nodes. See `tagOf`. */
export let leafTags: u32 = 0;
export let nodeTags: u32 = 0;
export let batch: u32 = 0;
export let kernel: u32 = 0;
/** Two-state leaves are 16x16 bits in two slots; multi-state leaves are 4x4 bytes in one. */
export let twoState: bool = false;
export let threaded: bool = false;

/** Reads the header again. The arena calls this whenever the header has changed. */
export function attach(threadNumber: u32, areaStart: Address, treeStart: Address, stackStart: Address): void {
  thread = threadNumber;
  area = areaStart;
  decisionTree = treeStart;
  stack = stackStart;
  capacity = load<u32>(CAPACITY);
  usedBitmap = load<Address>(USED_BITMAP);
  hints = load<Address>(HINTS);
  index = load<Address>(INDEX);
  buckets = load<u32>(BUCKETS);
  const tags = min<u32>(u32.MAX_VALUE / capacity - 1, 0xffff);
  leafTags = tags >> 3;
  nodeTags = tags - leafTags;
  batch = load<u32>(BATCH);
  kernel = load<u32>(KERNEL);
  twoState = kernel !== KERNEL_STATES;
  threaded = load<u32>(THREADED) !== 0;
}

/** About how many more nodes this thread may handle before it returns to JavaScript, which can stop it. */
export let effortLeft: i32 = 0;

export function setEffort(nodes: i32): void {
  effortLeft = nodes;
}

export function spendEffort(nodes: i32): void {
  effortLeft -= nodes;
}

export function leafLevel(): u32 {
  return twoState ? 4 : 2;
}

export function wordAt(list: Address, i: u32): u32 {
  return load<u32>(list + (i << 2));
}

export function setWord(list: Address, i: u32, value: u32): void {
  store<u32>(list + (i << 2), value);
}

/** Adds to a counter that all threads share, and gives its old value. */
export function fetchAdd(counter: Address, amount: u32): u32 {
  if (ASC_FEATURE_THREADS) return atomic.add<u32>(counter, amount);
  const old = load<u32>(counter);
  store<u32>(counter, old + amount);
  return old;
}

/** Writes to a word that was 0, unless another thread has got there first. */
export function publish(at: Address, value: u32): bool {
  if (ASC_FEATURE_THREADS) {
    if (threaded) return atomic.cmpxchg<u32>(at, 0, value) === 0;
  }
  store<u32>(at, value);
  return true;
}

/** WebAssembly has no prefetch. Loads whose values end up here cannot be optimised away, and do the same job. */
export function sink(value: u32): void {
  store<u32>(area, value, AREA_SINK);
}
