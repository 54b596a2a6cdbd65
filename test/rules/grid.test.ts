import fc from "fast-check";
import { expect, test } from "vitest";
import { naiveRule } from "../../src/reference/index.js";
import { gridSource, gridSuffix, parseGrid } from "../../src/rules/grid.js";
import { gridArbitraries } from "../support/rule-arbitraries.js";

test.each(Object.keys(gridArbitraries))("the border of a %s shows the same cells as the naive grid's", (shape) => {
  const property = fc.property(gridArbitraries[shape], ({ suffix, width, height }) => {
    const grid = parseGrid(suffix.slice(1));
    const naive = naiveRule(`B3/S23${suffix}`).grid;
    expect([gridSuffix(grid), grid.width, grid.height]).toEqual([suffix, width, height]);
    const along = (size) => Array.from({ length: (size || 5) + 2 }, (_, i) => i - 1);
    const border = [
      ...(height ? along(width) : []).flatMap((x) => [-1, height].map((y) => [x, y])),
      ...(width ? along(height) : []).flatMap((y) => [-1, width].map((x) => [x, y])),
    ];
    expect(border.map(([x, y]) => gridSource(grid, x, y))).toEqual(border.map(([x, y]) => naive.shows(x, y)));
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

test.each(Object.keys(gridArbitraries))("far outside a %s, the cell seen is that of the naive grid", (shape) => {
  const coordinate = fc.integer({ min: -150, max: 150 });
  const property = fc.property(gridArbitraries[shape], coordinate, coordinate, ({ suffix }, x, y) => {
    expect(gridSource(parseGrid(suffix.slice(1)), x, y)).toEqual(naiveRule(`B3/S23${suffix}`).grid.shows(x, y));
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test.each([
  ["T4+1,3", [0, 7], [2, 1]],
  ["T4+1,3", [0, -7], [1, 2]],
  ["K4*,3", [1, 7], [1, 1]],
  ["K4*,3", [1, 4], [2, 1]],
  ["C4,3", [-1, -1], [0, 0]],
  ["S5", [3, -2], [1, 3]],
  ["S5", [5, -1], [4, 0]],
  ["P4,3", [40, 1], undefined],
])("on the grid :%s the position %j shows the cell %j", (suffix, [x, y], cell) => {
  expect(gridSource(parseGrid(suffix), x, y)).toEqual(cell);
});

test.each([
  ["t30", ":T30,30"],
  ["T0,0", ""],
  ["", ""],
  ["T,5", ":T0,5"],
  ["T10+12,8", ":T10+2,8"],
  ["T10-13,8", ":T10-3,8"],
  ["T10,8+8", ":T10,8"],
  ["K10,8", ":K10,8*"],
  ["K10*", ":K10*,10"],
  ["K10*-3,8", ":K10*+1,8"],
  ["K11*+1,8", ":K11*,8"],
  ["C10", ":C10,10"],
  ["P2000000000,1", ":P2000000000,1"],
])("the grid :%s is spelled '%s'", (suffix, canonical) => {
  expect(gridSuffix(parseGrid(suffix))).toBe(canonical);
});

test.each([
  ["X10", "expected P, T, K, C or S"],
  ["T2000000001", "at most 2,000,000,000"],
  ["T10+1,8+1", "only one of the two sizes"],
  ["T0,8+1", "infinite side"],
  ["T10*,8", "only a Klein bottle"],
  ["K10*,8*", "cross-surface"],
  ["K10*,8+1", "the shift belongs on the size with the *"],
  ["K0,8", "size of 0"],
  ["P10+1,8", "can have a shift"],
  ["S10,8", "square"],
])("the grid :%s is refused with its cause", (suffix, cause) => {
  expect(() => parseGrid(suffix)).toThrow(cause);
});

test("the largest grid wraps exactly", () => {
  const grid = parseGrid("T2000000000+1999999999,2000000000");
  expect(gridSource(grid, 1_999_999_999, 2_000_000_000)).toEqual([1_999_999_998, 0]);
});
