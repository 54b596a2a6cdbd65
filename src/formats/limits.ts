import { badInput, HashLifeError } from "../base/errors.js";
import { abbreviate, formatSize } from "../base/print-numbers.js";

/** The most text in a pattern file, once unpacked. A JavaScript string ends at about 537 million characters. */
export const MAX_TEXT_BYTES = 500_000_000;

/** The longest run of live cells in an RLE. Runs of dead cells and of rows are bound only by the tree's depth. */
export const MAX_RUN_LENGTH = 1_000_000_000;

/** The most runs of live cells in an RLE that is written. */
export const MAX_RLE_RUNS = 50_000_000;

/** The largest bounding box, in cells, that is written as plaintext. */
export const MAX_PLAINTEXT_AREA = 100_000_000;

/** The most cells in a Life 1.05 or 1.06 file. */
export const MAX_LISTED_CELLS = 10_000_000;

/** The most digits in a count, a coordinate or a generation. */
export const MAX_DIGITS = 10_000;

/** Text of this size is read under any budget. */
export const FREE_TEXT_BYTES = 32 * 2 ** 20;

/** The most text that is read under a budget. While it is decoded it is held three times: as bytes, in pieces and whole. */
export function mostTextBytes(memory: number): number {
  return Math.min(MAX_TEXT_BYTES, roomForText(memory));
}

function roomForText(memory: number): number {
  return Math.max(FREE_TEXT_BYTES, Math.floor(memory / 3));
}

/** Throws `memory-limit` if a text that takes this many bytes is too large for the budget. */
export function checkTextFits(bytes: number, memory: number, file: string | undefined): void {
  if (bytes <= roomForText(memory)) return;
  const found = `the text is over ${formatSize(roomForText(memory))}, and does not fit in ${formatSize(memory)} of memory`;
  throw new HashLifeError("memory-limit", `${found}: reading takes three times its size`, { file });
}

/** Throws `bad-input` if no budget would take a file of this size, and `memory-limit` if a larger one would. */
export function checkTextSize(bytes: number, memory: number, file: string | undefined, doubt = ""): void {
  if (bytes > MAX_TEXT_BYTES) {
    const found = `the text is over ${abbreviate(MAX_TEXT_BYTES)} bytes, which is the limit${doubt}`;
    throw badInput(`${found}: a macrocell (.mc) file of the same pattern is usually far smaller`, { file });
  }
  checkTextFits(bytes, memory, file);
}
