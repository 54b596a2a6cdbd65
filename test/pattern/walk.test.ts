import { describe, expect, test, vi } from "vitest";
import { complete, runSync, type Work, workSpent } from "../../src/base/job.js";
import { Universe } from "../../src/index.js";
import { alignTo } from "../../src/pattern/align.js";
import { combine } from "../../src/pattern/combine.js";
import { copyTo } from "../../src/pattern/copy.js";
import { crop } from "../../src/pattern/crop.js";
import { fingerprint } from "../../src/pattern/fingerprint.js";
import { cellsIn } from "../../src/pattern/list-cells.js";
import { population } from "../../src/pattern/population.js";
import { orient, rotation } from "../../src/pattern/transform.js";
import { shift, type Tree } from "../../src/pattern/tree.js";
import type { NaiveCell } from "../../src/reference/index.js";
import type { Store } from "../../src/store/store.js";
import { bundled, listed, moved } from "../support/universes.js";

/** Each cell is at the foot of a long chain of nodes of its own, so a walk over these pauses several times. */
const SCATTERED: NaiveCell[] = Array.from({ length: 3000 }, (_, i) => ({
  x: Math.imul(i + 1, 0x9e3779b1) >>> 4,
  y: Math.imul((i + 1) ** 2, 0x85ebca6b) >>> 4,
  state: 1,
}));

const sorted = (cells: NaiveCell[]) => listed(cells.toSorted((a, b) => a.y - b.y || a.x - b.x));
const cellsOfTree = (tree: Tree) =>
  listed(Array.from(cellsIn(tree), ({ x, y, state }) => ({ x: Number(x), y: Number(y), state })));

/** Does work, and calls `atPause` at each of its pauses, of which there must be some. */
function interleaved<T>(work: Work<T>, atPause: () => void): T {
  let next = work.next();
  expect(next.done).toBe(false);
  for (; !next.done; next = work.next()) atPause();
  return next.value;
}

/** As another job would: frees all that is not pinned, and fills the freed slots with other nodes. */
function collectAndReuse(store: Store) {
  store.collector.collectNow();
  for (let i = 0, node = store.leaves.fromWords(() => 1); i < 40_000; i++) node = store.join(node, 0, 0, node);
}

describe.each(["B3/S23", "WireWorld"])("under %s, while another job collects the store at every pause", (rule) => {
  const scattered = () => Universe.empty({ rule }).setCells(SCATTERED);

  test.each<[string, (tree: Tree) => Work<Tree>, NaiveCell[]]>([
    ["a turn", (tree) => orient(tree, rotation(90)), SCATTERED.map(({ x, y }) => ({ x: -y, y: x, state: 1 }))],
    ["a change of root", (tree) => alignTo(tree, -12_345n, -777n, 30), SCATTERED],
    ["a union", (tree) => combine(tree, shift(tree, 3n, 1n), "union"), [...SCATTERED, ...moved(SCATTERED, 3, 1)]],
  ])("%s gives the right cells", (_name, build, expected) => {
    const universe = scattered();
    const { world } = universe;
    interleaved(world.update(build), () => collectAndReuse(world.store));
    expect(cellsOfTree(universe.world.tree)).toBe(sorted(expected));
  });

  test("a copy into a store of the other leaf format gives the right cells", () => {
    const universe = scattered();
    const { store } = Universe.empty({ rule: rule === "WireWorld" ? "B3/S23" : "WireWorld" }).world;
    const copy = interleaved(universe.world.copyTo(store), () => collectAndReuse(universe.world.store));
    expect(cellsOfTree(copy.tree)).toBe(sorted(SCATTERED));
  });

  test("a count and a hash are right, even if their tree's owner has let go of it", () => {
    const corner = { x: 0n, y: 0n };
    const expected = [3000n, complete(fingerprint([scattered().world.tree], corner))];
    const found = [population, (tree: Tree) => fingerprint([tree], corner)].map((measure) => {
      const universe = scattered();
      const { store, tree } = universe.world;
      const result = interleaved<unknown>(measure(tree), () => {
        universe.dispose();
        collectAndReuse(store);
      });
      expect(store.pins.size).toBe(0);
      return result;
    });
    expect(found).toEqual(expected);
  });
});

test("a walk that is stopped gives its memo back to the budget, and changes nothing", () => {
  const universe = Universe.empty().setCells(SCATTERED);
  const { store, tree } = universe.world;
  const work = universe.world.update((cells) => orient(cells, rotation(90)));
  const { room } = store.budget;
  work.next();
  expect(store.budget.room).toBeLessThan(room);
  expect(() => work.throw(new Error("stopped"))).toThrow("stopped");
  expect(store.budget.room).toBe(store.budget.limit - store.budget.arenaBytes);
  expect(universe.world.tree).toBe(tree);
});

describe("with a memo that cannot grow past a few hundred entries", () => {
  const spacefiller = () => bundled("max").advance(2n ** 40n);
  const half = { x: -12_345n, y: -(2n ** 41n), width: 2n ** 41n, height: 2n ** 42n };

  test.each<[string, (tree: Tree) => Work<Tree>]>([
    ["a turn", (tree) => orient(tree, rotation(90))],
    ["a change of root", (tree) => alignTo(tree, tree.x - 5n, tree.y - 3n, tree.level + 1)],
    ["a crop", (tree) => crop(tree, half)],
    ["an xor", (tree) => combine(tree, shift(tree, 1n, 1n), "xor")],
    ["a copy", (tree) => copyTo(tree.store, tree, (state) => state)],
  ])("%s of 10^23 cells gives the same node, in a bounded amount of work", (_name, build) => {
    const universe = spacefiller();
    const { store, tree } = universe.world;
    const expected = complete(build(tree));
    const cells = complete(population(expected));
    for (const cache of store.budget.caches) cache.clear();

    const { budget } = store;
    const tryClaim = budget.tryClaim.bind(budget);
    const claims = vi.spyOn(budget, "tryClaim");
    claims.mockImplementation((bytes, asker) => (asker?.bytes ?? 0) + bytes <= 8192 && tryClaim(bytes, asker));
    const work = runSync(
      (function* () {
        expect((yield* build(tree)).node).toBe(expected.node);
        expect(yield* population(expected)).toBe(cells);
        return workSpent();
      })(),
    );
    expect(claims.mock.results.map(({ value }) => value)).toContain(false);
    expect(work).toBeLessThan(1_000_000);
  });
});
