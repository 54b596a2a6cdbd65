import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { host } from "../../src/base/host.js";
import { identify, identifyAsync, Universe } from "../../src/node/library.js";
import { naiveRule, naiveStep } from "../../src/reference/index.js";
import { tickingClock } from "../support/clock.js";
import { bundled, cellsOf, soup, universeOf } from "../support/universes.js";
import { agrees, anyCase, bruteForce } from "./support.js";

test("identify agrees with a brute-force search on the naive stepper", () => {
  const limit = 24;
  const kinds = new Set<string | undefined>();
  fc.assert(
    fc.property(anyCase, (example) => {
      const truth = bruteForce(example, limit);
      kinds.add(truth?.kind);
      const found = identify(universeOf(example, example.cells), { maxGenerations: limit, stats: false });
      return agrees(found, truth, limit);
    }),
    { seed: 3, numRuns: 100 },
  );
  expect(kinds).toEqual(new Set(["dies", "still life", "oscillator", "spaceship", undefined]));
});

test("the toad and the Cordership have their published statistics", () => {
  expect(identify(bundled("toad"))).toMatchObject({ period: 2n, mod: 2n, heat: 8, volatility: 0.8, apgcode: "xp2_7e" });
  const cordership = identify(bundled("cordership"));
  expect(cordership).toMatchObject({ kind: "spaceship", speed: "c/12 diagonal", period: 96n, mod: 48n });
  expect(cordership.heat).toBeCloseTo(156.1, 1);
  expect(identify(Universe.parse(cordership.apgcode ?? "")).heat).toBe(cordership.heat);
  expect(identify(bundled("lwss"))).toMatchObject({ dx: -2n, dy: 0n, mod: 2n, heat: 11, apgcode: "xq4_6frc" });
});

test.each(["pentadecathlon", "eureka", "toad-flipper", "wireworld-xor"])(
  "the statistics of %s are those of a cell-by-cell count",
  (name) => {
    const universe = bundled(name);
    const found = identify(universe);
    const period = Number(found.period);
    const rule = naiveRule(universe.rule, universe.world.store.rule.source?.text);
    const histories = new Map<string, number[]>();
    const populations = [];
    for (let time = 0, cells = cellsOf(universe); time < period; time++, cells = naiveStep(cells, rule)) {
      populations.push(cells.length);
      for (const { x, y, state } of cells) {
        const history = histories.get(`${x},${y}`) ?? new Array(period).fill(0);
        histories.set(`${x},${y}`, history);
        history[time] = state;
      }
    }
    const all = [...histories.values()];
    const changes = (history: number[], by: number) =>
      history.filter((state, t) => state !== history[(t + by) % period]).length;
    const isStrict = (history: number[]) => history.every((_, by) => by === 0 || changes(history, by) > 0);
    expect(found).toMatchObject({
      heat: all.reduce((sum, history) => sum + changes(history, 1), 0) / period,
      volatility: all.filter((history) => changes(history, 1) > 0).length / all.length,
      strictVolatility: all.filter(isStrict).length / all.length,
      minPopulation: BigInt(Math.min(...populations)),
      maxPopulation: BigInt(Math.max(...populations)),
    });
  },
);

test.each(["xs4_33", "xp15_4r4z4r4", "xq4_153", "xq4_27deee6"])("%s is given its own code back", (code) => {
  expect(identify(Universe.parse(code).rotate(90).advance(3)).apgcode).toBe(code);
});

test.each([
  ["diehard", { kind: "dies", proved: true, start: 130n }],
  ["century", { kind: "oscillator", start: 103n, period: 2n, population: 15n }],
  ["r-pentomino", { kind: "settles", proved: true, start: 1103n, population: 116n }],
  ["sir-robin", { kind: "spaceship", speed: "(2,1)c/6 oblique" }],
  ["wireworld-clock", { kind: "oscillator", period: 12n }],
  ["wwe-clock", { kind: "oscillator", period: 140n }],
  ["gosper-gun", { kind: "gun", proved: true, start: 0n, period: 30n, dx: 0n, dy: 0n, growth: 5n }],
  ["space-rake", { kind: "puffer", proved: true, period: 20n, speed: "c/2 orthogonal", growth: 5n }],
  ["wwe-extender", { kind: "puffer", proved: false, growth: 1n }],
])("%s is identified", (name, expected) => {
  expect(identify(bundled(name))).toMatchObject(expected);
});

