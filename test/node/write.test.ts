import { once } from "node:events";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { gunzipSync, inflateRawSync } from "node:zlib";
import { expect, test } from "vitest";
import { writeUniverse } from "../../src/node/index.js";
import { Spool } from "../../src/node/spool.js";
import { ROOT, scratchFolder } from "../support/cli.js";
import { bundled } from "../support/universes.js";

const isWindows = process.platform === "win32";

test.skipIf(isWindows).each([0o664, 0o600, 0o777])("a file that is overwritten keeps its mode, %i", (mode) => {
  const path = join(scratchFolder(), "a.rle");
  writeFileSync(path, "old");
  chmodSync(path, mode);
  writeUniverse(bundled("glider"), path);
  expect([statSync(path).mode & 0o777, readFileSync(path, "utf8")]).toEqual([mode, bundled("glider").write()]);
});

test.skipIf(isWindows)("a link is written through, whether or not its target exists", () => {
  const folder = scratchFolder();
  symlinkSync("target.rle", join(folder, "link.rle"));
  for (const name of ["glider", "acorn"]) {
    writeUniverse(bundled(name), join(folder, "link.rle"));
    expect(readFileSync(join(folder, "target.rle"), "utf8")).toBe(bundled(name).write());
    expect(lstatSync(join(folder, "link.rle")).isSymbolicLink()).toBe(true);
  }
});

test.skipIf(isWindows)("a name of the greatest length can be written", () => {
  const folder = scratchFolder();
  const name = `${"a".repeat(251)}.rle`;
  writeUniverse(bundled("glider"), join(folder, name));
  expect(readdirSync(folder)).toEqual([name]);
});

test("a .gz file of many blocks is one gzip member", () => {
  const path = join(scratchFolder(), "a.cells.gz");
  const universe = bundled("max").advance(2000);
  writeUniverse(universe, path);
  const [bytes, text] = [readFileSync(path), Buffer.from(universe.write("cells"))];
  expect(text.length).toBeGreaterThan(2 ** 21);
  expect([gunzipSync(bytes).equals(text), inflateRawSync(bytes.subarray(10, -8)).equals(text)]).toEqual([true, true]);
});

test("a spool gives back more than it keeps in memory, and leaves no file", () => {
  const folder = scratchFolder();
  const spool = new Spool(folder);
  const chunks = Array.from({ length: 12 }, (_, index) => Buffer.alloc(3_333_333, index));
  for (const chunk of chunks) spool.add(chunk);
  expect(readdirSync(folder)).toHaveLength(1);
  expect(Buffer.concat([...spool.chunks()]).equals(Buffer.concat(chunks))).toBe(true);
  spool.close();
  expect(readdirSync(folder)).toEqual([]);
});

test.skipIf(isWindows)("each write to one path from two threads is whole", async () => {
  const folder = scratchFolder();
  const path = join(folder, "a.rle");
  const texts = ["glider", "sir-robin"].map((name) => bundled(name).write());
  const [library, node] = ["index.node.js", "node.js"].map((name) => pathToFileURL(join(ROOT, "dist", name)).href);
  // The threads meet before each write, so that their writes overlap.
  const code = `const { workerData: { library, node, path, text, arrivals }, parentPort } = require("node:worker_threads");
    Promise.all([import(library), import(node)]).then(([{ Universe }, { writeUniverse }]) => {
      const [universe, seen] = [Universe.parse(text), new Set()];
      for (let round = 1; round <= 60; round++) {
        if (Atomics.add(arrivals, 0, 1) % 2 === 0) Atomics.wait(arrivals, 0, 2 * round - 1);
        else Atomics.notify(arrivals, 0);
        try {
          writeUniverse(universe, path);
          seen.add(require("node:fs").readFileSync(path, "utf8"));
        } catch (error) {
          seen.add(error.message);
        }
      }
      parentPort.postMessage([...seen]);
    });`;
  const arrivals = new Int32Array(new SharedArrayBuffer(4));
  const workers = texts.map(
    (text) => new Worker(code, { eval: true, workerData: { library, node, path, text, arrivals } }),
  );
  const seen = (await Promise.all(workers.map((worker) => once(worker, "message")))).flat(2);
  expect(seen.filter((text) => !texts.includes(text))).toEqual([]);
  expect(readdirSync(folder)).toEqual(["a.rle"]);
});
