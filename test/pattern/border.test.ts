import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { Universe } from "../../src/index.js";
import { naiveRule, naiveRun } from "../../src/reference/index.js";
import { cellsOf, listed, moved, soup } from "../support/universes.js";

/** An edge of this length, two thirds alive, has too many cells to be copied one by one. */
const LONG = 6600;

/** Random cells on the outermost ring of a grid. A side of size 0 is infinite, and has no edge. */
function ring(width: number, height: number, states: number) {
  const [columns, rows] = [width || LONG, height || LONG];
  const across = (seed: number, y: number) => (height ? moved(soup(seed, columns, 1, states, 0.66), 0, y) : []);
  const down = (seed: number, x: number) => (width ? moved(soup(seed, 1, rows - 2, states, 0.66), x, 1) : []);
  const cells = [...across(1, 0), ...across(2, rows - 1), ...down(3, 0), ...down(4, columns - 1)];
  return moved(cells, -Math.floor(columns / 2), -Math.floor(rows / 2));
}

test.each([
  ["B3/S23", "T", LONG, 5],
  ["B3/S23", "T", 5, LONG + 1],
  ["B3/S23", "T", LONG, 5, `${LONG}+1234,5`],
  ["B3/S23", "T", 5, LONG, `5,${LONG}-${LONG - 1}`],
  ["B3/S23", "T", LONG, 5, `${LONG},5+2`],
  ["B3/S23", "T", 0, 5],
  ["B3/S23", "T", 5, 0],
  ["B3/S23", "K", LONG + 1, 5, `${LONG + 1}*,5`],
  ["B3/S23", "K", LONG, 5, `${LONG}*+1,5`],
  ["B3/S23", "K", LONG, 6, `${LONG},6*+1`],
  ["B3/S23", "K", 5, LONG, `5,${LONG}*+1`],
  ["B3/S23", "C", LONG, 5],
  ["B3/S23", "C", 6, LONG + 1],
  ["B3/S23", "S", LONG, LONG, `${LONG}`],
  ["B3/S23", "P", LONG, 5],
  ["12/34/3", "K", LONG, 5, `${LONG}*,5`],
] as Array<[string, string, number, number, string?]>)(
  "%s on a grid %s of %i by %i with long, busy edges runs as in the naive stepper",
  (automaton, shape, width, height, size = `${width},${height}`) => {
    const rule = `${automaton}:${shape}${size}`;
    const universe = Universe.empty({ rule });
    const cells = ring(width, height, universe.states);
    expect(listed(cellsOf(universe.setCells(cells).advance(1)))).toBe(listed(naiveRun(cells, naiveRule(rule), 1)));
  },
);

test("a full row of 20 million cells on a torus takes a few nodes, and dies of crowding", () => {
  const universe = Universe.parse(readFileSync(new URL("faults/long-torus.rle", import.meta.url)), { memory: "1M" });
  const reads = vi.spyOn(universe.world.store.leaves, "cell");
  expect(universe.population).toBe(20_000_000n);
  expect(universe.advance(1).population).toBe(0n);
  expect(reads.mock.calls.length).toBeLessThan(100_000);
});

test("a long line that runs beside an edge, and does not touch it, is not read cell by cell", () => {
  const universe = Universe.parse("#CXRLE Pos=-10000000,-4\nx = 0, y = 0, rule = B3/S23:T20000000,8\n$20000000o!");
  const reads = vi.spyOn(universe.world.store.leaves, "cell");
  expect(universe.advance(1).bounds).toEqual({ x: -10_000_000n, y: -4n, width: 20_000_000n, height: 3n });
  expect(universe.population).toBe(60_000_000n);
  expect(reads.mock.calls.length).toBeLessThan(100_000);
});
