/** The deepest tree: patterns and jumps fit in a square of side 2^MAX_LEVEL. */
export const MAX_LEVEL = 4096;
/** The longest jump is 2^MAX_JUMP_BITS generations, a little over 10^1204. */
export const MAX_JUMP_BITS = 4000;
/** The smallest budget, in bytes. */
export const MIN_MEMORY = 128 * 1024;
/** A 32-bit WebAssembly memory ends here. A larger budget is never reached. */
export const MAX_MEMORY = 2 ** 32;
export const MAX_THREADS = 64;
/** Unless told otherwise, a job may use a thread for each core, up to this many. */
export const MOST_DEFAULT_THREADS = 8;
