import type { Output } from "../objects/output-fields.js";
import type { Cycle } from "../period/recurrence.js";
import type { Motion } from "../period/speed.js";

/** A gun or a puffer. The motion is its engine's. */
export interface Emitter extends Cycle {
  /** The cells gained in a period. Where that varies with the phases of its output, it is a rounded mean. */
  readonly growth: bigint;
  /** What a period adds, if that is separate objects. */
  readonly output?: readonly Output[];
  /** Why there is no proof. Without it, all the rest is proved. */
  readonly reason?: string;
}

export function kindOf({ dx, dy }: Motion): "gun" | "puffer" {
  return dx === 0n && dy === 0n ? "gun" : "puffer";
}
