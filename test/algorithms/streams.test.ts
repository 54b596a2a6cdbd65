import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ALGORITHMS } from "../../src/algorithms/registry.js";
import type { Layers } from "../../src/algorithms/seam/form.js";
import { streamsAt } from "../../src/algorithms/streams/streams.js";
import { complete } from "../../src/base/job.js";
import { identify, Universe, type UniverseOptions, verify } from "../../src/node/library.js";
import { population } from "../../src/pattern/population.js";
import { type NaiveCell, naiveRule, naiveRun, naiveStep } from "../../src/reference/index.js";
import { tickingClock } from "../support/clock.js";
import { ruleArbitraries } from "../support/rule-arbitraries.js";
import { bundled, cellsOf, listed, moved, soup, universeOf, withSoup } from "../support/universes.js";
import { lifeShips, type Ship, SPARKY_SHIPS, scene, starts } from "./ships.js";

// With a layer level of 6, nodes that are apart are stepped; from 8 on they are moved.
const LOW = ["streams-6", "streams-7", "streams-8"];
ALGORITHMS.push(...LOW.map((name, i) => ({ ...streamsAt(6 + i, name), pays: undefined })));

const low = fc.constantFrom(...LOW);
const offset = fc.nat(63);
const hasTwoLayers = ({ world }: Universe) =>
  (world.form as Layers).trees.filter(({ node }) => node !== 0).length === 2;

/** Runs the naive stepper for so many generations, or until a collision has blown up. */
function naively(rule: string, start: readonly NaiveCell[], most: number) {
  const naive = naiveRule(rule);
  let [cells, generations] = [[...start], 0];
  for (; generations < most && cells.length < start.length + 60; generations++) cells = naiveStep(cells, naive);
  return { cells, generations };
}

/** Checks a run, and tells whether it ended in two layers. A far cell that dies at once sets where the nodes fall. */
function check(empty: Universe, start: readonly NaiveCell[], most: number, dx: number, dy: number) {
  const all = [{ x: -256 - dx, y: -256 - dy, state: 1 }, ...start];
  const universe = empty.clone().setCells(all);
  const { cells, generations } = naively(empty.rule, cellsOf(universe), most);
  universe.advance(generations);
  const layered = hasTwoLayers(universe);
  // These come from the layers, before they are united.
  const [count, bounds] = [universe.population, universe.bounds];
  const fingerprint = bounds && complete(universe.world.fingerprint(bounds));
  expect(listed(cellsOf(universe))).toBe(listed(cells));
  const plain = universeOf({ rule: empty.rule }, cells);
  expect([count, bounds]).toEqual([plain.population, plain.bounds]);
  expect(fingerprint).toBe(bounds && complete(plain.world.fingerprint(bounds)));
  universe.dispose();
  return layered;
}

const emptyUnder = (rule: string, algorithm: string, options?: UniverseOptions) =>
  Universe.empty({ rule, algorithm, ...options });

test.each([...lifeShips("B3/S23"), ...SPARKY_SHIPS])(
  "the scenes' ship %# moves by ($dx, $dy)",
  ({ rule, cells, dx, dy }) => {
    expect(listed(naiveRun(cells, naiveRule(rule), 4))).toBe(listed(moved(cells, dx, dy)));
  },
);

describe("streams equals the naive stepper", () => {
  const passing = (ships: fc.Arbitrary<Ship>, numRuns: number) => {
    let layered = 0;
    const property = fc.property(ships, low, starts(2), starts(14), offset, offset, (ship, algorithm, a, b, dx, dy) => {
      layered += Number(check(emptyUnder(ship.rule, algorithm), scene(ship, [a], [b]), 256, dx, dy));
    });
    fc.assert(property, { seed: 11, numRuns, endOnFailure: true });
    expect(layered).toBeGreaterThan(numRuns / 8);
  };

  test("for two of Life's ships on lanes from colliding to clear, in every direction and phase", () => {
    passing(fc.constantFrom(...lifeShips("B3/S23"), ...lifeShips("B38/S238")), 80);
  });

  test("for two ships with wide sparks, under rules made up for them", () => {
    passing(fc.constantFrom(...SPARKY_SHIPS), 200);
  });

  const STILL = ["xs4_33", "xs7_178c", "xp2_7", "xp15_4r4z4r4"].map((code) => cellsOf(Universe.parse(code)));
  const near = fc.integer({ min: -60, max: 60 });
  const obstacles = fc
    .array(fc.tuple(fc.constantFrom(...STILL), near, near), { maxLength: 2 })
    .map((list) => list.flatMap(([cells, x, y]) => moved(cells, x, y)));
  const fleet = fc.array(starts(70), { minLength: 1, maxLength: 3 });
  const crowded = fc.tuple(fc.constantFrom(...lifeShips("B3/S23")), fleet, fleet, obstacles);

  test.each([1, 2, 4])("for fleets among still lifes and oscillators, in a tiny store, with %i threads", (threads) => {
    tickingClock(1);
    const stores = LOW.map((algorithm) => emptyUnder("B3/S23", algorithm, { memory: "192K", threads }));
    const property = fc.property(
      fc.constantFrom(...stores),
      crowded,
      fc.nat(130),
      offset,
      offset,
      (empty, [ship, a, b, still], more, dx, dy) => {
        check(empty, [...scene(ship, a, b), ...still], 192 + more, dx, dy);
      },
    );
    // Helpers take a while to start, so go on until a whole round has had them all.
    const allAtWork = () => stores.every(({ stats }) => stats.threads === threads && stats.collections > 3);
    for (let round = 0, last = false; !last; round++) {
      last = allAtWork();
      fc.assert(property, { seed: round, numRuns: 6 });
      if (!allAtWork())
        for (const empty of stores)
          empty
            .clone()
            .setCells(soup(round, 64, 64))
            .advance(200)
            .dispose();
    }
  });

  test("for a glider that shuttles between two reflectors", () => {
    // Each pentadecathlon turns the glider back.
    const start = cellsOf(Universe.parse("2bo4bo$2ob4ob2o7b2o$2bo4bo8b2o$18bo46$72bo4bo$70b2ob4ob2o$72bo4bo!"));
    const { cells } = naively("B3/S23", start, 420);
    expect(listed(cells)).toBe(listed(cellsOf(universeOf({ rule: "B3/S23" }, start))));
    for (const algorithm of LOW) check(emptyUnder("B3/S23", algorithm), start, 700, 5, 9);
  });

  const { lifelike, isotropic, map, b0WithSmax } = ruleArbitraries;
  test.each(Object.entries({ lifelike, isotropic, map, b0WithSmax }))("for soups under %s rules", (_name, rules) => {
    const property = fc.property(withSoup(rules), low, fc.nat(40), ({ rule, cells }, algorithm, steps) => {
      check(emptyUnder(rule, algorithm), cells, steps, 0, 0);
    });
    fc.assert(property, { seed: 5, numRuns: 10 });
  });
});

