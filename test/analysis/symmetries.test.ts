import fc from "fast-check";
import { expect, test } from "vitest";
import { type Symmetry, symmetriesOf } from "../../src/analysis/objects/symmetries.js";
import { complete } from "../../src/base/job.js";
import { census, identify, Universe } from "../../src/node/library.js";
import { type NaiveCell, naiveRule, naiveStep } from "../../src/reference/index.js";
import { isTriangular } from "../../src/rules/model/rule.js";
import { anyRangeRule } from "../support/range-arbitraries.js";
import { anyRule } from "../support/rule-arbitraries.js";
import { bundled, listed, moved, soup, universeOf } from "../support/universes.js";
import { LOPSIDED_LIFE, sorted } from "./claims.js";

const symmetriesUnder = (universe: Universe) => complete(symmetriesOf(universe.world.store.rule));

const image = (cells: readonly NaiveCell[], [a, b, c, d]: Symmetry) =>
  sorted(cells.map(({ x, y, state }) => ({ x: a * x + b * y, y: c * x + d * y, state })));

test("each symmetry that is proved of a rule commutes with the naive stepper", () => {
  const counts = new Set<number>();
  fc.assert(
    fc.property(anyRule, fc.nat(), (example, seed) => {
      const { candidates, areProved } = symmetriesUnder(universeOf(example, []));
      fc.pre(areProved);
      counts.add(candidates.length);
      const rule = naiveRule(example.rule, example.ruleFile);
      const cells = soup(seed, 12, 12, example.states, 0.5);
      const next = naiveStep(cells, rule, seed % 2);
      for (const symmetry of candidates) {
        expect(listed(naiveStep(image(cells, symmetry), rule, seed % 2))).toBe(listed(image(next, symmetry)));
      }
    }),
    { seed: 4, numRuns: 60 },
  );
  expect([...counts]).toEqual(expect.arrayContaining([1, 8, 12]));
});

test("so does each of a Larger than Life rule, with a shift by one where that turns triangles upside down", () => {
  fc.assert(
    fc.property(anyRangeRule, fc.nat(), (example, seed) => {
      const universe = universeOf(example, []);
      const rule = naiveRule(example.rule);
      const cells = soup(seed, 8, 8, example.states, 0.5);
      const next = naiveStep(cells, rule, seed % 2);
      for (const symmetry of symmetriesUnder(universe).candidates) {
        const dx = isTriangular(universe.world.store.rule) && symmetry[3] < 0 ? 1 : 0;
        const [before, after] = [cells, next].map((phase) => moved(image(phase, symmetry), dx, 0));
        expect(listed(naiveStep(before, rule, seed % 2))).toBe(listed(after));
      }
    }),
    { seed: 4, numRuns: 60 },
  );
});

test.each([
  ["R5,C0,S33-57,B34-45", 8],
  ["R3,C0,S2,B3,NH", 12],
  ["R3,C0,S2,B3,N3", 6],
  ["R3,C0,S2,B3,NL", 4],
  ["R2,C0,S2,B3,N@9442EBL", 2],
  ["B3/S23", 8],
  ["B2/S013V", 8],
  ["B2/S34H", 12],
  ["34/2/4H", 12],
  ["B2/S34HHistory", 12],
  ["W90", 2],
  ["W110", 1],
  ["WireWorld", 8],
  [LOPSIDED_LIFE, 1],
])("%s has %i symmetries", (rule, count) => {
  expect(symmetriesUnder(Universe.empty({ rule })).candidates).toHaveLength(count);
});

test("under a rule with no symmetry, the mod is the period, and a turned object is another object", () => {
  const blinker = () => bundled("blinker", { rule: LOPSIDED_LIFE });
  expect(identify(blinker())).toMatchObject({ period: 2n, mod: 2n });
  expect(identify(blinker())).not.toHaveProperty("apgcode");
  const boat = () => Universe.parse("xs5_253").setRule(LOPSIDED_LIFE);
  expect(census(boat())).not.toEqual(census(boat().rotate(90)));
  expect(census(boat())).toEqual(census(boat().shift(7, 9)));
});
