import fc from "fast-check";
import { expect, test } from "vitest";
import { growth, growthAsync, plotGrowth, Universe } from "../../src/index.js";
import { bundled } from "../render/support.js";

const times = (...args: Parameters<typeof growth>) => growth(...args).map(({ generation }) => generation);

test("each sample is what a jump to its generation gives, and the universe stays as it was", () => {
  const universe = bundled("acorn").advance(7);
  const samples = growth(universe, 1000, { samples: 7 });
  expect(samples.map(({ generation }) => generation)).toEqual([7n, 173n, 340n, 507n, 673n, 840n, 1007n]);
  for (const sample of samples) {
    const { generation, population, bounds } = bundled("acorn").advance(sample.generation);
    expect(sample).toEqual({ generation, population, bounds });
  }
  expect(universe.generation).toBe(7n);
});

test("samples rise strictly to the last generation, and are as many as were asked for or as there is room for", () => {
  const total = fc.oneof(fc.bigInt(1n, 60n), fc.bigInt(1n, 2n ** 2000n));
  fc.assert(
    fc.property(total, fc.integer({ min: 1, max: 50 }), fc.boolean(), (total, samples, log) => {
      const found = times(Universe.empty(), total, { samples, log });
      expect(found).toHaveLength(Math.min(samples, Number(total) + (log ? 0 : 1)));
      expect(found.at(-1)).toBe(total);
      expect(found.every((time, i) => i === 0 || time > found[i - 1])).toBe(true);
    }),
    { seed: 6 },
  );
});

test("logarithmic samples are exact powers where they can be", () => {
  const powers = (base: bigint, count: number) => Array.from({ length: count }, (_, i) => base ** BigInt(i));
  expect(times(Universe.empty(), "10^30", { samples: 31, log: true })).toEqual(powers(10n, 31));
  expect(times(Universe.empty(), "2^1000", { samples: 201, log: true })).toEqual(powers(32n, 201));
});

test("a job that is stopped has handed over its samples so far", async () => {
  const controller = new AbortController();
  const taken = [];
  const onSample = (sample) => taken.push(sample) === 3 && controller.abort();
  const job = growthAsync(bundled("glider"), 200, { signal: controller.signal, onSample });
  await expect(job).rejects.toMatchObject({ code: "interrupted", generation: 20n });
  expect(taken).toHaveLength(3);
});

test("the plot gives slope 2 for a spacefiller and 1 for a gun", () => {
  const plot = (name: string) => plotGrowth(growth(bundled(name), "2^20", { log: true }), { log: true });
  expect(plot("max")).toContain("final slope 2.00");
  expect(plot("gosper-gun")).toContain("final slope 1.00");
});

test("values past the range of a double are plotted", () => {
  const samples = [1n, 10n ** 200n, 10n ** 400n].map((generation) => ({
    generation,
    population: generation ** 3n,
    bounds: null,
  }));
  expect(plotGrowth(samples, { log: true })).toContain("final slope 3.00");
  for (const log of [false, true]) expect(plotGrowth(samples, { log })).not.toMatch(/NaN|Infinity/);
});

test("a pattern that dies is plotted, with labelled axes and its title as text", () => {
  for (const log of [false, true]) {
    const svg = plotGrowth(growth(bundled("diehard"), 200, { log }), { log, title: "<b>" });
    expect(svg).not.toMatch(/NaN|Infinity|<b>/);
    for (const label of ["Generation", "Population (cells)", "Bounding box (cells)"])
      expect(svg).toContain(`>${label}<`);
  }
});
