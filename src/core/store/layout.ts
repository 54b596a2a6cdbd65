// The memory map. This file is both AssemblyScript and TypeScript: the core and src/store read the same numbers.
//
//   | empty node, header | arena of slots | used bitmap | hints | index | one area per thread |
//
// Only the arena stays put. When it grows, all that follows moves up and the arena takes over the old pages.

/** A slot is four 32-bit words and a fifth for its result. An id is a slot's position in the arena. */
export const SLOT_WORDS = 5;
export const SLOT_BYTES = 4 * SLOT_WORDS;
/** Slots are handed to threads, and indexed, a chunk at a time. The first chunk holds the header. */
export const CHUNK_SLOTS = 256;
/** A 32-bit memory holds fewer than 2^28 slots, so every word of a slot has four bits to spare. */
export const ID_MASK = 0x0fffffff;
export const BUCKET_BYTES = 16;
export const PAGE_BYTES = 65536;
/** The operating system hands memory out in pieces of at least this size, each when it is first written to. */
export const SYSTEM_PAGE_BYTES = 4096;

/** The most nodes of one level that are stepped together. */
export const MAX_BATCH = 32;
export const MAX_SUBNODES = 9 * MAX_BATCH;
/** The most slots that one node can add between two safe points: nine centres, four squares and a result. */
export const MAX_NEW_NODES = 14;

// The header, as byte addresses of 32-bit words. The 64 bytes below it stay zero: they are node 0 and leaf 0.
export const CAPACITY = 64;
export const USED_BITMAP = 68;
export const INDEX = 72;
export const BUCKETS = 76;
export const BATCH = 80;
export const KERNEL = 84;
/** The step in progress is 2^STEP generations long. */
export const STEP = 88;
/** Set when that step is one generation of a B0 rule, taken from an odd generation. */
export const ODD = 92;
export const ROOT = 96;
export const ROOT_LEVEL = 100;
/** 0 to 7: what a result is stamped with when it is used, so that the collector can keep the recent ones. */
export const EPOCH = 104;
export const THREADED = 108;
/** The rule's reach, rounded up to a power of two, is 2^REACH_LOG2. */
export const REACH_LOG2 = 112;
/** In a step of pairs, the level at which they hand over to ordinary nodes. */
export const LAYER_LEVEL = 116;
/** Under a rule of long range, the level of the base case. It is 0 under a rule on 3x3 cells. */
export const WINDOW_LEVEL = 120;
export const HINTS = 124;
/** Asks every thread to come to a safe point. Like each word below, it has a cache line to itself. */
export const STOP = 128;
/** The next chunk to allocate from. */
export const NEXT_CHUNK = 192;
/** Slots in use or in a thread's pool. */
export const TAKEN = 196;
/** The next piece of a sweep that threads share. */
export const NEXT_PIECE = 256;
/** The slot, or the page, at which that sweep ends. */
export const SWEEP_END = 260;
/** Pairs that have been stepped, since this was last set to 0. */
export const PAIRS_STEPPED = 320;
/** Likewise, squares of LAYER_LEVEL along the diagonals of new pairs whose layers both had cells and were apart. */
export const MEETINGS_SKIPPED = 324;
/** The rule, in the form that its kernel takes. */
export const RULE = 512;
/** Where the second of the two tables of a B0 rule starts, from RULE. */
export const ODD_RULE = 512;

export const KERNEL_LIFE = 0;
export const KERNEL_COUNTS = 1;
export const KERNEL_TABLE = 2;
export const KERNEL_STATES = 3;

// A frame holds the nodes of one level that a thread is stepping, and the pieces that they are waiting for.
export const FRAME_NODES = 20;
export const FRAME_PIECES = FRAME_NODES + 4 * MAX_BATCH;
export const FRAME_MISSING = FRAME_PIECES + 4 * (MAX_SUBNODES + 4);
export const FRAME_BYTES = FRAME_MISSING + 2 * MAX_SUBNODES;

// Its phases.
export const BEGIN = 0;
export const FIRST_HALF = 1;
export const SECOND_HALF = 2;
/** For pairs only, after BEGIN: those that are left have no shortcut. */
export const EXAMINED = 3;

// A thread's area, as offsets. It holds no addresses, so it can move. Its decision tree and stack follow it.
/** The level of the frame being worked on; 0 or above ROOT_LEVEL when the thread has none. */
export const AREA_LEVEL = 0;
/** How many words of the decision tree are in use. */
export const AREA_TREE_WORDS = 4;
export const AREA_SINK = 8;
/** How many nodes and leaves the thread has made since this was last set to 0. It is the measure of work. */
export const AREA_MADE = 12;
/** Likewise, how many batches it has begun to step, and how many nodes were in them. */
export const AREA_BATCHES = 16;
export const AREA_BATCHED = 20;
/** Likewise, how many generations of 32x32 cells it has run through the rule's own circuit. */
export const AREA_CIRCUIT_RUNS = 24;
export const POOL_BYTES = 16 + 4 * (MAX_NEW_NODES * MAX_BATCH + CHUNK_SLOTS);
export const AREA_SINGLES = 64;
export const AREA_PAIRS = AREA_SINGLES + POOL_BYTES;
/** The 8x8 cells that the multi-state kernel works on, twice. */
export const AREA_GRID = AREA_PAIRS + POOL_BYTES;
/** A word for each key that is being looked up: its hash, the address to read next, and its id. */
const LOOK_UP_BYTES = 4 * (MAX_SUBNODES + 16);
export const AREA_HASHES = AREA_GRID + 160;
export const AREA_ADDRESSES = AREA_HASHES + LOOK_UP_BYTES;
export const AREA_IDS = AREA_ADDRESSES + LOOK_UP_BYTES;
export const AREA_KEYS = AREA_IDS + LOOK_UP_BYTES;
/** The longest list of lanes. */
export const MOST_INTERVALS = 64;
/** For the streams algorithm: two lists of sub-nodes, or the intervals of four lists of lanes. */
export const AREA_SCRATCH = AREA_KEYS + 32 * MAX_SUBNODES;
export const AREA_BYTES = AREA_SCRATCH + 8 * MAX_SUBNODES;

// Why `run` returned.
export const DONE = 0;
export const PAUSED = 1;
export const FULL = 2;
/** Making room has not helped, again and again. */
export const TOO_LARGE = 3;
