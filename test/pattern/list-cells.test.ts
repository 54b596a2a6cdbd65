import fc from "fast-check";
import { expect, test } from "vitest";
import { Universe } from "../../src/index.js";
import { bundled } from "../support/universes.js";

const LINE = "x = 0, y = 0, rule = B3/S23\n999999999bo$1000000000o!";

test("the first cells of a line of 10^9 come at once, even after a row that is nearly empty", () => {
  const [first, second, third] = Universe.parse(LINE, { memory: "1M" }).cells();
  expect([first, second, third]).toEqual([
    { x: 999_999_999n, y: 0n, state: 1 },
    { x: 0n, y: 1n, state: 1 },
    { x: 1n, y: 1n, state: 1 },
  ]);
});

test("listing a region of 10^59 cells builds no node, and gives the cells that getCell does", () => {
  const universe = bundled("max").advance(10n ** 30n);
  const { nodes } = universe.stats;
  const corner = { x: 10n ** 20n, y: -(10n ** 25n) };
  const expected = Array.from({ length: 900 }, (_, i) => ({
    x: corner.x + BigInt(i % 30),
    y: corner.y + BigInt(Math.floor(i / 30)),
    state: 1,
  })).filter(({ x, y }) => universe.getCell(x, y) === 1);
  expect(expected).toHaveLength(450);
  expect([...universe.cells({ ...corner, width: 30, height: 30 })]).toEqual(expected);
  expect(universe.stats.nodes).toBe(nodes);
});

test("cells at any distance come row by row, and those of a region are the ones inside it", () => {
  const place = fc.oneof(fc.bigInt(-20n, 20n), fc.bigInt(-500n, 500n), fc.bigInt(-(2n ** 70n), 2n ** 70n));
  const places = fc.uniqueArray(fc.tuple(place, place), { selector: String, maxLength: 40, size: "max" });
  fc.assert(
    fc.property(places, place, place, place, place, fc.constantFrom("Life", "WireWorld"), (list, x, y, w, h, rule) => {
      const cells = list.map(([x, y]) => ({ x, y, state: 1 })).sort((a, b) => Number(a.y - b.y || a.x - b.x));
      const universe = Universe.empty({ rule }).setCells(cells);
      const [width, height] = [w, h].map((length) => (length < 0n ? -length : length));
      expect([...universe.cells()]).toEqual(cells);
      expect([...universe.cells({ x, y, width, height })]).toEqual(
        cells.filter((cell) => cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height),
      );
    }),
    { seed: 11, numRuns: 100 },
  );
});
