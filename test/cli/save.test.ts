import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readUniverse } from "../../src/node/index.js";
import { hashlife, scratchFolder } from "../support/cli.js";
import { bundled } from "../support/universes.js";
import { before, filesIn, injecting, isWindows, shell, textOf, turnsInto } from "./support.js";

/** A clock that stands still until the first bytes are written, and is then an hour on. */
const SLOW_WRITE = injecting(
  `let now = 0; performance.now = () => now; ${before("fs.writeFileSync", 1, "now = 3.6e6;")}`,
);

test("each result that its format cannot hold is kept as a macrocell file, under a free name", () => {
  const cwd = scratchFolder();
  const run = (generations: string) => hashlife(["run", "max", "-g", generations, "-o", "big.cells"], { cwd });
  expect(run("1e6")).toMatchObject({ status: 2, stderr: expect.stringMatching(/in big.cells.mc instead.*limit/s) });
  expect(run("2e6").stderr).toContain("in big.cells.2.mc instead");
  expect(filesIn(cwd)).toEqual(["big.cells.2.mc", "big.cells.mc"]);
  expect(readUniverse(join(cwd, "big.cells.mc")).equals(bundled("max").advance(1e6))).toBe(true);
  expect(readUniverse(join(cwd, "big.cells.2.mc")).equals(bundled("max").advance(2e6))).toBe(true);
});

test("a result whose folder has gone is kept in the current one", () => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "out"));
  const env = injecting(before("fs.fsyncSync", 1, 'fs.rmSync("out", { recursive: true });'));
  expect(hashlife(["run", "acorn", "-g", "9", "-o", "out/a.rle"], { cwd, env }).status).toBe(2);
  expect(readUniverse(join(cwd, "hashlife-result.mc")).equals(bundled("acorn").advance(9))).toBe(true);
});

test.skipIf(isWindows).each(["convert sir-robin a.cells", "render sir-robin -o a.svg", "growth acorn -g 999 -o a.svg"])(
  "a full disk leaves the old file of %s, and nothing else",
  (args) => {
    const cwd = scratchFolder();
    const name = args.slice(args.lastIndexOf(" ") + 1);
    writeFileSync(join(cwd, name), "old");
    const { status, stderr } = shell(`ulimit -f 1; hashlife ${args}`, cwd);
    expect([status, stderr]).toEqual([2, `error: ${name}: cannot write: the file would be too large\n`]);
    expect([filesIn(cwd), textOf(cwd, name)]).toEqual([[name], "old"]);
  },
);

describe("a write that outlasts the time limit", () => {
  test("ends convert with status 3 and no file", () => {
    const cwd = scratchFolder();
    hashlife(["run", "max", "-g", "4000", "-o", "max.mc"], { cwd });
    expect(hashlife(["convert", "max.mc", "a.rle", "--time-limit", "5"], { cwd, env: SLOW_WRITE }).status).toBe(3);
    expect(filesIn(cwd)).toEqual(["max.mc"]);
  });

  test.each(["--checkpoint", "-o"])("is given up for %s if the run has not begun", (flag) => {
    const cwd = scratchFolder();
    // No step of these scattered cells fits, and their macrocell file is written in several pieces.
    const cells = Array.from({ length: 3000 }, (_, i) => `${i ** 3} ${(7 * i) ** 2}\n`).join("");
    const args = ["run", "-", "-g", "1", "--rule", "B1/S", flag, "a.mc", "--time-limit", "5", "--memory", "2M"];
    const { status, stderr } = hashlife(args, { cwd, input: `#Life 1.06\n${cells}`, env: SLOW_WRITE });
    expect([status, stderr]).toEqual([3, expect.stringContaining("stopped at generation 0")]);
    expect(filesIn(cwd)).toEqual([]);
  });

  test("gives way to a macrocell file after a run", () => {
    const cwd = scratchFolder();
    const args = ["run", "max", "-g", "4000", "-o", "a.rle", "--time-limit", "5", "--json"];
    const { status, json } = hashlife(args, { cwd, env: SLOW_WRITE });
    expect([status, json]).toMatchObject([3, [{ error: { code: "time-limit", generation: "4000" } }]]);
    expect(filesIn(cwd)).toEqual(["a.rle.mc"]);
    expect(readUniverse(join(cwd, "a.rle.mc")).equals(bundled("max").advance(4000))).toBe(true);
  });
});

describe("a file that will not reopen under its rule", () => {
  const WIREWORLD = bundled("wireworld-clock").world.store.rule.source?.text ?? "";
  function runWith(table: string, ...output: string[]) {
    const cwd = scratchFolder();
    mkdirSync(join(cwd, "edited"));
    writeFileSync(join(cwd, "edited", "WireWorld.rule"), table);
    return hashlife(["run", "wireworld-clock", "--rule", "edited/WireWorld.rule", "-g", "5", "-o", ...output], { cwd });
  }
  const EDITED = WIREWORLD.replace("3, 1,any1,", "3, 1,1,");

  test.each(["x.rle", "x.mc", "-"])("is warned of, with the way out: %s", (output) => {
    expect(runWith(EDITED, output).stderr).toMatch(/^warning: .* another table called WireWorld.*--embed-rule/);
  });

  test.each([
    ["the rule is embedded", EDITED, ["x.rle", "--embed-rule"]],
    ["the table lies beside it", EDITED, ["edited/x.rle"]],
    ["only a comment differs", WIREWORLD.replace("Brian", "B."), ["x.rle"]],
  ])("is not one if %s", (_why, table, output) => {
    expect(runWith(table, ...output)).toMatchObject({ status: 0, stderr: "" });
  });

  test("is one whose rule is embedded where Golly does not look", () => {
    expect(runWith(EDITED, "x.rle.gz", "--embed-rule").stderr).toMatch(/^warning: x.rle.gz .*Golly.*plain .rle/);
  });

  test("is one that leaves out a table which came inside the pattern", () => {
    const input = `x = 1, y = 1, rule = Turn\nA!\n${turnsInto(2)}`;
    const { stderr } = hashlife(["convert", "-", "x.rle"], { cwd: scratchFolder(), input });
    expect(stderr).toMatch(/^warning: x.rle lacks the rule Turn.*--embed-rule/);
  });
});
