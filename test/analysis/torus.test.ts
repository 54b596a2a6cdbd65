import fc from "fast-check";
import { expect, test } from "vitest";
import { advancePeriodic, identify } from "../../src/node/library.js";
import { bundled, cellsOf, moved, universeOf } from "../support/universes.js";
import { bruteForce } from "./support.js";

const GLIDER = cellsOf(bundled("glider"));

test("gliders on a torus have the cycle that a brute-force search finds, even if they take each other's places", () => {
  const side = fc.noBias(fc.integer({ min: 3, max: 7 }));
  fc.assert(
    fc.property(side, side, fc.boolean(), fc.boolean(), (across, down, isPair, hasSpark) => {
      const rule = `B3/S23:T${4 * across},${2 * down}`;
      const starts = isPair ? [-2 * across, 0] : [0];
      const cells = starts.flatMap((x) => moved(GLIDER, x, -down)).concat(hasSpark ? { x: 5, y: 1, state: 1 } : []);
      const universe = universeOf({ rule }, cells);
      const truth = bruteForce({ rule, states: 2, cells: cellsOf(universe) }, 800);
      expect(truth).toBeDefined();
      expect(identify(universe, { stats: false })).toMatchObject({ ...truth });
      const plain = universe.clone().advance(1003);
      expect(advancePeriodic(universe, 1003).equals(plain)).toBe(true);
    }),
    { seed: 6, numRuns: 12 },
  );
});

test("the way round a huge torus is not run, and counts only within the bound on generations", () => {
  const glider = bundled("glider", { rule: "B3/S23:T1000000000,999999999" });
  expect(identify(glider)).toMatchObject({ kind: "unknown", searched: 2n ** 26n });
  const period = 4n * 1_000_000_000n * 999_999_999n;
  expect(identify(glider, { maxGenerations: period })).toMatchObject({ kind: "oscillator", start: 0n, period });
  expect(glider.stats.nodes).toBeLessThan(20_000);
});
