// Guns and puffers. The engine is what is left of a steadily growing pattern once all that is periodic alone, its
// output, has been set aside. What is found here is evidence: nothing rules out that the output comes to harm later.
import type { Work } from "../engine/job.js";
import type { World } from "../engine/world.js";
import { bounds } from "../pattern/bounds.js";
import { sameCells } from "../pattern/combine.js";
import { crop } from "../pattern/crop.js";
import { population } from "../pattern/population.js";
import { hull, type Rect, shift } from "../pattern/tree.js";
import { sortOut } from "./ash.js";
import type { Cycle } from "./recurrence.js";
import type { Shapes } from "./shapes.js";
import type { Motion } from "./speed.js";
import { boxOf } from "./spots.js";
import { firstTime, type Timeline } from "./timeline.js";
import { foretold, type Trend } from "./trend.js";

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
}

function engineAt(timeline: Timeline, time: bigint, shapes: Shapes): Work<Engine | undefined> {
  return timeline.at(time, function* (world) {
    const sorting = yield* sortOut(world, shapes);
    if (!sorting || sorting.rest.length === 0) return undefined;
    const { left, top, right, bottom } = boxOf(sorting.rest.flat());
    const [x, y] = [sorting.origin.x + BigInt(left), sorting.origin.y + BigInt(top)];
    return { box: { x, y, width: BigInt(right - left), height: BigInt(bottom - top) }, groups: sorting.rest.length };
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

function recursIn(window: Rect, earlier: World, later: World, { dx, dy }: Motion): boolean {
  return (
    earlier.odd === later.odd &&
    earlier.store.transact(() => sameCells(crop(earlier.tree, window), crop(shift(later.tree, -dx, -dy), window)))
  );
}

/** The least period, among the divisors of the motion's, with which a window that moves along with it recurs. */
function* windowMotion(timeline: Timeline, time: bigint, window: Rect, whole: Motion): Work<Motion | undefined> {
  for (let parts = whole.period; parts >= 1n; parts--) {
    if (whole.period % parts !== 0n || whole.dx % parts !== 0n || whole.dy % parts !== 0n) continue;
    const motion = { period: whole.period / parts, dx: whole.dx / parts, dy: whole.dy / parts };
    let recurs = true;
    // A window may be quiet for a short while, so each step across the whole period has to recur.
    for (let at = time; recurs && at < time + whole.period; at += motion.period) {
      const cycles = (at - time) / motion.period;
      const moved = { ...window, x: window.x + cycles * motion.dx, y: window.y + cycles * motion.dy };
      recurs = yield* timeline.at(at, (earlier) =>
        timeline.look(at + motion.period, (later) => recursIn(moved, earlier, later, motion)),
      );
    }
    if (recurs) return motion;
  }
  return undefined;
}

function* engineMotion(
  timeline: Timeline,
  time: bigint,
  trendPeriod: bigint,
  shapes: Shapes,
): Work<Motion | undefined> {
  const first = yield* engineAt(timeline, time, shapes);
  if (!first) return undefined;
  for (const multiple of MULTIPLES) {
    const period = multiple * trendPeriod;
    const later = yield* engineAt(timeline, time + period, shapes);
    if (later?.groups !== first.groups) continue;
    const across = follow(first.box.x, first.box.width, later.box.x, later.box.width);
    const down = follow(first.box.y, first.box.height, later.box.y, later.box.height);
    if (!across || !down) continue;
    const [[dx, x, width], [dy, y, height]] = [across, down];
    const near = { x, y, width, height };
    // All that was put there is part of a gun, however far from its moving parts.
    const window = dx === 0n && dy === 0n ? hull(near, bounds(timeline.origin.tree) as Rect) : near;
    const motion =
      (yield* windowMotion(timeline, time, window, { period, dx, dy })) ??
      (window === near ? undefined : yield* windowMotion(timeline, time, near, { period, dx, dy }));
    if (motion) return motion;
  }
  return undefined;
}

/** The engine behind a rising trend that was seen at `time`, if it has one, and the trend lasts. */
export function* findEmitter(
  timeline: Timeline,
  time: bigint,
  trend: Trend,
  shapes: Shapes,
): Work<Emitter | undefined> {
  const onTrend = (at: bigint): Work<boolean> =>
    timeline.look(at, ({ tree }) => population(tree) === foretold(trend, at - time));
  const trendPeriod = BigInt(trend.cells.length);
  const motion = yield* engineMotion(timeline, time, trendPeriod, shapes);
  if (!motion) return undefined;
  for (let factor = 2n; factor <= CONFIRMING_FACTOR; factor *= 2n) {
    if (shapes.exhausted || !(yield* onTrend(factor * time))) return undefined;
  }

  const start = yield* firstTime(0n, time, function* (candidate) {
    for (let at = candidate; at < candidate + trendPeriod + RUN; at++) if (!(yield* onTrend(at))) return false;
    return true;
  });
  // Ships whose populations vary may leave in alternate phases. Then the gain is a mean, rounded to a whole cell.
  const gain = foretold(trend, start + trendPeriod - time) - foretold(trend, start - time);
  return { start, ...motion, growth: (2n * gain * motion.period + trendPeriod) / (2n * trendPeriod) };
}
