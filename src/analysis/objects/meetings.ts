// When two periodic patterns come close. Cells that are more than twice the rule's reach apart, in x or in y, affect no
// cell in common, so patterns that stay that far apart each run as if alone. All the arithmetic here is exact.

import { divideDown, gcd, greatest, least } from "../../base/arithmetic.js";
import { spend, type Work } from "../../base/job.js";
import type { Rect } from "../../pattern/tree.js";
import type { Motion } from "../period/speed.js";
import type { Claim } from "./cell-lists.js";

/**
 * A box that moves smoothly by (dx, dy) in each period, and holds a pattern at every generation. Its edges are those at
 * time 0, multiplied by the period to make them whole. `right` and `bottom` lie just outside it.
 */
export interface Track extends Motion {
  readonly left: bigint;
  readonly top: bigint;
  readonly right: bigint;
  readonly bottom: bigint;
}

/** The first and last times at which two tracks, given by index, may be close. */
export interface Crossing {
  readonly tracks: readonly [number, number];
  readonly from: bigint;
  readonly to: bigint;
}

export const AT_REST: Motion = { period: 1n, dx: 0n, dy: 0n };

const CROSSING_BYTES = 200;
/** A few milliseconds' worth, which cost about as much as a quarter as many new nodes. */
const PAIRS_BETWEEN_PAUSES = 8192;
/** So few boxes are compared pair by pair. */
const FEW_BOXES = 12;

/** The track of a pattern whose phases have these bounding boxes. */
export function trackAround(boxes: readonly Rect[], { period, dx, dy }: Motion): Track {
  const edges = (edge: (box: Rect) => bigint, shift: bigint): bigint[] =>
    boxes.map((box, time) => edge(box) * period - shift * BigInt(time));
  return {
    period,
    dx,
    dy,
    left: edges(({ x }) => x, dx).reduce(least),
    top: edges(({ y }) => y, dy).reduce(least),
    right: edges(({ x, width }) => x + width, dx).reduce(greatest),
    bottom: edges(({ y, height }) => y + height, dy).reduce(greatest),
  };
}

/** A track with its edges moved by (dx, dy), which like them are multiplied by its period. */
export function slid(track: Track, dx: bigint, dy: bigint): Track {
  return { ...track, left: track.left + dx, right: track.right + dx, top: track.top + dy, bottom: track.bottom + dy };
}

/** The track of a rectangle that stays in place. */
export function trackAtRest({ x, y, width, height }: Rect): Track {
  return { ...AT_REST, left: x, top: y, right: x + width, bottom: y + height };
}

/** The smallest rectangle of whole cells around a track at time 0. */
export function boxAtStart({ left, top, right, bottom, period }: Track): Rect {
  const [x, y] = [divideDown(left, period), divideDown(top, period)];
  return { x, y, width: -divideDown(-right, period) - x, height: -divideDown(-bottom, period) - y };
}

export function sameVelocity(a: Motion, b: Motion): boolean {
  return a.dx * b.period === b.dx * a.period && a.dy * b.period === b.dy * a.period;
}

/** The most empty columns or rows between two boxes whose cells can still affect one cell. */
export function closeGap(reach: number): bigint {
  return BigInt(2 * reach - 1);
}

type Times = "always" | "never" | readonly [from: bigint, to: bigint];

/** The whole times t at which `low <= velocity * t <= high`. */
function timesBetween(low: bigint, high: bigint, velocity: bigint): Times {
  if (velocity === 0n) return low <= 0n && high >= 0n ? "always" : "never";
  if (velocity < 0n) return timesBetween(-high, -low, -velocity);
  return [-divideDown(-low, velocity), divideDown(high, velocity)];
}

/** When two tracks are close, in the past or the future. */
export function closeTimes(a: Track, b: Track, reach: number): Times {
  const [p, q] = [a.period, b.period];
  const gap = closeGap(reach) * p * q;
  const xs = timesBetween(b.left * p - a.right * q - gap, b.right * p - a.left * q + gap, a.dx * q - b.dx * p);
  const ys = timesBetween(b.top * p - a.bottom * q - gap, b.bottom * p - a.top * q + gap, a.dy * q - b.dy * p);
  if (xs === "never" || ys === "never") return "never";
  if (xs === "always" || ys === "always") return xs === "always" ? ys : xs;
  return [greatest(xs[0], ys[0]), least(xs[1], ys[1])];
}

