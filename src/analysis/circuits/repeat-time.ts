// Which spacings of ships a circuit takes. One that works says nothing of the next, so each is tried, up to a bound
// beyond which inputs cannot meet.

import { greatest, lcm } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { formatInteger } from "../../base/print-numbers.js";
import type { Timeline } from "../period/timeline.js";
import type { Reaction } from "./cycle.js";
import { longestDisturbance } from "./disturbance.js";
import type { WorkingCircuit } from "./fields.js";
import { longestCloseDelay } from "./formations.js";
import { busyTimes, type Site } from "./site.js";
import { trySpacing } from "./trains.js";

/** Where there is no such bound, spacings are tried past it for this many times the period that all the parts share. */
const FURTHER_PERIODS = 4n;

type Spacings = Pick<WorkingCircuit, "proved" | "reason" | "repeatTime" | "alsoWorks">;

/** Why a ship that has the site to itself may yet not do as usual, if it may. */
function doubtAbout(site: Site, reactions: readonly Reaction[]): string | undefined {
  if (!site.areRaysApart) return "ships of different velocities pass each other closely, all along their lanes";
  const { period } = site.circuit.orbit;
  const isInStep = reactions.every(({ after }) => after.every(({ orbit }) => period % orbit.period === 0n));
  return isInStep ? undefined : "between two ships of a cycle, it has a period that its own is no multiple of";
}

/** `timeline` is only told how much is done. */
export function* spacingsOf(site: Site, reactions: readonly Reaction[], timeline: Timeline): Work<Spacings> {
  const { reach } = site.origin.store.rule;
  const { period } = site.circuit.orbit;
  const closeDelay = greatest(longestCloseDelay([site.input], reach), longestCloseDelay(site.outputs.flat(), reach));
  const { from, to } = busyTimes(site, site.box);
  const doubt = doubtAbout(site, reactions);
  const bound = greatest(closeDelay, doubt ? to + 1n - from : yield* longestDisturbance(site, reactions));
  const bodies = [site.circuit, site.input, ...reactions.flatMap(({ after, outputs }) => [...after, ...outputs])];
  const last = doubt ? bound + FURTHER_PERIODS * bodies.map(({ orbit }) => orbit.period).reduce(lcm) : bound;

  const working: bigint[] = [];
  let [lastFailure, reason] = [0n, doubt];
  for (let spacing = period; spacing <= last; spacing += period) {
    timeline.fraction = () => Number(spacing) / Number(last);
    const verdict = yield* trySpacing(site, spacing, closeDelay);
    if (verdict === "fails") lastFailure = spacing;
    else working.push(spacing);
    if (verdict === "unproved") reason ??= `at a spacing of ${formatInteger(spacing)}, no steady state was found`;
  }
  if (lastFailure > bound) {
    return {
      proved: false,
      reason: `even a spacing of ${formatInteger(lastFailure)} fails: ${doubt}`,
      alsoWorks: working,
    };
  }
  const alsoWorks = working.filter((spacing) => spacing < lastFailure);
  return { proved: !reason, ...(reason && { reason }), repeatTime: lastFailure + period, alsoWorks };
}
