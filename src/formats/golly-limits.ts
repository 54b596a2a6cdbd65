// What Golly misreads or refuses in files that are right, as seen by running bgolly. Each function gives a warning, with
// the way out, or nothing.
import { abbreviate } from "../base/print-numbers.js";
import type { Rect } from "../pattern/tree.js";
import type { Rule } from "../rules/model/rule.js";

const INT32_END = 2n ** 31n;
/** Golly cuts a longer line in two, and reads the rest as cells. */
export const GOLLY_LINE_BYTES = 20_000;
export const GOLLY_MACROCELL_LINE_BYTES = 10_000;

/** Golly holds the counts and coordinates of RLE and Life 1.06 in 32 bits, and lets them wrap. It negates y. */
export function farCellsWarning(box: Rect | null): string | undefined {
  const fits = (start: bigint, size: bigint): boolean =>
    start > -INT32_END && start + size <= INT32_END && size <= INT32_END;
  if (box === null || (fits(box.x + 1n, box.width - 1n) && fits(box.y, box.height))) return undefined;
  return "Golly will misplace cells of this file, whose counts or coordinates pass 2^31: for Golly, write a macrocell (.mc) file";
}

export function longCommentWarning(bytes: number, limit: number): string | undefined {
  if (bytes < limit) return undefined;
  const found = `Golly will misread this file, since a name or a comment is ${abbreviate(bytes)} bytes long`;
  return `${found}: for Golly, keep each line below ${abbreviate(limit)}`;
}

export function longRowWarning(width: bigint): string | undefined {
  if (width < GOLLY_LINE_BYTES) return undefined;
  return `Golly will misread rows of ${abbreviate(GOLLY_LINE_BYTES)} cells or more in plaintext: for Golly, write an .rle file`;
}

/** Golly runs Larger than Life, and rules whose background flashes, only in algorithms that read no macrocell. */
export function macrocellRuleWarning({ name, family, kernel }: Rule): string | undefined {
  if (family === "ltl") return "Golly reads no macrocell file under Larger than Life: for Golly, write an .rle file";
  if (kernel.kind !== "bits" || kernel.odd === undefined) return undefined;
  return `Golly refuses a macrocell file under ${name}, which has B0 without S8: for Golly, write an .rle file`;
}
