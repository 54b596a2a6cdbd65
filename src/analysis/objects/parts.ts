// Periods by parts. Objects that never come close each run as if alone, so the pattern at any later time is known
// without running it. Eight small clocks may have a joint period of 10^10, which no run would reach.

import { lcm } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { isOutOfMemory } from "../../store/memory-budget.js";
import type { Cycle } from "../period/recurrence.js";
import { repeated } from "../period/speed.js";
import type { Timeline } from "../period/timeline.js";
import { WorkBudget } from "../period/work-budget.js";
import { type Ash, lifespanOf, settle } from "./ash.js";
import { type Claim, MOST_LISTED_CELLS, withWorldOf } from "./cell-lists.js";
import { sameVelocity } from "./meetings.js";
import { allCellsAt, bytesOf, OrbitFinder } from "./orbits.js";

/** The longest period that one part may have. */
const LONGEST_PART = 16_384n;
/** The parts are looked for after this many generations, in which they may start up, and with this much work. */
const SETTLING_TIME = 1024n;
const SETTLING_WORK = 2e6;
/** They are worth looking for if the run has this many generations for each cell. No large ship has so long a period. */
const GENERATIONS_PER_CELL = 4096n;

/**
 * The cycle of a pattern that is proved to be this ash from the time `since` on, if the ash all has one velocity. Each
 * orbit keeps to a box that no other enters, so the whole recurs only when every one of them does. From now on the
 * timeline puts the pattern together from the orbits.
 */
export function* cycleOfParts(timeline: Timeline, ash: Ash, since: bigint, claim: Claim): Work<Cycle | undefined> {
  const { store } = timeline.origin;
  const [{ orbit: first }] = ash;
  if (!ash.every(({ orbit }) => sameVelocity(orbit, first))) return undefined;
  const period = ash.map(({ orbit }) => orbit.period).reduce(lcm);
  const start = yield* lifespanOf(timeline, since, ash, claim);
  timeline.takeShortcut({
    since,
    bytes: bytesOf(ash),
    at: (time, use) => withWorldOf(store, allCellsAt(ash, time - since), false, use),
  });
  return { start, ...repeated(first, period / first.period) };
}

/**
 * Before a run of so many generations: looks briefly for parts that would make it needless, if it is a long one. Gives
 * the pattern's cycle, if they have one.
 */
export function* lookForParts(timeline: Timeline, generations: bigint): Work<Cycle | undefined> {
  const { store } = timeline.origin;
  const cells = yield* timeline.origin.population();
  if (store.rule.grid || cells > MOST_LISTED_CELLS) return undefined;
  if (generations < LONGEST_PART + GENERATIONS_PER_CELL * cells) return undefined;
  const budget = new WorkBudget(SETTLING_WORK);
  try {
    return yield* store.budget.claiming(function* (claim) {
      const finder = new OrbitFinder(store, LONGEST_PART, budget, claim);
      const ash = yield* budget.within(timeline.at(SETTLING_TIME, (world) => settle(world, finder)));
      return ash?.length ? yield* cycleOfParts(timeline, ash, SETTLING_TIME, claim) : undefined;
    });
  } catch (error) {
    // The run itself lists no cells.
    if (isOutOfMemory(error)) return undefined;
    throw error;
  }
}
