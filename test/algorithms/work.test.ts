// Counts of nodes do not depend on the machine, so these catch a slower algorithm without timing it.
import { expect, test } from "vitest";
import { jump } from "../../src/algorithms/jump.js";
import { Pace } from "../../src/algorithms/seam/pace.js";
import { runAsync, runSync, workSpent } from "../../src/base/job.js";
import type { Universe } from "../../src/node/library.js";
import { tickingClock } from "../support/clock.js";
import { bundled, soup, universeOf } from "../support/universes.js";

function* workOf(universe: Universe, generations: bigint) {
  yield* jump(universe.world, generations);
  return workSpent();
}

const cost = (universe: Universe, generations: bigint) => runSync(workOf(universe, generations));
const busy = (threads: number) => universeOf({ rule: "B3/S23" }, soup(7, 256, 256), { threads, algorithm: "hashlife" });

test.each([
  ["glider", 10n ** 30n, 5800],
  ["cordership", 2n ** 100n, 12300],
  ["gosper-gun", 10n ** 30n, 31700],
  ["acorn", 2n ** 20n, 43800],
  ["max", 2n ** 40n, 8300],
  ["wwe-extender", 2n ** 30n, 9000],
])("%s goes %d generations for at most %d units of work", (name, generations, most) => {
  const work = cost(bundled(name, { threads: 1 }), generations);
  expect(work).toBeLessThanOrEqual(most);
  expect(work).toBeGreaterThan(most / 4);
});

test("each doubling of a spaceship's time costs the same as the last", () => {
  const [short, middle, long] = [100n, 200n, 300n].map((bits) => cost(bundled("cordership"), 2n ** bits));
  expect((long - middle) / (middle - short)).toBeCloseTo(1, 1);
});

test("a jump that has been made before makes no new node", () => {
  const universe = bundled("acorn");
  const { nodes } = universe.clone().advance(4096).stats;
  expect(universe.advance(4096).stats.nodes).toBe(nodes);
});

test("a jump costs the same on two threads as on one", async () => {
  tickingClock(1);
  const alone = cost(busy(1), 2048n);
  // A helper takes a while to start, so it is kept busy with other soups until it has.
  const together = busy(2);
  for (let seed = 8; together.stats.threads < 2; seed++)
    together
      .clone()
      .setCells(soup(seed, 256, 256))
      .advance(64)
      .dispose();
  expect(cost(together, 2048n) / alone).toBeCloseTo(1, 1);
});

test("a job is not charged for the jump of a clone that runs beside it", async () => {
  tickingClock(5);
  const other = runAsync(workOf(busy(1), 512n));
  let isOver = false;
  function* idle() {
    while (!isOver) yield;
    return workSpent();
  }
  const charged = runAsync(idle());
  expect(await other).toBeGreaterThan(30_000);
  isOver = true;
  expect(await charged).toBe(0);
});

test("after a step that did not fit, long steps are tried again, ever more rarely while they fail", () => {
  const run = (fits: (log2: number, step: number) => boolean) => {
    const pace = new Pace();
    return Array.from({ length: 200 }, (_, step) => {
      const log2 = pace.begin(20);
      if (fits(log2, step)) pace.finished(log2);
      else pace.didNotFit(log2);
      return log2;
    });
  };
  expect(run((_log2, step) => step >= 10).at(-1)).toBe(20);
  expect(run((log2) => log2 < 20).filter((log2) => log2 === 20)).toHaveLength(6);
});
