import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hashlife, ROOT, scratchFolder, startHashlife } from "../support/cli.js";

const BLOCKS = join(ROOT, "test/analysis/faults/blocks-12.mc");

test("find counts, and lists until its reader leaves", async () => {
  expect(hashlife(["find", BLOCKS, "block", "--json"]).json).toEqual([{ count: "262144" }]);
  const cwd = scratchFolder();
  hashlife(["edit", "glider", "--rotate", "90", "--advance", "1", "--tile", "1e20x1e20@8,8", "-o", "many.mc"], { cwd });
  const { child, ended } = startHashlife(["find", "many.mc", "glider", "--list", "--json"], { cwd });
  child.stdout.once("data", () => child.stdout.destroy());
  const { status, stdout } = await ended;
  expect([status, stdout.split("\n")[1]]).toEqual([0, '{"x":"7","y":"0","phase":1,"orientation":"rotate-90"}']);
});

test("a target and its replacement are read under the pattern's rule, and not centred on its grid", () => {
  const cwd = scratchFolder();
  const table = "@RULE Frozen\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\n";
  writeFileSync(join(cwd, "whole.rle"), `x = 9, y = 1, rule = Frozen:T20,20\nAB5.BA!\n${table}`);
  writeFileSync(join(cwd, "new.rle"), "x = 3, y = 1, rule = Unknown\n2.C!");
  const { status, stdout, stderr } = hashlife(["replace", "whole.rle", "-", "new.rle", "-o", "-", "--json"], {
    cwd,
    input: "x = 2, y = 1\nAB!",
  });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Pos=-2,0\n.*\nC3\.C!/)]);
  expect(stderr).toContain('{"count":"2"}');
});

test("diff answers with its status, and writes a pattern or a picture", () => {
  const cwd = scratchFolder();
  const edited = hashlife(["edit", "lwss", "--add", "block@-9,0", "--shift", "-3,2^70", "-o", "b.mc", "--json"], {
    cwd,
  });
  expect(edited.json[0]).toMatchObject({ rule: "B3/S23", generation: "0", population: "13" });
  const { status, json } = hashlife(["diff", "lwss", "b.mc", "--align", "--json", "-o", "d.svg"], { cwd });
  const bounds = { x: "-9", y: "0", width: "2", height: "2" };
  expect([status, json[0]]).toMatchObject([1, { equal: false, cells: "4", bounds, dx: "-3", dy: String(2n ** 70n) }]);
  expect(readFileSync(join(cwd, "d.svg"), "utf8")).toContain('fill="#50b4ff"');
  const same = hashlife(["diff", "block", "xs4_33", "-o", "d.rle", "--json"], { cwd });
  expect([same.status, same.json]).toEqual([0, [{ equal: true, cells: "0", bounds: null }]]);
  expect(existsSync(join(cwd, "d.rle"))).toBe(true);
});

test.each([
  ["find - -", "only one pattern can come from standard input"],
  ["find block -", "-: this is empty"],
  ["diff block block -o d.jpg", "or for a picture"],
  ["edit block --add glider -o x.rle", "expected PATTERN@X,Y"],
])("%s is refused", (command, message) => {
  const { status, stderr } = hashlife(command.split(" "), { cwd: scratchFolder(), input: "x = 0, y = 0\n!" });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
