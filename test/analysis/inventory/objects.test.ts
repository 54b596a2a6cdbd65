import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  census,
  countObjects,
  countObjectsAsync,
  listObjects,
  listObjectsAsync,
  Universe,
} from "../../../src/index.js";
import { tickingClock } from "../../support/clock.js";
import { bundled, soup, universeOf } from "../../support/universes.js";

const failure = (code: string) => expect.objectContaining({ code });

/** Each doubling costs one node, so there may be any number of copies. */
function doubled(universe: Universe, times: number, dx: bigint, dy: bigint) {
  for (let i = 0n; i < times; i++) universe.union(universe.clone().shift(dx << i, dy << i));
  return universe;
}

test("a pattern is taken as it is, and what is not periodic alone is other cells", async () => {
  expect(countObjects(bundled("gosper-gun"))).toEqual({ objects: { xs4_33: 2n }, otherCells: 28n });
  expect(await countObjectsAsync(bundled("acorn"))).toEqual({ objects: {}, otherCells: 7n });
  expect(countObjects(Universe.empty())).toEqual({ objects: {}, otherCells: 0n });
});

test("ash is counted as in a census", () => {
  const ash = universeOf({ rule: "B3/S23" }, soup(3, 64, 64)).advance(2 ** 14);
  const { objects, otherCells } = countObjects(ash);
  const counts = Object.entries(objects).map(([code, count]) => [code, Number(count)]);
  expect(census(ash)).toMatchObject({ lifespan: 0n, objects: Object.fromEntries(counts) });
  expect([otherCells, counts[0][0]]).toEqual([0n, "xs4_33"]);
});

test("objects that lie side by side are parted, and each has its own place", () => {
  const places = Array.from(listObjects(Universe.parse("2ob2o$2ob2o!")), ({ code, x }) => `${code} ${x}`);
  expect(places.sort()).toEqual(["xs4_33 0", "xs4_33 3"]);
});

test("the work follows the distinct nodes, and not the copies", () => {
  // The clock is read at every pause, and these are a bounded amount of work apart.
  tickingClock(1);
  const limit = { timeLimit: 3 };
  const blocks = Universe.parse(readFileSync(new URL("../faults/blocks-12.mc", import.meta.url)));
  expect(countObjects(blocks, limit)).toEqual({ objects: { xs4_33: 262_144n }, otherCells: 0n });
  const stream = bundled("gosper-gun").advance(30n * 10n ** 28n);
  expect(countObjects(stream, limit).objects).toEqual({ xq4_153: 10n ** 28n, xs4_33: 2n });
});

test("a list of any length begins at once, can be read again, and outlasts changes to its universe", async () => {
  const universe = doubled(bundled("block"), 100, 8n, 0n);
  const list = await listObjectsAsync(universe);
  universe.advance(1).shift(5, 5);
  const [[first, second], [again]] = [list, list];
  expect([first.x, second.x, again.x]).toEqual([0n, 8n, 0n]);
});

test.each(["glider", "lwss", "sir-robin"])(
  "the %s keeps its lane as it flies, and the next path has the next",
  (name) => {
    const laneOf = (universe: Universe) => [...listObjects(universe)][0].lane as bigint;
    const lanes = [1, 2, 3, 10n ** 30n].map((generations) => laneOf(bundled(name).advance(generations)));
    expect(new Set(lanes)).toEqual(new Set([laneOf(bundled(name))]));
    const beside = [laneOf(bundled(name).shift(1, 0)), laneOf(bundled(name).shift(0, 1))];
    expect(beside.map((lane) => (lane - lanes[0]) ** 2n)).toContain(1n);
  },
);

test("a ship is whole even where a piece of it is periodic alone, but an oscillator's blocks are blocks", () => {
  const fleet = doubled(bundled("2-engine-cordership"), 70, 200n, 0n).union(bundled("eureka").shift(0, 200));
  const [ship] = Object.keys((census(bundled("2-engine-cordership")) as { objects: object }).objects);
  expect(countObjects(fleet, { maxPeriod: 96 })).toEqual({
    objects: { [ship]: 2n ** 70n, xs4_252: 4n },
    otherCells: 12n,
  });
});

test("maxPeriod bounds the periods that are looked for", () => {
  const otherCells = (maxPeriod: number) => countObjects(bundled("pentadecathlon"), { maxPeriod }).otherCells;
  expect([otherCells(14), otherCells(15)]).toEqual([12n, 0n]);
});

test("the trail of a History pattern is ignored, and so are walls that touch nothing", () => {
  const marked = Universe.parse("x = 14, y = 3, rule = LifeHistory\nCA2B6.F$AE2B$4B!");
  expect(countObjects(marked)).toEqual({ objects: { xs4_33: 1n }, otherCells: 0n });
});

test("an object of two clusters is whole when a seam parts them", () => {
  const torus = Universe.parse("b2o35b2o$o2bo33bo2bo$o2bo33bo2bo$o2bo33bo2bo$b2o35b2o!", { rule: "B3/S23:T45,45" });
  expect(Array.from(listObjects(torus), ({ period }) => period)).toEqual([15n]);
});

test("a cluster that is too large, or goes all round a torus, is reported as untried", () => {
  const line = doubled(Universe.parse("2o$2o!"), 60, 3n, 0n);
  expect(countObjects(line)).toEqual({ objects: {}, otherCells: 2n ** 62n, untriedCells: 2n ** 62n });
  const ring = Universe.parse("x = 9, y = 2, rule = B3/S23:T9,9\n2ob2ob2o$2ob2ob2o!");
  expect(countObjects(ring)).toEqual({ objects: {}, otherCells: 12n, untriedCells: 12n });
});

test("the time limit holds, and leaves nothing pinned", () => {
  const universe = universeOf({ rule: "B3/S23" }, soup(1, 400, 400, 2, 0.05));
  tickingClock(1);
  expect(() => countObjects(universe, { timeLimit: 0.05 })).toThrow(failure("time-limit"));
  expect(universe.world.store.pins.size).toBe(1);
});

test.each<[unknown, unknown]>([
  ["block", {}],
  [Universe.empty(), null],
  [Universe.empty(), { maxPeriod: 0 }],
  [Universe.empty(), { maxPeriod: 1.5 }],
])("wrong arguments are refused (%#)", (universe, options) => {
  for (const call of [countObjects, listObjects]) {
    expect(() => call(universe as never, options as never)).toThrow(failure("bad-input"));
  }
});
