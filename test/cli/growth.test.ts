import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hashlife, scratchFolder } from "../support/cli.js";
import { injecting, tickingClock } from "./support.js";

const DIEHARD = ["growth", "diehard", "-g", "130", "--samples", "2"];

test("growth prints a table, or a line of JSON for each sample", () => {
  expect(hashlife(DIEHARD).stdout.split("\n")).toEqual([
    "generation  population  x  y  width  height",
    "         0           7  0  0      8       3",
    "       130           0  -  -      -       -",
    "",
  ]);
  expect(hashlife([...DIEHARD, "--json"]).json).toEqual([
    { generation: "0", population: "7", bounds: { x: "0", y: "0", width: "8", height: "3" } },
    { generation: "130", population: "0", bounds: null },
  ]);
});

test("growth writes a CSV file or a plot", () => {
  const cwd = scratchFolder();
  hashlife([...DIEHARD, "-o", "a.csv"], { cwd });
  expect(readFileSync(join(cwd, "a.csv"), "utf8")).toBe(
    "generation,population,x,y,width,height\n0,7,0,0,8,3\n130,0,,,,\n",
  );
  hashlife(["growth", "max", "-g", "2^20", "--log", "-o", "a.svg"], { cwd });
  expect(readFileSync(join(cwd, "a.svg"), "utf8")).toContain("final slope 2.00");
});

test("a time limit keeps the samples taken so far", () => {
  const { status, json } = hashlife("growth max --rule B34/S34 -g 1e30 --time-limit 1 --json".split(" "), {
    env: injecting(tickingClock(5)),
  });
  expect(status).toBe(3);
  expect(json).toMatchObject([{ generation: "0" }, { error: { code: "time-limit" } }]);
});

test.each([
  ["-o a.png", "ends in .csv or .svg"],
  ["-o none/a.csv", "cannot write"],
  ["--samples 1e6", "expected 1 to 100000"],
])("growth %s is refused before the pattern is read", (flags, message) => {
  const { status, stderr } = hashlife(["growth", "missing.rle", "-g", "1", ...flags.split(" ")], {
    cwd: scratchFolder(),
  });
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});
