// What the methods of a universe take and give.
import type { JobOptions } from "../base/job-options.js";
import type { Integer } from "../base/read-numbers.js";

export interface Stats {
  /** Nodes in the store, garbage included. A two-state leaf counts as two. */
  readonly nodes: number;
  /** All the nodes that have been made, collected or not, counted in the same way. */
  readonly nodesCreated: number;
  /** Bytes of the store in use. */
  readonly memory: number;
  /** The most bytes of the budget that have been in use at once: the store, and the tables and tiles beside it. */
  readonly peakMemory: number;
  readonly collections: number;
  /** Threads that have taken part in a jump. */
  readonly threads: number;
  /** The algorithms that have run this universe or its clones, in the order first used. */
  readonly algorithms: readonly string[];
}

export interface AdvanceOptions extends JobOptions {
  /** @internal Seconds that may pass between two exact generations. */
  readonly pace?: number;
}

export interface EqualsOptions {
  /** Whether a shifted copy counts as equal. Default: false. */
  readonly ignorePosition?: boolean;
}

export interface ComponentsOptions {
  /** Cells at most this far apart, in both x and y, belong together. Default: 1. */
  readonly reach?: Integer;
}

/** x to -x, y to -y, (x, y) to (y, x), or (x, y) to (-y, -x). */
export type Mirror = "left-right" | "top-bottom" | "diagonal" | "antidiagonal";
