import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { advancePeriodic, advancePeriodicAsync } from "../../src/node/library.js";
import { bundled, universeOf } from "../support/universes.js";
import { anyCase } from "./support.js";

test("a periodic advance gives what a plain one gives", () => {
  fc.assert(
    fc.property(anyCase, fc.nat(40), (example, generations) => {
      const [plain, periodic] = [universeOf(example, example.cells), universeOf(example, example.cells)];
      advancePeriodic(periodic, generations, { onWarning: () => {} });
      return periodic.generation === BigInt(generations) && periodic.equals(plain.advance(generations));
    }),
    { seed: 13, numRuns: 80 },
  );
});

test.each(["cordership", "century", "diehard", "wwe-clock"])("%s reaches 10^30 + 7 with no warning", async (name) => {
  const [generations, onWarning] = [10n ** 30n + 7n, vi.fn()];
  const universe = await advancePeriodicAsync(bundled(name), generations, { onWarning });
  expect([universe.generation, universe.equals(bundled(name).advance(generations))]).toEqual([generations, true]);
  expect(onWarning).not.toHaveBeenCalled();
});

test("a LifeHistory glider keeps its trail, so it has no period and runs plainly", () => {
  const glider = () => bundled("glider").setRule("LifeHistory");
  const onWarning = vi.fn();
  expect(advancePeriodic(glider(), 100, { onWarning }).equals(glider().advance(100))).toBe(true);
  expect(onWarning).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("running plainly"));
});
