import { PATTERNS } from "../generated/patterns.js";

export interface BundledPattern {
  /** What the command calls it. */
  readonly name: string;
  readonly rule: string;
  readonly description: string;
  /** The pattern, for `Universe.parse`. */
  readonly rle: string;
}

export const bundledPatterns: readonly BundledPattern[] = PATTERNS;
