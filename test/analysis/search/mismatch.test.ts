import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Universe, verify } from "../../../src/node/library.js";
import * as shifts from "../../../src/pattern/matching/best-shift.js";
import { naiveRule, naiveRun } from "../../../src/reference/index.js";
import { bundled, moved, universeOf } from "../../support/universes.js";
import { anyCase } from "../support.js";
import { bigBox, naiveAlign, naiveDiff, SQUARE, TURNS, wrapperFor } from "./brute-force.js";
import { between, far, runs } from "./support.js";

test("a mismatch is what the naive stepper leaves different, under the claimed shift or else the best", () => {
  let found = 0;
  const claims = fc.option(fc.tuple(between(-3, 3), between(-3, 3)), { freq: 2 });
  fc.assert(
    fc.property(anyCase, between(1, 8), claims, far, (example, period, claimed, distance) => {
      const { cells, rule } = example;
      const naive = naiveRule(rule, example.ruleFile);
      const later = naiveRun(cells, naive, period);
      const isAllowed = (x: number, y: number) => !(x && naive.grid?.width) && !(y && naive.grid?.height);
      const { dx, dy } = claimed ? { dx: claimed[0], dy: claimed[1] } : naiveAlign(cells, later, isAllowed);
      const differing = naiveDiff(cells, moved(later, -dx, -dy).map(wrapperFor(/:T.*/.exec(rule)?.[0])));
      const offset = naive.grid ? 0n : distance;
      const universe = universeOf(example, cells).shift(offset, -offset);
      const { mismatch } = verify(universe, { period, displacement: claimed ? { dx, dy } : undefined });
      const expected = { cells: BigInt(differing.length), bounds: bigBox(differing, offset, -offset) };
      expect(mismatch).toEqual(differing.length > 0 ? expected : undefined);
      found += Number(mismatch !== undefined);
    }),
    runs(20),
  );
  expect(found).toBeGreaterThan(8);
});

test.each(SQUARE)("a claimed speed is taken in the direction that fits best: %s", (orientation) => {
  const cells = [...bundled("sir-robin").union(bundled("block").shift(-40, 10)).cells()];
  const turn = (x: bigint | number, y: bigint | number) => TURNS[orientation](Number(x), Number(y));
  const ship = Universe.empty().setCells(cells.map(({ x, y }) => turn(x, y)).map(([x, y]) => ({ x, y })));
  const corners = [turn(-40, 10), turn(-38, 13)].map(([x, y]) => ({ x, y, state: 1 }));
  expect(verify(ship, { period: 6, speed: "(2,1)c/6" }).mismatch).toEqual({ cells: 8n, bounds: bigBox(corners) });
});

test.each([
  ["a wrong displacement", { period: 4, displacement: { dx: 2, dy: 1 } }, 6n],
  ["a wrong displacement in a multiple of the period", { period: "4e30", displacement: { dx: 1, dy: 1 } }, 10n],
  ["a displacement that no tree could span", { period: 4, displacement: { dx: 2n ** 5000n, dy: 0 } }, 10n],
  ["a wrong speed", { period: 4, speed: "c/4 orthogonal" }, 6n],
  ["a speed that makes no whole shift", { period: 4, speed: "c/3" }, undefined],
  ["a multiple of the period", { period: 8 }, undefined],
  ["a multiple of the period, at the right speed", { period: 8, speed: "c/4" }, undefined],
])("a glider's mismatch under %s", (_, claim, cells) => {
  const { verified, mismatch } = verify(Universe.parse("bo$2bo$3o!"), claim);
  expect([verified, mismatch?.cells]).toEqual([false, cells]);
});

test("the trail of a History rule is no part of a mismatch", () => {
  const ship = bundled("lwss").union(bundled("block").shift(0, 20)).setRule("LifeHistory").advance(40);
  expect(verify(ship, { period: 4 }).mismatch).toEqual({ cells: 8n, bounds: { x: 0n, y: 20n, width: 4n, height: 2n } });
});

test("a false claim is still refuted if there is no memory to find its mismatch", () => {
  const universe = bundled("r-pentomino");
  const { mismatch, ...verdict } = verify(universe, { period: 4 });
  expect(mismatch).toBeDefined();
  const search = vi.spyOn(shifts, "bestShift").mockImplementation(() => {
    throw universe.world.store.budget.outOfMemory();
  });
  expect(verify(universe, { period: 4 })).toEqual(verdict);
  search.mockRestore();
});
