import fc from "fast-check";
import { expect, test } from "vitest";
import { type Circuit, circuit, Universe } from "../../../src/node/library.js";
import { naiveRule } from "../../../src/reference/index.js";
import { cellsOf, moved, universeOf } from "../../support/universes.js";
import { SQUARE, turned } from "../search/brute-force.js";
import { between, far, runs } from "../search/support.js";
import { outputsOfCycle, recoveryTime, type Setting, workingSpacings } from "./brute-force.js";

/** Holds every figure to brute force, for spacings up to `longest` and trains of each of `lengths` cycles. */
function expectRight(found: Circuit, setting: Setting, longest: number, lengths: number[]) {
  const outputs = outputsOfCycle(setting, 6);
  expect(found.destroyed).toBe(outputs === undefined);
  if (found.destroyed || !outputs) return;
  const { repeatTime, alsoWorks, period } = found;
  const spacings = alsoWorks.map(Number);
  for (let n = Number(repeatTime); n <= longest; n += Number(period)) spacings.push(n);
  // Without a repeat time, nothing is said of spacings beyond those that were tried.
  const last = repeatTime === undefined ? Math.min(longest, Math.max(0, ...spacings)) : longest;
  expect(spacings.filter((n) => n <= last)).toEqual(workingSpacings(setting, outputs, last, lengths));
  expect([found.inputs, found.output.length === 0]).toEqual([outputs.length, outputs.flat().length === 0]);
  const isEater = outputs.length === 1 && outputs[0].length === 0;
  expect(found.recoveryTime).toBe(isEater ? BigInt(recoveryTime(setting) as number) : undefined);
}

/**
 * A table in which one cell is a random machine. State 1 flies east and state 2 south. States 3 and 4 are still, 5 and 6
 * blink, and 7 to 10 pass on to a lower state, and may fire. A ship from the west sends each state to any other.
 */
const machineTable = fc
  .tuple(
    fc.tuple(...[7, 8, 9, 10].map((state) => fc.constantFrom(3, 3, 4, 5, state - 1, state - 1))),
    fc.array(fc.constantFrom(0, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10), { minLength: 8, maxLength: 8 }),
    fc.subarray([7, 8, 9, 10]),
    fc.subarray([7, 8]),
  )
  .map(([passes, whenHit, firesSouth, firesEast]) => {
    const line = (centre: number, north: number | string, west: number | string, next: number) =>
      `${centre},${north},e,s,${west},${next}`;
    return [
      "@RULE Random\n@TABLE\nn_states:11\nneighborhood:vonNeumann\nsymmetries:none",
      ...["n", "e", "s", "w"].map((name) => `var ${name}={0,1,2,3,4,5,6,7,8,9,10}`),
      ...[0, 1].flatMap((centre) => [1, ...firesEast].map((west) => line(centre, "n", west, 1))),
      ...[0, 2].flatMap((centre) => [2, ...firesSouth].map((north) => line(centre, north, "w", 2))),
      ...whenHit.map((next, i) => line(3 + i, "n", 1, next)),
      ...[0, 0, 3, 4, 6, 5, ...passes].map((next, i) => line(1 + i, "n", "w", next)),
    ].join("\n");
  });

test("a random machine has the figures that the naive stepper gives it", () => {
  const kinds = new Set<string>();
  fc.assert(
    fc.property(
      fc.noBias(machineTable),
      fc.constantFrom(3, 3, 5),
      between(1, 4),
      far,
      (ruleFile, state, gap, shift) => {
        const [machine, ship] = [[{ x: 0, y: 0, state }], [{ x: -2 * gap, y: 0, state: 1 }]];
        const found = circuit(universeOf({ rule: "Random", ruleFile }, [...machine, ...ship]).shift(shift, -shift));
        const rule = naiveRule("Random", ruleFile);
        expectRight(found, { rule, circuit: machine, ship, lead: 0, wait: 20, margin: 0 }, 10, [1, 2, 3, 7]);
        if (found.destroyed) kinds.add("destroyed");
        else kinds.add(found.alsoWorks.length > 0 ? "gaps" : found.inputs > 1 ? "counts" : "plain");
      },
    ),
    runs(40),
  );
  expect(kinds.size).toBe(4);
});

test("the eater has its figures in any orientation, however near the glider is", () => {
  const rule = naiveRule("B3/S23");
  const [eater, glider] = ["2o$obo$2bo$2b2o!", "bo$2bo$3o!"].map((rle) => cellsOf(Universe.parse(rle)));
  const ship = moved(glider, -4, -4);
  const universe = universeOf({ rule: "B3/S23" }, [...eater, ...ship]);
  const found = circuit(universe);
  expectRight(found, { rule, circuit: eater, ship, lead: 12, wait: 16, margin: 4 }, 17, [2, 3]);
  fc.assert(
    fc.property(fc.constantFrom(...SQUARE), fc.constantFrom(0n, 1n, 2n, 3n), far, (turn, phase, distance) => {
      const steps = distance < 0n ? -distance : distance;
      const [{ x, y }] = turned([{ x: -1, y: -1, state: 1 }], turn);
      const incoming = universeOf({ rule: "B3/S23" }, turned(moved(ship, -1, -1), turn)).advance(phase);
      incoming.shift(BigInt(x) * steps, BigInt(y) * steps);
      expect(circuit(incoming.union(universeOf({ rule: "B3/S23" }, turned(eater, turn))))).toEqual(found);
    }),
    runs(3),
  );
});

test.each([0, 1])("an eater has its figures under a rule that alternates, from generation %i", (generation) => {
  const rule = "B013468/S02";
  const universe = Universe.parse("o$bo$bo11bo$o12bo$13bo!", { rule });
  const [ship, eater] = [true, false].map((isWest) => cellsOf(universe).filter(({ x }) => x < 5 === isWest));
  const setting = { rule: naiveRule(rule), circuit: eater, ship, lead: 0, wait: 48, margin: 4, stride: 2 };
  const found = circuit(universe.advance(generation));
  expect(found).toMatchObject({ proved: true, repeatTime: 8n, period: 2n });
  expectRight(found, setting, 14, [2, 3]);
});
