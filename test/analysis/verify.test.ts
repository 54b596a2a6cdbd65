import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Timeline } from "../../src/analysis/period/timeline.js";
import { Universe, type VerifyOptions, verify, verifyAsync } from "../../src/node/library.js";
import { bundled, universeOf } from "../support/universes.js";
import { anyCase, bruteForce } from "./support.js";

test("a period is verified just if a brute-force search finds it least", () => {
  let verified = 0;
  fc.assert(
    fc.property(anyCase, fc.integer({ min: 1, max: 3 }), (example, factor) => {
      const truth = bruteForce(example, 16);
      fc.pre(truth?.period !== undefined);
      const period = (truth?.period ?? 0n) * BigInt(factor);
      const universe = universeOf(example, example.cells);
      expect(verify(universe, { period }).verified).toBe(factor === 1 && truth?.start === 0n);
      const result = verify(universe.advance(truth?.start ?? 0n), { period });
      expect(result).toMatchObject({ verified: factor === 1, period: truth?.period, dx: truth?.dx, dy: truth?.dy });
      verified += Number(result.verified);
    }),
    { seed: 11, numRuns: 40 },
  );
  expect(verified).toBeGreaterThan(5);
});

test("a true claim comes back with what was measured", async () => {
  const result = await verifyAsync(bundled("cordership"), { period: 96, displacement: { dx: -8, dy: -8 } });
  expect(result).toEqual({ verified: true, period: 96n, dx: -8n, dy: -8n, speed: "c/12 diagonal" });
});

test.each([
  ["cordership", { period: 192 }, "recurs after 96 generations, not 192"],
  ["cordership", { period: 48 }, "recurs after 96 generations, not 48"],
  ["cordership", { period: 96, speed: "c/8" }, "travels at c/12 diagonal, not c/8"],
  ["cordership", { period: 96, speed: "c/12 orthogonal" }, "travels at c/12 diagonal, not c/12 orthogonal"],
  ["lwss", { period: 4, displacement: { dx: 2, dy: 0 } }, "moves by (-2, 0), not (2, 0)"],
  ["sir-robin", { period: 6, speed: "c/3" }, "travels at (2,1)c/6 oblique, not c/3"],
  ["toad", { period: 2, speed: "c/2" }, "stays in place, and does not travel at c/2"],
  ["toad", { period: 2n * (2n ** 89n - 1n) }, "recurs after 2 generations, not 1,237,940,039,285,380,274,899,124,222"],
  ["diehard", { period: 1 }, "does not recur after 1 generation: it dies after 130 generations"],
  ["century", { period: 2 }, "does not recur after 2 generations: it has period 2, but only after 103 generations"],
  ["gosper-gun", { period: 30 }, "does not recur after 30 generations: its population goes from 36 to 41"],
])("a false claim about %s is answered with the truth: %#", (name, claim, reason) => {
  expect(verify(bundled(name), claim)).toMatchObject({ verified: false, reason });
});

test.each([
  ["lwss", 4, "c/2"],
  ["lwss", 4, "2c/4"],
  ["lwss", 4, "(0,2)c/4"],
  ["lwss", 4, "c/2o"],
  ["glider", 4, "c/4"],
  ["glider", 4, "(1,1)c/4"],
  ["sir-robin", 6, "(1,2)c/6"],
  ["sir-robin", 6, "(4, -2)c/12 oblique"],
])("%s, of period %i, travels at %s", (name, period, speed) => {
  expect(verify(bundled(name), { period, speed }).verified).toBe(true);
});

test("a false displacement or speed does not hide a shorter period", () => {
  for (const hint of [{ displacement: { dx: 1, dy: 5 } }, { speed: "c/36" }, { speed: "c/5" }]) {
    expect(verify(bundled("glider"), { period: 36, ...hint })).toMatchObject({ verified: false, period: 4n });
  }
});

test("a claim's displacement spares the stops at shorter periods that it rules out", () => {
  const stopsFor = (claim: VerifyOptions) => {
    const advance = vi.spyOn(Timeline.prototype, "advance");
    expect(verify(bundled("sir-robin"), claim).verified).toBe(true);
    const lengths = advance.mock.calls.map(([, generations]) => generations).filter((length) => length > 0n);
    advance.mockRestore();
    return lengths;
  };
  expect(stopsFor({ period: 6 })).toEqual([2n, 1n, 3n]);
  expect(stopsFor({ period: 6, speed: "(2,1)c/6" })).toEqual([6n]);
  expect(stopsFor({ period: 6, displacement: { dx: -1, dy: -2 } })).toEqual([6n]);
});

test("a ship with one cell changed, or one far away added, is rejected", () => {
  const [first] = bundled("sir-robin").cells();
  expect(verify(bundled("sir-robin").setCell(first.x, first.y, 0), { period: 6 }).verified).toBe(false);
  expect(verify(bundled("sir-robin").setCell(10n ** 20n, 0), { period: 6 }).verified).toBe(false);
});

test("an empty pattern has no period", () => {
  expect(verify(Universe.empty(), { period: 1 })).toEqual({ verified: false, reason: "the pattern is empty" });
});

test.each([
  { period: 0 },
  { period: -4 },
  { period: 4, speed: "fast" },
  { period: 4, speed: "c/0" },
  { period: 4, speed: "c/4 sideways" },
  { period: 4, speed: "c/4", displacement: { dx: 1, dy: 1 } },
])("the claim %o is refused", (claim) => {
  expect(() => verify(bundled("glider"), claim)).toThrow(expect.objectContaining({ code: "bad-input" }));
});
