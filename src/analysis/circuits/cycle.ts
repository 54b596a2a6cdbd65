// Sending ships at a circuit one at a time, each once the last has done its work, until the circuit is as it was.

import type { World } from "../../algorithms/seam/world.js";
import { greatest } from "../../base/arithmetic.js";
import { badInput } from "../../base/errors.js";
import type { Work } from "../../base/job.js";
import { formatInteger } from "../../base/print-numbers.js";
import { isAshAt, lifespanOf, settle } from "../objects/ash.js";
import type { Claim } from "../objects/cell-lists.js";
import { OrbitFinder } from "../objects/orbits.js";
import { withTimeline } from "../period/timeline.js";
import { WorkBudget } from "../period/work-budget.js";
import { step } from "../period/worlds.js";
import { type Body, boxAround, isShip, timesNear, withBodies } from "./bodies.js";
import type { DestroyedCircuit } from "./fields.js";
import { LONGEST_SHIP_PERIOD, type Parts } from "./parts.js";

const MOST_INPUTS = 256;
/** A reaction is first looked at after so many generations, and then after twice as many each time, up to the last. */
const FIRST_LOOK = 64n;
const LAST_LOOK = 1n << 24n;
/** New nodes to spend on waiting for one reaction to settle. */
const SETTLING_WORK = 2e7;

/** What one ship does. Its times are those of the ship as it was loaded. */
export interface Reaction {
  /** The stationary parts, before and after. */
  readonly before: readonly Body[];
  readonly after: readonly Body[];
  readonly outputs: readonly Body[];
  /** A time at which the ship has yet to come near. */
  readonly start: bigint;
  /** The first time from which there is nothing but `after` and `outputs`, for ever. */
  readonly settled: bigint;
}

function* react(
  origin: World,
  before: readonly Body[],
  parts: Parts,
  claim: Claim,
): Work<Reaction | "misses" | "unsettled"> {
  const { store } = origin;
  const near = timesNear(parts.ship, boxAround(before), store.rule.reach);
  if (!near) return "misses";
  const start = near.from - 1n;
  const budget = new WorkBudget(SETTLING_WORK);
  const finder = new OrbitFinder(store, greatest(LONGEST_SHIP_PERIOD, parts.circuit.orbit.period), budget, claim);
  return yield* withBodies(origin, [...before, parts.ship], start, (first) =>
    withTimeline(first, function* (timeline) {
      for (let time = FIRST_LOOK; time <= LAST_LOOK && !budget.isExhausted; time *= 2n) {
        const ash = yield* budget.within(timeline.at(time, (world) => settle(world, finder)));
        if (!ash) continue;
        const lifespan = ash.length === 0 ? time : yield* lifespanOf(timeline, time, ash, claim);
        if (lifespan === 0n) return "misses";
        const bodies = ash.map((placed) => ({ ...placed, since: start + time }));
        const after = bodies.filter((body) => !isShip(body));
        return { before, after, outputs: bodies.filter(isShip), start, settled: start + lifespan };
      }
      return "unsettled";
    }),
  );
}

/** Throws unless the ship, sent from afar, comes to where it was loaded with nothing disturbed. */
function* checkApproach(origin: World, { circuit, ship }: Parts): Work<void> {
  const near = timesNear(ship, boxAround([circuit]), origin.store.rule.reach);
  if (!near || near.to < 0n) throw missed();
  if (near.from > 0n) return;
  const arrives = yield* withBodies(origin, [circuit, ship], near.from - 1n, function* (world) {
    yield* step(world, 1n - near.from);
    return yield* isAshAt(world, [circuit, ship], 0n);
  });
  if (!arrives) throw badInput("no ship can come from afar to where this one is: the circuit is in the way");
}

function missed(): Error {
  return badInput("the ship never meets the circuit: expected one that is on its way in");
}

function destroyed(reason: string, proved = true): DestroyedCircuit {
  return { destroyed: true, proved, reason };
}

function ships(count: number): string {
  return count === 1 ? "one ship" : `${formatInteger(count)} ships`;
}

/** The reactions of one full cycle. Each ship finds whatever oscillates in the phase in which the first would have. */
export function* cycleOf(origin: World, parts: Parts, claim: Claim): Work<Reaction[] | DestroyedCircuit> {
  yield* checkApproach(origin, parts);
  const reactions: Reaction[] = [];
  for (let state: readonly Body[] = [parts.circuit]; reactions.length < MOST_INPUTS; ) {
    const reaction = yield* react(origin, state, parts, claim);
    const sent = reactions.length;
    if (reaction === "misses" && sent === 0) throw missed();
    if (reaction === "misses") return destroyed(`after ${ships(sent)} it is not restored, and the next one misses it`);
    if (reaction === "unsettled") return destroyed(`after ${ships(sent + 1)} it has not been seen to settle`, false);
    reactions.push(reaction);
    state = reaction.after;
    if (state.length === 0) return destroyed(`after ${ships(sent + 1)} nothing is left of it`);
    const earlier = yield* withBodies(origin, state, 0n, function* (world) {
      for (const [index, { before }] of reactions.entries()) if (yield* isAshAt(world, before, 0n)) return index;
      return undefined;
    });
    if (earlier === 0) return reactions;
    if (earlier) return destroyed(`after ${ships(earlier)} it is another circuit, which further ships restore`);
  }
  return destroyed(`it is not restored by any number of ships up to ${MOST_INPUTS}`, false);
}

/** For an eater: the generations from the last at which it and the ship are undisturbed, to the first with it alone. */
export function recoveryTimeOf(origin: World, { circuit, ship }: Parts, { start, settled }: Reaction): Work<bigint> {
  return withBodies(origin, [circuit, ship], start, function* (world) {
    let undisturbed = start;
    for (let time = start + 1n; time < settled; time++) {
      yield* step(world);
      if (yield* isAshAt(world, [circuit, ship], time)) undisturbed = time;
    }
    return settled - undisturbed;
  });
}
