import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as typed from "../../src/node/index.js";
import type { Universe } from "../../src/node/library.js";
import { scratchFolder } from "../support/cli.js";
import { bundled } from "../support/universes.js";

/** The entry as plain JavaScript sees it. */
const node = typed as unknown as Record<keyof typeof typed, (...args: unknown[]) => unknown>;

const CALLS: Array<[RegExp, (universe: Universe, path: string) => unknown]> = [
  [/time limit/, (u, path) => node.advanceWithCheckpoints(u, 4, path, { timeLimit: -1 })],
  [/signal/, (u, path) => node.advanceWithCheckpoints(u, 4, path, { signal: new AbortController() })],
  [/every/, (u, path) => node.advanceWithCheckpoints(u, 4, path, { every: "often" })],
  [/between checkpoints/, (u, path) => node.advanceWithCheckpoints(u, 4, path, { every: 0 })],
  [/onWarning/, (u, path) => node.advanceWithCheckpoints(u, 4, path, { onWarning: true })],
  [/options/, (u, path) => node.advanceWithCheckpoints(u, 4, path, 60)],
  [/generations/, (u, path) => node.advanceWithCheckpoints(u, -4, path)],
  [/generations/, (u, path) => node.advanceWithCheckpoints(u, 2n ** 5000n, path)],
  [/path/, (u, path) => node.advanceWithCheckpoints(u, path)],
  [/universe/i, (_u, path) => node.advanceWithCheckpoints("glider", 4, path)],
  [/universe/i, (u, path) => node.writeUniverse(path, u)],
  [/path/, (u) => node.writeUniverse(u)],
  [/path/, (u, path) => node.writeUniverse(u, `${path}\0.mc`)],
  [/options/, (u, path) => node.writeUniverse(u, path, "rle")],
  [/embedRule/, (u, path) => node.writeUniverse(u, path, { embedRule: "no" })],
  [/path/, () => node.readUniverse(0)],
  [/options/, (_u, path) => node.readUniverse(path, "B36/S23")],
  [/rule/, (_u, path) => node.readUniverse(path, { rule: 90 })],
  [/ruleFolders/, (_u, path) => node.readUniverse(path, { ruleFolders: "rules" })],
  [/memory/, (_u, path) => node.readUniverse(path, { memory: {} })],
  [/path/, () => node.readCheckpoint()],
  [/options/, (_u, path) => node.readCheckpoint(path, null)],
  [/algorithm/, (_u, path) => node.readCheckpoint(path, { algorithm: "guess" })],
  [/universe/i, () => node.serveViewer({ port: 0 })],
  [/options/, (u) => node.serveViewer(u, 0)],
  [/port/, (u) => node.serveViewer(u, { port: 70000 })],
  [/port/, (u) => node.serveViewer(u, { port: "any" })],
  [/memory/, (u) => node.serveViewer(u, { port: 0, memory: -1 })],
  [/threads/, (u) => node.serveViewer(u, { port: 0, threads: 0 })],
  [/algorithm/, (u) => node.serveViewer(u, { port: 0, algorithm: "guess" })],
  [/pattern/, () => node.bench(5, { generations: 4 })],
  [/options/, (u) => node.bench(u, 4)],
  [/options/, (u) => node.bench(u)],
  [/generations/, (u) => node.bench(u, {})],
  [/repeat/, (u) => node.bench(u, { generations: 4, repeat: 0 })],
  [/algorithms/, (u) => node.bench(u, { generations: 4, algorithms: "tiles" })],
  [/threads/, (_u, path) => node.bench(path, { generations: 4, threads: [1, 0] })],
  [/golly/, (u) => node.bench(u, { generations: 4, golly: "yes" })],
  [/memory/, (u) => node.bench(u, { generations: 4, memory: {} })],
];

test.each(CALLS)("a wrong argument is named, as in %s, and changes nothing (%#)", async (name, call) => {
  const folder = scratchFolder();
  const path = join(folder, "job.mc");
  const text = readFileSync(new URL("checkpoint-1.mc", import.meta.url), "utf8");
  writeFileSync(path, text);
  const universe = bundled("glider");
  await expect(async () => call(universe, path)).rejects.toMatchObject({
    code: "bad-input",
    reason: expect.stringMatching(name),
  });
  expect([universe.generation, readdirSync(folder), readFileSync(path, "utf8")]).toEqual([0n, ["job.mc"], text]);
});

test("numbers may be bigints", async () => {
  const path = join(scratchFolder(), "job.mc");
  await node.advanceWithCheckpoints(bundled("glider"), 4n, path, { every: 60n, timeLimit: 10n ** 6n });
  expect(node.readUniverse(path, { memory: 2n ** 20n })).toMatchObject({ generation: 4n });
});
