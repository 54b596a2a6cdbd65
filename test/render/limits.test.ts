import { convertIndexedToRgb, decode } from "fast-png";
import { expect, test } from "vitest";
import { render, renderGif, renderPng, renderSvg, renderText, Universe } from "../../src/index.js";
import { drawingPng } from "../../src/render/png.js";
import { sample, samplerFor } from "../../src/render/sample.js";
import { tickingClock } from "../support/clock.js";
import { bundled, soup } from "../support/universes.js";

const failure = (code: string) => expect.objectContaining({ code });
const LARGEST = { width: 8192, height: 8192, columns: 8192, rows: 4096, frames: 1 };

function expectNothingHeld({ world: { store } }: Universe, room: number) {
  expect([...store.pins].filter((pin) => "generation" in pin)).toHaveLength(1);
  expect(store.budget.room).toBe(room);
}

test.each([render, renderPng, renderSvg, renderText, renderGif])("%o stops at the time limit", (draw) => {
  const universe = bundled("max", { memory: "1G" }).advance(2 ** 14);
  const { store } = universe.world;
  tickingClock(100);
  expect(() => draw(universe, { ...LARGEST, timeLimit: 0.5 })).toThrow(failure("time-limit"));
  expectNothingHeld(universe, store.budget.limit - store.budget.arenaBytes);
});

test.each([renderSvg, renderText, renderGif])("%o counts what it holds against the budget", (draw) => {
  const universe = Universe.empty({ rule: "WireWorld", memory: "1M" }).setCells(soup(1, 16, 16, 4));
  for (let side = 16; side < 8192; side *= 2)
    universe.union(universe.clone().shift(side, 0)).union(universe.clone().shift(0, side));
  const { room } = universe.world.store.budget;
  expect(() => draw(universe, LARGEST)).toThrow(failure("memory-limit"));
  expect(universe.world.store.budget.room).toBe(room);
});

test("a PNG of many strips needs no room for all its pixels, and holds them all", () => {
  const universe = bundled("acorn", { memory: "1M" }).advance(1000);
  universe.world.store.budget.claim(universe.world.store.budget.room - 200_000);
  const options = { width: 1100, height: 700 };
  const rgb = render(universe, options).data.filter((_, i) => i % 4 < 3);
  expect(Buffer.from(convertIndexedToRgb(decode(renderPng(universe, options)))).equals(Buffer.from(rgb))).toBe(true);
});

test("a picture shows the universe as it was when drawing began", () => {
  const universe = bundled("acorn").advance(1000);
  const { store } = universe.world;
  const options = { width: 600, height: 600, region: { x: -200, y: -200, width: 600, height: 600 } };
  const expected = renderPng(universe, options);
  const work = drawingPng(universe, options);
  let next = work.next();
  for (; !next.done; next = work.next()) {
    store.collector.collectNow();
    universe.advance(100);
  }
  expect(universe.generation).toBeGreaterThan(1100n);
  expect(next.value).toEqual(expected);
});

test.each(["Life", "LifeHistory"])("under %s, strips of samples join up to the whole, at any scale", (rule) => {
  const { tree } = bundled("max", { rule }).advance(600).world;
  for (const step of [1n, 3n, 8n, 13n, 37n]) {
    const lattice = { x: -20n * step - 1n, y: -20n * step + 2n, step, columns: 40, rows: 40 };
    const sampler = samplerFor(tree, lattice);
    const strips = [0, 1, 8, 21].flatMap((start, i) => [...sampler(start, [1, 8, 21, 40][i])]);
    expect(new Set(strips).size).toBeGreaterThan(1);
    expect(strips).toEqual([...sample(tree, lattice)]);
  }
});

test("a shaded PNG of a rule with 256 states has at most 256 colours", () => {
  const cells = soup(3, 300, 300, 256, 0.1).map((cell, i) => ({ ...cell, state: 1 + (i % 255) }));
  const png = decode(renderPng(Universe.empty({ rule: "23/3/256" }).setCells(cells), { width: 100 }));
  expect(png.palette?.length).toBeGreaterThan(200);
  expect(png.palette?.length).toBeLessThanOrEqual(256);
});
