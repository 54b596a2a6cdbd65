import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { renderGif, renderPng, renderSvg } from "../../src/index.js";
import { bundled } from "../render/support.js";
import { hashlife, scratchFolder } from "../support/cli.js";

test("render without -o draws on standard output", () => {
  const { stdout, status } = hashlife(["render", "-", "-g", "4", "--size", "3x2"], { input: "bo$2bo$3o!" });
  expect([stdout, status]).toEqual([" ▀▄\n▀▀▀\n", 0]);
});

test.each([
  ["a.png", renderPng],
  ["a.svg", renderSvg],
  ["a.GIF", renderGif],
])("render writes to %s what the library draws", (file, draw) => {
  const cwd = scratchFolder();
  const args = ["render", "lwss", "-g", "9", "--size", "90x60", "--region", "-10,-5,30,2e1", "-o", file, "--json"];
  expect(hashlife(args, { cwd }).json).toMatchObject([{ output: file, generation: "9" }]);
  const region = { x: -10, y: -5, width: 30, height: 20 };
  const expected = draw(bundled("lwss").advance(9), { width: 90, height: 60, region });
  expect(readFileSync(join(cwd, file)).equals(Buffer.from(expected))).toBe(true);
});

test.each([
  ["-o a.jpg", "ends in .png, .svg or .gif"],
  ["-o none/a.png", "cannot write"],
  ["-o a.png --size 99999x2", "expected 1 to 16384"],
  ["-o a.png --frames 3", "need -o FILE.gif"],
  ["-o a.gif --frames 1e9", "expected 1 to 10000"],
  ["--region 1,2,3", "expected X,Y,W,H"],
  ["--json", "needs -o FILE"],
])("render %s is refused before the pattern is read", (flags, message) => {
  const cwd = scratchFolder();
  const { status, stderr } = hashlife(["render", "missing.rle", ...flags.split(" ")], { cwd });
  expect(stderr).toContain(message);
  expect([status, readdirSync(cwd)]).toEqual([2, []]);
});
