import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Universe } from "../../src/index.js";

const folder = new URL("../../patterns/", import.meta.url);
const names = readdirSync(folder).flatMap((file) => (file.endsWith(".rle") ? [file.slice(0, -4)] : []));
const textOf = (name) => readFileSync(new URL(`${name}.rle`, folder), "utf8");
const load = (name) => Universe.parse(textOf(name), { onWarning: (message) => expect.unreachable(message) });

/** The least period, and the displacement with its larger part first. */
const PERIODIC = {
  "2-engine-cordership": [96, 8, 8],
  cordership: [96, 8, 8],
  copperhead: [10, 1, 0],
  "coe-ship": [16, 8, 0],
  "canada-goose": [4, 1, 1],
  crane: [4, 1, 1],
  enterprise: [4, 1, 1],
  ecologist: [20, 10, 0],
  "sir-robin": [6, 2, 1],
  glider: [4, 1, 1],
  lwss: [4, 2, 0],
  loafer: [7, 1, 0],
  weekender: [7, 2, 0],
  blinker: [2, 0, 0],
  toad: [2, 0, 0],
  "toad-flipper": [60, 0, 0],
  "toad-sucker": [60, 0, 0],
  caterer: [3, 0, 0],
  centinal: [100, 0, 0],
  eureka: [30, 0, 0],
  pulsar: [3, 0, 0],
  pentadecathlon: [15, 0, 0],
  block: [1, 0, 0],
  eater1: [1, 0, 0],
  eater2: [1, 0, 0],
  eater3: [1, 0, 0],
  "wireworld-clock": [12, 0, 0],
  "wireworld-xor": [36, 0, 0],
  "wwe-clock": [140, 0, 0],
};

test.each(names)("%s has a name, a one-line description and a place in the README", (name) => {
  expect(name).toMatch(/^[a-z\d]+(?:-[a-z\d]+)*$/);
  expect(textOf(name)).toMatch(/^#N .+\n(?:#O .+\n)?#C .{20,110}\.\nx = /);
  expect(load(name).population).toBeGreaterThan(0n);
  expect(readFileSync(new URL("README.md", folder), "utf8")).toContain(`\`${name}\``);
});

test.each(Object.entries(PERIODIC))("%s has the period and displacement %j", (name, expected) => {
  const start = load(name);
  const later = start.clone();
  let period = 1;
  while (!later.advance(1).equals(start, { ignorePosition: true }) && period < 200) period++;
  const moved = ["x", "y"].map((axis) => Math.abs(Number(later.bounds[axis] - start.bounds[axis])));
  expect([period, Math.max(...moved), Math.min(...moved)]).toEqual(expected);
});

test.each([
  ["century", 103, 15n],
  ["diehard", 130, 0n],
  ["r-pentomino", 1103, 116n],
  ["acorn", 5206, 633n],
  ["bunnies", 17332, 1744n],
])("%s settles at generation %i", (name, lifespan, population) => {
  const universe = load(name);
  expect(universe.advance(lifespan - 1).population).not.toBe(population);
  expect(universe.advance(1).population).toBe(population);
  expect(universe.advance(6000).population).toBe(population);
});

test.each([
  ["gosper-gun", 30, 5n],
  ["simkin-gun", 120, 5n],
  ["space-rake", 20, 5n],
  ["wwe-extender", 12, 1n],
])("%s gains the same cells every %i generations, for ever", (name, period, gain) => {
  const universe = load(name).advance(1320);
  const before = universe.population;
  const periods = 11n * 10n ** 12n;
  expect(universe.advance(BigInt(period) * periods).population - before).toBe(gain * periods);
});

test.each([
  ["puffer-train", 2],
  ["max", 4],
])("%s grows %i-fold when the time doubles", (name, factor) => {
  const universe = load(name).advance(2 ** 20);
  const before = Number(universe.population);
  expect(Number(universe.advance(2 ** 20).population) / before).toBeCloseTo(factor, 1);
});

test("the XOR gate passes the pulses of each clock but not those that coincide", () => {
  const gate = load("wireworld-xor");
  const pulses = [];
  for (let generation = 0; generation < 36; generation++, gate.advance(1)) {
    const end = Array.from(gate.cells()).find(({ x, y }) => x === 24n && y === 4n);
    if (end.state === 1) pulses.push(generation);
  }
  // In 36 generations the clocks send 3 and 2 pulses, and one pair meets.
  expect(pulses).toHaveLength(3);
});
