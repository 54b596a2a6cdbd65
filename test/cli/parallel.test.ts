import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, ROOT, scratchFolder } from "../support/cli.js";
import { filesIn, textOf, turnsInto } from "./support.js";

const hasParallel = spawnSync("parallel", ["--version"], { encoding: "utf8" }).stdout?.startsWith("GNU parallel");

/** Stands in for ssh: every machine shares this home folder, and one of them is down. */
const SSH = `#!/bin/sh
machine=$1; shift; [ "$1" = -- ] && shift
[ "$machine" = down ] && exit 255
cd "$HOME" && SHELL=/bin/sh exec sh -c "$*"
`;

test.skipIf(!hasParallel)("the recipe for many machines carries rules, retries, resumes and deletes no pattern", () => {
  const home = scratchFolder();
  for (const folder of ["bin", "patterns"]) mkdirSync(join(home, folder));
  writeFileSync(join(home, "bin", "ssh"), SSH, { mode: 0o755 });
  symlinkSync(CLI, join(home, "bin", "hashlife"));
  writeFileSync(join(home, "machines.txt"), "down\none\ntwo\n");
  const patterns = {
    "Turn.rule": turnsInto(2),
    "a blinker.rle": "x = 3, y = 1\n3o!",
    "bad.rle": "x = 1, y = 1\nC!",
    "cell.rle": "x = 1, y = 1, rule = Turn\nA!",
  };
  for (const [name, text] of Object.entries(patterns)) writeFileSync(join(home, "patterns", name), text);
  const recipe = /^```sh\n(copy=.*?)^```$/ms.exec(textOf(ROOT, "docs", "long-runs.md"))?.[1] ?? "false";
  const PATH = [join(home, "bin"), dirname(process.execPath), process.env.PATH].join(delimiter);
  const env = { PATH, HOME: home, PARALLEL_SSH: join(home, "bin", "ssh") };
  const batch = () => spawnSync("sh", ["-c", recipe], { cwd: home, env });
  const results = () =>
    textOf(home, "results.jsonl")
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line))
      .map(({ file, kind, error }) => `${file}: ${kind ?? error.code}`);

  batch();
  // The last try of the bad pattern may be on the machine that is down, which leaves no line.
  expect(
    results()
      .filter((line) => line !== "patterns/bad.rle: bad-input")
      .sort(),
  ).toEqual(["patterns/a blinker.rle: oscillator", "patterns/cell.rle: still life"]);
  const lines = results().length;
  writeFileSync(join(home, "patterns", "bad.rle"), "x = 2, y = 2\n2o$2o!");
  batch();
  expect(results().slice(lines)).toEqual(["patterns/bad.rle: still life"]);
  expect(filesIn(join(home, "patterns"))).toEqual(Object.keys(patterns));
  expect(filesIn(home).filter((name) => name.startsWith("hashlife-batch"))).toEqual([]);
});
