// Straight paths, seen from the engine. There the engine is at rest, and all the objects of a stream follow one path: each
// is where the head was at an earlier time. That time is called its age. All the arithmetic here is exact.

import { divideDown, greatest, least } from "../../base/arithmetic.js";
import { closeGap, closeTimes, slid, type Track } from "../objects/meetings.js";
import { type PlacedOrbit, trackOf } from "../objects/orbits.js";
import type { Motion } from "../period/speed.js";

/** The first and last of some ages. Without a last, they go on for ever. */
export interface Ages {
  readonly from: bigint;
  readonly to?: bigint;
}

/** The part of a path that is passed at these ages. */
export interface Stretch extends Ages {
  readonly path: Track;
}

/** The track of an object, less the engine's motion since time 0. */
export function pathOf(object: PlacedOrbit, engine: Motion): Track {
  const { period, dx, dy, left, top, right, bottom } = trackOf(object);
  const scale = engine.period;
  return {
    period: period * scale,
    dx: dx * scale - engine.dx * period,
    dy: dy * scale - engine.dy * period,
    left: left * scale,
    top: top * scale,
    right: right * scale,
    bottom: bottom * scale,
  };
}

/** A path from `pathOf`, moved to where it lies on the plane at a time. */
export function pathAt(path: Track, engine: Motion, time: bigint): Track {
  const scale = (path.period / engine.period) * time;
  return slid(path, engine.dx * scale, engine.dy * scale);
}

/** The ages at which a head's path is close to where another path is at age 0, if it ever is. The head must move. */
export function agesBeside(head: Track, other: Track, reach: number): Required<Ages> | undefined {
  const times = closeTimes(head, { ...other, dx: 0n, dy: 0n }, reach);
  return typeof times === "string" || times[0] > times[1] ? undefined : { from: times[0], to: times[1] };
}

/** That a * s + b * t <= c, for two unknowns s and t. */
type Inequality = readonly [a: bigint, b: bigint, c: bigint];

/** The whole s for which some real t satisfies every inequality. One of them must bound s from below. */
function solve(inequalities: readonly Inequality[]): Ages | undefined {
  // Fourier and Motzkin's elimination: such a t exists just if each of its lower bounds is at most each upper one.
  const bounds = inequalities.filter(([, b]) => b === 0n).map(([a, , c]) => [a, c]);
  for (const [a, b, c] of inequalities.filter(([, b]) => b > 0n)) {
    for (const [d, e, f] of inequalities) if (e < 0n) bounds.push([d * b - a * e, f * b - c * e]);
  }
  if (bounds.some(([a, c]) => a === 0n && c < 0n)) return undefined;
  const from = bounds.flatMap(([a, c]) => (a < 0n ? -divideDown(c, -a) : [])).reduce(greatest);
  const uppers = bounds.flatMap(([a, c]) => (a > 0n ? divideDown(c, a) : []));
  const to = uppers.length > 0 ? uppers.reduce(least) : undefined;
  return to === undefined || from <= to ? { from, to } : undefined;
}

/** How the age on one path is tied to that on another. A leftover's age is the time, and no stream has older objects. */
export type Timing = "any" | "same" | "no older";

/** The ages on `one` at which it may be close to something on `other`, whose age is `timing` compared with them. */
export function agesOfMeeting(one: Stretch, other: Stretch, timing: Timing, reach: number): Ages | undefined {
  const [a, b] = [one.path, other.path];
  const [p, q] = [a.period, b.period];
  const gap = closeGap(reach) * p * q;
  const inequalities: Inequality[] = [
    [a.dx * q, -b.dx * p, b.right * p - a.left * q + gap],
    [-a.dx * q, b.dx * p, a.right * q - b.left * p + gap],
    [a.dy * q, -b.dy * p, b.bottom * p - a.top * q + gap],
    [-a.dy * q, b.dy * p, a.bottom * q - b.top * p + gap],
    [-1n, 0n, -one.from],
    [0n, -1n, -other.from],
  ];
  if (one.to !== undefined) inequalities.push([1n, 0n, one.to]);
  if (other.to !== undefined) inequalities.push([0n, 1n, other.to]);
  if (timing !== "any") inequalities.push([-1n, 1n, 0n]);
  if (timing === "same") inequalities.push([1n, -1n, 0n]);
  return solve(inequalities);
}
