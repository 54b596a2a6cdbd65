// Guns and puffers that have no emission, such as a wickstretcher. The engine is what is left of a steadily growing pattern
// once all that is periodic alone has been set aside. What is found here is evidence, and no proof.

import type { Work } from "../../base/job.js";
import { hull, type Rect } from "../../pattern/tree.js";
import { separatePeriodic } from "../objects/ash.js";
import { boxOf } from "../objects/cell-lists.js";
import type { OrbitFinder } from "../objects/orbits.js";
import type { Motion } from "../period/speed.js";
import { firstTime, type Timeline } from "../period/timeline.js";
import type { Emitter } from "./emitter.js";
import { periodOf, predictedPopulation, type Trend } from "./trend.js";
import { recursIn, windowMotion } from "./window.js";

/** The engine's period may be a multiple of the population's, if its phases are mirror images or equal in number. */
export const MULTIPLES = [1n, 2n, 4n, 3n, 8n];
/** The cells around an engine, times the rule's reach, that must recur with it. They hold whatever filters its output. */
const MARGIN = 32;
/** The trend must still hold at 2, 4 and so on up to this many times the generation at which it was seen. */
export const CONFIRMING_FACTOR = 16n;
/** The trend has begun where it holds for a period and this many generations more. */
const CONFIRMING_RUN = 32n;

interface Engine {
  readonly box: Rect;
  /** The number of separate groups of cells that it is made of. */
  readonly groups: number;
  /** The number of clusters in the whole pattern, output included. */
  readonly clusters: number;
}

/** The columns or the rows from `start` on. */
type Span = readonly [start: bigint, length: bigint];

function marginOf({ origin }: Timeline): bigint {
  return BigInt(MARGIN * origin.store.rule.reach);
}

function engineAt(timeline: Timeline, time: bigint, finder: OrbitFinder): Work<Engine | undefined> {
  return timeline.at(time, (world) =>
    world.store.budget.claiming(function* (claim) {
      const separation = yield* separatePeriodic(world, finder, claim);
      if (!separation || separation.rest.length === 0) return undefined;
      const { rest, clusters } = separation;
      return { box: rest.map(boxOf).reduce(hull), groups: rest.length, clusters };
    }),
  );
}

/**
 * Along one axis: how far an engine has moved, and the span to watch. If one end has stayed and the other gone on, the
 * engine is stretching a wick or a wire, and only its tip counts.
 */
function follow([start, length]: Span, later: Span, margin: bigint): { shift: bigint; watched: Span } | undefined {
  const [startShift, endShift] = [later[0] - start, later[0] + later[1] - start - length];
  if (startShift === endShift) return { shift: startShift, watched: [start - margin, length + 2n * margin] };
  if (startShift === 0n) return { shift: endShift, watched: [start + length - margin, 2n * margin] };
  return endShift === 0n ? { shift: startShift, watched: [start - margin, 2n * margin] } : undefined;
}

/** The rectangle that the pattern started in, with a margin. A gun stays there. */
export function homeOf(timeline: Timeline): Rect {
  const { x, y, width, height } = timeline.origin.bounds() as Rect;
  const margin = marginOf(timeline);
  return { x: x - margin, y: y - margin, width: width + 2n * margin, height: height + 2n * margin };
}

/** The motion of the engine at `time`, if its period divides a small multiple of `unit`. */
function* engineMotion(timeline: Timeline, time: bigint, unit: bigint, finder: OrbitFinder): Work<Motion | undefined> {
  const first = yield* engineAt(timeline, time, finder);
  if (!first) return undefined;
  for (const multiple of MULTIPLES) {
    const period = multiple * unit;
    const later = yield* engineAt(timeline, time + period, finder);
    if (later?.groups !== first.groups) continue;
    const [from, to] = [first.box, later.box];
    const stretches = to.width !== from.width || to.height !== from.height;
    if (stretches && later.clusters !== first.clusters) {
      // What stretches is no wick, but a stream of ships too close to tell apart. It comes from a gun if the place
      // where the pattern started has a period that is too long for ash.
      const motion = yield* windowMotion(timeline, time, homeOf(timeline), { period, dx: 0n, dy: 0n });
      if (motion && motion.period > finder.longestPeriod) return motion;
      continue;
    }
    const across = follow([from.x, from.width], [to.x, to.width], marginOf(timeline));
    const down = follow([from.y, from.height], [to.y, to.height], marginOf(timeline));
    if (!across || !down) continue;
    const [dx, dy] = [across.shift, down.shift];
    const [[x, width], [y, height]] = [across.watched, down.watched];
    const near = { x, y, width, height };
    // All that was loaded counts as part of a gun, however far from its moving parts, if it keeps time with them.
    for (const window of dx === 0n && dy === 0n ? [hull(near, homeOf(timeline)), near] : [near]) {
      const motion = yield* windowMotion(timeline, time, window, { period, dx, dy });
      if (motion) return motion;
    }
  }
  return undefined;
}

/** The gun or puffer behind a rising trend that was seen at `time`, if it has an engine and the trend lasts. */
export function* emitterByEvidence(
  timeline: Timeline,
  time: bigint,
  trend: Trend,
  finder: OrbitFinder,
): Work<Emitter | undefined> {
  const isOnTrend = function* (at: bigint): Work<boolean> {
    return (yield* timeline.populationAt(at)) === predictedPopulation(trend, at - time);
  };
  const { interval } = trend;
  const trendPeriod = periodOf(trend);
  const motion = yield* engineMotion(timeline, time, interval === 1n ? trendPeriod : interval, finder);
  if (!motion) return undefined;
  for (let factor = 2n; factor <= CONFIRMING_FACTOR; factor *= 2n) {
    const at = time + (((factor - 1n) * time) / interval) * interval;
    if (finder.budget.isExhausted || !(yield* isOnTrend(at))) return undefined;
  }

  const start = yield* firstTime(0n, time, function* (candidate) {
    const atRest = { period: interval, dx: 0n, dy: 0n };
    if (interval > 1n) return yield* recursIn(timeline, candidate, homeOf(timeline), atRest);
    const end = candidate + trendPeriod + CONFIRMING_RUN;
    for (let at = candidate; at < end; at++) if (!(yield* isOnTrend(at))) return false;
    return true;
  });
  // Ships whose populations vary may leave in different phases. Then the gain is a mean, rounded to a whole cell.
  const since = start - time - ((start - time) % interval);
  const gain = predictedPopulation(trend, since + trendPeriod) - predictedPopulation(trend, since);
  return { start, ...motion, growth: (2n * gain * motion.period + trendPeriod) / (2n * trendPeriod) };
}
