import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Universe, type UniverseOptions } from "../../src/node/library.js";
import { type NaiveCell, naiveRule, naiveRun } from "../../src/reference/index.js";
import { tickingClock } from "../support/clock.js";
import {
  anyRangeRule,
  MOST_NEIGHBORS,
  NEIGHBORHOOD_LETTERS,
  rangeGrids,
  rangeRules,
} from "../support/range-arbitraries.js";
import { cellsOf, listed, moved, soup, universeOf, withSoup } from "../support/universes.js";

const seeded = (numRuns: number) => ({ seed: 1970, numRuns, endOnFailure: true });
const upTo = (max: number) => fc.integer({ min: 0, max });
const BUG = "4b3o$3b6o$2b9o$b2o3b6o$bo5b5o$2o6b4o$bo5b5o$b2o3b6o$2b9o$3b6o$4b3o!";

function expectNaive(rule: string, cells: NaiveCell[], steps: number, start: number, options: UniverseOptions) {
  const universe = universeOf({ rule }, cells, options);
  universe.generation = start;
  expect(universe.rule).toBe(rule);
  expect(listed(cellsOf(universe.advance(steps)))).toBe(listed(naiveRun(cells, naiveRule(rule), steps, start)));
}

describe.each(["hashlife", "tiles"] as const)("under Larger than Life, %s equals the naive stepper", (algorithm) => {
  test.each(NEIGHBORHOOD_LETTERS)("with the neighbourhood N%s", (letter) => {
    fc.assert(
      fc.property(withSoup(rangeRules(letter)), upTo(9), upTo(1), ({ rule, cells }, steps, start) =>
        expectNaive(rule, cells, steps, start, { algorithm }),
      ),
      seeded(letter === "W" ? 40 : 10),
    );
  });

  test("with lists so long that sums are looked up in a table", () => {
    const list = (from: number) => Array.from({ length: 20 }, (_, i) => from + 3 * i);
    const rules = [
      `R4,C3,S${list(2)},B${list(7)}`,
      `R4,C0,S${list(1)},B${list(0)}`,
      `R4,C0,S${list(2)},B${list(3)},NW${"31A".repeat(27)}`,
    ];
    for (const rule of rules) expectNaive(rule, soup(1, 14, 14), 5, 0, { algorithm });
  });

  test.each([
    ["one byte", "R7,C0,S100-224,B0-130"],
    ["one byte, upside down too", "R5,C0,S100-179,B90-150,NL"],
    ["two bytes", "R8,C0,S128-287,B130-200"],
    ["four bytes", "R13,C0,S9000-36000,B8000-33000,NG"],
  ])("in a crowd whose sums fill %s", (_size, rule) => {
    expectNaive(rule, soup(1, 30, 30, 2, 0.97), 3, 0, { algorithm });
  });

  test("on a torus whose border is wider than two vectors", () => {
    const cells = moved(soup(3, 75, 67, 2, 0.1), -37, -33);
    for (const b of ["B12-14,NX", "B12-14,N3"]) expectNaive(`R33,C0,S5-15,${b}:T75,67`, cells, 3, 0, { algorithm });
  });

  test("on both grids, down to the smallest", () => {
    const onGrid = anyRangeRule.chain((rule) => rangeGrids(rule.reach, 70).map((grid) => ({ ...rule, ...grid })));
    fc.assert(
      fc.property(onGrid, fc.nat(), fc.constantFrom(1, 0.3), upTo(12), upTo(1), (one, seed, share, steps, start) => {
        const [width, height] = [one.width, one.height].map((size) => Math.ceil(share * size));
        const cells = moved(soup(seed, width, height, one.states), -(width >> 1), -(height >> 1));
        expectNaive(one.rule + one.suffix, cells, steps, start, { algorithm });
      }),
      seeded(40),
    );
  });

  // The naive stepper would take hours over all the cells, so it is asked about some.
  test.each(Object.keys(MOST_NEIGHBORS))("at long ranges of N%s, up to the longest", (letter) => {
    const longest = letter === "G" ? 50 : letter === "L" ? 250 : 500;
    for (const r of "MNLG".includes(letter) ? [17, longest] : [17, 130]) {
      // Counts of one parity, near those that occur, so that a sum that is wrong by one shows.
      const counts = Array.from({ length: 30 }, (_, i) => 1 + 2 * i).filter((n) => n <= MOST_NEIGHBORS[letter](r));
      const cuts = letter === "G" ? counts.map((n) => `${n * r * r}-${(n + 1) * r * r}`) : counts;
      const rule = `R${r},C${r === 17 ? 3 : 0},S${cuts},B${cuts},N${letter}`;
      const cells = moved(
        soup(r, 2 * r, 2 * r, 2, Math.min(0.3, 30 / (letter === "G" ? 4 * r * r : MOST_NEIGHBORS[letter](r)))),
        7,
        -4,
      );
      const universe = universeOf({ rule }, cells, { algorithm }).advance(1);
      const { reach, next } = naiveRule(rule);
      const side = 2 * reach + 1;
      const states = soup(r, 8, 8).map((spot) => {
        const [x, y] = [spot.x, spot.y].map((n) => Math.floor(((n - 2) * r) / 2) + spot.x);
        const around = new Uint8Array(side * side);
        for (const cell of cells) {
          const [column, row] = [cell.x - x + reach, cell.y - y + reach];
          if (Math.min(column, row) >= 0 && Math.max(column, row) < side) around[row * side + column] = 1;
        }
        expect(universe.getCell(x, y), `${x},${y} at range ${r}`).toBe(next(around, false, (x + y) % 2 !== 0));
        return universe.getCell(x, y);
      });
      expect(states).toContain(1);
    }
  });
});

