// Sets of whole numbers, as lists of intervals that ascend and have gaps between them.
import type { Interval } from "../model/range-kernel.js";

/** The same numbers as a proper list, from intervals in any order, which may touch or overlap. */
export function merged(intervals: readonly Interval[]): Interval[] {
  const result: Interval[] = [];
  for (const [low, high] of intervals.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && low <= last[1] + 1) result[result.length - 1] = [last[0], Math.max(last[1], high)];
    else result.push([low, high]);
  }
  return result;
}

export function includes(intervals: readonly Interval[], number: number): boolean {
  return intervals.some(([low, high]) => low <= number && number <= high);
}

export function shifted(intervals: readonly Interval[], by: number): Interval[] {
  return intervals.map(([low, high]) => [low + by, high + by]);
}

/** The numbers `total - n`, for each n of the set. */
export function subtractedFrom(total: number, intervals: readonly Interval[]): Interval[] {
  return intervals.map(([low, high]): Interval => [total - high, total - low]).reverse();
}

export function complement(intervals: readonly Interval[]): Interval[] {
  const lows = [-Infinity, ...intervals.map(([, high]) => high + 1)];
  return lows.map((low, i) => [low, (intervals[i]?.[0] ?? Infinity) - 1]);
}

/** Those of the numbers that are no further from 0 than `bound`. */
export function within(bound: number, intervals: readonly Interval[]): Interval[] {
  return intervals
    .map(([low, high]): Interval => [Math.max(low, -bound), Math.min(high, bound)])
    .filter(([low, high]) => low <= high);
}
