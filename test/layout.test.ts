// Keeps the imports of src pointing one way, type imports included.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli.js";

/** A part of src imports only from those before it. */
const LAYERS = [
  ["base", "generated", "rules", "core", "store", "pattern", "algorithms", "formats", "universe", "analysis"],
  ["render", "index.ts", "viewer", "node", "cli", "build", "reference"],
].flat();
const MOST_FILES = 24;
/** An import, unless it is in a template string that starts on its line, where the build writes code. */
const IMPORT = /(?<!`.*)(?:from |import |import\()"([^"]+)"/g;

const entries = readdirSync(`${ROOT}/src`, { recursive: true, encoding: "utf8" }).map((p) => p.replaceAll("\\", "/"));
const files = entries.filter((path) => path.endsWith(".ts"));
const layerOf = (file: string) => file.split("/")[0];

const imports = files.flatMap((from) =>
  [...readFileSync(`${ROOT}/src/${from}`, "utf8").matchAll(IMPORT)].map(([, name]) => {
    const isOwn = name.startsWith(".");
    return { from, isOwn, to: isOwn ? `${posix.join(posix.dirname(from), name).replace(/\.js$/, "")}.ts` : name };
  }),
);
const own = imports.filter(({ isOwn }) => isOwn);

/** One cycle of the graph with these edges, or nothing. */
function cycleIn(edges: { from: string; to: string }[]) {
  const cleared = new Set<string>();
  const search = (path: string[], at: string): string[] | undefined => {
    if (path.includes(at)) return [...path.slice(path.indexOf(at)), at];
    if (cleared.has(at)) return undefined;
    cleared.add(at);
    for (const { from, to } of edges) {
      const cycle = from === at && to !== at ? search([...path, at], to) : undefined;
      if (cycle) return cycle;
    }
    return undefined;
  };
  return edges.map(({ from }) => search([], from)).find(Boolean);
}

test("a part of the source imports only from the layers before it", () => {
  expect(own.filter(({ to }) => !files.includes(to))).toEqual([]);
  expect(files.filter((file) => !LAYERS.includes(layerOf(file)))).toEqual([]);
  expect(own.filter(({ from, to }) => LAYERS.indexOf(layerOf(to)) > LAYERS.indexOf(layerOf(from)))).toEqual([]);
});

test("there is no cycle among files, or among folders at any depth", () => {
  expect(cycleIn([...own, { from: "base/errors.ts", to: "index.ts" }])).toContain("index.ts");
  expect(cycleIn(own)).toBeUndefined();
  expect(cycleIn(own.map(({ from, to }) => ({ from: posix.dirname(from), to: posix.dirname(to) })))).toBeUndefined();
});

test("the naive stepper shares no code with the rest", () => {
  expect(own.filter(({ from, to }) => (layerOf(from) === "reference") !== (layerOf(to) === "reference"))).toEqual([]);
});

test("only the parts that run on Node import its modules", () => {
  const users = imports.filter(({ to }) => to.startsWith("node:")).map(({ from }) => layerOf(from));
  expect(new Set(users)).toEqual(new Set(["node", "cli", "build"]));
});

test(`no folder but formats has more than ${MOST_FILES} files`, () => {
  const folders = entries.filter((path) => /\.\w+$/.test(path)).map((path) => posix.dirname(path));
  const crowded = folders.filter((folder) => folders.filter((other) => other === folder).length > MOST_FILES);
  expect(crowded.filter((folder) => folder !== "formats")).toEqual([]);
});
