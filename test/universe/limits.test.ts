import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Layers } from "../../src/algorithms/seam/form.js";
import { Universe } from "../../src/index.js";
import { advanceWithCheckpoints, readCheckpoint } from "../../src/node/index.js";
import { Store } from "../../src/store/store.js";
import { ROOT, scratchFolder } from "../support/cli.js";
import { tickingClock } from "../support/clock.js";
import { bundled, cellsOf, listed, soup } from "../support/universes.js";

const failure = (code: string) => expect.objectContaining({ code });
/** Too many nodes for the smallest budget. */
const BIG_SOUP = soup(1, 1200, 1200, 2, 0.02);
const big = () => Universe.empty().setCells(BIG_SOUP);
const small = () => Universe.empty({ memory: "128K" });

/** Runs a module against the built library, with `gc` and `glider` in scope. Gives what it prints, as JSON. */
function inChild(body: string) {
  const library = pathToFileURL(join(ROOT, "dist", "index.node.js"));
  const script = `import { Universe } from "${library}"; const glider = Universe.parse("bo$2bo$3o!"); ${body}`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--expose-gc", "--input-type=module", "-e", script]);
  expect(String(stderr)).toBe("");
  return JSON.parse(String(stdout));
}

describe("long loops", () => {
  test("short asynchronous jumps, one after another, let a timer fire", async () => {
    tickingClock(1);
    const universe = bundled("glider");
    const controller = new AbortController();
    setImmediate(() => controller.abort());
    const loop = async () => {
      for (let i = 0; i < 1000; i++) await universe.advanceAsync(1, { signal: controller.signal });
    };
    await expect(loop()).rejects.toEqual(failure("interrupted"));
  });

  test("iterators that are abandoned, and clones that are, share one pin", () => {
    const universe = bundled("glider");
    for (let i = 0; i < 1000; i++) {
      universe.cells().next();
      universe.cells({ x: -5, y: -5, width: 10 + i, height: 10 }).next();
      universe.clone().clone();
    }
    expect(universe.world.store.pins.size).toBe(2);
  });

  test("what abandoned iterators and clones have pinned is released once JavaScript collects them", () => {
    const pins = inChild(`
      const { pins } = glider.world.store;
      const worlds = () => [...pins].filter((pin) => "generation" in pin).length;
      (() => { for (let i = 0; i < 1000; i++) glider.advance(1).cells().next(), glider.clone().shift(1, 1); })();
      glider.advance(1);
      const before = worlds();
      for (let i = 0; i < 100 && worlds() > 1; i++) gc(), await new Promise((resolve) => setTimeout(resolve));
      console.log(JSON.stringify([before, worlds(), Number(glider.population)]));`);
    expect(pins).toEqual([2001, 1, 5]);
  });

  test("cloning, setting cells and parsing keep flat memory, with no turn of the event loop", () => {
    const growths = inChild(`
      const small = Universe.empty({ memory: "128K" });
      const used = () => (gc(), gc(), process.memoryUsage().heapUsed + process.memoryUsage().external);
      const growth = (times, act) => {
        for (let i = 0; i < 100; i++) act(i);
        const before = used();
        for (let i = 0; i < times; i++) act(i);
        return used() - before;
      };
      console.log(JSON.stringify([
        growth(100_000, () => glider.clone().dispose()),
        growth(100_000, () => glider.clone()),
        growth(50_000, (i) => glider.clone().shift(i, 0).dispose()),
        growth(20_000, (i) => small.setCell(i % 97, i % 89, i % 2)),
        growth(300, () => Universe.parse("3o!").advance(1)),
      ]));`);
    expect(growths.map((bytes: number) => bytes < 3e6 || bytes)).toEqual([true, true, true, true, true]);
  });
});

