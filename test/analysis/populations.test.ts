import fc from "fast-check";
import { expect, test } from "vitest";
import { growth, populations, populationsAsync, Universe } from "../../src/node/library.js";
import type { NaiveCell } from "../../src/reference/index.js";
import { tickingClock } from "../support/clock.js";
import { bundled, soup, universeOf } from "../support/universes.js";
import { between, far, runs } from "./search/support.js";
import { naiveHistory, RUNS, startOf, within } from "./watching/support.js";

function counted(cells: readonly NaiveCell[]) {
  const counts: Record<number, bigint> = {};
  for (const { state } of cells) counts[state] = (counts[state] ?? 0n) + 1n;
  return counts;
}

const regions = fc.record({ x: between(-15, 5), y: between(-15, 5), width: between(0, 25), height: between(0, 25) });

test.each(Object.entries(RUNS).filter(([name]) => !/B0|sparse/.test(name)))(
  "the populations are those of the naive stepper, in all and in a region, at each sample of growth: %s",
  (_name, cases) => {
    fc.assert(
      fc.property(cases, regions, far, fc.boolean(), (run, box, shift, onTiles) => {
        const history = naiveHistory(run);
        const { universe, offset } = startOf({ ...run, algorithm: onTiles ? "tiles" : "hashlife" }, shift);
        const region = { ...box, x: BigInt(box.x) + offset, y: BigInt(box.y) + offset };
        for (const options of [{}, { region }]) {
          const shown = (cells: NaiveCell[]) => ("region" in options ? within(cells, box) : cells);
          for (const sample of growth(universe, run.steps, { ...options, samples: 5 })) {
            const cells = shown(history[Number(sample.generation) - run.start]);
            expect(sample.population).toBe(BigInt(cells.length));
            expect(sample.populations).toEqual(universe.states === 2 ? undefined : counted(cells));
          }
        }
        expect(populations(universe.advance(run.steps))).toEqual(counted(history[run.steps]));
        expect(populations(universe, { region })).toEqual(counted(within(history[run.steps], box)));
      }),
      runs(10),
    );
  },
);

test("they are exact far beyond 2^53", () => {
  const universe = Universe.parse("x = 3, y = 2, rule = WireWorld\nABC$3C!");
  for (let level = 2n; level < 202n; level++) universe.union(universe.clone().shift(1n << level, 0));
  expect(populations(universe)).toEqual({ 1: 2n ** 200n, 2: 2n ** 200n, 3: 2n ** 202n });
  const region = { x: 1, y: 0, width: 2n ** 100n, height: 1 };
  expect(populations(universe, { region })).toEqual({ 1: 2n ** 98n, 2: 2n ** 98n, 3: 2n ** 98n });
});

test("tiles are counted as they are, without making a node", () => {
  const [tiles, tree] = (["tiles", "hashlife"] as const).map((algorithm) =>
    universeOf({ rule: "345/2/4" }, soup(1, 100, 100, 4), { algorithm }).advance(20),
  );
  const { nodesCreated } = tiles.stats;
  expect(populations(tiles)).toEqual(populations(tree));
  expect(tiles.stats.nodesCreated).toBe(nodesCreated);
});

test("a large pattern is counted within a small budget, and the count can be stopped", async () => {
  const cells = soup(2, 1200, 1200, 200, 0.05);
  const universe = universeOf({ rule: "/2/200" }, cells, { memory: "4M" });
  expect(populations(universe)).toEqual(counted(cells));
  tickingClock(100);
  await expect(populationsAsync(universe, { timeLimit: 0.05 })).rejects.toMatchObject({ code: "time-limit" });
});

test("an empty universe has none, and a wrong region is refused", () => {
  expect(populations(Universe.empty({ rule: "WireWorld" }))).toEqual({});
  expect(() => populations(bundled("glider"), { region: 5 as never })).toThrow(/the region must be an object/);
});
