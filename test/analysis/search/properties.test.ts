// `find` and `replace` against brute force.
import fc from "fast-check";
import { expect, test } from "vitest";
import { find, type Match, replace, Universe } from "../../../src/node/library.js";
import { type NaiveCell, naiveRule, naiveRun } from "../../../src/reference/index.js";
import { isTriangular } from "../../../src/rules/model/rule.js";
import { bundledRules } from "../../../src/rules/parse.js";
import { anyRangeRule } from "../../support/range-arbitraries.js";
import { anyRule, gridArbitraries, type RuleCase } from "../../support/rule-arbitraries.js";
import { bundled, cellsOf, listed, moved, soup, universeOf } from "../../support/universes.js";
import {
  atOrigin,
  HEXAGON,
  merged,
  type NaiveSearch,
  naiveFind,
  naiveReplace,
  phasesOf,
  SQUARE,
  turned,
  wrapperFor,
} from "./brute-force.js";
import { between, far, runs } from "./support.js";

const halos = fc.constantFrom(0, 1, 1, 1, 2, 3, 9);
const copies = fc.array(fc.tuple(fc.nat(), fc.nat(), between(-40, 40), between(-40, 40)), {
  minLength: 1,
  maxLength: 9,
});
type Copies = ReadonlyArray<readonly [number, number, number, number]>;

/** Never empty. */
const smallSoups = (states: number, side: number) =>
  fc
    .tuple(fc.nat(), between(1, side), between(1, side), fc.constantFrom(0.05, 0.3, 0.7), between(-20, 20))
    .map(([seed, width, height, density, at]) =>
      moved(merged([{ x: 0, y: 0, state: 1 }, ...soup(seed, width, height, states, density)]), at, -at >> 1),
    );

/** Copies of a target in several phases and orientations, which may touch, among a few stray cells. */
function scene(phases: readonly NaiveCell[][], where: Copies, states: number) {
  const placed = where.flatMap(([phase, turn, x, y]) =>
    moved(turned(phases[phase % phases.length], [...SQUARE, ...HEXAGON][turn % 20]), x, y),
  );
  return merged([...moved(soup(where[0][0], 80, 80, states, 0.004), -40, -40), ...placed]);
}

const row = ({ x, y, width, height, phase, orientation }: Match | ReturnType<typeof naiveFind>[number]) =>
  `${x},${y} ${width}x${height} ${phase} ${orientation}`;

/** Checks `find` and `replace` on a pattern that has been moved far away. Gives the number of matches. */
function check(
  rule: Pick<RuleCase, "rule" | "ruleFile">,
  pattern: NaiveCell[],
  search: NaiveSearch,
  { fresh, exact, dx, dy }: { fresh: NaiveCell[]; exact: boolean; dx: bigint; dy: bigint },
) {
  const expected = naiveFind(pattern, search);
  const universe = universeOf(rule, pattern).shift(dx, dy);
  const target = universeOf(rule, search.phases[0]).shift(dy, dx);
  const options = { exact, halo: search.halo, onWarning: () => {} };
  const { count, matches } = find(universe, target, options);
  expect(matches.map((match) => row({ ...match, x: match.x - dx, y: match.y - dy }))).toEqual(expected.map(row));
  expect(count).toBe(BigInt(expected.length));

  expect(replace(universe, target, universeOf(rule, fresh).shift(dy, dx), options)).toEqual({ count });
  const naive = naiveRule(rule.rule, rule.ruleFile);
  const replaced = naiveReplace(pattern, expected, (phase) => naiveRun(fresh, naive, phase));
  expect(listed(cellsOf(universe.shift(-dx, -dy)))).toBe(listed(replaced));
  return expected.length;
}

test("with exact, under any rule, for targets of any size", () => {
  const cases = fc.oneof({ arbitrary: anyRule, weight: 5 }, anyRangeRule).chain((rule) => {
    const target = fc.oneof(smallSoups(rule.states, 4), smallSoups(rule.states, 40));
    return fc.tuple(fc.constant(rule), target, smallSoups(rule.states, 20), copies, halos, far, far);
  });
  let found = 0;
  fc.assert(
    fc.property(cases, ([rule, target, fresh, where, halo, dx, dy]) => {
      fc.pre(!isTriangular(universeOf(rule, []).world.store.rule));
      const spread = where.map(([a, , x, y]) => [a, 0, 2 * x, 2 * y] as const);
      const search = { phases: [target], orientations: ["none"], halo };
      found += check(rule, scene([target], spread, rule.states), search, { fresh, exact: true, dx, dy });
    }),
    runs(50),
  );
  expect(found).toBeGreaterThan(70);
});

const parsed = (rle: string) => cellsOf(Universe.parse(`x = 0, y = 0, rule = /2/9\n${rle}`));
const life = (name: string) => cellsOf(bundled(name));
/** A rule that moves every cell to the right, or also turns state 1 into 2 and back. Only one mirror leaves it the same. */
const DRIFT = `@RULE Random\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none
var a={0,1,2}\nvar b=a\nvar c=a\nvar d=a\na,b,c,d,0,0\na,b,c,d,1,2\na,b,c,d,2,1\n`;

