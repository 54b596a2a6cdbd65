// Plugs in a second algorithm that shares nothing with HashLife: a list of cells and the naive stepper.
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { ALGORITHMS } from "../../src/algorithms/registry.js";
import type { Form } from "../../src/algorithms/seam/form.js";
import { complete, spend } from "../../src/base/job.js";
import { createProgram } from "../../src/cli/program.js";
import { standardOutput } from "../../src/cli/shared/streams.js";
import { advanceWithCheckpoints, readCheckpoint } from "../../src/node/index.js";
import { census, identify, renderGif, type Universe, verify } from "../../src/node/library.js";
import { setCells } from "../../src/pattern/cells.js";
import { fingerprint } from "../../src/pattern/fingerprint.js";
import { cellsIn } from "../../src/pattern/list-cells.js";
import { emptyTree, hull } from "../../src/pattern/tree.js";
import { type NaiveCell, naiveRule, naiveStep } from "../../src/reference/index.js";
import type { Store } from "../../src/store/store.js";
import { scratchFolder } from "../support/cli.js";
import { bundled } from "../support/universes.js";

const counts = { steps: 0, trees: 0 };

class CellList implements Form {
  constructor(
    readonly store: Store,
    readonly cells: NaiveCell[],
  ) {}

  get isEmpty() {
    return this.cells.length === 0;
  }

  roots() {
    return [];
  }

  *toTree(store: Store) {
    counts.trees++;
    yield;
    return this.treeIn(store);
  }

  *population() {
    yield;
    return BigInt(this.cells.length);
  }

  bounds() {
    const squares = this.cells.map(({ x, y }) => ({ x: BigInt(x), y: BigInt(y), width: 1n, height: 1n }));
    return this.isEmpty ? null : squares.reduce(hull);
  }

  fingerprint(corner) {
    return fingerprint([this.treeIn(this.store)], corner);
  }

  private treeIn(store: Store) {
    return setCells(
      emptyTree(store),
      this.cells.map(({ x, y, state }) => ({ x: BigInt(x), y: BigInt(y), state })),
    );
  }
}

ALGORITHMS.push({
  name: "naive",
  refusal: () => undefined,
  *advance(world, { target }) {
    const { store, form } = world;
    const rule = naiveRule(store.rule.name, store.rule.source?.text);
    const read = () => Array.from(cellsIn(world.tree), ({ x, y, state }) => ({ x: Number(x), y: Number(y), state }));
    for (let cells = form instanceof CellList ? form.cells : read(); world.generation < target; world.generation++) {
      yield;
      cells = naiveStep(cells, rule, world.generation);
      world.form = new CellList(store, cells);
      spend(cells.length);
      counts.steps++;
    }
  },
});

/** What `use` gives under the naive algorithm, which must have run, and under HashLife. */
async function underBoth<T>(name: string, use: (universe: Universe) => T) {
  const { steps } = counts;
  const naive = await use(bundled(name, { algorithm: "naive" }));
  expect(counts.steps).toBeGreaterThan(steps);
  return [naive, await use(bundled(name, { algorithm: "hashlife" }))];
}

test("the run command gives the same result, and names the algorithm", async () => {
  const write = vi.spyOn(standardOutput, "write").mockImplementation(() => {});
  onTestFinished(() => write.mockRestore());
  for (const algorithm of ["naive", "hashlife"]) {
    await createProgram().parseAsync(["run", "acorn", "-g", "200", "--json", "--algorithm", algorithm], {
      from: "user",
    });
  }
  const [naive, hashlife] = write.mock.calls.map(([line]) => JSON.parse(String(line)));
  expect([naive.stats.algorithms, hashlife.stats.algorithms]).toEqual([["naive"], ["hashlife"]]);
  expect({ ...naive, stats: undefined }).toEqual({ ...hashlife, stats: undefined, generation: "200" });
});

test.each<[string, string, (universe: Universe) => unknown]>([
  ["identify", "lwss", (universe) => identify(universe)],
  ["identify", "wireworld-clock", (universe) => identify(universe)],
  ["verify", "copperhead", (universe) => verify(universe, { period: 10 })],
  ["census", "century", (universe) => census(universe)],
  ["a GIF", "glider", (universe) => renderGif(universe, { width: 64, height: 64 })],
])("%s of %s is the same", async (_what, name, use) => {
  const [naive, hashlife] = await underBoth(name, use);
  expect(naive).toEqual(hashlife);
});

test("a checkpoint is the same, and resumes under either algorithm", async () => {
  const [naive, hashlife] = await underBoth("r-pentomino", async (universe) => {
    const path = join(scratchFolder(), "job.mc");
    await advanceWithCheckpoints(universe, 60, path);
    return ["naive", "hashlife"].map((algorithm) =>
      readCheckpoint(path, { algorithm }).universe.advance(9).write("mc"),
    );
  });
  expect(new Set([...naive, ...hashlife])).toEqual(new Set([bundled("r-pentomino").advance(69).write("mc")]));
});

test("a world stays in its algorithm's form from jump to jump, and makes its tree once", () => {
  const universe = bundled("glider", { algorithm: "naive" });
  const { trees } = counts;
  for (let i = 0; i < 8; i++) expect(universe.advance(1).population).toBe(5n);
  expect([universe.bounds?.x, counts.trees]).toEqual([-2n, trees]);
  expect(complete(universe.world.toTree())).toBe(universe.clone().world.tree);
  expect(counts.trees).toBe(trees + 1);
});
