import { expect, test } from "vitest";
import { jump } from "../../src/algorithms/jump.js";
import type { Progress } from "../../src/node/library.js";
import { naiveRule, naiveRun } from "../../src/reference/index.js";
import { tickingClock } from "../support/clock.js";
import { bundled, cellsOf, listed, moved, soup, universeOf } from "../support/universes.js";

const LIFE = { rule: "B3/S23" };
/** Far more work than any test waits for. */
const endless = () => universeOf({ rule: "B34/S34" }, soup(3, 64, 64), { memory: "64M" });

function failure(call: () => unknown) {
  try {
    call();
  } catch (error) {
    return error as { code: string; generation: bigint };
  }
  throw new Error("it did not fail");
}

test("the Cordership reaches 10^1000 in the right place", () => {
  const generations = 10n ** 1000n;
  const start = cellsOf(bundled("cordership"));
  const afterPeriod = naiveRun(start, naiveRule("B3/S23"), 96);
  expect(listed(afterPeriod)).toBe(listed(moved(start, -8, -8)));
  const distance = -8n * (generations / 96n);
  const phase = naiveRun(start, naiveRule("B3/S23"), Number(generations % 96n));
  const expected = universeOf(LIFE, phase).shift(distance, distance);
  expect(bundled("cordership").advance(generations).equals(expected)).toBe(true);
});

test("a gun's population is exact far beyond 2^53", () => {
  expect(bundled("gosper-gun").advance(30n * 10n ** 30n).population).toBe(36n + 5n * 10n ** 30n);
});

test("a B0 rule jumps from an odd generation too", () => {
  const rule = { rule: "B01/S1V" };
  const cells = soup(5, 30, 30);
  const odd = universeOf(rule, cells)
    .advance(1)
    .advance(10n ** 20n);
  expect(
    odd.equals(
      universeOf(rule, cells)
        .advance(10n ** 20n)
        .advance(1),
    ),
  ).toBe(true);
  expect(odd.population).toBeGreaterThan(0n);
});

test("an abort leaves the universe valid at an exact generation, from which it can go on", async () => {
  tickingClock(1);
  const universe = endless();
  const controller = new AbortController();
  const onProgress = ({ generation }: Progress) => generation > 0n && controller.abort();
  const error = await universe.advanceAsync(2n ** 40n, { signal: controller.signal, onProgress }).catch((e) => e);
  expect(error).toMatchObject({ code: "interrupted", generation: universe.generation });
  expect(universe.generation).toBeGreaterThan(0n);
  expect(universe.advance(1).equals(endless().advance(error.generation + 1n))).toBe(true);
});

test("a jump that is stopped at any pause, in a collection too, leaves a universe that can be written and go on", () => {
  const start = (memory?: string) => universeOf({ rule: "B34/S34" }, soup(3, 64, 64), { memory, threads: 1 });
  const universe = start("256K");
  // A clock that races makes every slice as short as it can be.
  tickingClock(20);
  for (let pauses = 1; pauses < 90; pauses++) {
    const work = jump(universe.world, 32n);
    for (let i = 0; i < pauses; i++) work.next();
    work.return();
    expect(universe.write("mc")).toBe(start().advance(universe.generation).write("mc"));
  }
  expect(universe.stats.collections).toBeGreaterThan(10);
});

test("a signal that is already aborted changes nothing", async () => {
  const job = bundled("glider").advanceAsync(4, { signal: AbortSignal.abort() });
  await expect(job).rejects.toMatchObject({ code: "interrupted", generation: 0n });
});

test("a time limit stops a synchronous jump at an exact generation", () => {
  tickingClock(1);
  const universe = endless();
  const { code, generation } = failure(() => universe.advance(2n ** 40n, { timeLimit: 0.3 }));
  expect([code, generation]).toEqual(["time-limit", universe.generation]);
  expect(universe.equals(endless().advance(generation))).toBe(true);
});

