import fc from "fast-check";
import { expect, test } from "vitest";
import { type ProbeSample, probe, probeAsync, Universe } from "../../../src/node/library.js";
import { tickingClock } from "../../support/clock.js";
import { bundled, soup, universeOf } from "../../support/universes.js";
import { far, runs } from "../search/support.js";
import { gliderAndBlock, naiveHistory, RUNS, startOf } from "./support.js";

const picks = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 5 });

test.each(Object.entries(RUNS))("the samples are those of the naive stepper: %s", (_name, cases) => {
  let changes = 0;
  fc.assert(
    fc.property(cases, picks, far, (run, pick, shift) => {
      const { area, start, steps } = run;
      const history = naiveHistory(run);
      const last = history[steps];
      const cells = pick.map(
        ([a, b]) =>
          (b % 2 === 0 && last[a % last.length]) || { x: area.x + (a % area.width), y: area.y + (b % area.height) },
      );
      const expected = history
        .map((all, time) => ({
          generation: BigInt(start + time),
          states: cells.map(({ x, y }) => all.find((cell) => cell.x === x && cell.y === y)?.state ?? 0),
        }))
        .filter(({ states }, time, all) => time === 0 || String(states) !== String(all[time - 1].states));
      const { universe, offset } = startOf(run, shift);
      const positions = cells.map(({ x, y }) => ({ x: BigInt(x) + offset, y: BigInt(y) + offset }));
      expect(probe(universe, positions, steps)).toEqual(expected);
      expect(universe.generation).toBe(BigInt(start));
      changes += expected.length - 1;
    }),
    runs(12),
  );
  expect(changes).toBeGreaterThan(5);
});

test("time in which no cell changes is jumped over, however far apart the cells are", () => {
  const samplesAt = (distance: bigint) => {
    const { universe, block } = gliderAndBlock(distance);
    const samples = probe(universe, [block, { x: -distance, y: 7 }], 10n ** 40n);
    expect(universe.stats.nodesCreated).toBeLessThan(100_000);
    return samples.slice(1).map(({ generation, states }) => [generation - 4n * distance, states]);
  };
  expect(samplesAt(20n).length).toBeGreaterThan(0);
  expect(samplesAt(10n ** 25n)).toEqual(samplesAt(20n));
});

test("the samples are the same when the store is collected on the way", () => {
  const cells = [10, 150, 310].map((x) => ({ x, y: 150 }));
  const [tight, roomy] = ["4M", "1G"].map((memory) =>
    universeOf({ rule: "B3/S23" }, soup(5, 300, 300), { memory, algorithm: "hashlife" }),
  );
  expect(probe(tight, cells, 1000)).toEqual(probe(roomy, cells, 1000));
  expect(tight.stats.collections).toBeGreaterThan(0);
});

test("an empty universe gives one sample", () => {
  expect(probe(Universe.empty(), [{ x: 0, y: 0 }], 10n ** 100n)).toEqual([{ generation: 0n, states: [0] }]);
});

test("a job that is stopped has handed over every sample so far", async () => {
  tickingClock(1);
  const taken: ProbeSample[] = [];
  const options = { timeLimit: 0.02, onSample: (sample: ProbeSample) => void taken.push(sample) };
  const probing = probeAsync(Universe.parse("3o!"), [{ x: 0, y: 0 }], 10n ** 30n, options);
  await expect(probing).rejects.toMatchObject({ code: "time-limit" });
  expect(taken.length).toBeGreaterThan(2);
  expect(taken.every(({ generation, states }, i) => generation === BigInt(i) && states[0] === 1 - (i % 2))).toBe(true);
});

test("the samples count against the budget", () => {
  const blinker = Universe.parse("3o!", { memory: "4M" });
  expect(() => probe(blinker, [{ x: 0, y: 0 }], 10n ** 30n)).toThrow(expect.objectContaining({ code: "memory-limit" }));
});

test.each([
  [{ x: 0, y: 0 }, 1, /the cells must be an array/],
  [[], 1, /cannot probe 0 cells/],
  [[[0, 0]], 1, /each cell must be an object/],
  [[{ x: 0.5, y: 0 }], 1, /x must be/],
  [[{ x: 10, y: 0 }], 1, /\(10, 0\) is outside the grid/],
  [[{ x: 0, y: 0 }], -1, /the number of generations/],
])("wrong arguments are refused: %#", (cells, generations, message) => {
  expect(() => probe(bundled("glider", { rule: "B3/S23:T20,20" }), cells as never, generations)).toThrow(message);
});
