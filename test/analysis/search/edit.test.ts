import fc from "fast-check";
import { expect, test } from "vitest";
import { type EditOperation, edit, editAsync, Universe } from "../../../src/node/library.js";
import { type NaiveCell, naiveRule, naiveRun } from "../../../src/reference/index.js";
import { tickingClock } from "../../support/clock.js";
import { bundled, cellsOf, listed, moved, soup, soups, universeOf } from "../../support/universes.js";
import { atOrigin, merged, SQUARE, turned } from "./brute-force.js";
import { between, runs } from "./support.js";

type Case = readonly [EditOperation, (cells: NaiveCell[]) => NaiveCell[]];

/** Each operation, and what it does to a list of cells. */
function operations(rule: { rule: string; states: number }): fc.Arbitrary<Case> {
  const offset = between(-25, 25);
  const placed = fc.tuple(soups(rule.states, 12), offset, offset).map(([cells, x, y]) => ({
    placement: { pattern: universeOf(rule, cells), x, y },
    part: moved(atOrigin(cells), x, y),
  }));
  return fc.oneof(
    between(1, 3).map((turns): Case => [{ rotate: 90 * turns - 360 }, (cells) => turned(cells, SQUARE[turns])]),
    fc
      .constantFrom(...SQUARE.slice(4))
      .map((mirror): Case => [{ reflect: mirror as never }, (cells) => turned(cells, mirror)]),
    fc.tuple(offset, offset).map(([dx, dy]): Case => [{ shift: { dx, dy } }, (cells) => moved(cells, dx, dy)]),
    offset.map((at): Case => {
      const isInside = ({ x, y }: NaiveCell) => x >= at && x < at + 40 && y >= -30 && y < 20;
      return [{ crop: { x: at, y: -30, width: 40, height: 50 } }, (cells) => cells.filter(isInside)];
    }),
    placed.map(({ placement, part }): Case => [{ add: placement }, (cells) => merged([...cells, ...part])]),
    placed.map(({ placement, part }): Case => {
      const isKept = (cell: NaiveCell) => !part.some(({ x, y }) => x === cell.x && y === cell.y);
      return [{ remove: placement }, (cells) => cells.filter(isKept)];
    }),
    fc.tuple(between(1, 7), between(1, 2), offset, offset).map(([columns, rows, dx, dy]): Case => {
      const lastFirst = soup(0, columns, rows, 2, 1).reverse();
      const copies = (cells: NaiveCell[]) => lastFirst.flatMap(({ x, y }) => moved(cells, x * dx, y * dy));
      return [{ tile: { columns, rows, dx, dy } }, (cells) => merged(copies(cells))];
    }),
    between(0, 3).map((steps): Case => [{ advance: steps }, (cells) => naiveRun(cells, naiveRule(rule.rule), steps)]),
  );
}

test.each([
  { rule: "B3/S23", states: 2 },
  { rule: "345/2/5", states: 5 },
])("operations apply in order, as they do to a list of cells, under $rule", (rule) => {
  fc.assert(
    fc.property(soups(rule.states, 14), fc.array(operations(rule), { maxLength: 4 }), (cells, cases) => {
      const universe = edit(
        universeOf(rule, cells),
        cases.map(([operation]) => operation),
      );
      expect(listed(cellsOf(universe))).toBe(listed(cases.reduce((all, [, apply]) => apply(all), cells)));
    }),
    runs(40),
  );
});

test("positions are exact beyond 2^53, and the generation counts what is run", async () => {
  const far = 2n ** 90n + 1n;
  const operations = [{ add: { pattern: bundled("block"), x: -far, y: far } }, { advance: 4n * far }, { rotate: 180 }];
  const { bounds, generation } = await editAsync(bundled("glider"), operations);
  expect([bounds, generation]).toEqual([{ x: far - 2n, y: -far - 1n, width: 3n, height: 2n * far + 2n }, 4n * far]);
});

test("a pattern may be added to itself, and is then taken as it was at the call", () => {
  const universe = bundled("block");
  const again = (x: number) => ({ add: { pattern: universe, x, y: 0 } });
  expect(edit(universe, [again(10), again(20)]).population).toBe(12n);
});

test("on a grid, cells may leave it between operations, but not run or end there", () => {
  const universe = bundled("glider").setRule("B3/S23:T10,10");
  const by = (dx: number) => ({ shift: { dx, dy: 0 } });
  expect(edit(universe, [by(50), by(-51)]).bounds?.x).toBe(-1n);
  expect(() => edit(universe, [by(50)])).toThrow("5 of the cells would lie outside the grid");
  expect(() => edit(universe, [by(50), { advance: 1 }, by(-50)])).toThrow("outside the grid");
  expect(universe.bounds?.x).toBe(-1n);
});

test("an edit that is stopped leaves the universe as it was", () => {
  const universe = bundled("acorn");
  tickingClock(1);
  expect(() => edit(universe, [{ rotate: 90 }, { advance: "1e100" }], { timeLimit: 0.01 })).toThrow("time limit");
  expect([universe.generation, universe.equals(bundled("acorn"))]).toEqual([0n, true]);
});

test.each([
  [{ rotate: 45 }, "cannot rotate by 45 degrees"],
  [{ rotate: 90, reflect: "diagonal" }, "found rotate and reflect"],
  [{ flip: true }, "an operation must have one field"],
  [null, "each operation must be an object"],
  [{ tile: { columns: 0, rows: 1, dx: 1, dy: 1 } }, "cannot tile 0 by 1"],
  [{ tile: { columns: "2^4000", rows: 1, dx: "2^200", dy: 1 } }, "wider than the limit"],
  [{ add: { pattern: "block", x: 0, y: 0 } }, "must be a Universe"],
  [{ advance: -1 }, "cannot be negative"],
])("a bad operation is refused before any is done: %#", (operation, message) => {
  const endless = { advance: "2^4000" };
  expect(() => edit(Universe.parse("x = 1, y = 1, rule = W30\no!"), [endless, operation as never])).toThrow(message);
});