describe("under a small budget", () => {
  test("a step that cannot fit ends with memory-limit, though a timer keeps reading and cropping a region of it", async () => {
    tickingClock(20);
    const universe = Universe.parse("2obo$ob3o$3bobo$5o!", { rule: "B2/S", memory: "128K", threads: 1 });
    const region = { x: -3, y: -3, width: 7, height: 7 };
    let turns = 0;
    let timer = setImmediate(function read() {
      expect(Array.from(universe.cells(region)).length).toBeLessThanOrEqual(49);
      const clone = universe.clone();
      try {
        clone.crop(region);
      } catch (error) {
        // The step may have left no room for a crop.
        expect(error).toEqual(failure("memory-limit"));
      }
      clone.dispose();
      turns++;
      timer = setImmediate(read);
    });
    onTestFinished(() => clearImmediate(timer));
    await expect(universe.advanceAsync(2 ** 20, { timeLimit: 20_000 })).rejects.toEqual(failure("memory-limit"));
    expect(turns).toBeGreaterThan(10);
  });

  test("components that do not fit leave nothing pinned", () => {
    const islands = Array.from({ length: 3400 }, (_, i) =>
      Array.from({ length: 12 }, (_, bit) => bit).flatMap((bit) => [
        { x: 16 * (i % 64) + bit, y: 4 * (i >> 6) },
        { x: 16 * (i % 64) + bit, y: 4 * (i >> 6) + 1, state: (i >> bit) & 1 },
      ]),
    );
    const universe = small().setCells(islands.flat().filter(({ state }) => state !== 0));
    expect(() => universe.components()).toThrow(failure("memory-limit"));
    expect(universe.world.store.pins.size).toBe(1);
    expect(universe.crop({ x: 0, y: 0, width: 160, height: 4 }).components()).toHaveLength(10);
  });

  test("the list of cells behind components counts against the budget", () => {
    expect(() => Universe.parse("10000000o!", { memory: "64M" }).components()).toThrow(failure("memory-limit"));
  });

  test("setCells holds no list of all its cells, and sets all or none", () => {
    let given = 0;
    function* endless() {
      for (; given < 1e6; given++) yield { x: (given * 7919) % 100_003, y: given };
    }
    const universe = small().setCell(-1, -1);
    expect(() => universe.setCells(endless())).toThrow(failure("memory-limit"));
    expect(given).toBeLessThan(100_000);
    expect([universe.population, universe.world.store.pins.size]).toEqual([1n, 1]);
  });

  test("of many cells set at once, the later wins, and state 0 clears", () => {
    const rounds = [1, 2, 3, 4].map((seed) =>
      soup(seed, 200, 200, 4, 0.6).map((cell) => ({ ...cell, state: cell.state % 3 })),
    );
    const latest = new Map(rounds.flat().map((cell) => [200 * cell.y + cell.x, cell]));
    const expected = [...latest].sort(([a], [b]) => a - b).flatMap(([, cell]) => (cell.state === 0 ? [] : cell));
    const universe = Universe.empty({ rule: "WireWorld" }).setCells(rounds[0]).setCells(rounds.slice(1).flat());
    expect(listed(cellsOf(universe))).toBe(listed(expected));
  });

  test("a universe is unequal to one that would not fit in its budget, even with the same bounds", () => {
    const corners = [
      { x: -1, y: -1 },
      { x: 1200, y: 1200 },
    ];
    for (const [one, other] of [
      [small().setCell(0, 0), big()],
      [small().setCells(corners), big().setCells(corners)],
    ]) {
      expect([one.equals(other), other.equals(one), one.equals(other, { ignorePosition: true })]).toEqual([
        false,
        false,
        false,
      ]);
    }
  });

  test("a universe that fills its budget is equal to a shifted copy in a larger one", () => {
    const cells = soup(2, 640, 640, 2, 0.05);
    const [tight, roomy] = [
      small().setCells(cells),
      Universe.empty().setCell(-3, -5).setCells(cells).setCell(-3, -5, 0),
    ];
    expect([tight.equals(roomy), roomy.equals(tight)]).toEqual([true, true]);
  });

  test("a universe can be intersected with one that would not fit in its budget", () => {
    const own = () => small().setCells([BIG_SOUP[0], BIG_SOUP[20_000], { x: -1, y: -1 }]);
    expect(cellsOf(own().intersection(big()))).toEqual([BIG_SOUP[0], BIG_SOUP[20_000]]);
    expect(cellsOf(own().difference(big()))).toEqual([{ x: -1, y: -1, state: 1 }]);
  });

  test("a universe that has outgrown its budget can be written, with no second store", () => {
    const universe = Universe.parse("2obo$ob3o$3bobo$5o!", { rule: "B2/S", memory: "128K" });
    expect(() => universe.advance(2 ** 20)).toThrow(failure("memory-limit"));
    const stores = new Set<unknown>();
    const joins = vi.spyOn(Store.prototype, "child");
    const text = universe.shift(1, 3).write("mc");
    for (const store of joins.mock.contexts) stores.add(store);
    joins.mockRestore();
    expect([...stores].filter((store) => store !== universe.world.store)).toHaveLength(0);
    expect(Universe.parse(text).equals(universe)).toBe(true);
  });

  test("a universe in layers whose union has no room in its store is still written and checkpointed", async () => {
    // Each layer is regular and takes a few nodes. Their spacings differ, so the leaves of the union hardly repeat.
    const lattice = (step: number, parity: number) =>
      Array.from({ length: 120 * 120 }, (_, i) => ({
        x: 2 * step * (i % 120) + parity,
        y: step * Math.floor(i / 120),
      }));
    const [forward, backward] = [lattice(5, 0), lattice(7, 1)];
    const universe = small();
    const layers = [forward, backward].map((cells) => universe.clone().setCells(cells));
    universe.world.form = new Layers([layers[0].world.tree, layers[1].world.tree]);
    expect(() => universe.world.tree).toThrow(failure("memory-limit"));

    const expected = Universe.empty().setCells([...forward, ...backward]);
    expect(universe.write("mc")).toBe(expected.write("mc"));
    const path = join(scratchFolder(), "job.mc");
    await advanceWithCheckpoints(universe, 0, path);
    expect(readCheckpoint(path).universe.equals(expected)).toBe(true);
  });

  test("a History pattern that is opened under Life is held within the budget meanwhile, and then let go", () => {
    const lend = vi.spyOn(Store.prototype, "lend");
    onTestFinished(() => lend.mockRestore());
    const { store } = Universe.parse("x = 4, y = 1, rule = LifeHistory\nABCD!", { rule: "Life", memory: "64M" }).world;
    expect(lend.mock.results[0].value.budget).toBe(store.budget);
    expect(store.budget.room).toBe(store.budget.limit - store.budget.arenaBytes);
  });
});

