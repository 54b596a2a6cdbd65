import fc from "fast-check";
import { expect, test } from "vitest";
import { Universe, unusedLines, unusedLinesAsync } from "../../../src/node/library.js";
import { type NaiveCell, type NaiveRule, naiveStep } from "../../../src/reference/index.js";
import { tickingClock } from "../../support/clock.js";
import { anyGrid, type GridCase, tableShapes } from "../../support/rule-arbitraries.js";
import { moved, soup, universeOf } from "../../support/universes.js";
import {
  everyNeighborhood,
  lineFinder,
  lineNumbersOf,
  naiveOf,
  PLACES,
  runs,
  type SmallTable,
  smallTables,
  table,
  textOf,
} from "./support.js";

/** For each number of generations from 0 on: the lines that the naive stepper has not used by then. */
function naiveUnusedLines(small: SmallTable, grid: GridCase | undefined, start: NaiveCell[], generations: number) {
  const [naive, lineOf] = [naiveOf(small, grid?.suffix), lineFinder(small)];
  const unused = new Set(lineNumbersOf(small));
  const history = [[...unused]];
  let cells = start;
  for (let generation = 0; generation < generations; generation++) {
    let passedOver = (grid?.width || Infinity) * (grid?.height || Infinity);
    const next: NaiveRule["next"] = (nine) => {
      passedOver--;
      unused.delete(lineOf(nine));
      return naive.next(nine);
    };
    cells = naiveStep(cells, { ...naive, next });
    // The stepper looks at every cell but those in empty space.
    if (passedOver > 0) unused.delete(lineOf(Array(9).fill(0)));
    history.push([...unused]);
  }
  return history;
}

function holdsToNaiveStepper(tables: fc.Arbitrary<SmallTable>, count: number) {
  const grids = fc.option(anyGrid, { nil: undefined, freq: 4 });
  const soups = fc.tuple(fc.nat(), fc.constantFrom(1, 2, 5, 40), fc.constantFrom(0.1, 0.5, 1));
  const property = fc.property(tables, grids, soups, (small, grid, [seed, side, density]) => {
    const [width, height] = [Math.min(side, grid?.width || 5), Math.min(side, grid?.height || 5)];
    const [left, top] = [grid?.width, grid?.height].map((size = 0) => 0 - Math.floor(size / 2));
    const cells = moved(soup(seed, width, height, small.states, density), left, top);
    const expected = naiveUnusedLines(small, grid, cells, 6);
    for (const algorithm of ["hashlife", "tiles"]) {
      const rule = { rule: `Random${grid?.suffix ?? ""}`, ruleFile: textOf(small) };
      const universe = universeOf(rule, cells, { algorithm, onWarning: () => {} });
      for (const generations of [1, 2 + (seed % 5)]) {
        expect(unusedLines(universe, generations), `${algorithm}, ${generations}`).toEqual(expected[generations]);
      }
    }
  });
  fc.assert(property, runs(count));
}

test.each(tableShapes)("the unused lines are the naive stepper's, on any grid: $neighborhood $symmetry", (shape) => {
  holdsToNaiveStepper(smallTables(shape, { widest: shape.size / 2, lines: 24 }), 2);
});

test("under a table with a line for each neighbourhood, not one too many or too few is used", () => {
  const shapes = tableShapes.filter(({ symmetry, size }) => symmetry === "none" && size > 2);
  const tables = fc.tuple(fc.constantFrom(...shapes), fc.nat()).map(([shape, seed]) => {
    const { neighborhood, size } = shape;
    const states = size === 4 ? 3 : 2;
    const all = [...everyNeighborhood(neighborhood, states)];
    const outputs = new Map(soup(seed, all.length, 1, states).map(({ x, state }) => [x, state])).set(0, 0);
    const lines = all.map((nine, i) =>
      [...PLACES[neighborhood].map((at) => nine[at]), outputs.get(i) ?? 0].map(String),
    );
    return { ...shape, states, head: table(`${states} ${neighborhood} none`).trimEnd().split("\n"), lines };
  });
  holdsToNaiveStepper(tables, 12);
});

/** State 1 flies east, and line 8 applies when it reaches the cell of state 2. */
const BULLET = table("3 oneDimensional none", "0,1,0,1", "1,0,0,0", "0,1,2,2", "2,2,2,0");
const shot = (distance: bigint, options = {}) =>
  Universe.empty({ rule: BULLET, ...options }).setCells([
    { x: 0, y: 0, state: 1 },
    { x: distance, y: 0, state: 2 },
  ]);

test.each([1000n, 2n ** 40n, 10n ** 30n])(
  "a line is used in the very generation in which it first applies: %s",
  (far) => {
    const universe = shot(far);
    expect(unusedLines(universe, far - 2n)).toEqual([8, 9]);
    expect(unusedLines(universe, far - 1n)).toEqual([9]);
    expect(universe.generation).toBe(0n);
  },
);

test("what a store has learnt from an earlier run hides no line", async () => {
  const universe = shot(50n);
  universe.clone().advance(100);
  expect(await unusedLinesAsync(universe, 100)).toEqual([9]);
  expect(unusedLines(universe, 0)).toEqual([6, 7, 8, 9]);
});

test("the line for empty space is used only where there is some", () => {
  const rules = { Test: table("2 oneDimensional none", "0,0,0,0", "1,1,1,1", "1,0,0,0") };
  const row = (grid: string, cells: string) =>
    Universe.parse(`x = 3, y = 1, rule = Test${grid}\n${cells}!`, { rules, onWarning: () => {} });
  expect(unusedLines(row("", "3o"), 1)).toEqual([8]);
  expect(unusedLines(row("", ""), 1)).toEqual([7, 8]);
  expect(unusedLines(row(":T3,1", "3o"), 1e9)).toEqual([6, 8]);
  expect(unusedLines(row(":T3,1", "o"), 1)).toEqual([6, 7]);
  expect(unusedLines(row(":T3,1", "o"), 2)).toEqual([7]);
});

test.each([
  ["a race with tiles", ":T200,200", 1, [5, 6, 7]],
  ["a second thread", "", 2, [90]],
])("%s looks at nothing after the last generation", (_, grid, threads, lengths) => {
  // Brian's Brain makes the work. Beside it, a lone cell counts up from state 3, with a line for each generation.
  const variables = [..."abcdefgh"].flatMap((name) => [`var ${name}={0,1,2}`, `var ${name}${name}={0,2}`]);
  const brain = ["0,1,1,aa,bb,cc,dd,ee,ff,1", "1,a,b,c,d,e,f,g,h,2", "2,a,b,c,d,e,f,g,h,0"];
  const counter = Array.from({ length: 96 }, (_, i) => `${3 + i},0,0,0,0,0,0,0,0,${4 + i}`);
  const rules = { Test: table("100 Moore permute", ...variables, ...brain, ...counter) };
  const cells = [...moved(soup(1, 190, 190, 3), -95, -95), { x: grid ? -100 : -9000, y: 0, state: 3 }];
  const universe = Universe.empty({ rule: `Test${grid}`, rules, threads }).setCells(cells);
  for (const generations of lengths) expect(unusedLines(universe, generations)).toHaveLength(96 - generations);
});

test("a rule that is no table has no unused lines", () => {
  expect(unusedLines(Universe.parse("3o!"), 10)).toEqual([]);
});

test("a run that a limit ends gives no answer", () => {
  tickingClock(100);
  expect(() => unusedLines(shot(10n ** 30n), 10n ** 29n, { timeLimit: 0.2 })).toThrow(
    expect.objectContaining({ code: "time-limit" }),
  );
});
