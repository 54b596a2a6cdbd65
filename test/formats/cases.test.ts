import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const rows = readFileSync(path("cases/expected.tsv"), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((row) => row.split("\t"));

const CAUSES = {
  "wrong-level.mc": /wrong-level\.mc:4: a level-5 node has a level-3 child/,
  "bad-state.rle": /BadState\.rule:6: state 2/,
  "restless.rle": /empty space/i,
  "wiki-page.rle": /raw/i,
  "not-a-pattern.rle": /web page/,
  "endless-run.rle": /run of live cells .* limit/,
};

function run(file, generations) {
  const args = [path("../../dist/cli.js"), "run", path(`cases/${file}`), "-g", generations, "--json"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  return { status, stderr, result: JSON.parse(stdout) };
}

test.each(rows.filter(([, , expected]) => expected !== "refused"))(
  "%s after %s generations has %s",
  (file, generations, expected) => {
    const { status, stderr, result } = run(file, generations);
    expect([status, stderr]).toEqual([0, ""]);
    const facts = Object.fromEntries(expected.split(" ").map((fact) => fact.split("=")));
    expect({ population: result.population, ...result.bounds }).toMatchObject(facts);
  },
);

test.each(rows.filter(([, , expected]) => expected === "refused"))(
  "%s is refused with its cause",
  (file, generations) => {
    const { status, stderr, result } = run(file, generations);
    expect([status, result.error.code]).toEqual([2, "bad-input"]);
    expect(stderr).toMatch(CAUSES[file]);
  },
);
