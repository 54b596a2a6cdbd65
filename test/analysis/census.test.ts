import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { commonNames } from "../../src/analysis/objects/common-names.js";
import { census, censusAsync, identify, Universe } from "../../src/node/library.js";
import { bundled, soup, universeOf } from "../support/universes.js";
import { anyCase, bruteForce } from "./support.js";

function settled(universe: Universe) {
  const result = census(universe);
  if (!result.settled) throw new Error(`not settled after ${result.searched} generations`);
  return result;
}

const SOUTH_EAST_GLIDER = "bo$2bo$3o!";
const at = (code: string, x: number, y: number) => Universe.parse(code).shift(x, y);

test("the century leaves three blocks and a blinker", async () => {
  const objects = { xs4_33: 3, xp2_7: 1 };
  expect(await censusAsync(bundled("century"))).toEqual({ settled: true, lifespan: 103n, population: 15n, objects });
});

test.each([
  ["r-pentomino", 1103n, 116n, 6],
  ["acorn", 5206n, 633n, 13],
  ["bunnies", 17_332n, 1744n, 40],
])("%s has its published lifespan, population and gliders", (name, lifespan, population, gliders) => {
  expect(census(bundled(name))).toMatchObject({ lifespan, population, objects: { xq4_153: gliders } });
});

test.each([
  ["a bi-block", "2ob2o$2ob2o!", { xs4_33: 2 }],
  ["a traffic light", "2b3o2$o5bo$o5bo$o5bo2$2b3o!", { xp2_7: 4 }],
  ["an aircraft carrier", "2o$o2bo$2b2o!", { xs6_39c: 1 }],
  ["a block on a table", "2o$2o2$4o$o2bo!", { xs10_32qr: 1 }],
  ["a beacon", "2o$o$3bo$2b2o!", { xp2_318c: 1 }],
  ["two gliders side by side", "bo4bo$2bo4bo$3o2b3o!", { xq4_153: 2 }],
])("%s counts as what can stand alone", (_name, rle, objects) => {
  expect(settled(Universe.parse(rle))).toEqual(expect.objectContaining({ lifespan: 0n, objects }));
});

test("a glider that will hit a distant block has not settled until it has", () => {
  const universe = Universe.parse(SOUTH_EAST_GLIDER).union(at("xs4_33", 1000, 1000));
  expect(settled(universe).lifespan).toBeGreaterThan(3900n);
});

test("a glider that grazes a block without a reaction has settled from the start", () => {
  const misses = [5, 6, 7, 8, 9, -5, -6, -7, -8]
    .map((lane) => Universe.parse(SOUTH_EAST_GLIDER).union(at("xs4_33", 20 + lane, 20)))
    .filter((universe) => {
      const apart = universe.components({ reach: 2 });
      const whole = universe.clone();
      for (let time = 0; time < 160; time++) {
        whole.advance(1);
        if (!apart[0].advance(1).clone().union(apart[1].advance(1)).equals(whole)) return false;
      }
      return true;
    });
  expect(misses.length).toBeGreaterThan(2);
  for (const universe of misses) expect(settled(universe).lifespan).toBe(0n);
});

test("a soup has the same census from its lifespan on, and one generation before it has not settled", () => {
  fc.assert(
    fc.property(fc.noBias(fc.nat()), (seed) => {
      const universe = Universe.empty().setCells(soup(seed, 8, 8));
      const result = settled(universe);
      if (result.lifespan === 0n) return;
      expect(census(universe.advance(result.lifespan - 1n))).toEqual({ ...result, lifespan: 1n });
      expect(census(universe.advance(1))).toEqual({ ...result, lifespan: 0n });
    }),
    { seed: 5, numRuns: 8 },
  );
});

test("under any rule and grid, a periodic pattern's lifespan is its start, and every phase has one census", () => {
  fc.assert(
    fc.property(anyCase, fc.integer({ min: 1, max: 9 }), (example, later) => {
      const truth = bruteForce(example, 16);
      fc.pre(truth?.period !== undefined);
      const universe = universeOf(example, example.cells);
      const { lifespan, objects } = settled(universe);
      expect(lifespan).toBe(truth?.start);
      expect(settled(universe.advance(lifespan + BigInt(later))).objects).toEqual(objects);
    }),
    { seed: 17, numRuns: 30 },
  );
});

