// Random sequences of calls on the clones of one universe, under the smallest budget, against lists of cells that the
// naive stepper advances.
import fc from "fast-check";
import { expect, test } from "vitest";
import { World } from "../../src/algorithms/seam/world.js";
import { HashLifeError, Universe } from "../../src/index.js";
import { type NaiveCell, type NaiveRule, naiveRule, naiveRun } from "../../src/reference/index.js";
import { tickingClock } from "../support/clock.js";
import { cellsOf, listed, moved, soup } from "../support/universes.js";
import { WRONG_CALLS } from "./wrong-calls.js";

/** A universe, and what it should hold. */
interface Pair {
  readonly universe: Universe;
  cells: NaiveCell[];
  generation: bigint;
}

interface Run {
  readonly rule: NaiveRule;
  readonly pairs: Pair[];
  /** Iterations that have begun, each with the cells that it has yet to give. */
  readonly iterations: Array<{ readonly iterator: IterableIterator<unknown>; readonly rest: NaiveCell[] }>;
  /** What has happened, so that the test can tell that it has tried what it is meant to. */
  readonly events: Set<string>;
}

/** Acts on `pair`. `numbers` are arbitrary, from 0 to 999. */
type Action = (run: Run, pair: Pair, other: Pair, numbers: number[]) => unknown;

const key = ({ x, y }: NaiveCell) => `${x},${y}`;
const inOrder = (cells: NaiveCell[]) => cells.toSorted((a, b) => a.y - b.y || a.x - b.x);

function without(cells: NaiveCell[], others: NaiveCell[]) {
  const taken = new Set(others.map(key));
  return cells.filter((cell) => !taken.has(key(cell)));
}

/** Makes a change, which may be refused only for want of memory, or for putting cells off the grid. */
function change({ rule, events }: Run, pair: Pair, call: (universe: Universe) => unknown, cells: NaiveCell[]) {
  const isOff = (at: number, size = 0) => size > 0 && (at < -(size >> 1) || at >= size - (size >> 1));
  if (cells.some(({ x, y }) => isOff(x, rule.grid?.width) || isOff(y, rule.grid?.height))) {
    expect(() => call(pair.universe)).toThrow(/outside the grid|does not fit/);
    events.add("off the grid");
    return;
  }
  call(pair.universe);
  pair.cells = inOrder(cells);
}

/** Brings the model to the generation of a jump that has ended, one way or another. */
function follow({ rule, events }: Run, pair: Pair, steps: number, error?: unknown) {
  const done = Number(pair.universe.generation - pair.generation);
  if (error === undefined) expect(done).toBe(steps);
  else {
    if (!(error instanceof HashLifeError) || error.code === "bad-input") throw error;
    expect(error.generation).toBe(pair.universe.generation);
    expect(done).toBeLessThanOrEqual(steps);
    if (done > 0 && done < steps) events.add(`${error.code} midway`);
  }
  pair.cells = naiveRun(pair.cells, rule, done, pair.generation);
  pair.generation += BigInt(done);
}

const CHANGES: Record<string, Action> = {
  setCells: (run, pair, _, [seed, x, y]) => {
    const cells = moved(soup(seed, 14, 14, pair.universe.states), (x % 50) - 32, (y % 50) - 32);
    const edits = [...cells, ...pair.cells.slice(0, seed % 5).map((cell) => ({ ...cell, state: 0 }))];
    const latest = [...new Map(edits.map((cell) => [key(cell), cell])).values()];
    change(run, pair, (u) => u.setCells(edits), [
      ...without(pair.cells, edits),
      ...latest.filter((cell) => cell.state),
    ]);
  },
  shift: (run, pair, _, [x, y]) => {
    const [dx, dy] = [(x % 15) - 7, (y % 15) - 7];
    change(run, pair, (u) => u.shift(dx, dy), moved(pair.cells, dx, dy));
  },
  rotate: (run, pair) => {
    const turned = pair.cells.map(({ x, y, state }) => ({ x: -y, y: x, state }));
    change(run, pair, (u) => u.rotate(90), turned);
  },
  reflect: (run, pair) => {
    const mirrored = pair.cells.map(({ x, y, state }) => ({ x: y, y: x, state }));
    change(run, pair, (u) => u.reflect("diagonal"), mirrored);
  },
  crop: (run, pair, _, [size]) => {
    const half = 5 + (size % 30);
    const kept = pair.cells.filter(({ x, y }) => x >= -half && x < half && y >= -half && y < half);
    change(run, pair, (u) => u.crop({ x: -half, y: -half, width: 2 * half, height: 2 * half }), kept);
  },
  combine: (run, pair, other, [choice]) => {
    const [own, theirs] = [without(pair.cells, other.cells), without(other.cells, pair.cells)];
    const both = without(pair.cells, own);
    const results = {
      union: [...pair.cells, ...theirs],
      intersection: both,
      difference: own,
      xor: [...own, ...theirs],
    };
    const [method, cells] = Object.entries(results)[choice % 4];
    change(run, pair, (u) => u[method](other.universe), cells);
  },
  advance: (run, pair, _, [length, ticks]) => {
    const steps = length % 40;
    let failure: unknown;
    try {
      pair.universe.advance(steps, ticks % 2 === 0 ? {} : { timeLimit: 0.01 * (1 + (ticks % 40)) });
    } catch (error) {
      failure = error;
    }
    follow(run, pair, steps, failure);
  },
};

