import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { ROOT, scratchFolder } from "../support/cli.js";

const PROGRAM = `
import { renderGif, renderPng, Universe } from "hashlife";
import { readUniverse, writeUniverse } from "hashlife/node";

writeUniverse(Universe.parse("bo$2bo$3o!").advance(10n ** 30n), "far.mc.gz");
const glider = readUniverse("far.mc.gz", { threads: 3 });
// A long job starts the helper threads like this.
for (let i = 0; i < 2; i++) glider.world.store.workers.start();
console.log(glider.advance(4).population, glider.stats.threads, renderPng(glider)[1], renderGif(glider)[0]);
`;

test.each([
  ["cjs", "program.cjs"],
  ["esm", "program.mjs"],
] as const)("the library runs, on one thread, when esbuild has bundled it for Node as %s", async (format, name) => {
  const outfile = join(scratchFolder(), name);
  const stdin = { contents: PROGRAM, resolveDir: ROOT };
  await build({ stdin, bundle: true, platform: "node", format, outfile, logLevel: "error" });
  const { status, stdout, stderr } = spawnSync(process.execPath, [outfile], {
    cwd: join(outfile, ".."),
    encoding: "utf8",
  });
  expect([stdout, status]).toEqual(["5n 1 80 71\n", 0]);
  expect(stderr.match(/runs on one thread/g)).toHaveLength(1);
});
