import { expect, test } from "vitest";
import { finding } from "../../../src/analysis/find.js";
import { prepareSearch } from "../../../src/analysis/search/search.js";
import { runSync, type Work, workSpent } from "../../../src/base/job.js";
import { edit, find, findAsync, type Match, replace, replaceAsync, Universe } from "../../../src/node/library.js";
import { tickingClock } from "../../support/clock.js";
import { bundled, cellsOf, soup, universeOf } from "../../support/universes.js";
import { SQUARE, turned } from "./brute-force.js";

const tiled = (universe: Universe, side: string, gap: number) =>
  edit(universe, [{ tile: { columns: side, rows: side, dx: gap, dy: gap } }]);

function workOf(work: Work<unknown>) {
  return runSync(
    (function* () {
      yield* work;
      return workSpent();
    })(),
  );
}

/** The eight images of some cells, well apart. */
const allImages = (rule: string, target: Universe) =>
  universeOf(
    { rule },
    SQUARE.flatMap((name, i) => turned(cellsOf(target), name).map((cell) => ({ ...cell, x: cell.x + 40 * i }))),
  );

const orientationsIn = (universe: Universe, target: Universe) =>
  find(universe, target)
    .matches.map(({ orientation }) => orientation)
    .sort();

test("the work follows the distinct nodes, and counts are exact beyond 2^53", () => {
  const [few, many] = ["2^10", "2^40"].map((side) => tiled(bundled("gosper-gun"), side, 64));
  const work = (universe: Universe) => workOf(finding(universe, bundled("block"), { limit: 0 }));
  expect(work(many)).toBeLessThan(4 * work(few));
  expect(find(many, bundled("block"), { limit: 0 })).toEqual({ count: 2n ** 81n, matches: [] });
  expect(find(many, bundled("gosper-gun"), { limit: 0 }).count).toBe(2n ** 80n);
  expect(find(many, few, { exact: true, limit: 0 }).count).toBe((2n ** 40n - 1023n) ** 2n);
});

test("replacing 10^30 copies gives the tiling of the replacement", async () => {
  const universe = tiled(bundled("eater1").rotate(90), "1e15", 24);
  const loafer = bundled("loafer");
  expect(await replaceAsync(universe, bundled("eater1"), loafer)).toEqual({ count: 10n ** 30n });
  expect(universe.equals(tiled(loafer.rotate(90), "1e15", 24))).toBe(true);
});

test("a target, a halo and the way to the replacement may each be of any size", () => {
  const far = 2n ** 54n;
  const pair = bundled("block").union(bundled("eater1").shift(far, 5));
  const universe = pair.clone().reflect("diagonal").union(bundled("block").shift(-far, 0));
  const box = { x: 0n, y: 0n, width: 9n, height: far + 4n };
  expect(find(universe, pair, { halo: far - 2n }).matches).toEqual([{ ...box, phase: 0, orientation: "diagonal" }]);
  expect(find(universe, pair, { halo: far - 1n }).count).toBe(0n);
  replace(universe, pair, bundled("block").shift(0, -far));
  expect(universe.equals(bundled("block").shift(-far, 0))).toBe(true);
});

test("the least phase comes before the first orientation", () => {
  const described = (universe: Universe, target: string) =>
    find(universe, bundled(target)).matches.map(({ phase, orientation }) => `${phase} ${orientation}`);
  expect(described(bundled("blinker").advance(1), "blinker")).toEqual(["0 rotate-90"]);
  expect(described(bundled("glider").advance(3), "glider")).toEqual(["1 diagonal"]);
  expect(find(bundled("glider").advance(3), bundled("glider"), { exact: true }).count).toBe(0n);
});

test("a target that is not periodic from the start has one phase, in every orientation", () => {
  const target = bundled("r-pentomino");
  expect(orientationsIn(allImages("B3/S23", target), target)).toEqual([...SQUARE].sort());
  expect(find(target.clone().advance(1), target).count).toBe(0n);
  expect(find(bundled("block"), Universe.parse("2o$o!")).count).toBe(0n);
});

test("a table that is too large to check has the symmetries that it declares", () => {
  const target = Universe.parse("x = 3, y = 2, rule = WWE\n3A$B!");
  expect(orientationsIn(allImages("WWE", target), target)).toEqual(SQUARE.slice(0, 4).sort());
  expect(orientationsIn(allImages("JvN29", target), target)).toEqual(["none"]);
});

test("under a History rule, a target without marks is found in each phase without its trail", () => {
  const universe = bundled("glider").advance(1).setRule("LifeHistory");
  expect(replace(universe, bundled("glider"), bundled("lwss"))).toEqual({ count: 1n });
  expect(universe.equals(bundled("lwss").advance(1))).toBe(true);
  expect(find(bundled("glider").setRule("LifeHistory").advance(4), bundled("glider")).count).toBe(0n);
});

test("triangles match only those that point the same way", () => {
  const rule = { rule: "R1,C0,M0,S0..12,B12..12,NL" };
  const target = universeOf(rule, [{ x: 0, y: 0, state: 1 }]);
  const universe = universeOf(
    rule,
    [10, 21, 32].map((x) => ({ x, y: 4, state: 1 })),
  );
  expect(find(universe, target, { exact: true }).matches.map(({ x }) => x)).toEqual([10n, 32n]);
  expect(orientationsIn(universe, target)).toEqual(["none", "none", "rotate-180"]);
});