const ACTIONS: Record<string, Action> = {
  ...CHANGES,
  clone: ({ pairs }, pair) => pairs.push({ ...pair, universe: pair.universe.clone() }),
  dispose: ({ pairs }, pair) => pairs.length > 1 && pairs.splice(pairs.indexOf(pair), 1)[0].universe.dispose(),
  equals: (_run, pair, other) =>
    expect(pair.universe.equals(other.universe)).toBe(listed(pair.cells) === listed(other.cells)),
  components: (_run, pair) => {
    const parts = pair.universe.components({ reach: 2 });
    expect(listed(inOrder(parts.flatMap(cellsOf)))).toBe(listed(pair.cells));
    for (const part of parts) part.dispose();
  },
  writeAndParse: async (_run, pair, _other, [choice]) => {
    const copy = await Universe.parseAsync(await pair.universe.writeAsync(choice % 2 ? "rle" : "mc"));
    expect([listed(cellsOf(copy)), copy.generation]).toEqual([listed(pair.cells), pair.generation]);
  },
  beginIteration: ({ iterations }, pair) => {
    const iterator = pair.universe.cells();
    iterator.next();
    iterations.push({ iterator, rest: pair.cells.slice(1) });
  },
  wrongCall: (_run, pair, _other, [choice]) =>
    expect(async () => WRONG_CALLS[choice % WRONG_CALLS.length][0](pair.universe)).rejects.toMatchObject({
      code: "bad-input",
    }),
  advanceWhileAnotherChanges: async (run, pair, other, [length, turns, ...numbers]) => {
    const controller = new AbortController();
    const steps = 20 + (length % 40);
    const jump = pair.universe.advanceAsync(steps, { signal: controller.signal }).then(
      () => undefined,
      (error) => error,
    );
    try {
      expect(() => pair.universe.setCell(0, 0)).toThrow(/middle of a jump/);
      for (let turn = 0; turn < turns % 6; turn++) {
        await new Promise(setImmediate);
        if (other !== pair) Object.values(CHANGES)[(numbers[0] + turn) % 7](run, other, other, numbers);
      }
    } finally {
      if (turns % 2 === 1) controller.abort();
      follow(run, pair, steps, await jump);
    }
  },
};

async function act(run: Run, [name, first, second, numbers]: [string, number, number, number[]]) {
  const { pairs } = run;
  try {
    await ACTIONS[name](run, pairs[first % pairs.length], pairs[second % pairs.length], numbers);
  } catch (error) {
    if (!(error instanceof HashLifeError) || error.code !== "memory-limit") throw error;
  }
  for (const { universe, cells, generation } of pairs) {
    expect([listed(cellsOf(universe)), universe.population, universe.generation]).toEqual([
      listed(cells),
      BigInt(cells.length),
      generation,
    ]);
  }
}

test("any sequence of calls on clones, with jobs stopped midway, agrees with the model and leaves no pin", async () => {
  tickingClock(10);
  const number = fc.nat(999);
  const names = [...Object.keys(ACTIONS), "clone", "advance", "advance", "setCells", "advanceWhileAnotherChanges"];
  const numbers = fc.noBias(fc.array(number, { minLength: 5, maxLength: 5 }));
  const calls = fc.array(fc.tuple(fc.constantFrom(...names), number, number, numbers), {
    minLength: 25,
    maxLength: 25,
  });
  const rules = fc.constantFrom("B3/S23", "B36/S23:T64,64", "23/3/4", "LifeHistory", "B0123478/S34678");
  const events = new Set<string>();

  const property = fc.asyncProperty(rules, number, calls, async (rule, seed, sequence) => {
    const universe = Universe.empty({ rule, memory: "128K" });
    const { store } = universe.world;
    const { room } = store.budget;
    const cells = moved(soup(seed, 18, 18), -9, -9);
    const pairs = [{ universe: universe.setCells(cells), cells, generation: 0n }];
    const run: Run = { rule: naiveRule(rule), pairs, iterations: [], events };
    for (const call of sequence) await act(run, call);

    for (const pair of pairs) pair.universe.dispose();
    store.collector.collectNow();
    for (const { iterator, rest } of run.iterations) expect(listed([...iterator] as NaiveCell[])).toBe(listed(rest));
    expect([...store.pins].filter((pin) => pin instanceof World)).toEqual([]);
    expect([...store.pins].flatMap((pin) => [...pin.roots()]).filter(Boolean)).toEqual([]);
    expect(store.budget.room).toBe(room);
    if (store.collections > 1) events.add("collected");
  });
  await fc.assert(property, { seed: 2718, numRuns: 20, endOnFailure: true });
  expect([...events]).toEqual(
    expect.arrayContaining(["collected", "interrupted midway", "off the grid", "time-limit midway"]),
  );
});