/** Two long tapes of gliders at irregular spacings, which pass each other on lanes 60 cells apart. */
function tapes(gliders: number, options: UniverseOptions) {
  const gaps = soup(1, 1000, 400, 2, 0.02).map(({ x, y }) => x + 1000 * y);
  const tape = (skip: number) =>
    gaps
      .slice(skip, skip + gliders)
      .map((at, i) => ({ periods: at - gaps[skip] + 8 * i - 29 * gliders, aside: 30, phase: at & 3 }));
  return universeOf({ rule: "B3/S23" }, scene(lifeShips("B3/S23")[0], tape(0), tape(gliders)), {
    threads: 1,
    ...options,
  });
}

describe("on tapes that pass each other", () => {
  const run = (algorithm: string) => tapes(1000, { algorithm }).advance(2 ** 17);

  test("streams makes under a fifth of HashLife's nodes, and auto finds that out", () => {
    tickingClock(0);
    const [plain, layered, auto] = ["hashlife", "streams", "auto"].map(run);
    expect([plain, layered, auto].map(({ stats }) => stats.algorithms)).toEqual([
      ["hashlife"],
      ["streams"],
      ["hashlife", "streams"],
    ]);
    expect(layered.stats.nodes).toBeLessThan(plain.stats.nodes / 5);
    expect(auto.stats.nodes).toBeLessThan(plain.stats.nodes / 4);
    expect([layered.equals(plain), auto.equals(plain)]).toEqual([true, true]);
  });

  test("auto goes back to HashLife for a pattern on which layers do not pay, and its clones know that", () => {
    tickingClock(0);
    const universe = run("auto");
    expect(universe.world.experience.chosen).toBe("streams");
    const chaos = soup(2, 3, 3, 2, 1);
    const far = Array.from({ length: 6000 }, (_, i) =>
      moved(soup(i, 4, 4, 2, 0.3), 1500 * (i % 77), 1300 * Math.floor(i / 77)),
    ).flat();
    const field = universe
      .clone()
      .crop({ x: 0, y: 0, width: 0, height: 0 })
      .setCells([...chaos, ...far])
      .advance(255);
    expect(universe.world.experience.chosen).toBeUndefined();
    expect(
      field.equals(universeOf({ rule: "B3/S23" }, [...chaos, ...far], { algorithm: "hashlife" }).advance(255)),
    ).toBe(true);
  });
});

test("auto puts no soup in layers", () => {
  expect(universeOf({ rule: "B3/S23" }, soup(1, 256, 256)).advance(1e9).stats.algorithms).toEqual([
    "tiles",
    "hashlife",
  ]);
});

test("layers reach astronomical generations, and the analyses see through them", () => {
  const ship = bundled("cordership", { algorithm: "streams" });
  expect(
    ship
      .clone()
      .advance(10n ** 40n)
      .equals(bundled("cordership").advance(10n ** 40n)),
  ).toBe(true);
  expect(verify(ship, { period: 96, speed: "c/12" }).verified).toBe(true);
  expect(identify(bundled("r-pentomino", { algorithm: "streams-6" }))).toEqual(identify(bundled("r-pentomino")));
});

test.each([
  ["WireWorld", /two states/],
  ["B026/S1", /B0/],
  ["B3/S23:T20,20", /unbounded plane/],
])("streams refuses %s", (rule, why) => {
  expect(() => Universe.empty({ rule, algorithm: "streams" })).toThrow(why);
  expect(() => Universe.empty({ algorithm: "streams" }).setRule(rule)).toThrow(why);
});

test("one step sorts two tapes into their layers, and most ships that the edge of a node cuts follow their tape", () => {
  const { world } = tapes(200, { algorithm: "streams-8" }).advance(64);
  const [forward, backward] = (world.form as Layers).trees.map((layer) => complete(population(layer)));
  expect(forward + backward).toBe(2000n);
  expect(backward).toBeGreaterThan(960n);
});
