// The library as it was released at commit 8031a8f. It may gain exports and members, and may lose none.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { ROOT } from "../support/cli.js";

const FUNCTIONS = `advancePeriodic advancePeriodicAsync census censusAsync growth growthAsync identify identifyAsync
  plotGrowth render renderGif renderGifAsync renderPng renderSvg renderText verify verifyAsync HashLifeError Universe`;
const NODE_FUNCTIONS = "advanceWithCheckpoints readCheckpoint readUniverse serveViewer writeUniverse";
const METHODS = `advance advanceAsync cells clone components crop difference dispose equals getCell intersection reflect
  rotate setCell setCells setRule shift union write xor`;

const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

function load(entry: string, condition: string) {
  return import(pathToFileURL(join(ROOT, manifest.exports[entry][condition])).href);
}

/** Those of the names, which blanks separate, that are not functions of `owner`. */
function missing(owner: Record<string, unknown>, names: string) {
  return names.split(/\s+/).filter((name) => typeof owner[name] !== "function");
}

describe.each(["node", "default"])("the %s build of hashlife", (condition) => {
  test("keeps its exports", async () => {
    const library = await load(".", condition);
    expect(missing(library, FUNCTIONS)).toEqual([]);
    const text = expect.any(String);
    expect(library.bundledPatterns[0]).toMatchObject({ name: text, rule: text, description: text, rle: text });
  });

  test("keeps the members of Universe", async () => {
    const { Universe } = await load(".", condition);
    expect(Universe.empty()).toBeInstanceOf(Universe);
    const universe = Universe.parse("x = 3, y = 1\n3o!");
    expect(missing(universe, METHODS)).toEqual([]);

    Object.assign(universe, { generation: "1e3", name: "blinker", comments: ["period 2"] });
    const { name, comments, rule, states, generation, population, bounds, stats } = universe;
    const number = expect.any(Number);
    expect({ name, comments, rule, states, generation, population, bounds, stats }).toMatchObject({
      name: "blinker",
      comments: ["period 2"],
      rule: "B3/S23",
      states: 2,
      generation: 1000n,
      population: 3n,
      bounds: { x: expect.any(BigInt), y: expect.any(BigInt), width: 3n, height: 1n },
      stats: { nodes: number, memory: number, collections: number, threads: number },
    });
  });

  test("keeps the members of HashLifeError", async () => {
    const { HashLifeError } = await load(".", condition);
    const details = { file: "a.rle", line: 2, generation: 3n };
    const error = new HashLifeError("time-limit", "why", details);
    expect(error).toBeInstanceOf(Error);
    expect(error).toMatchObject({ name: "HashLifeError", code: "time-limit", reason: "why", ...details });
  });
});

test("hashlife/node keeps its exports, and shares its classes with hashlife", async () => {
  const files = await load("./node", "default");
  const { HashLifeError, Universe } = await load(".", "node");
  expect(missing(files, NODE_FUNCTIONS)).toEqual([]);
  expect(files.readUniverse(join(ROOT, "patterns", "glider.rle"))).toBeInstanceOf(Universe);
  expect(() => files.readUniverse(join(ROOT, "patterns", "missing.rle"))).toThrow(HashLifeError);
});

test("the package still exports its manifest, and installs the command", () => {
  expect(manifest.exports["./package.json"]).toBe("./package.json");
  expect(manifest.bin).toHaveProperty("hashlife");
});

test("the declarations accept every program that the released ones did", () => {
  const tsc = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  const project = join(ROOT, "test", "interface", "types");
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, "-p", project], { encoding: "utf8" });
  expect(stdout + stderr).toBe("");
  expect(status).toBe(0);
});
