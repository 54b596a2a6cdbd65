import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { jump } from "../../src/algorithms/jump.js";
import { boardOf } from "../../src/algorithms/tiles/tiles.js";
import { soup as randomSoup, Universe } from "../../src/node/library.js";
import { type NaiveCell, naiveRule, naiveRun } from "../../src/reference/index.js";
import { tickingClock } from "../support/clock.js";
import { anyGrid, anyRule, gridArbitraries, ruleArbitraries } from "../support/rule-arbitraries.js";
import { bundled, cellsOf, listed, moved, soup, universeOf, withSoup } from "../support/universes.js";

const seeded = (numRuns: number) => ({ seed: 1970, numRuns, endOnFailure: true });
const upTo = (max: number) => fc.integer({ min: 0, max });
const TILES = { algorithm: "tiles", threads: 1 };
const HASHLIFE = { algorithm: "hashlife", threads: 1 };

/** Even in the middle of a jump, which then changes over at its next pause. */
function switchTo(universe: Universe, algorithm: string) {
  Object.assign(universe.world.store.options, { algorithm });
}

/** Asks the tiles for their population and bounds first, and only then for a tree. */
function expectCells(universe: Universe, expected: NaiveCell[]) {
  const { population, bounds } = universe;
  expect(listed(cellsOf(universe))).toBe(listed(expected));
  expect(population).toBe(BigInt(expected.length));
  expect(bounds).toEqual(universe.clone().shift(0, 0).bounds);
}

describe("tiles equal the naive stepper", () => {
  test.each(Object.entries(ruleArbitraries))("under %s rules", (_name, rules) => {
    fc.assert(
      fc.property(withSoup(rules, 45), upTo(24), upTo(3), ({ cells, ...rule }, steps, start) => {
        const universe = universeOf(rule, cells, TILES);
        universe.generation = start;
        expectCells(universe.advance(steps), naiveRun(cells, naiveRule(rule.rule, rule.ruleFile), steps, start));
      }),
      seeded(6),
    );
  });

  test.each(Object.entries(gridArbitraries))("on the %s grid, under any rule", (_name, grids) => {
    const filling = fc.constantFrom(1, 0.2);
    fc.assert(
      fc.property(anyRule, grids, fc.nat(), filling, upTo(40), upTo(1), (plain, grid, seed, share, steps, start) => {
        const rule = { ...plain, rule: plain.rule + grid.suffix };
        const [width, height] = [grid.width, grid.height].map((size) => Math.ceil(share * (size || 12)));
        const cells = moved(soup(seed, width, height, rule.states), -(width >> 1), -(height >> 1));
        const universe = universeOf(rule, cells, TILES);
        universe.generation = start;
        expectCells(universe.advance(steps), naiveRun(cells, naiveRule(rule.rule, rule.ruleFile), steps, start));
      }),
      seeded(15),
    );
  });
});

test("switching algorithms at random generations, with clones left behind, equals the naive stepper", () => {
  const legs = fc.array(fc.tuple(fc.constantFrom("tiles", "tiles", "hashlife"), upTo(7), fc.boolean()), {
    minLength: 3,
    maxLength: 6,
  });
  fc.assert(
    fc.property(anyRule, fc.option(anyGrid, { freq: 2 }), fc.nat(), legs, (plain, grid, seed, legs) => {
      const rule = { ...plain, rule: plain.rule + (grid?.suffix ?? "") };
      const naive = naiveRule(rule.rule, rule.ruleFile);
      const [width, height] = [grid?.width || 35, grid?.height || 19];
      let cells = moved(soup(seed, width, height, rule.states), -(width >> 1), -(height >> 1));
      const universe = universeOf(rule, cells, TILES);
      const clones: Array<[Universe, NaiveCell[]]> = [];
      for (const [algorithm, steps, isCloned] of legs) {
        switchTo(universe, algorithm);
        cells = naiveRun(cells, naive, steps, universe.generation);
        universe.advance(steps);
        if (isCloned) clones.push([universe.clone(), cells]);
      }
      for (const [clone, expected] of [...clones, [universe, cells] as const]) expectCells(clone, expected);
    }),
    seeded(30),
  );
});

test("grids of several tiles, with sides that are no multiples of a tile, equal the naive stepper", () => {
  const side = fc.noBias(fc.integer({ min: 62, max: 98 }));
  const suffixes = (w: number, h: number) =>
    [
      `T${w}+37,${h}`,
      `T${w},${h}-5`,
      `K${w}*,${h}`,
      `K${w},${h & ~1}*+1`,
      `C${w},${h}`,
      `S${w}`,
      `P${w},${h}`,
    ] as const;
  fc.assert(
    fc.property(anyRule, side, side, fc.nat(), (plain, w, h, seed) => {
      for (const suffix of suffixes(w, h)) {
        const rule = { ...plain, rule: `${plain.rule}:${suffix}` };
        const { width, height } = naiveRule(rule.rule, rule.ruleFile).grid ?? { width: 0, height: 0 };
        const cells = moved(soup(seed, width, height, rule.states), -(width >> 1), -(height >> 1));
        expectCells(universeOf(rule, cells, TILES).advance(4), naiveRun(cells, naiveRule(rule.rule, rule.ruleFile), 4));
      }
    }),
    seeded(3),
  );
});