test("switching between the two at random generations equals the naive stepper, on the plane and on grids", () => {
  const cases = anyRangeRule.chain((rule) =>
    fc.option(rangeGrids(rule.reach, 70), { freq: 2 }).map((grid) => ({ ...rule, grid })),
  );
  const legs = fc.array(fc.nat(3), { minLength: 3, maxLength: 4 });
  fc.assert(
    fc.property(cases, fc.nat(), legs, ({ grid, states, ...plain }, seed, legs) => {
      const rule = plain.rule + (grid?.suffix ?? "");
      const [width, height] = [grid?.width ?? 21, grid?.height ?? 13];
      const cells = moved(soup(seed, width, height, states), -(width >> 1), -(height >> 1));
      const universe = universeOf({ rule }, cells);
      for (const [i, steps] of legs.entries()) {
        Object.assign(universe.world.store.options, { algorithm: (seed + i) % 2 === 0 ? "tiles" : "hashlife" });
        universe.advance(steps);
      }
      const expected = naiveRun(cells, naiveRule(rule), Number(universe.generation));
      expect(listed(cellsOf(universe))).toBe(listed(expected));
    }),
    seeded(16),
  );
});

test("two threads give the result of one, while the store grows and their windows move", () => {
  tickingClock(1);
  const rule = { rule: "R20,C3,S300-800,B250-500" };
  const empty = universeOf(rule, [], { algorithm: "hashlife", threads: 2 });
  // The helper joins only once the store has been busy for a while.
  for (let seed = 0, isLast = false; !isLast; seed++) {
    isLast = empty.stats.threads === 2;
    const cells = soup(seed, 80, 80);
    const alone = universeOf(rule, cells, { algorithm: "hashlife", threads: 1 }).advance(16);
    expect(alone.population).toBeGreaterThan(0n);
    expect(empty.clone().setCells(cells).advance(16).equals(alone)).toBe(true);
  }
});

test("a jump of a + b generations equals a jump of a, then one of b", () => {
  fc.assert(
    fc.property(withSoup(anyRangeRule), upTo(20), upTo(20), ({ cells, ...rule }, a, b) => {
      const whole = universeOf(rule, cells).advance(a + b);
      expect(whole.equals(universeOf(rule, cells).advance(a).advance(b))).toBe(true);
    }),
    seeded(40),
  );
});

test("a triangular pattern has the same future after an even shift, and another after an odd one", () => {
  const start = () => universeOf({ rule: "R1,C0,S5-8,B3-6,8,NL" }, soup(1, 12, 12));
  const later = start().advance(9);
  expect(start().shift(3, -1).advance(9).shift(-3, 1).equals(later)).toBe(true);
  const expected = naiveRun(moved(soup(1, 12, 12), 3, 0), naiveRule(later.rule), 9);
  expect(listed(cellsOf(start().shift(3, 0).advance(9)))).toBe(listed(expected));
  expect(listed(moved(expected, -3, 0))).not.toBe(listed(cellsOf(later)));
});

test("a ship of range 5 jumps 10^30 generations, to the right place", () => {
  const ship = Universe.parse(`x = 12, y = 11, rule = Bosco's Rule\n${BUG}`);
  const later = ship.clone().advance(10n ** 30n);
  expect(later.equals(ship.shift(10n ** 30n, 0))).toBe(true);
});

describe("a base case of four million cells", () => {
  const rule = "R500,C0,S,B1,NC";
  const lone = (x: number, options?: UniverseOptions) => universeOf({ rule }, [{ x, y: 0, state: 1 }], options);
  const disc = BigInt(MOST_NEIGHBORS.C(500));
  const options = { algorithm: "hashlife", threads: 1 } as const;

  test("pauses, and two steps that take turns with the window both end", async () => {
    tickingClock(10);
    const first = lone(0, options);
    const second = first.clone().setCell(0, 0, 0).setCell(77, 5, 1);
    let turns = 0;
    const timer = setInterval(() => turns++, 0);
    await Promise.all([first.advanceAsync(1), second.advanceAsync(1)]).finally(() => clearInterval(timer));
    expect(turns).toBeGreaterThan(1);
    expect(first.population).toBe(disc);
    expect(first.shift(77, 5).equals(second)).toBe(true);
  });

  test("is stopped by the time limit, long before it is done", () => {
    tickingClock(10);
    const universe = lone(0, options);
    const { nodes } = universe.stats;
    expect(() => universe.advance(1, { timeLimit: 0.2 })).toThrow(/time limit/);
    expect(universe.generation).toBe(0n);
    expect(universe.stats.nodes).toBeLessThan(nodes + 1500);
  });

  test("counts against the budget", () => {
    expect(() => lone(0, { ...options, memory: "8M" }).advance(1)).toThrow(/does not fit in 8/);
    expect(lone(0, { ...options, memory: "32M" }).advance(1).population).toBe(disc);
  });
});

test("a result that the store has no room for is an error, and collections between base cases change nothing", () => {
  const options = (memory: string) => ({ algorithm: "hashlife", memory }) as const;
  const rule = { rule: `R100,C3,S,B${Array.from({ length: 60 }, (_, i) => 1 + 2 * i)},NC` };
  const cells = soup(1, 200, 200, 2, 0.003);
  const crowded = universeOf(rule, cells, options("128K"));
  expect(() => crowded.advance(1)).toThrow(/does not fit/);
  const bosco = { rule: "R5,C3,S20-57,B24-45" };
  const cramped = universeOf(bosco, soup(2, 60, 60), options("400K")).advance(50);
  expect(cramped.stats.collections).toBeGreaterThan(0);
  expect(cramped.equals(universeOf(bosco, soup(2, 60, 60)).advance(50))).toBe(true);
});
