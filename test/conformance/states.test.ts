import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { populations, render, Universe } from "../../src/index.js";
import { readUniverse } from "../../src/node/index.js";
import { DATA, dataPath } from "../support/data.js";

test.skipIf(!DATA)("the icons of every published rule are read without a warning, and drawn", () => {
  const texts = readdirSync(dataPath("corpus", "rules"))
    .filter((name) => name.endsWith(".rule"))
    .map((name) => readFileSync(dataPath("corpus", "rules", name), "utf8"))
    .filter((text) => /^@ICONS/m.test(text));
  expect(texts.length).toBeGreaterThan(20);
  for (const rule of texts) {
    const universe = Universe.empty({ rule, onWarning: () => {} });
    universe.setCells(Array.from({ length: universe.states - 1 }, (_, x) => ({ x, y: 0, state: x + 1 })));
    const options = { width: 20 * universe.states, onWarning: (message: string) => expect.fail(message) };
    const [drawn, plain] = [true, false].map((icons) => Buffer.from(render(universe, { ...options, icons }).data));
    expect(drawn.equals(plain), universe.rule).toBe(false);
  }
});

test.skipIf(!DATA)("the populations of the WireWorld computer are those of its cells, after collections too", () => {
  const universe = readUniverse(dataPath("large", "patterns", "primes.mc"), { memory: "8M" }).advance(200_000);
  const counts: Record<number, bigint> = {};
  for (const { state } of universe.cells()) counts[state] = (counts[state] ?? 0n) + 1n;
  expect(universe.stats.collections).toBeGreaterThan(0);
  expect(populations(universe)).toEqual(counts);
});
