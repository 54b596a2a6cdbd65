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
echo "$machine" >> "$HOME/calls"
[ "$machine" = down ] && exit 255
cd "$HOME" && exec sh -c "$*"
`;

test.skipIf(!hasParallel)("the recipe for many machines carries rules, retries, resumes and deletes no pattern", () => {
  const home = scratchFolder();
  for (const folder of ["bin", "patterns", "tmp"]) mkdirSync(join(home, folder));
  writeFileSync(join(home, "bin", "ssh"), SSH, { mode: 0o755 });
  symlinkSync(CLI, join(home, "bin", "hashlife"));
  writeFileSync(join(home, "machines.txt"), "1/down\n1/one\n1/two\n");
  const patterns = {
    "Turn.rule": turnsInto(2),
    "a blinker.rle": "x = 3, y = 1\n3o!",
    "bad.rle": "x = 1, y = 1\nC!",
    "cell.rle": "x = 1, y = 1, rule = Turn\nA!",
  };
  for (const [name, text] of Object.entries(patterns)) writeFileSync(join(home, "patterns", name), text);
  const recipe = /^```sh\n(for file in .*?)^```$/ms.exec(textOf(ROOT, "docs", "long-runs.md"))?.[1] ?? "false";
  const PATH = [join(home, "bin"), dirname(process.execPath), process.env.PATH].join(delimiter);
  const env = { PATH, HOME: home, TMPDIR: join(home, "tmp"), PARALLEL_SSH: join(home, "bin", "ssh") };
  const batch = () => spawnSync("sh", ["-c", recipe], { cwd: home, env }).status;
  const results = () =>
    textOf(home, "results.jsonl")
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line))
      .map(({ file, kind, error }) => `${file}: ${kind ?? error.code}`);

  expect(batch()).toBe(1);
  expect(textOf(home, "calls")).toContain("down");
  expect(results().sort()).toEqual([
    "patterns/a blinker.rle: oscillator",
    "patterns/bad.rle: bad-input",
    "patterns/cell.rle: still life",
  ]);
  writeFileSync(join(home, "patterns", "bad.rle"), "x = 2, y = 2\n2o$2o!");
  expect(batch()).toBe(0);
  expect(results().slice(3)).toEqual(["patterns/bad.rle: still life"]);
  expect(filesIn(join(home, "patterns"))).toEqual(Object.keys(patterns));
  expect(filesIn(join(home, "tmp"))).toEqual([]);
});
