// The choice between hashing and tiles rests on counts of work, so on one thread it is the same on every machine.
import { expect, test } from "vitest";
import { jump } from "../../src/algorithms/jump.js";
import { boardOf } from "../../src/algorithms/tiles/tiles.js";
import { runSync, workSpent } from "../../src/base/job.js";
import { soup, type Universe } from "../../src/node/library.js";
import { tickingClock } from "../support/clock.js";
import { bundled } from "../support/universes.js";

type Maker = (options: { algorithm: string; threads: number }) => Universe;

/** A universe after a jump under an algorithm, and the work that the jump took. */
function after(make: Maker, algorithm: string, generations: bigint) {
  tickingClock(0);
  const universe = make({ algorithm, threads: 1 });
  function* measured() {
    yield* jump(universe.world, generations);
    return workSpent();
  }
  return { universe, work: runSync(measured()), algorithms: universe.stats.algorithms };
}

test("a soup starts on tiles, and ends on HashLife at 10^30", () => {
  const make: Maker = (options) => soup(256, 256, options);
  const [auto, hashed] = ["auto", "hashlife"].map((algorithm) => after(make, algorithm, 10n ** 30n));
  expect(auto.algorithms).toEqual(["tiles", "hashlife"]);
  expect(auto.universe.equals(hashed.universe)).toBe(true);
  expect(auto.work).toBeLessThan(hashed.work + 200_000);
});

test("a small pattern that explodes moves to tiles in the middle of a step", () => {
  const make: Maker = (options) => soup(20, 20, { rule: "B34/S34", seed: 1, ...options });
  const [auto, tiles] = ["auto", "tiles"].map((algorithm) => after(make, algorithm, 4096n));
  expect(auto.algorithms).toEqual(["hashlife", "tiles"]);
  expect(auto.universe.equals(tiles.universe)).toBe(true);
  expect(auto.work).toBeLessThan(tiles.work + 300_000);
});

test("HashLife is charged for a rule's large circuit, so a short explosion under one moves to tiles too", () => {
  const make: Maker = (options) => soup(128, 128, { rule: "B2-a3i/S12-k3ak4c", density: 0.3, ...options });
  const [auto, tiles] = ["auto", "tiles"].map((algorithm) => after(make, algorithm, 2000n));
  expect(auto.algorithms).toEqual(["hashlife", "tiles"]);
  expect(auto.universe.equals(tiles.universe)).toBe(true);
  expect(auto.work).toBeLessThan(tiles.work + 200_000);
});

test.each<[string, bigint]>([
  ["puffer-train", 2n ** 200n],
  ["gosper-gun", 10n ** 100n],
  ["wireworld-clock", 10n ** 30n],
])("%s, which hashing suits, never leaves it", (name, generations) => {
  const [auto, hashed] = ["auto", "hashlife"].map((algorithm) =>
    after((options) => bundled(name, options), algorithm, generations),
  );
  expect(auto.algorithms).toEqual(["hashlife"]);
  expect(auto.work).toBeLessThan(1.05 * hashed.work);
});

test("a busy torus runs on tiles, and its cycles are skipped once it has calmed down", () => {
  const make: Maker = (options) => soup(70, 50, { rule: "B3/S23:T70,50", ...options });
  const [auto, hashed] = ["auto", "hashlife"].map((algorithm) => after(make, algorithm, 10n ** 30n + 1n));
  expect(auto.algorithms).toContain("tiles");
  expect(auto.universe.equals(hashed.universe)).toBe(true);
  expect(auto.work).toBeLessThan(hashed.work / 3);
});

test("a ship that circles a tube is handed back to HashLife, which sees that it only moves", () => {
  const make: Maker = (options) => {
    const universe = soup(3000, 20, { rule: "B3/S23:T0,20", ...options }).advance(8);
    return universe.crop({ x: 0, y: 0, width: 0, height: 0 }).union(bundled("glider"));
  };
  const { universe, algorithms } = after(make, "auto", 80n * 10n ** 30n);
  expect(algorithms).toEqual(["tiles", "hashlife"]);
  expect(universe.shift(20n * 10n ** 30n, 0).equals(bundled("glider"))).toBe(true);
});

test("a loop of single generations moves to tiles and stays there", () => {
  const universe = bundled("acorn", { threads: 1 });
  for (let i = 0; i < 3000; i++) universe.advance(1);
  expect(boardOf(universe.world)).toBeDefined();
  expect(universe.equals(bundled("acorn", { algorithm: "hashlife" }).advance(3000))).toBe(true);
});

test("a world on tiles that is edited into a vast pattern goes back to HashLife", () => {
  const universe = soup(256, 256, { threads: 1 }).advance(10);
  expect(universe.stats.algorithms).toEqual(["tiles"]);
  universe.crop({ x: 0, y: 0, width: 0, height: 0 }).union(bundled("glider"));
  for (let i = 0; i < 24; i++)
    universe.union(universe.clone().shift(i % 2 ? 64 << (i >> 1) : 0, i % 2 ? 0 : 64 << (i >> 1)));
  expect(universe.advance(100).population).toBe(5n << 24n);
  expect(universe.world.store.budget.room).toBeGreaterThan(0.9 * universe.world.store.budget.limit);
});

test("tiles that outgrow their share of a small budget leave the run to HashLife", () => {
  const make = (memory: string) => soup(230, 230, { rule: "B3/S23", memory, threads: 1 }).advance(3000);
  expect(make("256K").equals(make("256M"))).toBe(true);
});
