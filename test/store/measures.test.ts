import { expect, test } from "vitest";
import { bundled } from "../support/universes.js";

const MEGABYTE = 2 ** 20;
const acornIn = (memory: number) => bundled("acorn", { memory, threads: 1, algorithm: "hashlife" });

test("nodesCreated never falls, and a small budget makes it no smaller", () => {
  const [tight, ample] = [acornIn(MEGABYTE), acornIn(256 * MEGABYTE)];
  const counts = Array.from({ length: 10 }, () => {
    ample.advance(511);
    return tight.advance(511).stats.nodesCreated;
  });
  expect(counts).toEqual(counts.toSorted((a, b) => a - b));
  expect(ample.stats).toMatchObject({ collections: 0, nodesCreated: ample.stats.nodes });
  expect(tight.stats.nodes).toBeLessThan(ample.stats.nodes);
  expect(tight.stats.nodesCreated).toBeGreaterThanOrEqual(ample.stats.nodesCreated);
});

test("peakMemory is the most that was in use, which a collection does not lower", () => {
  const universe = acornIn(MEGABYTE);
  const used = Array.from({ length: 10 }, () => universe.advance(511).stats.memory);
  const { collections, peakMemory } = universe.stats;
  expect(collections).toBeGreaterThan(0);
  expect(peakMemory).toBeGreaterThan(Math.max(...used));
  expect(peakMemory).toBeLessThanOrEqual(MEGABYTE);
});