test("a gun whose period is too long to show in its population yet is found by its place", () => {
  const found = identify(bundled("simkin-gun"), { maxGenerations: 512 });
  // The snake that catches one of its streams holds a boat in every other cycle of 120.
  expect(found).toMatchObject({ kind: "gun", period: 240n, growth: 10n });
});

test("a Brian's Brain ship is found, and has no apgcode", () => {
  const found = identify(Universe.parse("x = 2, y = 2, rule = /2/3\n2A$2B!"));
  expect(found).toMatchObject({ kind: "spaceship", period: 1n, dx: 0n, dy: -1n, speed: "c orthogonal" });
  expect(found).not.toHaveProperty("apgcode");
});

test("a ship in a B0 rule is found, from an odd generation too", () => {
  const ship = Universe.parse("x = 4, y = 2, rule = B026/S1\nbobo$o!");
  const truth = bruteForce({ rule: ship.rule, states: 2, cells: cellsOf(ship) }, 40);
  expect(truth).toMatchObject({ kind: "spaceship", start: 0n });
  expect(identify(ship)).toMatchObject({ ...truth });
  expect(identify(ship.advance(1))).toMatchObject({ start: 0n, period: truth?.period, dx: truth?.dx, dy: truth?.dy });
});

test("a glider in LifeHistory is judged without its trail", () => {
  const found = identify(bundled("glider").setRule("LifeHistory").advance(50));
  expect(found).toMatchObject({ rule: "LifeHistory", kind: "spaceship", population: 5n, apgcode: "xq4_153" });
});

test("on a torus a glider is an oscillator, and on an endless tube a spaceship", () => {
  expect(identify(bundled("glider", { rule: "B3/S23:T10,6" }))).toMatchObject({ kind: "oscillator", period: 120n });
  expect(identify(bundled("glider", { rule: "B3/S23:T0,6" }))).toMatchObject({
    kind: "spaceship",
    period: 24n,
    dy: 0n,
  });
});

test("a time limit that ends during the statistics leaves the period", () => {
  const glider = () => Universe.parse(readFileSync(new URL("faults/torus-glider.rle", import.meta.url)));
  tickingClock(1);
  const start = host.now();
  const alone = identify(glider(), { stats: false, timeLimit: 1e6 });
  const searchSeconds = (host.now() - start) / 1000;
  expect(alone.period).toBe(4760n);
  expect(identify(glider(), { timeLimit: 1.1 * searchSeconds })).toEqual(alone);
});

test("samples that are a few generations apart are not stepped on tiles, which would have to become a tree for each", () => {
  const universe = Universe.empty().setCells(soup(1, 256, 256));
  identify(universe, { maxGenerations: 100 });
  expect(universe.stats.algorithms).toEqual(["hashlife"]);
  expect(
    Universe.empty()
      .setCells(soup(1, 256, 256))
      .advance(100).stats.algorithms,
  ).toContain("tiles");
});

test("ships 10^300 cells apart are identified", () => {
  const pair = bundled("glider").union(bundled("glider").shift(10n ** 300n, -7));
  expect(identify(pair)).toMatchObject({ kind: "spaceship", period: 4n, mod: 4n, heat: 8 });
});

test("at its bound the search says how far it looked", () => {
  const found = identify(bundled("acorn"), { maxGenerations: 100 });
  expect(found).toEqual({ rule: "B3/S23", kind: "unknown", proved: false, population: 7n, searched: 100n });
});

test("the answer is the same in the smallest memory, and the universe is left as it was", () => {
  for (const name of ["cordership", "r-pentomino"]) {
    const universe = bundled(name, { memory: "128K" });
    const { pins } = universe.world.store;
    expect(identify(universe)).toEqual(identify(bundled(name)));
    expect(universe.stats.collections).toBeGreaterThan(0);
    expect([universe.generation, universe.equals(bundled(name)), pins.size]).toEqual([0n, true, 1]);
  }
});

test("a signal stops the search, and nothing stays pinned", async () => {
  const universe = bundled("max");
  const controller = new AbortController();
  const search = identifyAsync(universe, { signal: controller.signal, onProgress: () => controller.abort() });
  await expect(search).rejects.toMatchObject({ code: "interrupted" });
  expect(universe.world.store.pins.size).toBe(1);
});