test.each([
  ["B3/S23", 3000],
  ["B3/S2-i34q", 1500],
  ["B01245/S0125", 101],
  ["LifeHistory", 500],
  ["/2/3", 200],
  ["B3/S23:T97+11,75", 1500],
  ["B3/S23:K70*+1,131", 1000],
  ["B36/S23:S101", 1000],
  ["B3/S23:T0,45", 1500],
  ["345/2/4:C90,65", 300],
])("tiles that sleep, wake, go and come again equal HashLife under %s", (rule, generations) => {
  const [tiles, hashed] = [TILES, HASHLIFE].map((options) =>
    randomSoup(65, 45, { rule, density: 0.35, ...options }).advance(generations),
  );
  expect(tiles.population).toBeGreaterThan(0n);
  expect(tiles.equals(hashed)).toBe(true);
});

test("a lone glider leaves no tiles behind", () => {
  const glider = bundled("glider", TILES).advance(400_000);
  expect(boardOf(glider.world)?.count).toBeLessThan(128);
  expect(glider.equals(bundled("glider").advance(400_000))).toBe(true);
});

test.each(["T2000000000,1999999999", "K1999999999*,2000000000", "S2000000000"])(
  "a glider crosses the corner of :%s",
  (grid) => {
    const [tiles, hashed] = [TILES, HASHLIFE].map((options) =>
      bundled("glider", { rule: `B3/S23:${grid}`, ...options })
        .shift(999_999_990, 999_999_970)
        .advance(80),
    );
    expect([tiles.population, tiles.equals(hashed)]).toEqual([5n, true]);
  },
);

test("cycles are skipped: on the plane if every tile sleeps, and on a bounded grid whatever the period", () => {
  const far = 10n ** 30n;
  expect(Universe.parse("3o!", TILES).advance(far + 1n).bounds).toMatchObject({ width: 1n, height: 3n });
  // On this torus a glider is back after 4 * 67 * 45 generations.
  const glider = (generations: bigint) => bundled("glider", { rule: "B3/S23:T67,45", ...TILES }).advance(generations);
  expect(glider(far).equals(glider(far % 12_060n))).toBe(true);
  expect(glider(far).equals(glider(0n))).toBe(false);
});

test("setting the generation of a world on tiles changes which of a B0 rule's tables comes next", () => {
  const rule = { rule: "B017/S1" };
  const cells = soup(3, 20, 20);
  const universe = universeOf(rule, cells, TILES).advance(3);
  universe.generation = 0;
  const naive = naiveRule(rule.rule);
  expectCells(universe.advance(3), naiveRun(naiveRun(cells, naive, 3), naive, 3));
});

test("jumps of clones that take turns, and change algorithm at their pauses, end as one alone does", () => {
  const start = randomSoup(700, 700, TILES).advance(2);
  const clones = [start.clone(), start.clone(), start.clone()];
  const jumps = clones.map((clone) => jump(clone.world, 1500n));
  let pauses = 0;
  while (jumps.filter((work) => !work.next().done).length > 0) {
    if (++pauses === 2) clones[1].clone().advance(5);
    switchTo(start, pauses === 4 ? "hashlife" : "tiles");
  }
  expect(pauses).toBeGreaterThan(4);
  const alone = randomSoup(700, 700, TILES).advance(1502);
  expect(clones.map((clone) => clone.equals(alone))).toEqual([true, true, true]);
  expect(start.equals(randomSoup(700, 700, HASHLIFE).advance(2))).toBe(true);
});

test("a jump that is stopped in the middle of a generation is at an exact one, and can go on", () => {
  const rule = "LifeSuper";
  const universe = randomSoup(1100, 1100, { rule, ...TILES }).advance(1);
  tickingClock(1);
  expect(() => universe.advance(1e6, { timeLimit: 0.008 })).toThrow(/time limit/);
  const reached = universe.generation;
  const unstopped = randomSoup(1100, 1100, { rule: "LifeHistory", ...TILES });
  expect(universe.population).toBe(unstopped.advance(reached).population);
  expect(universe.advance(2).population).toBe(unstopped.advance(2).population);
});

test("tiles count against the budget, and give it back", () => {
  const universe = randomSoup(64, 64, { rule: "/2/200", memory: "20M", ...TILES });
  const { budget } = universe.world.store;
  const { room } = budget;
  // Gliders of this rule fly apart at the speed of light, so many copies soon need many tiles.
  for (let i = 0; i < 12; i++)
    universe.union(universe.clone().shift(i % 2 ? 4096 << (i >> 1) : 0, i % 2 ? 0 : 4096 << (i >> 1)));
  expect(() => universe.advance(1000)).toThrow(/does not fit in 20M/);
  universe.dispose();
  expect(budget.room).toBeGreaterThan(0.9 * room);
});

test("a pattern too wide for tiles is refused by them, and runs under auto", () => {
  const wide = (algorithm: string) => {
    const universe = randomSoup(300, 300, { algorithm });
    return universe.union(universe.clone().shift(2n ** 60n, 0));
  };
  expect(() => wide("tiles").advance(100)).toThrow(/too wide for the tiles algorithm/);
  expect(wide("auto").advance(100).population).toBe(2n * randomSoup(300, 300).advance(100).population);
});