test("the census is the same in the smallest memory", () => {
  expect(census(bundled("r-pentomino", { memory: "128K" }))).toEqual(census(bundled("r-pentomino")));
});

test("an object without an apgcode has one key in every phase, and in every orientation that its rule allows", () => {
  for (const name of ["wwe-clock", "wireworld-clock"]) {
    const { objects } = settled(bundled(name));
    expect(Object.keys(objects)).toEqual([expect.stringMatching(/^p(140_21|12_\d+)_\w{10}$/)]);
    expect(settled(bundled(name).advance(17).rotate(90)).objects).toEqual(objects);
  }
  const clock = bundled("wireworld-clock");
  expect(settled(clock.clone().reflect("left-right")).objects).toEqual(settled(clock).objects);
});

test.each([20n, 24n, 31n, 32n, 44n, 53n, 64n, 200n, 3000n])("objects 2^%i apart are counted one by one", (bits) => {
  const far = 2n ** bits;
  const universe = Universe.parse("xs4_33")
    .union(Universe.parse("xs4_33").shift(far, 0))
    .union(Universe.parse("xp2_7").shift(far + 1n, -far))
    .union(Universe.parse(SOUTH_EAST_GLIDER).shift(3n * far, far))
    .union(Universe.parse(SOUTH_EAST_GLIDER).shift(3n * far + 8n, far));
  expect(settled(universe)).toMatchObject({ lifespan: 0n, objects: { xs4_33: 2, xq4_153: 2, xp2_7: 1 } });
});

test("a glider that will hit a block 2^200 cells away has not settled, and one that will just miss it has", () => {
  const far = 2n ** 200n;
  const withBlockAt = (x: bigint) => Universe.parse(SOUTH_EAST_GLIDER).union(Universe.parse("xs4_33").shift(x, far));
  expect(census(withBlockAt(far), { maxGenerations: 256 }).settled).toBe(false);
  expect(settled(withBlockAt(far + 12n)).objects).toEqual({ xs4_33: 1, xq4_153: 1 });
});

test("more cells than the memory can list end a census, and nothing stays pinned", () => {
  const blocks = Universe.parse(readFileSync(new URL("faults/blocks-12.mc", import.meta.url)), { memory: "64M" });
  expect(() => census(blocks)).toThrow(expect.objectContaining({ code: "memory-limit" }));
  expect(blocks.world.store.pins.size).toBe(1);
});

test("a Cordership that leaves a blinker behind is still one object", () => {
  const { objects, lifespan } = settled(bundled("cordership").union(at("xp2_7", 300, 300)));
  expect([lifespan, objects]).toEqual([0n, { ...settled(bundled("cordership")).objects, xp2_7: 1 }]);
});

test("objects on a torus go by their codes, across a seam too", () => {
  const torus = Universe.empty({ rule: "B3/S23:T20,20" });
  torus.setCells([-10, 9].flatMap((x) => [-10, 9].map((y) => ({ x, y })))).union(at("xp2_7", 0, 0));
  expect(settled(torus).objects).toEqual({ xs4_33: 1, xp2_7: 1 });
  expect(settled(bundled("glider", { rule: "B3/S23:T12,8" })).objects).toEqual({ xq4_153: 1 });
});

test("what dies leaves nothing, and a gun never settles", () => {
  expect(census(bundled("diehard"))).toEqual({ settled: true, lifespan: 130n, population: 0n, objects: {} });
  expect(census(bundled("gosper-gun"))).toMatchObject({ settled: false, kind: "gun" });
  expect(census(bundled("acorn"), { maxGenerations: 200 })).toEqual({
    settled: false,
    kind: "unknown",
    searched: 200n,
  });
});

test("every common name belongs to the canonical code of one object", () => {
  const codes = [...(commonNames(Universe.empty().world.store.rule)?.keys() ?? [])];
  expect(codes.length).toBeGreaterThan(30);
  for (const code of codes) {
    expect(identify(Universe.parse(code))).toMatchObject({ start: 0n, apgcode: code });
    expect(settled(Universe.parse(code)).objects).toEqual({ [code]: 1 });
  }
});
