import fc from "fast-check";
import { expect, test } from "vitest";
import { fateOf, WORK_BEFORE_TAPE } from "../../src/analysis/fate.js";
import { motionFromStart } from "../../src/analysis/motion.js";
import { analysisJob } from "../../src/analysis/period/job.js";
import { DEFAULT_LIMITS, survey } from "../../src/analysis/period/survey.js";
import { WorkBudget } from "../../src/analysis/period/work-budget.js";
import { cycleOfTape } from "../../src/analysis/tapes/tape-period.js";
import { runSync, spend, workSpent } from "../../src/base/job.js";
import { Universe } from "../../src/node/library.js";
import { bundled, soup, universeOf } from "../support/universes.js";

// A made-up ship with a tape, in one row. Particles pass through each other and turn at two mirrors. Each hit moves a
// mirror one cell east, so in a period the ship moves by as many cells as it has particles.
const [EAST, WEST, RIGHT, RIGHT_HIT, LEFT, LEFT_HIT, LEFT_MOVED] = [1, 2, 4, 5, 6, 7, 8];

function nextState(own: number, left: number, right: number) {
  if (own === RIGHT) return left === EAST ? RIGHT_HIT : RIGHT;
  if (own === LEFT) return right === WEST ? LEFT_HIT : LEFT;
  if (own === LEFT_MOVED) return LEFT;
  if (own === RIGHT_HIT || own === LEFT_HIT) return 0;
  if (left === RIGHT_HIT) return RIGHT;
  if (left === LEFT_HIT) return LEFT_MOVED;
  const east = left === LEFT_MOVED ? EAST : left < RIGHT ? left & EAST : 0;
  const west = right === RIGHT_HIT ? WEST : right < RIGHT ? right & WEST : 0;
  return east | west;
}

const STATES = Array.from({ length: 9 }, (_, state) => state);
const BILLIARD = [
  ...["@RULE Random", "@TABLE", "n_states:9", "neighborhood:oneDimensional", "symmetries:none"],
  ...STATES.flatMap((c) => STATES.flatMap((w) => STATES.map((e) => `${c},${w},${e},${nextState(c, w, e)}`))),
].join("\n");

/** The gaps are used from the left mirror to the right one, and then on the way back. */
function ship(length: number, gaps: readonly number[]) {
  const states = new Map<number, number>().set(0, LEFT).set(length, RIGHT);
  let used = 0;
  for (const state of [EAST, WEST]) {
    for (let at = gaps[used++]; at < length; at += gaps[used++]) {
      const x = state === EAST ? at : length - at;
      states.set(x, (states.get(x) ?? 0) | state);
    }
  }
  const cells = Array.from(states, ([x, state]) => ({ x, y: 0, state }));
  return universeOf({ rule: "Random", ruleFile: BILLIARD }, cells);
}

const randomGaps = (seed: number) => fc.sample(fc.noBias(fc.integer({ min: 40, max: 120 })), { seed, numRuns: 4000 });

function follow(universe: Universe, { generations = 1n << 26n, work = 1e8 } = {}) {
  return runSync(
    analysisJob(universe, function* (timeline) {
      const cycle = yield* cycleOfTape(timeline, generations, new WorkBudget(work));
      return { cycle, work: workSpent(), reached: timeline.furthest };
    }),
  );
}

test("a tape gives the period and displacement that baby steps and giant steps find, in any phase", () => {
  fc.assert(
    fc.property(fc.noBias(fc.nat()), fc.integer({ min: 12_000, max: 13_000 }), (seed, length) => {
      const universe = ship(length, randomGaps(seed)).advance(seed % 1000);
      const { cycle } = follow(universe);
      expect(cycle?.dx).toBeGreaterThan(250n);
      expect(cycle).toEqual(runSync(motionFromStart(universe, 1e5)));
    }),
    { seed: 2, numRuns: 2, endOnFailure: true },
  );
});

test("once the search has cost enough it turns to the tape, and finds a period that its samples could not afford", () => {
  const limits = { ...DEFAULT_LIMITS, steadyEffort: 2e5 };
  const kindBy = (search: typeof fateOf) =>
    runSync(
      analysisJob(ship(12_000, randomGaps(1)), (timeline) => {
        spend(WORK_BEFORE_TAPE);
        return search(timeline, limits);
      }),
    ).kind;
  expect([kindBy((timeline) => survey(timeline, limits)), kindBy(fateOf)]).toEqual(["unknown", "cycle"]);
});

test("a tape that recurs proves nothing of a pattern that does not", () => {
  const { cycle, reached } = follow(ship(12_000, randomGaps(1)).setCell(-50, 0, RIGHT));
  expect(cycle).toBeUndefined();
  expect(reached).toBeGreaterThan(24_000n);
});

test.each([
  ["evenly spaced streams", () => ship(40_000, Array(2000).fill(50))],
  ["a soup", () => Universe.empty().setCells(soup(1, 300, 300))],
  ["a small ship", () => bundled("cordership")],
])("for %s, nothing is run and little is spent", (_name, make) => {
  const { cycle, reached, work } = follow(make());
  expect([cycle, reached]).toEqual([undefined, 0n]);
  expect(work).toBeLessThan(3e5);
});

test("following a tape keeps to its bounds, and leaves nothing pinned or claimed", () => {
  const make = () => ship(20_000, randomGaps(1));
  const whole = follow(make());
  const universe = make();
  const { cycle, work } = follow(universe, { work: whole.work / 4 });
  expect(cycle).toBeUndefined();
  expect(work).toBeLessThan(whole.work / 2);
  const { pins, budget } = universe.world.store;
  expect([pins.size, budget.room]).toEqual([1, budget.limit - budget.arenaBytes]);

  const period = whole.cycle?.period as bigint;
  const short = follow(make(), { generations: period - 1n });
  expect(short.cycle).toBeUndefined();
  expect(short.reached).toBeLessThan(period);
});
