import fc from "fast-check";
import { expect, test } from "vitest";
import { explain, explainAsync, Universe } from "../../../src/node/library.js";
import { naiveRule, naiveRun } from "../../../src/reference/index.js";
import { anyRangeRule } from "../../support/range-arbitraries.js";
import { anyGrid, anyRule, tableShapes } from "../../support/rule-arbitraries.js";
import { soup, universeOf } from "../../support/universes.js";
import { everyNeighborhood, lineFinder, naiveOf, PLACES, runs, smallTables, table, textOf } from "./support.js";

const around = (nine: number[]) => nine.map((state, i) => ({ x: (i % 3) - 1, y: Math.floor(i / 3) - 1, state }));

test.each(tableShapes)("the line, its variables and the next state are right: $neighborhood $symmetry", (shape) => {
  const property = fc.property(smallTables(shape), fc.nat(), (small, offset) => {
    const [naive, lineOf, text] = [naiveOf(small), lineFinder(small), textOf(small)];
    const universe = Universe.empty({ rule: text });
    const all = [...everyNeighborhood(shape.neighborhood, small.states)];
    const stride = Math.ceil(all.length / 64) | 1;
    for (const nine of all.filter((_, i) => (i + offset) % stride === 0)) {
      const found = explain(universe.setCells(around(nine)), 0, 0);
      const cells = PLACES[shape.neighborhood].map((place) => nine[place]);
      expect([found.cells, found.next, found.line].join(" ")).toBe([cells, naive.next(nine), lineOf(nine)].join(" "));
      if (found.line === null) continue;
      expect(found.text).toBe(text.split("\n")[found.line - 1]);
      // With each variable's value in its place, the line must still match, and each value must be one of the variable's.
      const written = found.text.split(",");
      const filled = written.map((entry) => String(found.variables[entry] ?? entry));
      expect(lineFinder({ ...small, lines: [filled] })(nine)).not.toBeNull();
      const members = (name: string) => new RegExp(`var ${name}={(.*)}`).exec(text)[1].split(",").map(Number);
      expect(Object.entries(found.variables).filter(([name, state]) => !members(name).includes(state))).toEqual([]);
      expect(found.matched.map((entry) => found.variables[entry] ?? Number(entry))).toEqual([...cells, found.next]);
      expect(found.matched.toSorted()).toEqual(written.toSorted());
    }
  });
  fc.assert(property, runs(2));
});

test("the next state is the naive stepper's, under every family, on every grid and at any generation", () => {
  const grid = fc.option(anyGrid, { nil: undefined, freq: 2 });
  const rules = fc.oneof(
    { arbitrary: fc.tuple(anyRule, grid), weight: 3 },
    fc.tuple(anyRangeRule, fc.constantFrom(undefined, { suffix: ":T22,23", width: 22, height: 23 })),
  );
  const property = fc.property(rules, fc.nat(), fc.nat(2), ([{ rule, ruleFile, states }, shape], seed, generations) => {
    const [width, height] = [shape?.width || 6, shape?.height || 6];
    const [left, top] = [-Math.floor(width / 2), -Math.floor(height / 2)];
    const cells = soup(seed, width, height, states).map((cell) => ({ ...cell, x: cell.x + left, y: cell.y + top }));
    const name = rule + (shape?.suffix ?? "");
    const universe = universeOf({ rule: name, ruleFile }, cells);
    const later = naiveRun(cells, naiveRule(name, ruleFile), generations + 1);
    for (const x of [left, left + (seed % width), left + width - 1]) {
      for (const y of [top, top + (seed % height), top + height - 1]) {
        const expected = later.find((cell) => cell.x === x && cell.y === y)?.state ?? 0;
        expect(explain(universe, x, y, { generations }).next).toBe(expected);
      }
    }
    expect(universe.generation).toBe(0n);
  });
  fc.assert(property, runs(60));
});

test("a line is quoted as its symmetry has turned it, with the variables that were declared before it", async () => {
  const rule = table("4 vonNeumann rotate4", "var a={1,2}", "var b={0,3}", "0,a,b,0,0,a # copy", "var a={3}");
  const far = 10n ** 30n;
  const universe = Universe.empty({ rule }).setCells([
    { x: far + 1n, y: 0, state: 2 },
    { x: far, y: 1, state: 3 },
  ]);
  expect(await explainAsync(universe, far, 0)).toMatchObject({
    cells: [0, 0, 2, 3, 0],
    next: 2,
    line: 8,
    text: "0,a,b,0,0,a # copy",
    variables: { a: 2, b: 3 },
    matched: ["0", "0", "a", "b", "0", "a"],
  });
  expect(explain(universe, far, 1)).toMatchObject({ next: 3, line: null, text: null, variables: {}, matched: null });
});

test("the line of an embedded rule is that of the pattern's file", () => {
  const universe = Universe.parse(`x = 1, y = 1, rule = Test\nA!\n${table("3 oneDimensional none", "1,0,0,2")}`);
  expect(explain(universe, 0, 0)).toMatchObject({ ruleSource: "embedded", line: 8, next: 2 });
});

test("a table whose bound variables are not expanded is explained too", () => {
  const all = Array.from({ length: 200 }, (_, state) => state);
  const rule = table("200 vonNeumann permute", `var a={${all}}`, "var b={a}", "1,0,0,0,0,0", "1,a,a,b,b,a");
  const universe = Universe.empty({ rule }).setCells(around([0, 150, 0, 7, 1, 150, 0, 7, 0]));
  expect(explain(universe, 0, 0)).toMatchObject({ line: 9, next: 150, variables: { a: 150, b: 7 } });
});

test.each([
  ["B3/S23", "Moore", 9],
  ["B2/S34H", "hexagonal", 7],
  ["B13/S012V", "vonNeumann", 5],
  ["JvN29", "vonNeumann", 5],
  ["R1,C3,S2,B2,NN", "vonNeumann", 5],
  ["R2,C2,S6-9,B7-8,NN", "R2,NN", 13],
])("%s has the %s neighbourhood, and no lines", (rule, neighborhood, size) => {
  const found = explain(Universe.empty({ rule }), 0, 0);
  expect(found).toMatchObject({ neighborhood, cells: Array(size).fill(0), line: null, ruleSource: undefined });
});

test("a cell outside the grid is refused", () => {
  expect(() => explain(Universe.empty({ rule: "B3/S23:T4,0" }), 2, 99)).toThrow(
    "the cell (2, 99) lies outside the grid",
  );
});
