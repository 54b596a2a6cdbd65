// When two pieces come close. Cells that are three or more apart, in x or in y, share no neighbour, so pieces whose
// extents stay that far apart each run as if alone.
import type { Work } from "../../base/job.js";
import type { Window } from "../../pattern/local-cells.js";
import type { PlacedOrbit } from "./orbits.js";

/** A window ends one past its last cell, so cells two apart leave a gap of 1. The rest is a margin for rounding. */
const GAP = 1.125;

/** A box that moves by (dx, dy) in each `period`. */
export interface Track extends Window {
  readonly dx: number;
  readonly dy: number;
  readonly period: number;
}

export function trackOf({ shape: { extent, dx, dy, phases }, x, y }: PlacedOrbit): Track {
  const { left, top, right, bottom } = extent;
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y, dx, dy, period: phases.length };
}

export function sameVelocity(a: Track, b: Track): boolean {
  return a.dx * b.period === b.dx * a.period && a.dy * b.period === b.dy * a.period;
}

/** The times t at which `low <= velocity * t <= high`. */
function between(low: number, high: number, velocity: number): readonly [from: number, to: number] {
  if (velocity === 0) return low <= 0 && high >= 0 ? [-Infinity, Infinity] : [Infinity, -Infinity];
  return velocity > 0 ? [low / velocity, high / velocity] : [high / velocity, low / velocity];
}

/** The first and last whole times at which two tracks may be close. If they never are, the first is the greater. */
export function closeTimes(a: Track, b: Track): readonly [from: number, to: number] {
  const periods = a.period * b.period;
  const xs = between(b.left - a.right - GAP, b.right - a.left + GAP, (a.dx * b.period - b.dx * a.period) / periods);
  const ys = between(b.top - a.bottom - GAP, b.bottom - a.top + GAP, (a.dy * b.period - b.dy * a.period) / periods);
  return [Math.ceil(Math.max(xs[0], ys[0])), Math.floor(Math.min(xs[1], ys[1]))];
}

/** Calls `found` for each pair of boxes, by index, with no more than `gap` between them in both x and y. */
export function* nearPairs(boxes: readonly Window[], found: (i: number, j: number) => void, gap = GAP): Work<void> {
  const order = boxes.map((_, i) => i).sort((i, j) => boxes[i].left - boxes[j].left);
  for (let at = 0; at < order.length; at++) {
    const a = boxes[order[at]];
    for (let next = at + 1; next < order.length && boxes[order[next]].left - a.right <= gap; next++) {
      const b = boxes[order[next]];
      if (b.top - a.bottom <= gap && a.top - b.bottom <= gap) found(order[at], order[next]);
    }
    if (at % 256 === 0) yield;
  }
}

export interface Crossing {
  readonly tracks: readonly [number, number];
  readonly from: number;
  readonly to: number;
}

/** The close approaches, from time `since` on, of tracks whose velocities differ. */
export function* crossings(tracks: readonly Track[], since: number): Work<Crossing[]> {
  const found: Crossing[] = [];
  const moves = tracks.map(({ dx, dy }) => dx !== 0 || dy !== 0);
  for (let i = 0; i < tracks.length; i++) {
    if (!moves[i]) continue;
    for (let j = 0; j < tracks.length; j++) {
      if ((moves[j] && j <= i) || sameVelocity(tracks[i], tracks[j])) continue;
      const [from, to] = closeTimes(tracks[i], tracks[j]);
      if (from <= to && to >= since) found.push({ tracks: [i, j], from: Math.max(from, since), to });
    }
    yield;
  }
  return found;
}
