import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { NEXT_PIECE } from "../../src/core/store/layout.js";
import type { Universe } from "../../src/node/library.js";
import { tickingClock } from "../support/clock.js";
import { bundled, soup, universeOf } from "../support/universes.js";

const CASES = [
  { rule: "B3/S23", states: 2, side: 96, steps: 500 },
  { rule: "B3/S2-i34q", states: 2, side: 96, steps: 300 },
  { rule: "B026/S1", states: 2, side: 64, steps: 200 },
  { rule: "345/2/4", states: 4, side: 24, steps: 48 },
];

test.each(CASES)("1, 2 and 4 threads agree under constant collection in $rule", ({ rule, states, side, steps }) => {
  tickingClock(1);
  const cramped = [1, 2, 4].map((threads) =>
    universeOf({ rule }, [], { threads, memory: "512K", algorithm: "hashlife" }),
  );
  const property = fc.property(fc.nat(), fc.nat(steps), (seed, extra) => {
    const cells = soup(seed, side, side, states);
    const expected = universeOf({ rule }, cells, { threads: 1 }).advance(steps + extra);
    for (const empty of cramped) {
      const universe = empty.clone().setCells(cells);
      expect(universe.advance(steps + extra).equals(expected)).toBe(true);
      universe.dispose();
    }
  });
  // Helpers join only once a store has been busy for a while, so go on until a whole round has had them all.
  const allAtWork = () => cramped.every(({ stats }, i) => stats.threads === 2 ** i && stats.collections > 30);
  for (let round = 0, last = false; !last; round++) {
    last = allAtWork();
    fc.assert(property, { seed: round, numRuns: 8 });
  }
});

test("the store grows while threads run, and the result is that of one thread", async () => {
  tickingClock(1);
  const empty = universeOf({ rule: "B3/S23" }, [], { threads: 3, algorithm: "hashlife" });
  // Helpers take a while to start. A small soup keeps the store in use until they have, without making it grow.
  for (let seed = 0; empty.stats.threads < 3; seed++) {
    empty
      .clone()
      .setCells(soup(seed, 64, 64))
      .advance(300)
      .dispose();
    empty.world.store.collector.collectNow();
  }
  const cells = soup(7, 768, 768);
  const alone = universeOf({ rule: "B3/S23" }, cells, { threads: 1 }).advance(3000);
  const together = await empty.setCells(cells).advanceAsync(3000);
  expect(together.equals(alone)).toBe(true);
  expect(together.stats.nodes).toBeGreaterThan(1 << 20);
});

test("a short job starts no threads", () => {
  tickingClock(1);
  const universe = universeOf({ rule: "B3/S23" }, soup(1, 8, 8), { threads: 4 }).advance(100);
  expect(universe.stats.threads).toBe(1);
});

test("helpers step wide batches, and stand down while a pattern has one busy spot", () => {
  tickingClock(1);
  const empty = universeOf({ rule: "B3/S23" }, [], { threads: 2, algorithm: "hashlife" });
  const { workers } = empty.world.store;
  const [shared, alone] = [vi.spyOn(workers, "alongside"), vi.spyOn(workers, "whileTouching")];
  const shareOfSlices = (universe: Universe, generations: bigint) => {
    vi.clearAllMocks();
    universe.advance(generations);
    const stepped = shared.mock.calls.filter(([task]) => task === "helpStep").length;
    return stepped / (stepped + alone.mock.calls.length);
  };
  expect(shareOfSlices(empty.clone().setCells(soup(1, 512, 512)), 1024n)).toBeGreaterThan(0.5);
  // The soup's counts fade over the first of these jumps.
  const ships = ["glider", "lwss", "canada-goose", "crane", "enterprise", "coe-ship"];
  const shares = ships.map((name) => shareOfSlices(empty.clone().union(bundled(name)), 2n ** 4000n));
  expect(shares.at(-1)).toBe(0);
});

test("a helper that makes pages ready changes nothing in them", () => {
  const universe = universeOf({ rule: "B3/S23" }, soup(1, 256, 256), { threads: 2, algorithm: "hashlife" });
  const { workers, arena } = universe.world.store;
  const before = universe.write("rle");
  workers.start();
  const everything = { slots: { from: 0, to: arena.pages } };
  for (let isDone = false; !isDone; )
    isDone = workers.whileTouching(
      () => everything,
      () => arena.get(NEXT_PIECE) === arena.pages,
    );
  expect([universe.stats.threads, universe.write("rle")]).toEqual([2, before]);
});