/** Parts boxes at a line, so that any two that are near each other are both in one half. Those on the line are in both. */
function halves(boxes: readonly Rect[], members: readonly number[], gap: bigint): number[][] | undefined {
  const spreads = (["x", "y"] as const).map((axis) => {
    const starts = members.map((i) => boxes[i][axis]);
    return { axis, first: starts.reduce(least), last: starts.reduce(greatest) };
  });
  if (spreads[0].last - spreads[0].first < spreads[1].last - spreads[1].first) spreads.reverse();
  for (const { axis, first, last } of spreads) {
    const line = (first + last) >> 1n;
    const [size, limit] = [axis === "x" ? "width" : "height", line - gap] as const;
    const before = members.filter((i) => boxes[i][axis] <= line);
    const after = members.filter((i) => boxes[i][axis] + boxes[i][size] > limit);
    const isProgress = Math.max(before.length, after.length) < members.length;
    if (isProgress && before.length + after.length <= 1.5 * members.length) return [before, after];
  }
  return undefined;
}

/** Calls `found`, at least once, for each pair of boxes by index with no more than `gap` between them in x and in y. */
export function* nearPairs(boxes: readonly Rect[], gap: bigint, found: (i: number, j: number) => void): Work<void> {
  const pending = [boxes.map((_, i) => i)];
  for (let members = pending.pop(); members; members = pending.pop()) {
    const parts = members.length > FEW_BOXES ? halves(boxes, members, gap) : undefined;
    if (parts) pending.push(...parts);
    for (let at = 0; !parts && at < members.length; at++) {
      const a = boxes[members[at]];
      const [left, right, top, bottom] = [a.x - gap, a.x + a.width + gap, a.y - gap, a.y + a.height + gap];
      for (let next = at + 1; next < members.length; next++) {
        const { x, y, width, height } = boxes[members[next]];
        if (x <= right && y <= bottom && x + width >= left && y + height >= top) found(members[at], members[next]);
      }
      if (members.length > FEW_BOXES) yield;
    }
    yield;
  }
}

/** The indexes of the tracks, in a group for each velocity. */
export function byVelocity(tracks: readonly Track[]): number[][] {
  const groups = new Map<string, number[]>();
  tracks.forEach(({ period, dx, dy }, i) => {
    const divisor = gcd(gcd(dx, dy), period);
    const key = `${dx / divisor} ${dy / divisor} ${period / divisor}`;
    if (!groups.get(key)?.push(i)) groups.set(key, [i]);
  });
  return [...groups.values()];
}

export interface CrossingOptions {
  readonly reach: number;
  readonly claim: Claim;
  /** Earlier times do not count. Default: 0. */
  readonly since?: bigint;
  /** The search ends when it has found so many. */
  readonly most?: number;
}

/** The close approaches of tracks whose velocities differ. */
export function* crossings(tracks: readonly Track[], options: CrossingOptions): Work<Crossing[]> {
  const { reach, claim, since = 0n, most = Infinity } = options;
  const found: Crossing[] = [];
  const earlier: number[] = [];
  let pairs = 0;
  for (const group of byVelocity(tracks)) {
    for (const i of group) {
      for (const j of earlier) {
        const times = closeTimes(tracks[i], tracks[j], reach);
        if (typeof times !== "string" && times[0] <= times[1] && times[1] >= since) {
          claim(CROSSING_BYTES);
          if (found.push({ tracks: [i, j], from: greatest(times[0], since), to: times[1] }) >= most) return found;
        }
        if (++pairs % PAIRS_BETWEEN_PAUSES > 0) continue;
        spend(PAIRS_BETWEEN_PAUSES / 4);
        yield;
      }
    }
    for (const i of group) earlier.push(i);
  }
  return found;
}
