import fc from "fast-check";
import { expect, test } from "vitest";
import { clustersOf } from "../../src/analysis/objects/cell-lists.js";
import { OrbitFinder } from "../../src/analysis/objects/orbits.js";
import { WorkBudget } from "../../src/analysis/period/work-budget.js";
import { complete } from "../../src/base/job.js";
import { census, identify, Universe, verify } from "../../src/node/library.js";
import { cellsOf, moved, soup, universeOf } from "../support/universes.js";

const BOSCO = "R5,C0,S33-57,B34-45";
/** Flies east, a cell each generation. */
const BUG = cellsOf(Universe.parse("4b3o$3b6o$2b9o$b2o3b6o$bo5b5o$2o6b4o$bo5b5o$b2o3b6o$2b9o$3b6o$4b3o!"));
/** Each cell copies its western neighbour, but an even one only if the cell above it is dead, and an odd one below. */
const DRIFT = "R1,C0,S1,B1,NW090100000L";
const cell = (x: number, y: number) => ({ x, y, state: 1 });

test("a triangular pattern that is back at an odd shift has not recurred", () => {
  const lone = universeOf({ rule: DRIFT }, [cell(0, 0)]);
  expect(cellsOf(lone.clone().advance(1))).toEqual([cell(1, 0)]);
  expect(identify(lone)).toMatchObject({ kind: "spaceship", period: 2n, dx: 2n, dy: 0n, mod: 1n });
  expect(verify(lone, { period: 1 }).verified).toBe(false);
});

test("a neighbourhood that is the same upside down is not triangular, whatever its name", () => {
  expect(identify(universeOf({ rule: "R1,C3,S,B1,N@10L" }, [cell(0, 0)]))).toMatchObject({ period: 1n, dx: 1n });
});

test("a census tells triangles by the way that they point, on the plane and on a grid of either parity", () => {
  // A cell lives while it has the one neighbour with which it shares its level side.
  const rule = "R1,C0,S1,B,N@40L";
  const pair = (x: number) => [cell(x, -1), cell(x, 0)];
  const { objects } = census(universeOf({ rule }, pair(0))) as { objects: object };
  expect(Object.values(objects)).toEqual([1]);
  expect(census(universeOf({ rule }, pair(1)))).toMatchObject({ population: 0n });
  expect(census(universeOf({ rule: `${rule}:T8,8` }, pair(0)))).toMatchObject({ objects });
  expect(census(universeOf({ rule: `${rule}:T10,8` }, pair(1)))).toMatchObject({ objects });
});

test("an orbit that has been found is not taken for the same shape on triangles that point the other way", () => {
  const { store } = universeOf({ rule: "R1,C0,S1,B,N@40L" }, []).world;
  const finder = new OrbitFinder(store, 8n, new WorkBudget(Infinity), () => {});
  const periodAt = (x: bigint) =>
    complete(
      finder.find(
        [-1n, 0n].map((y) => ({ x, y, state: 1 })),
        false,
      ),
    )?.orbit.period;
  expect([0n, 11n, 20n].map(periodAt)).toEqual([1n, undefined, 1n]);
});

test("clusters found by chains of cells are those that `components` finds cell by cell", () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 2, max: 4 }), (seed, range) => {
      const dashes = soup(seed, 120, 60, 2, 0.004).flatMap(({ x, y }) =>
        Array.from({ length: 1 + ((x * y) % 17) }, (_, i) => cell(x + i * (1 + (x % range)), y)),
      );
      const universe = universeOf({ rule: `R${range},C0,S2,B3` }, dashes);
      const found = complete(clustersOf(universe.world, () => {})).map((cluster) => cluster.length);
      const expected = universe.components({ reach: 2 * range }).map(({ population }) => Number(population));
      expect(found.sort()).toEqual(expected.sort());
    }),
    { seed: 1970, numRuns: 40 },
  );
});

test("ships of range 5 count alike in any direction, and across the seams of a torus", () => {
  const north = BUG.map(({ x, y }) => cell(y, -x - 30));
  const { objects } = census(universeOf({ rule: BOSCO }, BUG)) as { objects: object };
  const [code] = Object.keys(objects);
  expect(code).toMatch(/^xq1_/);
  expect(census(universeOf({ rule: BOSCO }, [...BUG, ...north]))).toMatchObject({
    lifespan: 0n,
    objects: { [code]: 2 },
  });
  const onTorus = universeOf({ rule: `${BOSCO}:T40,50` }, [...BUG, ...moved(BUG, -5, -24)]).advance(14);
  expect(census(onTorus)).toMatchObject({ objects: { [code]: 2 } });
});

test("ships whose paths are apart, but within twice the range, are not proved to pass each other", () => {
  const west = (y: number) => BUG.map((each) => cell(300 - each.x, each.y + y));
  const passing = (y: number) => universeOf({ rule: BOSCO }, [...BUG, ...west(y)]);
  expect(identify(passing(21))).toMatchObject({ kind: "settles", start: 0n });
  expect(passing(13).advance(400).population).not.toBe(2n * BigInt(BUG.length));
  expect(identify(passing(13), { maxGenerations: 100 })).toMatchObject({ kind: "unknown", proved: false });
});
