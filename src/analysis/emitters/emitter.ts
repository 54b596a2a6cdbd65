// Guns and puffers. The engine is what is left of a steadily growing pattern once all that is periodic alone, its
// output, has been set aside. What is found here is evidence: nothing rules out that the output comes to harm later.

import type { Work } from "../../base/job.js";
import { bounds } from "../../pattern/bounds.js";
import { hull, type Rect } from "../../pattern/tree.js";
import { separateShips } from "../objects/ash.js";
import { boxOf } from "../objects/cell-lists.js";
import type { OrbitFinder } from "../objects/orbits.js";
import type { Cycle } from "../period/recurrence.js";
import type { Motion } from "../period/speed.js";
import { firstTime, type Timeline } from "../period/timeline.js";
import { predictedPopulation, type Trend } from "./trend.js";
import { recursIn, windowMotion } from "./window.js";

export interface Emitter extends Cycle {
  /** The cells gained in a period. */
  readonly growth: bigint;
}

/** The engine's period may be a multiple of the population's, if its phases are mirror images or equal in number. */
const MULTIPLES = [1n, 2n, 4n, 3n, 8n];
/** How much of an engine's surroundings must recur with it. That takes in whatever filters its output. */
const MARGIN = 32n;
/** The trend must still hold at 2, 4 and so on up to this many times the generation at which it was seen. */
const CONFIRMING_FACTOR = 16n;
/** The trend has begun where it holds for this many generations in a row. */
const RUN = 32n;

interface Engine {
  readonly box: Rect;
  readonly groups: number;
  readonly clusters: number;
}

function engineAt(timeline: Timeline, time: bigint, finder: OrbitFinder): Work<Engine | undefined> {
  return timeline.at(time, function* (world) {
    const sorting = yield* separateShips(world, finder);
    if (!sorting || sorting.rest.length === 0) return undefined;
    const { left, top, right, bottom } = boxOf(sorting.rest.flat());
    const [x, y] = [sorting.origin.x + BigInt(left), sorting.origin.y + BigInt(top)];
    const box = { x, y, width: BigInt(right - left), height: BigInt(bottom - top) };
    return { box, groups: sorting.rest.length, clusters: sorting.clusters };
  });
}

/**
 * Along one axis: how far an engine has moved, and the span to watch. If one end has stayed and the other gone on, the
 * engine is stretching a wick or a wire, and only its tip counts.
 */
function follow(
  from: bigint,
  size: bigint,
  laterFrom: bigint,
  laterSize: bigint,
): [move: bigint, from: bigint, size: bigint] | undefined {
  const [near, far] = [laterFrom - from, laterFrom + laterSize - from - size];
  if (near === far) return [near, from - MARGIN, size + 2n * MARGIN];
  if (near === 0n) return [far, from + size - MARGIN, 2n * MARGIN];
  return far === 0n ? [near, from - MARGIN, 2n * MARGIN] : undefined;
}

/** The rectangle that the pattern started in, with a margin. A gun stays there. */
export function homeOf({ origin }: Timeline): Rect {
  const { x, y, width, height } = bounds(origin.tree) as Rect;
  return { x: x - MARGIN, y: y - MARGIN, width: width + 2n * MARGIN, height: height + 2n * MARGIN };
}

function* engineMotion(timeline: Timeline, time: bigint, unit: bigint, finder: OrbitFinder): Work<Motion | undefined> {
  const first = yield* engineAt(timeline, time, finder);
  if (!first) return undefined;
  for (const multiple of MULTIPLES) {
    const period = multiple * unit;
    const later = yield* engineAt(timeline, time + period, finder);
    if (later?.groups !== first.groups) continue;
    const stretches = later.box.width !== first.box.width || later.box.height !== first.box.height;
    if (stretches && later.clusters !== first.clusters) {
      // This is no wick, but ships too close to tell apart. It is a gun's stream if home has a period that no ash has.
      const motion = yield* windowMotion(timeline, time, homeOf(timeline), { period, dx: 0n, dy: 0n });
      if (motion && motion.period > finder.longest) return motion;
      continue;
    }
    const across = follow(first.box.x, first.box.width, later.box.x, later.box.width);
    const down = follow(first.box.y, first.box.height, later.box.y, later.box.height);
    if (!across || !down) continue;
    const [[dx, x, width], [dy, y, height]] = [across, down];
    const near = { x, y, width, height };
    // All that was put there counts as part of a gun, however far from its moving parts, if it keeps time with them.
    for (const window of dx === 0n && dy === 0n ? [hull(near, homeOf(timeline)), near] : [near]) {
      const motion = yield* windowMotion(timeline, time, window, { period, dx, dy });
      if (motion) return motion;
    }
  }
  return undefined;
}

/** The engine behind a rising trend that was seen at `time`, if it has one, and the trend lasts. */
export function* findEmitter(
  timeline: Timeline,
  time: bigint,
  trend: Trend,
  finder: OrbitFinder,
): Work<Emitter | undefined> {
  const onTrend = (at: bigint): Work<boolean> =>
    timeline.at(at, function* (world) {
      return (yield* world.population()) === predictedPopulation(trend, at - time);
    });
  const { interval: step } = trend;
  const trendPeriod = step * BigInt(trend.populations.length);
  const motion = yield* engineMotion(timeline, time, step === 1n ? trendPeriod : step, finder);
  if (!motion) return undefined;
  for (let factor = 2n; factor <= CONFIRMING_FACTOR; factor *= 2n) {
    if (finder.exhausted || !(yield* onTrend(time + (((factor - 1n) * time) / step) * step))) return undefined;
  }

  const start = yield* firstTime(0n, time, function* (candidate) {
    if (step > 1n) return yield* recursIn(timeline, candidate, homeOf(timeline), { period: step, dx: 0n, dy: 0n });
    for (let at = candidate; at < candidate + trendPeriod + RUN; at++) if (!(yield* onTrend(at))) return false;
    return true;
  });
  // Ships whose populations vary may leave in different phases. Then the gain is a mean, rounded to a whole cell.
  const since = start - time - ((start - time) % step);
  const gain = predictedPopulation(trend, since + trendPeriod) - predictedPopulation(trend, since);
  return { start, ...motion, growth: (2n * gain * motion.period + trendPeriod) / (2n * trendPeriod) };
}
