// The axes of a plot. Values are bigints of any size until they become positions here.
import { greatest, log2Of } from "../base/arithmetic.js";

export interface Axis {
  readonly ticks: readonly bigint[];
  /** From 0 to 1. A logarithmic axis has no place for 0. */
  place(value: bigint): number | undefined;
}

export function linearAxis(most: bigint): Axis {
  const unit = 10n ** BigInt(Math.max(0, most.toString().length - 2));
  const gap = [1n, 2n, 5n, 10n].map((factor) => factor * unit).find((gap) => most <= 6n * gap) ?? 20n * unit;
  const count = greatest(1n, (most + gap - 1n) / gap);
  return {
    ticks: Array.from({ length: Number(count) + 1 }, (_, i) => BigInt(i) * gap),
    place: (value) => Number((value * 100_000n) / (count * gap)) / 100_000,
  };
}

export function logAxis(most: bigint): Axis {
  const decades = greatest(1n, most - 1n).toString().length;
  const gap = Math.ceil(decades / 8);
  const count = Math.ceil(decades / gap);
  return {
    ticks: Array.from({ length: count + 1 }, (_, i) => 10n ** BigInt(i * gap)),
    place: (value) => (value > 0n ? log2Of(value) / Math.log2(10) / (count * gap) : undefined),
  };
}
