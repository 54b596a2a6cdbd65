import fc from "fast-check";
import { expect, test } from "vitest";
import { diff, diffAsync, edit, render, Universe } from "../../../src/node/library.js";
import type { NaiveCell } from "../../../src/reference/index.js";
import { bundled, cellsOf, listed, moved, soup, soups, universeOf } from "../../support/universes.js";
import { bigBox, merged, naiveAlign, naiveDiff, wrapperFor } from "./brute-force.js";
import { between, far, runs } from "./support.js";

const LIFE = { rule: "B3/S23", states: 2 };
const RULES = [LIFE, { rule: "/2/3", states: 3 }, { rule: "B3/S23Super", states: 26 }];

/** A pattern, and another that is unrelated, or is the first moved and with some cells changed. */
const pairs = fc.tuple(fc.constantFrom(...RULES), fc.constantFrom(...RULES)).chain(([one, other]) =>
  fc
    .tuple(soups(Math.min(one.states, other.states), 18), soups(other.states, 12), fc.nat(3), between(-70, 70))
    .map(([a, noise, kind, by]) => {
      const kept = moved(a, by, 5 - by).filter((_, i) => kind !== 1 || i % 5 !== 0);
      return { one, other, a, b: [noise, kept, merged([...kept, ...noise]), kept][kind] };
    }),
);

test("diff gives the cells whose states differ, at any distance and between any two rules", () => {
  fc.assert(
    fc.property(pairs, far, far, ({ one, other, a, b }, dx, dy) => {
      const expected = naiveDiff(a, b);
      const [first, second] = [universeOf(one, a).shift(dx, dy), universeOf(other, b).shift(dx, dy)];
      const { pattern, ...found } = diff(first, second, { pattern: "states" });
      const cells = BigInt(expected.length);
      expect(found).toEqual({ equal: cells === 0n, cells, bounds: bigBox(expected, dx, dy) });
      expect(listed(cellsOf((pattern as Universe).shift(-dx, -dy)))).toBe(listed(expected));

      const sides = diff(first, second, { pattern: "sides" }).pattern as Universe;
      const isInB = ({ x, y }: NaiveCell) => b.some((cell) => cell.x === x && cell.y === y);
      const coloured = expected.map((cell) => ({ ...cell, state: isInB(cell) ? 2 : 1 }));
      expect(listed(cellsOf(sides.shift(-dx, -dy)))).toBe(listed(coloured));
    }),
    runs(30),
  );
});

test("align finds the best of all shifts", () => {
  fc.assert(
    fc.property(pairs, far, far, ({ one, other, a, b }, x, y) => {
      const { dx, dy } = naiveAlign(a, b);
      const expected = naiveDiff(a, moved(b, -dx, -dy));
      const [first, second] = [universeOf(one, a).shift(x, y), universeOf(other, b).shift(x, y)];
      const cells = BigInt(expected.length);
      const shift = { dx: BigInt(dx), dy: BigInt(dy), isBestShift: true };
      const bounds = bigBox(expected, x, y);
      expect(diff(first, second, { align: true })).toEqual({ equal: cells === 0n, cells, bounds, ...shift });
      expect(diff(first, second.shift(y, x), { align: true })).toMatchObject({ cells, isBestShift: true });
    }),
    runs(40),
  );
});

test("on a torus the best shift may wrap round", () => {
  const suffixes = fc.constantFrom(":T12,9", ":T7,20", ":T10+3,8", ":T9,9-2");
  fc.assert(
    fc.property(suffixes, fc.nat(), between(-30, 30), between(-30, 30), (suffix, seed, x, y) => {
      const rolled = (cells: NaiveCell[], dx: number, dy: number) =>
        merged(moved(cells, dx, dy).map(wrapperFor(suffix)));
      const a = rolled(soup(seed, 7, 7), 0, 0);
      const b = rolled([...a, ...soup(seed + 1, 2, 2)], x, y);
      const shifts = moved(soup(0, 21, 21, 2, 1), -10, -10);
      const least = Math.min(...shifts.map((each) => naiveDiff(rolled(a, each.x, each.y), b).length));
      const rule = { rule: `B3/S23${suffix}` };
      const { cells, dx, dy } = diff(universeOf(rule, a), universeOf(rule, b), { align: true });
      expect(cells).toBe(BigInt(least));
      expect(naiveDiff(rolled(a, Number(dx), Number(dy)), b)).toHaveLength(least);
    }),
    runs(8),
  );
});

test("a large pattern is lined up although its edges and a third of it have changed", () => {
  const cells = soup(1, 300, 300);
  const damaged = [...cells.filter(({ x, y }) => x >= 70 && y < 260), ...moved(soup(2, 50, 500), -190, -100)];
  const [a, b] = [universeOf(LIFE, cells), universeOf(LIFE, damaged).shift(2n ** 60n, -77)];
  expect(diff(a, b, { align: true })).toMatchObject({ dx: 2n ** 60n, dy: -77n });
});

test("among 10^24 copies, one more block is found, and the shift is proved", async () => {
  const tile = { columns: "1e12", rows: "1e12", dx: 8, dy: 16 };
  const a = edit(bundled("eater1"), [{ tile }]);
  const b = edit(a.clone(), [
    { add: { pattern: bundled("block"), x: "8e9", y: 16_000_008 } },
    { shift: { dx: 3, dy: -5 } },
  ]);
  const bounds = { x: 8_000_000_000n, y: 16_000_008n, width: 2n, height: 2n };
  expect(await diffAsync(a, b, { align: true })).toMatchObject({
    cells: 4n,
    bounds,
    dx: 3n,
    dy: -5n,
    isBestShift: true,
  });
});

test("the sides are drawn in two colours", () => {
  const [a, b] = ["2o!", "b2o!"].map((rle) => Universe.parse(rle));
  const { pattern } = diff(a, b, { pattern: "sides" });
  const { data } = render(pattern as Universe, { region: { x: 0, y: 0, width: 3, height: 1 }, width: 3, height: 1 });
  expect([...data]).toEqual([255, 140, 50, 255, 13, 17, 26, 255, 80, 180, 255, 255]);
});

test("differing cells that lie off the first pattern's grid are kept, on the plane", () => {
  const { pattern } = diff(Universe.empty({ rule: "B3/S23:P4,4" }), bundled("block").shift(50, 0), {
    pattern: "states",
  });
  expect([pattern?.rule, pattern?.population]).toEqual(["B3/S23", 4n]);
});
