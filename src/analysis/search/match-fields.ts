// What `find` and `replace` take and give.
import type { Integer } from "../../base/read-numbers.js";
import type { Mirror } from "../../universe/method-types.js";

export interface MatchOptions {
  /** Tries the target only as it is given. Default: in every phase, under every symmetry of the rule. */
  readonly exact?: boolean;
  /** No other live cell may be this near a match, in both x and y. Default: 1. */
  readonly halo?: Integer;
  /** Told if the target may have phases that were not tried. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

/**
 * Turns are clockwise, and mirrors are those of `reflect`. Only a hexagonal rule has the turns by sixths of a circle,
 * alone or after the mirror `diagonal`.
 */
export type MatchOrientation =
  "none" | `rotate-${90 | 180 | 270}` | Mirror | `${"" | "diagonal-"}rotate-${60 | 120 | 240 | 300}`;

/** A copy of a target, and the box around its live cells. */
export interface Match {
  readonly x: bigint;
  readonly y: bigint;
  readonly width: bigint;
  readonly height: bigint;
  /** The fewest generations after which the target, turned or mirrored, fits here. */
  readonly phase: number;
  /** The first that fits in that phase. */
  readonly orientation: MatchOrientation;
}
