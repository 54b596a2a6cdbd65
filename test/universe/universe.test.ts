import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Universe } from "../../src/node/library.js";
import type { NaiveCell } from "../../src/reference/index.js";
import { bundled, cellsOf, listed, moved, soups, universeOf } from "../support/universes.js";

const seeded = { seed: 1984, numRuns: 60 };
const sorted = (cells: NaiveCell[]) => listed(cells.toSorted((a, b) => a.y - b.y || a.x - b.x));
const has = (cells: NaiveCell[], { x, y }: NaiveCell) => cells.some((cell) => cell.x === x && cell.y === y);
const small = fc.integer({ min: -60, max: 60 });

describe.each([
  { rule: "B3/S23", states: 2 },
  { rule: "23/3/256", states: 256 },
])("under $rule, an operation on the tree equals that on a list of cells", (rule) => {
  const cellLists = soups(rule.states, 30);

  test("for population, bounds and single cells", () => {
    fc.assert(
      fc.property(cellLists, small, small, (cells, x, y) => {
        const universe = universeOf(rule, cells);
        const [xs, ys] = [cells.map((cell) => cell.x), cells.map((cell) => cell.y)];
        const extent = (values: number[]) => BigInt(Math.max(...values) - Math.min(...values) + 1);
        expect(universe.population).toBe(BigInt(cells.length));
        expect(universe.bounds).toEqual(
          cells.length === 0
            ? null
            : { x: BigInt(Math.min(...xs)), y: BigInt(Math.min(...ys)), width: extent(xs), height: extent(ys) },
        );
        expect(universe.getCell(x, y)).toBe(cells.find((cell) => cell.x === x && cell.y === y)?.state ?? 0);
        for (const cell of cells.slice(0, 20)) expect(universe.getCell(cell.x, cell.y)).toBe(cell.state);
      }),
      seeded,
    );
  });

  test("for cropping and listing a region", () => {
    fc.assert(
      fc.property(cellLists, small, small, fc.nat(90), fc.nat(90), (cells, x, y, width, height) => {
        const inside = cells.filter((cell) => cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height);
        const region = { x, y, width, height };
        expect([...universeOf(rule, cells).cells(region)].length).toBe(inside.length);
        expect(listed(cellsOf(universeOf(rule, cells).crop(region)))).toBe(listed(inside));
      }),
      { ...seeded, numRuns: 200 },
    );
  });

  test.each<[string, (universe: Universe) => Universe, (x: number, y: number) => number[]]>([
    ["a quarter turn", (u) => u.rotate(90), (x, y) => [-y, x]],
    ["a half turn", (u) => u.rotate(180), (x, y) => [-x, -y]],
    ["a quarter turn back", (u) => u.rotate(-90), (x, y) => [y, -x]],
    ["a left-right mirror", (u) => u.reflect("left-right"), (x, y) => [-x, y]],
    ["a top-bottom mirror", (u) => u.reflect("top-bottom"), (x, y) => [x, -y]],
    ["a diagonal mirror", (u) => u.reflect("diagonal"), (x, y) => [y, x]],
    ["an antidiagonal mirror", (u) => u.reflect("antidiagonal"), (x, y) => [-y, -x]],
  ])("for %s", (_name, operation, place) => {
    fc.assert(
      fc.property(cellLists, (cells) => {
        const expected = cells.map(({ x, y, state }) => ({ x: place(x, y)[0], y: place(x, y)[1], state }));
        expect(listed(cellsOf(operation(universeOf(rule, cells))))).toBe(sorted(expected));
      }),
      { ...seeded, numRuns: 10 },
    );
  });

  test("for union, intersection, difference and xor, across stores", () => {
    fc.assert(
      fc.property(cellLists, cellLists, fc.boolean(), (a, far, overlap) => {
        const b = overlap && a.length > 0 && far.length > 0 ? moved(far, a[0].x - far[0].x, a[0].y - far[0].y) : far;
        const onlyA = a.filter((cell) => !has(b, cell));
        const onlyB = b.filter((cell) => !has(a, cell));
        const both = a.filter((cell) => has(b, cell));
        const expected = { union: [...a, ...onlyB], intersection: both, difference: onlyA, xor: [...onlyA, ...onlyB] };
        for (const operation of ["union", "intersection", "difference", "xor"] as const) {
          const result = universeOf(rule, a)[operation](universeOf(rule, b));
          expect(listed(cellsOf(result))).toBe(sorted(expected[operation]));
        }
      }),
      seeded,
    );
  });

  test("for connected components", () => {
    fc.assert(
      fc.property(soups(rule.states, 14), fc.constantFrom(1, 2), (cells, reach) => {
        const near = (a: NaiveCell, b: NaiveCell) => Math.abs(a.x - b.x) <= reach && Math.abs(a.y - b.y) <= reach;
        const left = new Set(cells);
        const expected = [];
        for (const first of left) {
          const group = new Set([first]);
          for (const member of group) for (const cell of left) if (near(member, cell)) group.add(cell);
          for (const member of group) left.delete(member);
          expected.push(sorted([...group]));
        }
        const parts = universeOf(rule, cells).components({ reach });
        expect(parts.map((part) => listed(cellsOf(part)))).toEqual(expected);
      }),
      seeded,
    );
  });
});

