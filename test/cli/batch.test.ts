import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { hashlife, scratchFolder } from "../support/cli.js";
import { exploding, injecting, isWindows, midJob, raise, tickingClock } from "./support.js";

const BLOCK = "x = 2, y = 2\n2o$2o!\n";
const GLIDER = "5, B3/S23, 1, 1, 4, bo$2bo$3o!";

test("verify --all checks each line's own claim in any direction, and goes on past a false or a bad one", () => {
  const lines = [
    GLIDER,
    "5, B3/S23, 1, 0, 4, bo$2bo$3o!",
    "5, B9, 1, 1, 4, o!",
    "9, B38/S23, 0, 2, 4, bo2bo$o$o3bo$4o!",
  ];
  const { status, json } = hashlife(["verify", "--all", "-", "--json"], { input: `# Ships\n${lines.join("\n")}` });
  expect(status).toBe(2);
  expect(json).toMatchObject([
    { file: "-", index: 1, line: 2, rule: "B3/S23", verified: true, stats: { loadSeconds: expect.any(Number) } },
    { file: "-", index: 2, verified: false, reason: expect.stringContaining("c/4 diagonal") },
    { file: "-", index: 3, error: { code: "bad-input", line: 4 } },
    { file: "-", index: 4, rule: "B38/S23", verified: true, dx: "-2" },
  ]);
});

test("an entry with no claim, or one that the algorithm cannot run, is named and passed over", () => {
  const input = `${BLOCK}1, WireWorld, 0, 0, 1, C!\n${GLIDER}`;
  expect(hashlife(["verify", "--all", "-", "--algorithm", "streams"], { input })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^error: -:1: .*give --period\nerror: -:3: the streams algorithm cannot run .*\n$/),
    stdout: expect.stringMatching(/^- #3: verified: .*\n$/),
  });
});

test("a bad --rule is reported once, and not for every entry", () => {
  const { status, stderr } = hashlife(["census", "--all", "-", "--rule", "B9"], { input: BLOCK + BLOCK });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: --rule: .*\n$/)]);
});

test("the index counts afresh in each file, and without --all the first pattern is used, with a warning", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "two.rle"), `${BLOCK}#N Blinker\nx = 3, y = 1\n3o!\n`);
  writeFileSync(join(cwd, "two.zip"), zipSync({ "a.sss": strToU8(GLIDER), "b.rle": strToU8(BLOCK) }));
  const args = ["census", "two.rle", "two.zip", "--json"];
  const all = hashlife([...args, "--all"], { cwd });
  expect([all.status, all.stderr]).toEqual([0, ""]);
  expect(all.json).toMatchObject([
    { file: "two.rle", index: 1, objects: { xs4_33: 1 } },
    { file: "two.rle", index: 2, name: "Blinker", objects: { xp2_7: 1 } },
    { file: "two.zip", index: 1, member: "a.sss", objects: { xq4_153: 1 } },
    { file: "two.zip", index: 2, member: "b.rle", objects: { xs4_33: 1 } },
  ]);
  const firsts = hashlife(args, { cwd });
  expect(firsts.json.map(({ objects }) => objects)).toEqual([{ xs4_33: 1 }, { xq4_153: 1 }]);
  expect(firsts.stderr).toMatch(/^warning: two.rle:4: .*--all.*\nwarning: two.zip: only a.sss .*--all.*\n$/);
});

test("identify --all --no-stats names the entries of a Lexicon page, and leaves out the statistics", () => {
  const input = ":blinker: (p2)\n\t***\n:block: (p1)\n\t**\n\t**\n";
  expect(hashlife(["identify", "--all", "--no-stats", "-"], { input }).stdout).toBe(
    "- #1 (blinker): oscillator, period 2\n- #2 (block): still life\n",
  );
});

const ENDLESS_SEARCH = ["identify", "--all", "-", "--max-generations", "1e30", "--json"];

test("each entry has the time limit to itself", () => {
  const options = { input: exploding().write() + BLOCK, env: injecting(tickingClock(10)) };
  expect(hashlife([...ENDLESS_SEARCH, "--time-limit", "2"], options)).toMatchObject({
    status: 3,
    json: [
      { index: 1, error: { code: "time-limit" } },
      { index: 2, kind: "still life" },
    ],
  });
});

test("a time limit that passes while an entry is being found costs only that entry", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "two.rle"), BLOCK + BLOCK);
  const args = ["identify", "--all", "two.rle", "--time-limit", "0.001", "--json"];
  const { json } = hashlife(args, { cwd, env: injecting(tickingClock(2)) });
  expect(json).toMatchObject([1, 2].map((index) => ({ index, error: { code: "time-limit" } })));
});

test.skipIf(isWindows)("an interruption ends the collection", () => {
  const options = { input: exploding().write() + BLOCK, env: injecting(midJob(raise("SIGINT"))) };
  expect(hashlife(ENDLESS_SEARCH, options)).toMatchObject({ status: 130, json: [{ error: { code: "interrupted" } }] });
});
