import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { advanceUntil, advanceUntilAsync, Universe } from "../../../src/node/library.js";
import { type NaiveCell, naiveRule } from "../../../src/reference/index.js";
import { isTriangular } from "../../../src/rules/model/rule.js";
import { tickingClock } from "../../support/clock.js";
import { bundled, cellsOf, listed, soup, universeOf } from "../../support/universes.js";
import { boxOf, naiveFind, phasesOf, SQUARE } from "../search/brute-force.js";
import { between, far, runs } from "../search/support.js";
import { type Box, gliderAndBlock, naiveHistory, RUNS, type Run, startOf, within } from "./support.js";

const spacings = fc.constantFrom(1, 1, 1, 2, 3, 4, 7, 30);
const picks = fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(1, 2, 5, 40), fc.constantFrom(1, 3, 20));

/** Checks a wait against the naive history. True if the condition came to hold later than the start. */
function check(
  run: Run,
  history: NaiveCell[][],
  every: number,
  shift: bigint,
  holds: (cells: NaiveCell[]) => boolean,
  wait: (universe: Universe, offset: bigint) => boolean,
) {
  const first = history.findIndex((cells, time) => time % every === 0 && holds(cells));
  const time = first < 0 ? run.steps : first;
  const { universe, offset } = startOf(run, shift);
  expect([wait(universe, offset), universe.generation]).toEqual([first >= 0, BigInt(run.start + time)]);
  expect(listed(cellsOf(universe.shift(-offset, -offset)))).toBe(listed(history[time]));
  return first > 0;
}

/** A region in the run's area. Half of them are around a cell that is alive at the end. */
function regionIn({ area }: Run, last: NaiveCell[], [a, b, width, height]: readonly number[]): Box {
  const anywhere = { x: area.x + (a % area.width), y: area.y + (b % area.height) };
  const { x, y } = (b % 2 === 0 && last[a % last.length]) || anywhere;
  return { x: x - (a % width), y: y - (b % height), width, height };
}

const shifted = (box: Box, offset: bigint) => ({ ...box, x: BigInt(box.x) + offset, y: BigInt(box.y) + offset });

describe.each(Object.entries(RUNS))("the first generation is that of the naive stepper: %s", (_name, cases) => {
  test("for a change in a region, a population, and both at once", () => {
    let [changes, populations] = [0, 0];
    fc.assert(
      fc.property(cases, picks, spacings, far, (run, pick, every, shift) => {
        const history = naiveHistory(run);
        const region = regionIn(run, history[run.steps], pick);
        const population = history[pick[0] % history.length].length + (pick[1] % 3 === 0 ? 1 : 0);
        const differs = (cells: NaiveCell[]) => listed(within(cells, region)) !== listed(within(history[0], region));
        const isLarge = (cells: NaiveCell[]) => cells.length >= population;
        const wait = (holds: typeof differs, isWatched: boolean, least?: number) =>
          check(run, history, every, shift, holds, (universe, offset) => {
            const change = isWatched ? shifted(region, offset) : undefined;
            return advanceUntil(universe, run.steps, { change, population: least }, { every });
          });
        changes += Number(wait(differs, true));
        populations += Number(wait(isLarge, false, population));
        wait((cells) => differs(cells) || isLarge(cells), true, population);
      }),
      runs(15),
    );
    expect(Math.min(changes, populations)).toBeGreaterThan(0);
  });
});

test.each(["any rule of range 1", "B0", "Larger than Life"])("so it is for a target as given: %s", (name) => {
  let found = 0;
  fc.assert(
    fc.property(RUNS[name], picks, spacings, far, between(0, 1), (run, pick, every, shift, halo) => {
      const history = naiveHistory({ ...run, steps: Math.min(run.steps, 12) });
      const last = history[history.length - 1];
      const target = within(last, regionIn(run, last, [pick[0], 2 * pick[1], 4, 4]));
      const short = { ...run, steps: history.length - 1 };
      fc.pre(target.length > 0 && !isTriangular(universeOf(run, []).world.store.rule));
      const isFound = (cells: NaiveCell[]) =>
        naiveFind(cells, { phases: [target], orientations: ["none"], halo }).length > 0;
      const wait = (universe: Universe) =>
        advanceUntil(universe, short.steps, { found: universeOf(run, target) }, { every, halo, exact: true });
      found += Number(check(short, history, every, shift, isFound, wait));
    }),
    runs(15),
  );
  expect(found).toBeGreaterThan(0);
});

test("so it is for a target in any phase and orientation, on the plane and on a torus", () => {
  let found = 0;
  const targets = fc.constantFrom("block", "blinker", "glider");
  fc.assert(
    fc.property(fc.nat(), targets, spacings, fc.constantFrom("", ":T16,14"), (seed, name, every, suffix) => {
      const area = { x: 0, y: 0, width: 7, height: 7 };
      const run = { rule: `B3/S23${suffix}`, states: 2, cells: soup(seed, 7, 7), start: 0, steps: 40, area };
      const phases = phasesOf(cellsOf(bundled(name)), naiveRule("B3/S23"), 4) as NaiveCell[][];
      const isFound = (cells: NaiveCell[]) =>
        naiveFind(cells, { phases, orientations: SQUARE, halo: 1, suffix }).length > 0;
      const wait = (universe: Universe) => advanceUntil(universe, run.steps, { found: bundled(name) }, { every });
      found += Number(check(run, naiveHistory(run), every, 0n, isFound, wait));
    }),
    runs(12),
  );
  expect(found).toBeGreaterThan(0);
});

