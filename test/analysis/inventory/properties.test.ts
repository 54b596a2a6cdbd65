import fc from "fast-check";
import { expect, test } from "vitest";
import { census, countObjects, type FoundObject, listObjects, Universe } from "../../../src/node/library.js";
import { type NaiveCell, naiveRule, naiveRun } from "../../../src/reference/index.js";
import { anyRangeRule } from "../../support/range-arbitraries.js";
import { type RuleCase, ruleArbitraries } from "../../support/rule-arbitraries.js";
import { cellsOf, moved, soup, universeOf } from "../../support/universes.js";
import { atOrigin, merged, SQUARE, turned, wrapperFor } from "../search/brute-force.js";
import { between, far, runs } from "../search/support.js";
import { differsByParity } from "../support.js";
import { laneThrough, type Periodic, periodicAlone, periodicClusters } from "./brute-force.js";

const LIFE = { rule: naiveRule("B3/S23"), generation: 0 };
/** By their codes in Catagolue. */
const KNOWN = Object.entries({
  xs4_33: "2o$2o!",
  xs7_178c: "2o$obo$2bo$2b2o!",
  xs6_39c: "2o$o2bo$2b2o!",
  xp2_7: "3o!",
  xp2_318c: "2o$2o$2b2o$2b2o!",
  xp15_4r4z4r4: "2bo4bo$2ob4ob2o$2bo4bo!",
  xq4_153: "bo$2bo$3o!",
  xq4_6frc: "bo2bo$o$o3bo$4o!",
  xq4_27deee6: "3b2o$bo4bo$o$o5bo$6o!",
}).map(([code, rle]) => ({ code, cells: cellsOf(Universe.parse(rle)) }));

const linesOf = (objects: Iterable<FoundObject>) =>
  Array.from(objects, ({ code, x, y, period, dx, dy, lane }) => [code, x, y, period, dx, dy, lane].join()).sort();

function placed(code: string, { x, y, period, dx, dy, lane }: Periodic, right: bigint, down: bigint): FoundObject {
  const motion = { period: BigInt(period), dx: BigInt(dx), dy: BigInt(dy) };
  const shifted = lane === undefined ? undefined : BigInt(lane) + laneThrough(right, down, dx, dy);
  return { code, x: BigInt(x) + right, y: BigInt(y) + down, ...motion, lane: shifted };
}

function tally(codes: readonly string[]) {
  return Object.fromEntries(codes.map((code) => [code, BigInt(codes.filter((other) => other === code).length)]));
}

/** A known object in any phase and orientation. */
const specimen = fc
  .tuple(fc.constantFrom(...KNOWN), between(0, 14), fc.constantFrom(...SQUARE))
  .map(([{ code, cells }, phase, turn]) => ({
    code,
    cells: atOrigin(turned(naiveRun(cells, LIFE.rule, phase), turn)),
  }));

test("known objects are listed in every phase and orientation, however far out and apart", () => {
  const planted = fc.array(fc.tuple(specimen, far, far, between(0, 40), between(0, 40)), { maxLength: 8 });
  fc.assert(
    fc.property(planted, (all) => {
      const universe = Universe.empty();
      const expected = all.map(([{ code, cells }, farX, farY, nearX, nearY], i) => {
        const [x, y] = [farX + BigInt(80 * i + nearX), farY + BigInt(nearY)];
        universe.setCells(cells.map((cell) => ({ x: x + BigInt(cell.x), y: y + BigInt(cell.y), state: 1 })));
        return placed(code, periodicAlone(cells, LIFE, 15) as Periodic, x, y);
      });
      expect(linesOf(listObjects(universe))).toEqual(linesOf(expected));
      expect(countObjects(universe)).toEqual({ objects: tally(expected.map(({ code }) => code)), otherCells: 0n });
    }),
    runs(10),
  );
});

test("an object is found once, wherever it lies across the seams of a grid", () => {
  const suffixes = fc.constantFrom(":T40,44", ":T40+7,44", ":T0,44", ":K40*,44", ":K40,44*+1");
  fc.assert(
    fc.property(specimen, suffixes, between(8, 22), between(10, 24), ({ cells }, suffix, x, y) => {
      const whole = countObjects(universeOf({ rule: `B3/S23${suffix}` }, cells));
      const across = universeOf({ rule: `B3/S23${suffix}` }, moved(cells, x, y).map(wrapperFor(suffix)));
      expect(Object.values(whole.objects)).toEqual([1n]);
      expect(countObjects(across)).toEqual({ objects: whole.objects, otherCells: 0n });
    }),
    runs(16),
  );
});

// History and Super rules are judged by their base rule, which the naive stepper would not do.
const { history, super: marked, ...families } = ruleArbitraries;
const lively = fc.constantFrom<RuleCase>(
  ...["B3/S23", "B36/S125", "B2-a/S12", "B2/S", "B017/S1", "B2/S34H"].map((rule) => ({ rule, states: 2 })),
  { rule: "/2/3", states: 3 },
  { rule: "345/2/4", states: 4 },
  { rule: "R2,C0,M0,S5..9,B7..8,NM", states: 2 },
);
const LONGEST = 6;

test("under any rule, the objects are those of the clusters that the naive stepper finds periodic", () => {
  const rules = fc.oneof(lively, fc.oneof(...Object.values(families), anyRangeRule));
  const patch = fc.tuple(fc.nat(), between(1, 4), between(1, 4), between(0, 70), between(0, 30));
  const patches = fc.array(fc.noBias(patch), { minLength: 4, maxLength: 12 });
  const seen = { objects: 0, ships: 0, otherCells: 0 };
  fc.assert(
    fc.property(rules, patches, between(0, 3), far, far, (ruleCase, scattered, generation, farX, farY) => {
      const rule = naiveRule(ruleCase.rule, ruleCase.ruleFile);
      const isTriangular = /,NL/.test(ruleCase.rule);
      const world = { rule, generation, alternates: differsByParity(rule), isTriangular };
      const sown = scattered.flatMap(([seed, w, h, x, y]) => moved(soup(seed, w, h, ruleCase.states, 0.6), x, y));
      const cells = naiveRun(merged(sown), rule, rule.reach > 1 ? 0 : generation);
      const [right, down] = [farX, isTriangular ? farY + ((farX + farY) & 1n) : farY];
      const universeWith = (some: NaiveCell[]) => Object.assign(universeOf(ruleCase, some), { generation });

      const universe = universeWith(cells).shift(right, down);
      const list = [...listObjects(universe, { maxPeriod: LONGEST })];
      const { found, otherCells } = periodicClusters(cells, world, LONGEST);
      const codes = found.flatMap((cluster) => {
        // A census parts a cluster into objects and names them. Its own tests hold it to the naive stepper.
        const alone = census(universeWith(cluster.cells));
        const own = Object.entries(alone.settled ? alone.objects : {}).flatMap(([code, n]) => Array(n).fill(code));
        if (own.length === 1) expect(linesOf(list)).toContain(linesOf([placed(own[0], cluster, right, down)])[0]);
        return own;
      });
      expect(tally(list.map(({ code }) => code))).toEqual(tally(codes));
      const counted = countObjects(universe, { maxPeriod: LONGEST });
      expect(counted).toEqual({ objects: tally(codes), otherCells: BigInt(otherCells) });
      seen.objects += list.length;
      seen.ships += list.filter(({ lane }) => lane !== undefined).length;
      seen.otherCells += otherCells;
    }),
    runs(40),
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(3);
});