test("a glider is found at every step of its way round a torus, and a full grid is found once in itself", () => {
  const universe = bundled("glider").setRule("B3/S23:T11,13");
  for (let i = 0; i < 60; i++) expect(find(universe.advance(1), bundled("glider")).count).toBe(1n);
  const stripes = Universe.parse("x = 6, y = 4, rule = B3/S23:T6,4\n6o2$6o!");
  expect(find(stripes, stripes).count).toBe(1n);
});

test("the list can be taken a page at a time, although several matches have one corner", () => {
  const universe = universeOf({ rule: "B3/S23" }, soup(5, 12, 12, 2, 0.7));
  const page = (options: object) => find(universe, bundled("glider"), { halo: 0, ...options });
  const { count, matches } = page({});
  const paged: Match[] = [];
  for (let next = page({ limit: 37 }); next.matches.length > 0; next = page({ limit: 37, after: paged.at(-1) })) {
    paged.push(...next.matches);
  }
  expect(paged).toEqual(matches);
  expect(new Set(matches.map(({ x, y }) => `${x},${y}`)).size).toBeLessThan(Number(count) / 2);
});

test("a search that is kept from one generation to the next does less work, and outlasts collections", () => {
  const noise = universeOf({ rule: "B3/S23" }, soup(3, 150, 150), { memory: "512K", algorithm: "hashlife" });
  const target = bundled("lwss");
  const { store } = noise.world;
  const search = runSync(prepareSearch(store, bundled("glider").world, {}));
  const counts = [];
  while (noise.stats.collections < 3) {
    counts.push(runSync(search.countIn(noise.advance(7).world)));
    expect(counts.at(-1)).toBe(find(Universe.parse(noise.write()), bundled("glider")).count);
  }
  expect(new Set(counts).size).toBeGreaterThan(2);
  search.dispose();

  const roomy = universeOf({ rule: "B3/S23" }, soup(3, 300, 300));
  const kept = runSync(prepareSearch(roomy.world.store, target.world, {}));
  const first = workOf(kept.isFoundIn(roomy.world));
  expect(workOf(kept.isFoundIn(roomy.setCell(5, 5, 1 - roomy.getCell(5, 5)).world))).toBeLessThan(first / 10);
});

test("a replacement that is stopped or refused leaves the universe as it was, and nothing pinned", async () => {
  const universe = universeOf({ rule: "B3/S23:P200,200" }, soup(1, 100, 100));
  const [before, dot] = [universe.write(), Universe.parse("o!")];
  const { pins } = universe.world.store;
  const pinned = pins.size;
  expect(() => replace(universe, dot, dot.clone().shift(150, 0), { halo: 0 })).toThrow("outside the grid");
  tickingClock(1);
  await expect(replaceAsync(universe, bundled("glider"), dot, { timeLimit: 0.02 })).rejects.toMatchObject({
    code: "time-limit",
  });
  expect([universe.write(), pins.size]).toEqual([before, pinned]);
});

test("a target with too many phases is refused, and one that may have more is warned of", () => {
  const loops = (lengths: number[]) => {
    const rows = lengths.map((length) => `.BA${length / 2 - 3}C$C${length / 2 - 1}.C$.${length / 2 - 1}C`);
    return Universe.parse(`x = 0, y = 0, rule = WireWorld\n${rows.join("3$")}!`);
  };
  const clocks = loops([14, 22, 26, 34]);
  expect(() => find(clocks, clocks)).toThrow("the target has 34,034 phases, and the limit is 16,384");
  expect(find(clocks, clocks, { exact: true }).count).toBe(1n);
  const [slower, warnings] = [loops([14, 22, 26, 34, 38]), [] as string[]];
  expect(find(slower, slower, { onWarning: (text) => warnings.push(text) }).count).toBe(1n);
  expect(warnings).toEqual(["the target has no period within 65,536 generations, so no later phase is tried"]);
});

test.each([
  [() => find(bundled("block"), Universe.empty()), "the target is empty"],
  [() => find(bundled("block"), "block" as never), "the target must be a Universe"],
  [() => find(bundled("block"), bundled("wireworld-clock")), "is out of range: B3/S23 has states 0 to 1"],
  [() => find(bundled("block"), bundled("block"), { halo: -1 }), "the halo cannot be negative"],
  [() => find(bundled("block"), bundled("block"), { halo: "2^5000" }), "wider than the limit"],
  [() => find(bundled("block"), bundled("block"), { exact: "yes" as never }), "exact must be true or false"],
  [() => find(bundled("block"), bundled("block"), { after: { x: 1 } as never }), "after.y must be"],
  [() => findAsync(bundled("block"), bundled("block"), { limit: 0.5 }), "limit must be an exact whole number"],
  [() => replace(bundled("block"), bundled("block"), null as never), "the new pattern must be a Universe"],
])("bad arguments are refused: %#", async (call, message) => {
  await expect(async () => call()).rejects.toMatchObject({
    code: "bad-input",
    message: expect.stringContaining(message),
  });
});