describe("time in which nothing reaches the region is jumped over", () => {
  /** When the glider first changes a block that is 20 cells away. It takes four generations for each further cell. */
  function nearHit() {
    const { universe, block } = gliderAndBlock(20n);
    const cells = cellsOf(universe);
    const box = boxOf(cellsOf(universe.crop(block)));
    const history = naiveHistory({ rule: "B3/S23", states: 2, cells, start: 0, steps: 100, area: box });
    return BigInt(history.findIndex((later) => within(later, box).length < 4));
  }

  test.each([250_000_000_000n, 10n ** 60n])("a glider hits a block %d cells away", (distance) => {
    const { universe, block } = gliderAndBlock(distance);
    expect(advanceUntil(universe, 10n ** 99n, { change: block })).toBe(true);
    expect(universe.generation).toBe(nearHit() + 4n * (distance - 20n));
    expect(universe.stats.nodesCreated).toBeLessThan(3500 * distance.toString().length);
  });

  test("each doubling of a quiet wait costs no more than the last", () => {
    const [short, long] = [300n, 600n].map((bits) => {
      const universe = bundled("glider");
      expect(advanceUntil(universe, 2n ** bits, { change: { x: 5, y: 5, width: 1, height: 1 } })).toBe(false);
      return universe.stats.nodesCreated;
    });
    expect(long / short).toBeLessThan(2.5);
  });

  test("one generation short of that, the condition is not met", () => {
    const { universe, block } = gliderAndBlock(10n ** 12n);
    const steps = nearHit() + 4n * (10n ** 12n - 20n) - 1n;
    expect([advanceUntil(universe, steps, { change: block }), universe.generation]).toEqual([false, steps]);
  });

  test("a glider that crosses an empty region and leaves no trace is seen", () => {
    const universe = Universe.parse("bo$2bo$3o!");
    const region = { x: 10n ** 15n + 2n, y: 10n ** 15n + 1n, width: 1, height: 1 };
    expect(advanceUntil(universe, 10n ** 20n, { change: region })).toBe(true);
    expect(universe.getCell(region.x, region.y)).toBe(1);
    expect(universe.generation - 4n * 10n ** 15n).toBeOneOf([-3n, -2n, -1n, 0n]);
  });

  test("a gun beside the region, and an oscillator in it that is looked at once a period, never change it", () => {
    const beside = { x: -3, y: 0, width: 2, height: 9 };
    expect(advanceUntil(bundled("gosper-gun"), 10n ** 20n, { change: beside })).toBe(false);
    const around = { x: -9, y: -9, width: 30, height: 30 };
    expect(advanceUntil(bundled("pentadecathlon"), 10n ** 20n, { change: around }, { every: 15 })).toBe(false);
  });
});

test("a pattern that has come back, even in another place, is not stepped any further", () => {
  const universe = bundled("glider");
  expect(advanceUntil(universe, 10n ** 30n, { population: 6, found: bundled("block") })).toBe(false);
  expect(universe.equals(bundled("glider").advance(10n ** 30n))).toBe(true);
});

test("the answer is the same when the store is collected on the way", () => {
  const change = { x: 400, y: -200, width: 3, height: 700 };
  const [tight, roomy] = ["4M", "1G"].map((memory) => {
    const universe = universeOf({ rule: "B34/S34" }, soup(5, 300, 300), { memory, algorithm: "hashlife" });
    return { met: advanceUntil(universe, 3000, { change }), generation: universe.generation, ...universe.stats };
  });
  expect(tight.collections).toBeGreaterThan(0);
  expect([tight.met, tight.generation]).toEqual([true, roomy.generation]);
});

test("a time limit leaves the universe at an exact generation", async () => {
  tickingClock(1);
  const universe = bundled("gosper-gun");
  const waiting = advanceUntilAsync(universe, 10n ** 9n, { population: 10n ** 6n }, { timeLimit: 0.2 });
  await expect(waiting).rejects.toMatchObject({ code: "time-limit" });
  expect(universe.generation).toBeGreaterThan(0n);
  expect(universe.equals(bundled("gosper-gun").advance(universe.generation))).toBe(true);
});

test.each([
  [{}, {}, /nothing to wait for/],
  [null, {}, /the condition must be an object/],
  [{ population: -1 }, {}, /the population/],
  [{ population: 9 }, { every: 0 }, /every 0 generations/],
  [{ change: { x: 0, y: 0, width: 0, height: 1 } }, {}, /at least 1 by 1/],
  [{ change: { x: 50, y: 0, width: 1, height: 1 } }, {}, /outside the grid/],
  [{ found: "glider" }, {}, /the target must be a Universe/],
  [{ found: Universe.empty() }, {}, /the target is empty/],
])("wrong arguments are refused: %#", (condition, options, message) => {
  const universe = bundled("glider", { rule: "B3/S23:T20,20" });
  expect(() => advanceUntil(universe, 10, condition as never, options)).toThrow(message);
  expect(universe.generation).toBe(0n);
});