test("progress moves inside a single step, and timers run meanwhile", async () => {
  tickingClock(5);
  const controller = new AbortController();
  const seen: Progress[] = [];
  const onProgress = (progress: Progress) => seen.push(progress) === 4 && controller.abort();
  let ticked = false;
  setImmediate(() => {
    ticked = true;
  });
  const universe = universeOf({ rule: "B34/S34" }, soup(1, 512, 512), { algorithm: "hashlife" });
  for (let i = 0; i < 4; i++)
    universe.union(universe.clone().shift(i & 1 ? 0 : 499 << (i >> 1), i & 1 ? 503 << (i >> 1) : 7));
  await expect(universe.advanceAsync(1024, { signal: controller.signal, onProgress })).rejects.toThrow(/interrupted/);
  expect(seen.map(({ generation }) => generation)).toEqual([0n, 0n, 0n, 0n]);
  expect(seen[3].fraction).toBeGreaterThan(seen[0].fraction as number);
  expect(ticked).toBe(true);
});

test("clones can jump at the same time in one cramped store, and a busy one refuses changes", async () => {
  tickingClock(1);
  const first = universeOf(LIFE, soup(9, 256, 256), { memory: "2M", algorithm: "hashlife" });
  const second = first.clone().rotate(90);
  const jumps = Promise.all([first.advanceAsync(2048), second.advanceAsync(2048)]);
  expect(() => first.setCell(0, 0)).toThrow(/in the middle of a jump/);
  await jumps;
  expect(first.stats.collections).toBeGreaterThan(0);
  expect(first.equals(universeOf(LIFE, soup(9, 256, 256)).advance(2048))).toBe(true);
  expect(second.rotate(-90).equals(first)).toBe(true);
});

test("a jump that does not fit goes on in smaller steps, then stops where the pattern itself no longer fits", () => {
  const start = (memory?: string) => universeOf({ rule: "B2/S" }, soup(2, 16, 16), { memory, threads: 1 });
  const universe = start("128K");
  const { code, generation } = failure(() => universe.advance(2n ** 20n));
  expect([code, generation]).toEqual(["memory-limit", universe.generation]);
  expect(generation).toBeGreaterThan(100n);
  expect(universe.stats.memory).toBeLessThanOrEqual(128 * 1024);
  expect(universe.write("mc")).toBe(start().advance(generation).write("mc"));
});

test("a glider on a torus reaches 10^12 generations by its cycle", () => {
  const rule = "B3/S23:T200,150";
  const start = cellsOf(bundled("glider"));
  // It is back after 600 diagonal moves, of four generations each.
  const expected = naiveRun(start, naiveRule(rule), 10 ** 12 % 2400);
  expect(listed(cellsOf(universeOf({ rule }, start).advance(10 ** 12)))).toBe(listed(expected));
});

test("a ship in a tube moves on with every cycle that is skipped", () => {
  const start = cellsOf(bundled("glider"));
  const universe = universeOf({ rule: "B3/S23:T0,20" }, start).advance(80n * 10n ** 20n);
  expect(universe.equals(universeOf(LIFE, start).shift(-20n * 10n ** 20n, 0))).toBe(true);
});

test.each(["P24,24", "T24,24", "T24+5,24", "K24*,24", "C24,24", "S24"])(
  "the ash of a soup on :%s at 10^12 is what the naive stepper's cycle says",
  (grid) => {
    const rule = `B3/S23:${grid}`;
    const naive = naiveRule(rule);
    const start = moved(soup(4, 24, 24), -12, -12);
    const seen: string[] = [];
    let cells = start;
    for (; !seen.includes(listed(cells)); cells = naiveRun(cells, naive, 1)) seen.push(listed(cells));
    const first = seen.indexOf(listed(cells));
    const expected = seen[first + ((10 ** 12 - first) % (seen.length - first))];
    expect(listed(cellsOf(universeOf({ rule }, start).advance(10 ** 12)))).toBe(expected);
  },
);
