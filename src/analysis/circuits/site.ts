// The site of a circuit: a box that holds all that happens in one cycle, outside which there are only ships in free flight.
// An input flies in along a ray that ends at the box, and each output leaves along a ray that begins there.

import type { World } from "../../algorithms/seam/world.js";
import { abs, greatest, least } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { changedCells } from "../../pattern/combine.js";
import { grown, hull, type Rect } from "../../pattern/tree.js";
import { sameVelocity } from "../objects/meetings.js";
import { cellsAt } from "../objects/orbits.js";
import { step } from "../period/worlds.js";
import { type Body, boxAround, type Interval, timesNear, withBodies } from "./bodies.js";
import type { Reaction } from "./cycle.js";
import type { Parts } from "./parts.js";

/** Rays that cross may do so this far from the circuit, times the rule's reach. */
const MARGINS = [0n, 8n, 16n, 32n, 64n, 128n, 256n, 512n, 1024n];

/** A ship's flight outside the site: an input's up to a time at which it is inside, and an output's from such a time on. */
export interface Flight extends Body {
  readonly isInput: boolean;
  /** That time, counted from `since`. */
  readonly inside: bigint;
}

export interface Site {
  /** The pattern at time 0. */
  readonly origin: World;
  readonly circuit: Body;
  readonly box: Rect;
  readonly input: Flight;
  /** For each input of a cycle. */
  readonly outputs: ReadonlyArray<readonly Flight[]>;
  /** By this time, the reaction to any one input of the cycle is over. */
  readonly settled: bigint;
  /** Whether ships on different rays can never affect one cell, but for outputs that have the same velocity. */
  readonly areRaysApart: boolean;
}

function near(flight: Flight, box: Rect, reach: number): Interval {
  return timesNear(flight, box, reach) as Interval;
}

/** From when an input first comes near a box around the site, to when its reaction is over and its outputs have left. */
export function busyTimes({ origin, input, outputs, settled }: Site, box: Rect): Interval {
  const { reach } = origin.store.rule;
  const to = outputs.flat().reduce((last, output) => greatest(last, near(output, box, reach).to), settled);
  return { from: near(input, box, reach).from, to };
}

/** The least box around `box` outside which a world has just the cells of those flights that are under way at a time. */
export function boxOfActivity(
  world: World,
  flights: readonly Flight[],
  time: bigint,
  site: Pick<Site, "origin" | "box">,
): Work<Rect> {
  const flying = flights.filter(({ isInput, inside, since }) =>
    isInput ? time <= inside + since : time >= inside + since,
  );
  return withBodies(site.origin, flying, time, function* (expected) {
    const actual = yield* world.toTree();
    yield* expected.update((tree) => changedCells(actual, tree));
    return hull(site.box, expected.bounds() ?? site.box);
  });
}

/** A ship's flight, from or up to the time within a reaction at which it is nearest to the middle of a box. */
function flightOf(ship: Body, isInput: boolean, box: Rect, { start, settled }: Reaction): Flight {
  const { dx, dy, period } = ship.orbit;
  const own = boxAround([ship]);
  const [toX, toY] = [2n * (box.x - own.x) + box.width - own.width, 2n * (box.y - own.y) + box.height - own.height];
  const nearest = (period * (toX * dx + toY * dy)) / (2n * (dx * dx + dy * dy));
  return { ...ship, isInput, inside: greatest(start, least(nearest, settled)) - ship.since };
}

/** A flight, and the time at which its ray ends or begins. */
interface Ray extends Flight {
  readonly end: bigint;
}

/** The least and greatest of a x + b y over all the cells that are ever on a ray. Undefined where there is no bound. */
function extentOf(ray: Ray, a: bigint, b: bigint): { low?: bigint; high?: bigint } {
  const { dx, dy, period } = ray.orbit;
  const outward = ray.isInput ? -1n : 1n;
  const values: bigint[] = [];
  for (let time = 0n; time < period; time++) {
    for (const { x, y } of cellsAt(ray, ray.end + outward * time)) values.push(a * x + b * y);
  }
  const drift = outward * (a * dx + b * dy);
  return { low: drift < 0n ? undefined : values.reduce(least), high: drift > 0n ? undefined : values.reduce(greatest) };
}

/** Whether a line along or across one of two rays has one on each side, too far apart to affect one cell. */
function areApart(one: Ray, other: Ray, reach: number): boolean {
  const axes = [one.orbit, other.orbit].flatMap(({ dx, dy }) => [
    [dx, dy],
    [dy, -dx],
  ]);
  return axes.some(([a, b]) => {
    const gap = 2n * BigInt(reach) * (abs(a) + abs(b));
    const [first, second] = [extentOf(one, a, b), extentOf(other, a, b)];
    const isGap = (high?: bigint, low?: bigint): boolean => high !== undefined && low !== undefined && low - high > gap;
    return isGap(first.high, second.low) || isGap(second.high, first.low);
  });
}

/** A box around `inner` that reaches to the ends of the rays, and whether those are apart. */
function withRays(inner: Rect, flights: readonly Flight[], reach: number): Pick<Site, "box" | "areRaysApart"> {
  const rays = flights.map((flight) => ({
    ...flight,
    end: near(flight, inner, reach)[flight.isInput ? "from" : "to"],
  }));
  const areAbreast = (one: Ray, other: Ray): boolean =>
    !one.isInput && !other.isInput && sameVelocity(one.orbit, other.orbit);
  return {
    box: rays.reduce((box, ray) => hull(box, boxAround([ray], ray.end)), inner),
    areRaysApart: rays.every((one, i) =>
      rays.slice(0, i).every((other) => areAbreast(one, other) || areApart(one, other, reach)),
    ),
  };
}

/** Watches every generation of a cycle. */
export function* siteOf(origin: World, { circuit, ship }: Parts, reactions: readonly Reaction[]): Work<Site> {
  const { reach } = origin.store.rule;
  const home = boxAround([circuit]);
  const input = flightOf(ship, true, home, reactions[0]);
  const outputs = reactions.map((reaction) =>
    reaction.outputs.map((output) => flightOf(output, false, home, reaction)),
  );
  const flights = [input, ...outputs.flat()];
  let box = flights.reduce((all, flight) => hull(all, boxAround([flight], flight.inside + flight.since)), home);
  const settled = reactions.reduce((last, reaction) => greatest(last, reaction.settled), input.inside + input.since);
  for (const [i, { before, start }] of reactions.entries()) {
    box = hull(box, boxAround(before));
    yield* withBodies(origin, [...before, ship], start, function* (world) {
      for (let time = start; time <= settled; time++) {
        box = yield* boxOfActivity(world, [input, ...outputs[i]], time, { origin, box });
        yield* step(world);
      }
    });
  }
  const site = { origin, circuit, input, outputs, settled };
  for (const margin of MARGINS) {
    const tried = withRays(grown(box, margin * BigInt(reach)), flights, reach);
    if (tried.areRaysApart) return { ...site, ...tried };
    yield;
  }
  return { ...site, ...withRays(box, flights, reach) };
}