describe("a rule file that takes more to load than the budget", () => {
  const table = "@RULE Big\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
  const text = table + "\n".repeat(900_000);
  const pattern = "x = 1, y = 1, rule = Big\nA!\n";

  test.each([
    ["inside the pattern", (memory) => Universe.parse(pattern + text, { memory })],
    ["among the rules", (memory) => Universe.parse(pattern, { memory, rules: { Big: text } })],
    ["as the rule", (memory) => Universe.parse(pattern, { memory, rule: text })],
    ["as a new rule", (memory) => Universe.parse("o!", { memory }).setRule(text)],
  ])("is refused %s, and runs under a larger one", (_where, open) => {
    expect(() => open("64M")).toThrow(failure("memory-limit"));
    expect(open("128M").advance(1).getCell(0, 0)).toBe(2);
  });
});

describe("reading and writing", () => {
  test("stop at a time limit, or at a signal", async () => {
    const universe = big();
    const text = universe.write();
    tickingClock(400);
    expect(() => Universe.parse(text, { timeLimit: 0.5 })).toThrow(failure("time-limit"));
    expect(() => universe.write("lif", { timeLimit: 0.5 })).toThrow(failure("time-limit"));
    const signal = AbortSignal.abort();
    await expect(Universe.parseAsync("3o!", { signal })).rejects.toEqual(failure("interrupted"));
    await expect(universe.writeAsync("mc", { signal })).rejects.toEqual(failure("interrupted"));
    expect(universe.world.store.pins.size).toBe(1);
  });

  test("writeAsync writes the universe as it was at the call", async () => {
    tickingClock(20);
    const universe = big();
    const expected = universe.write();
    const text = universe.writeAsync();
    const { store } = universe.world;
    universe.dispose();
    store.collector.collectNow();
    expect(await text).toBe(expected);
    expect((await Universe.parseAsync(expected)).equals(big())).toBe(true);
  });
});