const PERIODIC = [
  ...["block", "eater1", "blinker", "glider", "lwss", "pentadecathlon", "weekender"].map((name) => ({
    rule: "B3/S23",
    states: 2,
    cells: life(name),
    orientations: SQUARE,
  })),
  { rule: "/2/3", states: 3, cells: parsed("2A$2B!"), orientations: SQUARE },
  {
    rule: "Random",
    ruleFile: bundledRules.find("WireWorld")?.text,
    states: 4,
    cells: parsed(".BA2C$C4.C$.4C!"),
    orientations: SQUARE,
  },
  { rule: "B6/S0123456H", states: 2, cells: parsed("3A$A$.A2.A!"), orientations: HEXAGON },
  { rule: "B2/S34H", states: 2, cells: parsed("2A!"), orientations: HEXAGON },
  { rule: "R2,C0,M1,S1..25,B25..25,NM", states: 2, cells: parsed("3A$A2.A!"), orientations: SQUARE },
  { rule: "Random", ruleFile: DRIFT, states: 3, cells: parsed("A.B$.A$2B!"), orientations: ["none", "top-bottom"] },
  { rule: "B017/S1", states: 2, cells: parsed("A$.A!"), orientations: SQUARE },
];

test.each(PERIODIC.map((each, i) => [`${i + 1}, under ${each.rule}`, each] as const))(
  "over phases and symmetries: target %s",
  (_name, { cells, orientations, ...rule }) => {
    const phases = phasesOf(moved(cells, 3, -5), naiveRule(rule.rule, rule.ruleFile), 30) as NaiveCell[][];
    expect(phases).toBeDefined();
    let found = 0;
    fc.assert(
      fc.property(copies, smallSoups(rule.states, 6), halos, far, far, (where, fresh, halo, dx, dy) => {
        const pattern = scene(phases, where, rule.states);
        found += check(rule, pattern, { phases, orientations, halo }, { fresh, exact: false, dx, dy });
      }),
      runs(5),
    );
    expect(found).toBeGreaterThan(0);
  },
);

/** Nothing changes under these, so each target has one phase, in all eight orientations. */
const FROZEN = [
  { rule: "B/S012345678", states: 2 },
  { rule: "Random", ruleFile: "@RULE Random\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n", states: 3 },
];

test.each(Object.entries(gridArbitraries))("on a grid, across its edges too: %s", (_name, grids) => {
  const cases = fc.constantFrom(...FROZEN).chain((rule) => {
    const target = fc.oneof(smallSoups(rule.states, 3), smallSoups(rule.states, 7)).map(atOrigin);
    return fc.tuple(fc.constant(rule), grids, target, copies, fc.constantFrom(0, 1, 1, 2, 5), fc.nat());
  });
  let found = 0;
  fc.assert(
    fc.property(cases, ([frozen, { suffix, width, height }, cells, where, halo, seed]) => {
      const rule = { ...frozen, rule: frozen.rule + suffix };
      const span = (size: number) => (size === 0 ? [-50, 100] : [-(size >> 1), size]);
      const [[left, columns], [top, rows]] = [span(width), span(height)];
      const isOnGrid = ({ x, y }: NaiveCell) => x >= left && x < left + columns && y >= top && y < top + rows;
      const placed = where.flatMap(([, turn, x, y]) =>
        moved(turned(cells, SQUARE[turn % 8]), left + ((x + 40) % columns), top + ((y + 40) % rows)),
      );
      const pattern = merged(placed.map(wrapperFor(suffix))).filter(isOnGrid);
      // Every place at which the box touches the grid. Copies that are the same cells count once.
      const corners = (w: number, h: number) =>
        (width && w > width) || (height && h > height)
          ? []
          : moved(soup(0, columns + w - 1, rows + h - 1, 2, 1), left - w + 1, top - h + 1);
      const expected = naiveFind(pattern, { phases: [cells], orientations: SQUARE, halo, suffix, corners });
      const universe = universeOf(rule, pattern);
      const target = universeOf(frozen, cells);
      const { count, matches } = find(universe, target, { halo });
      const described = matches.map(({ x, y, orientation }) => {
        const shape = moved(atOrigin(turned(cells, orientation)), Number(x), Number(y));
        const [first] = turned(cells, orientation);
        const offset = { dx: shape[0].x - first.x, dy: shape[0].y - first.y };
        return { ...offset, phase: 0, orientation, cells: merged(shape.map(wrapperFor(suffix))) };
      });
      const sets = (all: Array<{ cells: NaiveCell[] }>) => all.map((match) => listed(match.cells)).sort();
      expect(sets(described)).toEqual(sets(expected));
      expect(count).toBe(BigInt(expected.length));
      found += expected.length;

      const fresh = moved(soup(seed, Math.min(3, columns, rows), Math.min(3, columns, rows), rule.states), -2, 1);
      const replaced = naiveReplace(pattern, described, () => fresh, suffix);
      const swap = () => replace(universe, target, universeOf(frozen, fresh), { halo });
      if (replaced.every(isOnGrid)) swap();
      else expect(swap).toThrow("outside the grid");
      expect(listed(cellsOf(universe))).toBe(listed(replaced.every(isOnGrid) ? replaced : pattern));
    }),
    runs(12),
  );
  expect(found).toBeGreaterThan(5);
});
