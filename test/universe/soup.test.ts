import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { soup, soupAsync } from "../../src/node/library.js";
import { cellsOf, listed } from "../support/universes.js";

test("a seed gives the same cells in every release", () => {
  const digest = (seed: string | number, density?: number) =>
    createHash("sha256")
      .update(listed(cellsOf(soup(100, 37, { seed, density }))))
      .digest("hex")
      .slice(0, 16);
  expect([digest(0), digest(1, 0.37), digest("é")]).toMatchInlineSnapshot(`
    [
      "3aebd8e3f8adc7fd",
      "7f0f4edede17d9aa",
      "7825e1086e0d9846",
    ]
  `);
  expect(digest("1")).toBe(digest(1));
});

test("the cells do not depend on the rule, and fill a grid of their size", async () => {
  const cells = listed(cellsOf(soup(33, 18)));
  expect(listed(cellsOf(await soupAsync(33, 18, { rule: "345/2/4:T33,18" })))).toBe(cells);
  expect(soup(33, 18, { density: 1 }).bounds).toEqual({ x: -16n, y: -9n, width: 33n, height: 18n });
});

test("the density is met, and neighbours and seeds are independent", () => {
  const share = (cells: bigint) => Number(cells) / 500 ** 2;
  const make = (seed: number) => soup(500, 500, { seed, density: 0.3 });
  expect(share(make(1).population)).toBeCloseTo(0.3, 2);
  for (const other of [make(2), make(1).shift(1, 0), make(1).shift(0, 1), make(1).reflect("diagonal")]) {
    expect(share(make(1).intersection(other).population)).toBeCloseTo(0.09, 2);
  }
  expect([0, 1].map((density) => soup(20, 20, { density }).population)).toEqual([0n, 400n]);
});

test.each<[() => unknown, RegExp]>([
  [() => soup(0, 5), /cannot make a soup of 0x5/],
  [() => soup("2^20", "2^20"), /at most 2\^34 cells/],
  [() => soup(5, 5, { density: 37 }), /density must be from 0 to 1: found 37/],
  [() => soup(5, 5, { seed: 0.5 }), /seed/],
  [() => soup(31, 5, { rule: "B3/S23:T30,30" }), /does not fit on the grid/],
  [() => soup(4000, 4000, { memory: "1M" }), /does not fit in 1M/],
])("a soup that cannot be made is refused: %#", (make, message) => {
  expect(make).toThrow(message);
});
