import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hardTable, table } from "../rules/check/support.js";
import { hashlife, scratchFolder } from "../support/cli.js";
import { filesIn, injecting, midJob, raise, textOf } from "./support.js";

const SHOT = `${table("3 oneDimensional none", "0,1,0,1", "1,0,0,0", "0,1,2,2,2", "1,0,0,2")}@NAMES\n1 shot\n2 wall\n`;

function folder() {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "Test.rule"), SHOT);
  writeFileSync(join(cwd, "shot.rle"), "x = 10, y = 1, rule = Test\nA8.B!\n");
  return cwd;
}

test("rule gives findings, unused lines and a counterexample at once, and warns only of the states", () => {
  const args = ["rule", "Test", "--used-by", "shot.rle", "-g", "7", "--against", "W0", "--json"];
  const { status, json, stderr } = hashlife(args, { cwd: folder() });
  expect(json).toEqual([
    {
      rule: "Test",
      ruleSource: expect.stringMatching(/Test\.rule$/),
      states: 3,
      neighborhood: "oneDimensional",
      findings: [
        { line: 8, kind: "surplus", message: expect.any(String) },
        { line: 9, kind: "unreachable", message: expect.stringContaining("line 7 takes 1,0,0") },
      ],
      unusedLines: [8, 9],
      equal: false,
      counterexample: { cells: [0, 0, 0, 0, 0, 0, 0, 1, 0], next: [1, 0] },
    },
  ]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^[^\n]*only states 0 to 1 were compared\n$/)]);
});

test("findings leave the status 0, and the tree that is written is the same rule", () => {
  const cwd = folder();
  expect(hashlife(["rule", "Test.rule", "-o", "Tree.rule"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(textOf(cwd, "Tree.rule")).toMatch(/^@RULE Tree\n.*@TREE\n.*@NAMES\n1 shot\n2 wall\n$/s);
  const { status, stdout, stderr } = hashlife(["rule", "Tree.rule", "--against", "Test.rule"], { cwd });
  expect([status, stdout]).toEqual([0, expect.stringContaining("Test: equal on every neighbourhood")]);
  expect(stderr).toContain("Test.rule:8: found more than the 4 entries");
});

test("explain gives the cells and the line, and the rule's doubt once", () => {
  const cwd = folder();
  const { json, stderr } = hashlife(["explain", "shot.rle", "--at", "8,0", "-g", "7", "--json"], { cwd });
  expect(json).toMatchObject([
    { generation: "7", cells: [0, 1, 2], next: 2, line: 8, text: "0,1,2,2,2", variables: {} },
  ]);
  expect(stderr.match(/warning/g)).toHaveLength(1);
  const { stdout } = hashlife(["explain", "shot.rle", "--at", "9,0"], { cwd });
  expect(stdout).toMatch(/next +2 \(wall\), unchanged\n.* 0 \[2\] 0\n.*No line matches/s);
});

test.each([
  [["Test", "--used-by", "shot.rle"], "--used-by and -g go together"],
  [["Test.rule", "-o", "Test.rule"], "would overwrite Test.rule"],
  [["Life", "--against", "Bosco's Rule", "-o", "Tree.rule"], "--against: R5,C0,M1,S34..58,B34..45,NM reaches 5 cells"],
  [["Bad.rule"], "Bad.rule:6: state 3 is out of range"],
])("rule %s is refused, and writes nothing", (args, words) => {
  const cwd = folder();
  writeFileSync(join(cwd, "Bad.rule"), table("3 oneDimensional none", "1,0,0,3"));
  expect(hashlife(["rule", ...args], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expect([filesIn(cwd), textOf(cwd, "Test.rule")]).toEqual([["Bad.rule", "Test.rule", "shot.rle"], SHOT]);
});

test("a table that cannot be settled gives status 3, or 130 if it is interrupted, and no findings", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "Hard.rule"), hardTable());
  expect(hashlife(["rule", "Hard.rule", "--memory", "128K", "--json"], { cwd })).toMatchObject({
    status: 3,
    json: [{ error: { code: "memory-limit" } }],
  });
  const env = injecting(midJob(raise("SIGINT")));
  expect(hashlife(["rule", "Hard.rule"], { cwd, env })).toMatchObject({ status: 130, stdout: "" });
});
