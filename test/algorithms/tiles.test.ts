import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Universe } from "../../src/node/library.js";
import { type NaiveCell, naiveRule, naiveRun } from "../../src/reference/index.js";
import { anyRule, gridArbitraries, ruleArbitraries } from "../support/rule-arbitraries.js";
import { cellsOf, listed, moved, soup, universeOf, withSoup } from "../support/universes.js";

const seeded = (numRuns: number) => ({ seed: 1970, numRuns, endOnFailure: true });
const upTo = (max: number) => fc.integer({ min: 0, max });
const TILES = { algorithm: "tiles" };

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
      seeded(8),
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
      seeded(25),
    );
  });
});
