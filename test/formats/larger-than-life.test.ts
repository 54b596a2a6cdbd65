import fc from "fast-check";
import { expect, test } from "vitest";
import { Universe } from "../../src/node/library.js";
import { anyRangeRule, rangeGrids } from "../support/range-arbitraries.js";
import { cellsOf, moved, soup, universeOf } from "../support/universes.js";

const BOSCO = "R5,C0,M1,S34..58,B34..45,NM";

test.each(["rle", "mc"] as const)("%s keeps the rule, the position and the generation, and so the future", (format) => {
  const onGrid = anyRangeRule.chain((rule) =>
    fc.option(rangeGrids(rule.reach + 4)).map((grid) => ({ ...rule, rule: rule.rule + (grid?.suffix ?? "") })),
  );
  fc.assert(
    fc.property(onGrid, fc.nat(), fc.nat(3), fc.nat(1), (rule, seed, dx, generation) => {
      const universe = universeOf(rule, moved(soup(seed, 6, 6, rule.states), dx - 4, -3));
      universe.generation = generation;
      const warnings: string[] = [];
      const read = Universe.parse(universe.write(format), { onWarning: (warning) => warnings.push(warning) });
      expect([read.rule, read.generation, warnings]).toEqual([rule.rule, BigInt(generation), []]);
      expect(read.advance(3).equals(universe.advance(3))).toBe(true);
    }),
    { seed: 1970, numRuns: 100 },
  );
});

test.each(["rle", "mc"] as const)("%s holds a rule of nearly 4,000 characters", (format) => {
  const rule = `R62,C0,S2,B3,N@${"A5".repeat(31 * 63)}`;
  expect(Universe.parse(universeOf({ rule }, soup(1, 4, 4)).write(format)).rule).toBe(rule);
});

test("a macrocell file comes with a warning that Golly cannot read it", () => {
  const warnings: string[] = [];
  universeOf({ rule: BOSCO }, soup(1, 4, 4)).write("mc", { onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toEqual([expect.stringContaining("Golly reads no macrocell file under Larger than Life")]);
});

test.each([
  ["x = 2, y = 1, rule = 5,34,45,34,58\n2o!", BOSCO],
  ["x = 2, y = 1, rule = R5, C0, M1, S34..58, B34..45, NM\n2o!", BOSCO],
  ["x = 2, y = 1, rule = Bosco's Rule\n2o!", BOSCO],
  ["x = 2, y = 1, rule = R2,C2,S2,B3,N# # a remark\n2o!", "R2,C0,S2,B3,N#"],
  ["x = 2, y = 1, rule = R2,C2,S,B3,\n2o!", "R2,C0,S,B3"],
  [`#r ${BOSCO}\n2o!`, BOSCO],
  [`#R ${BOSCO}\nx = 2, y = 1\n2o!`, BOSCO],
  [`#Life 1.05\n#R ${BOSCO}\n#P 0 0\n**\n`, BOSCO],
  [`#MCell 4.20\n#GAME Larger than Life\n#RULE ${BOSCO}\n#L 2A\n`, BOSCO],
  [`#MCell 4.20\n#GAME Larger than Life\n#RULE ${BOSCO}\n#BOARD 30x4\n#WRAP 1\n#L 2A\n`, `${BOSCO}:T30,10`],
])("%j is read under %s", (text, rule) => {
  const universe = Universe.parse(text);
  expect([universe.rule, universe.population]).toEqual([rule, 2n]);
});

test("cells are placed on a grid by its raised sizes", () => {
  const cells = cellsOf(Universe.parse(`x = 8, y = 1, rule = ${BOSCO}:P2,2\no6bo!`));
  expect(cells.map(({ x, y }) => [x, y])).toEqual([
    [-4, 0],
    [3, 0],
  ]);
});
