import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readUniverse } from "../../src/node/index.js";
import { hashlife, scratchFolder } from "../support/cli.js";
import { bundled } from "../support/universes.js";
import { injecting, isWindows, shell, textOf, tickingClock } from "./support.js";

const input = "x = 5, y = 1, rule = WireWorld\nBA3C!";

test("growth counts the states of a region, and heads a CSV file with their numbers", () => {
  const cwd = scratchFolder();
  hashlife("growth - -g 2 --region 2,0,2,1 -o a.csv".split(" "), { cwd, input });
  expect(textOf(cwd, "a.csv")).toBe(
    "generation,population,x,y,width,height,state1,state2,state3\n0,2,2,0,2,1,0,0,2\n1,2,2,0,2,1,1,0,1\n2,2,2,0,2,1,1,1,0\n",
  );
});

test("run says that a condition was not met with status 0, and resume counts the states too", () => {
  const cwd = scratchFolder();
  const { status, json } = hashlife("run - -g 2 --until-change 4,0,1,1 --json".split(" "), { input });
  const populations = { 1: "1", 2: "1", 3: "3" };
  expect([status, json]).toMatchObject([0, [{ generation: "2", met: false, populations }]]);
  hashlife("run - -g 2 --checkpoint job.mc".split(" "), { cwd, input });
  expect(hashlife("resume job.mc --json".split(" "), { cwd }).json).toMatchObject([{ populations }]);
});

test("a wait that runs out of time saves where it got to", () => {
  const cwd = scratchFolder();
  const args = "run gosper-gun -g 1e9 --until-population 1e6 --time-limit 1 -o kept.mc".split(" ");
  expect(hashlife(args, { cwd, env: injecting(tickingClock(1)) }).status).toBe(3);
  const kept = readUniverse(join(cwd, "kept.mc"));
  expect(kept.generation).toBeGreaterThan(0n);
  expect(kept.equals(bundled("gosper-gun").advance(kept.generation))).toBe(true);
});

test("a probe that runs out of time keeps its samples", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "blinker.rle"), "3o!");
  const args = "probe blinker.rle --at 0,0 --at 1,-1 -g 1e30 --time-limit 0.1 -o a.csv".split(" ");
  expect(hashlife(args, { cwd, env: injecting(tickingClock(1)) }).status).toBe(3);
  expect(textOf(cwd, "a.csv")).toMatch(/^generation,x0y0,x1y-1\n0,1,0\n1,0,1\n2,1,0\n[\s\S]*,[01],[01]\n$/);
});

test.skipIf(isWindows)("an endless probe ends when its reader leaves", () => {
  const { status, stdout } = shell("echo '3o!' | hashlife probe - --at 0,0 -g 1e30 --json | head -2", scratchFolder());
  expect([status, stdout]).toEqual([0, '{"generation":"0","states":[1]}\n{"generation":"1","states":[0]}\n']);
});

test.skipIf(isWindows)("a probe waits for a reader that is behind, and loses no line", () => {
  const cwd = scratchFolder();
  // Its 6 MB of lines do not fit in the pipe, and the file is finished only after the last of them has been made.
  const probe = `echo '3o!' | hashlife probe - --at 0,0 ${"--at 9,9 ".repeat(999)} -g 3000 --json -o a.csv`;
  const { stdout } = shell(`${probe} | (read -r line; sleep 1; ls a.csv; wc -l; ls a.csv)`, cwd);
  expect(stdout.trim().split(/\s+/)).toEqual(["3000", "a.csv"]);
});

test.each([
  ["run missing.rle -g 9 --every 2", "--every needs --until-change"],
  ["run missing.rle -g 9 --until-change 0,0,0,1", "expected at least 1 by 1"],
  ["run missing.rle -g 9 --until-population 5 --checkpoint job.mc", "a checkpoint holds no condition"],
  ["probe missing.rle -g 9 --at 1", "expected X,Y"],
  ["probe missing.rle -g 9 --at 1,1 -o a.txt", "ends in .csv"],
])("%s is refused before the pattern is read", (line, message) => {
  const { status, stderr } = hashlife(line.split(" "), { cwd: scratchFolder() });
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});
