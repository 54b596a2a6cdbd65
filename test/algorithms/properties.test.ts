import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { complete } from "../../src/base/job.js";
import { alignTo } from "../../src/pattern/align.js";
import { naiveRule, naiveRun } from "../../src/reference/index.js";
import { anyRule, gridArbitraries, ruleArbitraries } from "../support/rule-arbitraries.js";
import { cellsOf, listed, moved, soup, universeOf, withSoup } from "../support/universes.js";

const seeded = (numRuns: number) => ({ seed: 1970, numRuns });
const upTo = (max: number) => fc.integer({ min: 0, max });
const life = fc.constant({ rule: "B3/S23", states: 2 });
const farAway = fc.bigInt({ min: -(2n ** 200n), max: 2n ** 200n });

describe("the engine equals the naive stepper", () => {
  test.each(Object.entries({ life, ...ruleArbitraries }))("under %s rules, at any generation", (_name, rules) => {
    fc.assert(
      fc.property(withSoup(rules), upTo(40), upTo(3), ({ cells, ...rule }, steps, start) => {
        const universe = universeOf(rule, cells);
        universe.generation = start;
        const expected = naiveRun(cells, naiveRule(rule.rule, rule.ruleFile), steps, start);
        expect(listed(cellsOf(universe.advance(steps)))).toBe(listed(expected));
        expect(universe.population).toBe(BigInt(expected.length));
        expect(universe.generation).toBe(BigInt(start + steps));
      }),
      seeded(20),
    );
  });

  test("under Life, through jumps that are several levels above the leaves", () => {
    fc.assert(
      fc.property(withSoup(life, 30), fc.integer({ min: 200, max: 700 }), ({ cells, ...rule }, steps) => {
        const expected = naiveRun(cells, naiveRule(rule.rule), steps);
        expect(listed(cellsOf(universeOf(rule, cells).advance(steps)))).toBe(listed(expected));
      }),
      seeded(10),
    );
  });

  test.each(Object.entries(gridArbitraries))("on the %s grid, under any rule", (_name, grids) => {
    const filling = fc.constantFrom(1, 0.2);
    fc.assert(
      fc.property(anyRule, grids, fc.nat(), filling, upTo(50), upTo(1), (plain, grid, seed, share, steps, start) => {
        const rule = { ...plain, rule: plain.rule + grid.suffix };
        const [width, height] = [grid.width, grid.height].map((size) => Math.ceil(share * (size || 12)));
        const cells = moved(soup(seed, width, height, rule.states), -(width >> 1), -(height >> 1));
        const universe = universeOf(rule, cells);
        universe.generation = start;
        const expected = naiveRun(cells, naiveRule(rule.rule, rule.ruleFile), steps, start);
        expect(listed(cellsOf(universe.advance(steps)))).toBe(listed(expected));
      }),
      seeded(40),
    );
  });
});

test("a jump of a + b generations equals a jump of a, then one of b", () => {
  fc.assert(
    fc.property(withSoup(anyRule), upTo(70), upTo(70), ({ cells, ...rule }, a, b) => {
      const inTwo = universeOf(rule, cells).advance(a).advance(b);
      expect(
        universeOf(rule, cells)
          .advance(a + b)
          .equals(inTwo),
      ).toBe(true);
    }),
    seeded(60),
  );
});

test("that holds for astronomical a and b too", () => {
  const huge = fc.bigInt({ min: 0n, max: 10n ** 40n });
  fc.assert(
    fc.property(withSoup(life, 10), huge, huge, ({ cells, ...rule }, a, b) => {
      const inTwo = universeOf(rule, cells).advance(a).advance(b);
      expect(
        universeOf(rule, cells)
          .advance(a + b)
          .equals(inTwo),
      ).toBe(true);
    }),
    seeded(25),
  );
});

test("shifting commutes with stepping", () => {
  fc.assert(
    fc.property(withSoup(anyRule), farAway, farAway, upTo(50), ({ cells, ...rule }, dx, dy, steps) => {
      // The far cell holds the root in place, so that the soup really falls differently among the nodes.
      const shifted = universeOf(rule, [{ x: 0, y: 0, state: 1 }])
        .setCell(0, 0, 0)
        .setCell(10n ** 70n, 0);
      shifted.setCells(cells.map(({ x, y, state }) => ({ x: BigInt(x) + dx, y: BigInt(y) + dy, state })));
      shifted.setCell(10n ** 70n, 0, 0).advance(steps);
      expect(universeOf(rule, cells).advance(steps).shift(dx, dy).equals(shifted)).toBe(true);
    }),
    seeded(60),
  );
});

test("equal patterns have equal node ids however they were built", () => {
  fc.assert(
    fc.property(withSoup(anyRule), upTo(12), ({ cells, ...rule }, steps) => {
      const empty = universeOf(rule, []);
      const expected = naiveRun(cells, naiveRule(rule.rule, rule.ruleFile), steps);
      const stepped = empty.clone().setCells(cells).advance(steps);
      const cellByCell = empty.clone();
      for (const { x, y, state } of expected.toReversed()) cellByCell.setCell(x, y, state);
      const turned = empty
        .clone()
        .setCells(expected.map(({ x, y, state }) => ({ x: y, y: -x, state })))
        .rotate(90);
      const changed = stepped.clone().setCell(3, 3, stepped.getCell(3, 3) === 0 ? 1 : 0);
      const [id, ...others] = [stepped, cellByCell, turned, changed].map(
        ({ world }) => complete(alignTo(world.tree, -100n, -100n, 8)).node,
      );
      expect(others.map((other) => other === id)).toEqual([true, true, false]);
    }),
    seeded(40),
  );
});

test("a budget so small that it collects constantly changes no result", () => {
  let collections = 0;
  fc.assert(
    fc.property(anyRule, fc.nat(), fc.integer({ min: 20, max: 70 }), (rule, seed, steps) => {
      const cramped = universeOf(rule, [], { memory: "128K" });
      const roomy = universeOf(rule, []);
      // Leaves of two states hold 16 times the cells.
      const [side, generations] = roomy.states === 2 ? [64, steps] : [16, steps >> 2];
      for (let i = 0; i < 16; i++) {
        const cells = soup(seed + i, side, side, rule.states);
        const copy = cramped.clone().setCells(cells).advance(generations);
        expect(roomy.clone().setCells(cells).advance(generations).equals(copy)).toBe(true);
        copy.dispose();
      }
      collections += cramped.stats.collections;
    }),
    seeded(40),
  );
  expect(collections).toBeGreaterThan(100);
});