test("operations on 10^59 cells take the time of the tree, and are exact", () => {
  const filled = bundled("max").advance(10n ** 30n);
  const { population } = filled;
  expect(population).toBeGreaterThan(10n ** 59n);
  const west = filled.clone().crop({ x: "-1e40", y: "-1e40", width: 10n ** 40n + 12345n, height: "2e40" });
  const east = filled.clone().difference(west);
  expect(west.population + east.population).toBe(population);
  expect(east.union(west).equals(filled)).toBe(true);
  expect(filled.clone().rotate(90).shift(3, 5).rotate(-90).shift(-5, 3).equals(filled)).toBe(true);
  expect(filled.clone().shift(1, 0).equals(filled)).toBe(false);
  expect(filled.clone().shift(1, 0).equals(filled, { ignorePosition: true })).toBe(true);
});

test("a tree 4,000 levels deep can be stepped, counted, turned, combined and written", () => {
  const far = 10n ** 1200n;
  const pair = bundled("glider").union(bundled("glider").shift(far, -far)).advance(4);
  expect(pair.population).toBe(10n);
  expect(pair.bounds).toEqual({ x: -1n, y: -1n - far, width: far + 3n, height: far + 3n });
  expect([...pair.cells()]).toHaveLength(10);
  expect(pair.components()).toHaveLength(2);
  expect(Universe.parse(pair.rotate(90).write("mc")).equals(pair)).toBe(true);
});

test("a clone shares nothing that can be seen", () => {
  const original = bundled("glider");
  original.clone().advance(100).setCell(0, 0).comments.push("changed");
  expect([original.generation, original.population, original.comments]).toEqual([0n, 5n, bundled("glider").comments]);
});

test("a change of rule keeps the cells, whatever the leaves", () => {
  const universe = bundled("cordership").setRule("LifeHistory").advance(96);
  expect(universe.population).toBeGreaterThan(1000n);
  expect(universe.setRule("Life").equals(bundled("cordership").advance(96))).toBe(true);
  expect([universe.rule, universe.generation]).toEqual(["B3/S23", 96n]);
});

test("a rule given in place of LifeHistory takes the odd states as alive", () => {
  expect(Universe.parse("x = 4, y = 1, rule = LifeHistory\nABCD!", { rule: "B3/S23" }).write()).toContain("obo!");
});

test.each<[string, () => unknown, RegExp]>([
  ["a state that the rule lacks", () => Universe.empty().setCell(0, 0, 2), /state 2 .* states 0 to 1/],
  ["a rule with too few states", () => bundled("wireworld-clock").setRule("Life"), /out of range/],
  ["a cell off the grid", () => Universe.empty({ rule: "B3/S23:T10,10" }).setCell(5, 0), /outside the grid/],
  ["an inexact number", () => bundled("glider").advance(1e30), /safe integer or a bigint/],
  ["a negative jump", () => bundled("glider").advance(-1), /cannot be negative/],
  ["a jump past the limit", () => bundled("glider").advance(2n ** 4001n), /the limit is 2\^4000/],
  ["an odd angle", () => bundled("glider").rotate(45), /multiple of 90/],
  ["a tiny budget", () => Universe.empty({ memory: 100 }), /at least 128K/],
  ["no threads", () => Universe.empty({ threads: 0 }), /expected 1 to 64/],
])("%s is refused", (_name, call, message) => {
  expect(call).toThrow(expect.objectContaining({ code: "bad-input", message: expect.stringMatching(message) }));
});

test("a disposed universe says so", () => {
  const universe = bundled("glider");
  universe.dispose();
  expect(() => universe.population).toThrow(/disposed/);
});

describe("combining a Life pattern with a WireWorld one", () => {
  const life = () => Universe.parse("x = 3, y = 1\n3o!");
  const wire = (row: string) => Universe.parse(`x = 4, y = 1, rule = WireWorld\n${row}!`);
  const columns = (universe: Universe) => cellsOf(universe).map(({ x }) => x);

  test("goes only by which cells are alive", () => {
    expect(columns(life().intersection(wire(".BCC")))).toEqual([1, 2]);
    expect(columns(life().difference(wire(".BCC")))).toEqual([0]);
    expect(columns(life().union(wire(".BCA")))).toEqual([0, 1, 2, 3]);
    expect(columns(life().xor(wire(".BCA")))).toEqual([0, 3]);
  });

  test("is refused if it would keep a state that Life lacks", () => {
    expect(() => life().union(wire(".BCC"))).toThrow(/state 3 is out of range/);
  });

  test("compares states", () => {
    expect([life().equals(wire("AAA")), wire("AAA").equals(life()), life().equals(wire("ACA"))]).toEqual([
      true,
      true,
      false,
    ]);
  });
});
