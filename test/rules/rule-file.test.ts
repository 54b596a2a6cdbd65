import { serialize } from "node:v8";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { host } from "../../src/base/host.js";
import { runSync } from "../../src/base/job.js";
import { DecisionTree } from "../../src/rules/decision-tree.js";
import { MAX_FILE_LENGTH } from "../../src/rules/model/limits.js";
import { parseRule, ruleFromFile } from "../../src/rules/parse.js";
import { sameRule } from "../support/same-rule.js";

const load = (text) => ruleFromFile({ file: "Test.rule", text });
const header = (symmetries = "none", states = 4) =>
  `@TABLE\nn_states:${states}\nneighborhood:vonNeumann\nsymmetries:${symmetries}\n`;
const TREE_HEADER = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n";
const STILL_TREE = `${TREE_HEADER}1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n`;

function next(text, [c, n, e, s, w]) {
  const tree = new DecisionTree(load(text).kernel);
  const table = new Int32Array(tree.capacity);
  tree.reset(table);
  return tree.learn(table, Uint8Array.of(0, n, 0, w, c, e, 0, s, 0));
}

describe("a table", () => {
  test("takes the first line that matches in any variant, and keeps the state if none does", () => {
    const text = `${header("rotate4")}0,1,0,0,0,2\n0,0,1,0,0,3`;
    expect([next(text, [0, 0, 1, 0, 0]), next(text, [3, 0, 1, 0, 0])]).toEqual([2, 3]);
  });

  test("binds a variable that is written twice, but not two names for one set", () => {
    const text = `${header()}var a={1,2}\nvar b={a}\n0,a,a,0,0,a\n0,a,b,0,0,3`;
    expect([next(text, [0, 2, 2, 0, 0]), next(text, [0, 1, 2, 0, 0])]).toEqual([2, 3]);
  });

  test.each(["rotate4", "permute"])("tries bound values in declared order, outside the symmetry %s", (symmetry) => {
    const text = `${header(symmetry)}var a={2,1}\nvar b={1,2}\n0,a,0,b,0,a`;
    expect([next(text, [0, 1, 0, 2, 0]), next(text, [0, 2, 0, 1, 0])]).toEqual([2, 2]);
  });

  test("changes the bound variable that is first in ASCII order fastest", () => {
    const text = `${header("permute")}var a={1,2}\nvar Z={1,2}\n0,a,a,Z,Z,a`;
    expect(next(text, [0, 1, 1, 2, 2])).toBe(1);
    expect(next(text.replaceAll("Z", "z"), [0, 1, 1, 2, 2])).toBe(2);
  });

  test("under permute finds a match that a greedy choice would miss", () => {
    expect(next(`${header("permute")}var a={1,2}\nvar b={1,3}\n0,a,b,0,0,3`, [0, 1, 2, 0, 0])).toBe(3);
  });

  test("of two states equals the same rule written as B/S", () => {
    expect(sameRule(load(`${header("permute", 2)}010001\n100000`), parseRule("B1/S1234V"))).toBe(true);
  });

  const clean = `@RULE Test\n${header("rotate4")}0,1,0,0,0,2\nvar a={1,3}\n2,a,0,0,0,a\n`;
  test.each([
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["lone CR", clean.replaceAll("\n", "\r")],
    ["a byte-order mark", `\ufeff${clean.replace("@RULE Test\n", "")}`],
    ["blanks at both ends of its lines", clean.replaceAll("\n", " \t\n  ")],
    ["no section heading", clean.replace("@RULE Test\n@TABLE\n", "# a bare table\n")],
    ["comments", clean.replaceAll("\n", " # note\n")],
    ["keys in capitals", clean.replace("n_states:", "N_STATES: ")],
    ["no commas", clean.replace("0,1,0,0,0,2", "010002")],
    ["blanks for commas", clean.replaceAll(",", " ")],
    ["empty and extra entries", clean.replace("2,a,0,0,0,a", "2,,a,0,0,0,a,3,")],
    ["junk after a number", clean.replace("1,3}", "1,3]}")],
    ["a variable without = or braces", clean.replace("a={1,3}", "a 1,3")],
    ["a variable that is redefined", `${clean.replace("var a={1,3}", "var a={1}\nvar a={a,3}")}var a={0}`],
    ["a variable named like a number", clean.replace("var a", "var 7").replace("2,a,0,0,0,a", "2,7,0,0,0,7")],
    ["a one-member variable as output", clean.replace("0,1,0,0,0,2", "var two={2}\n0,1,0,0,0,two")],
    ["an earlier symmetries line", clean.replace("symmetries:", "symmetries:none\nsymmetries:")],
    ["code marks and prose", `My rule:\n[code]\n${clean}[/code]\nIt has 4 states.\n1,0,0,0,0,3`],
    ["code marks on its own lines", `Try [code]${clean.trimEnd()} # last[/code] and\nenjoy`],
    ["only a closing mark", `${clean}[/code]\nThanks!`],
    ["a Markdown fence", `Here:\n\`\`\`text\n${clean}\`\`\`\nThanks!`],
    ["code marks and no heading", `[code]3o![/code]\nin\n[code]${clean.replace(/@.*\n/g, "")}[/code]\nBye`],
    ["code marks in a comment", clean.replace("var a", "# post it as [code]...[/code]\nvar a")],
    ["code marks in its description", clean.replace("@TABLE", "[code]\n3o!\n[/code]\nA ship.\n@TABLE")],
    ["icons and a tree after it", `${clean}@ICONS\nXPM\n${STILL_TREE}`],
  ])("reads the same with %s", (_, text) => {
    expect(sameRule(load(text), load(clean))).toBe(true);
  });
});

test("a tree loads with or without its heading", () => {
  for (const text of [STILL_TREE, STILL_TREE.replace("@TREE", "# bare")]) {
    expect([load(text).family, sameRule(load(text), parseRule("B/S012345678"))]).toEqual(["tree", true]);
  }
});

test("later colours override earlier ones, and senseless lines are skipped", () => {
  const rule = load(
    `${header()}@COLORS\n0 0 0 200 100 0\n3 1 2 3 blue\n0 9 9 9\n4 1 1 1\n1 2\n@NAMES\n2 hot wire\n9 x`,
  );
  expect(rule.colors.join(" ")).toBe("9,9,9 0,0,0 100,50,0 1,2,3");
  expect(rule.stateNames).toEqual([undefined, undefined, "hot wire", undefined]);
});

const everyState = Array.from({ length: 256 }, (_, state) => state).join();

test.each([
  [`${header("none", 2)}1,0,0,0,0,2`, "5: state 2 is out of range: this rule has states 0 to 1"],
  [`${header()}1,0,0,0,0,2\n0,0,0,0,0,1`, "6: the rule turns empty space into live cells"],
  [STILL_TREE.replace("1 0 1", "1 1 1"), "1: the rule turns empty space into live cells"],
  ["From a wiki\n@RULE Test\n@TABLE n_states:3 neighborhood:Moore symmetries:none", "3: the rule's lines were run"],
  ["@TABLE\nn_states:3 neighborhood:Moore symmetries:none", "2: the rule's lines were run together"],
  ["@RULE Test\nn_states:3", "2: expected a line that holds only @TABLE or @TREE"],
  [`${header()}1,0,0,2`, '5: found 4 entries in "1,0,0,2", expected 6 for the vonNeumann neighborhood'],
  [`${header()}1,a,0,0,0,2`, '5: found "a", expected a state or a variable'],
  [`${header()}{1,2},0,0,0,0,2`, '5: found "{1", expected a state or a variable declared earlier: a set needs a var'],
  [`${header()}var a={1,2}\n1,0,0,0,0,a`, '6: found the output "a", expected a state or a variable among the inputs'],
  [`${header()}var a={}`, '5: found "var a={}", expected a name and states'],
  [`${header()}100002\nn_states:2`, "6: n_states changes from 4 to 2"],
  [header("rotate8"), '4: found symmetries "rotate8", expected none, rotate4,'],
  [header("none", 257), '2: found n_states "257", expected a number from 2 to 256'],
  [header().replace("vonNeumann", "Margolus"), '3: found neighborhood "Margolus", expected vonNeumann, Moore,'],
  ["@TABLE\nn_states:2\n100000", '3: found "100000", expected a line "neighborhood:" before it'],
  [`${header("none", 256)}var a={${everyState}}\nvar b={a}\nvar c={a}\nc,a,a,b,b,c`, "8: the table passes the limit"],
  [STILL_TREE.replace("nodes=5", "nodes=1000001"), '4: found num_nodes "1000001", expected a number from 1 to the'],
  [STILL_TREE.replace("3 1 1", "3 1 0"), "7: node 0 has level 1, expected an earlier node of level 2"],
  [STILL_TREE.replace("3 1 1", "3 1 2"), "7: node 2 is not defined yet"],
  [STILL_TREE.replace("3 1 1", "3 1"), "7: found 1 numbers after the level, expected 2"],
  [STILL_TREE.replace("5 3 3\n", ""), "8: found 4 nodes, expected the 5 of num_nodes"],
  [STILL_TREE.replace("5 3 3", "1 0 0"), "9: the last node has level 1, expected the root, of level 5"],
])("faulty file %# is refused with its line and cause", (text, message) => {
  expect(() => load(text)).toThrow(`Test.rule:${message}`);
});

test("a rule embedded in another file reports that file's lines", () => {
  const file = { file: "a.rle", text: `@RULE Test\n${header()}9,0,0,0,0,0`, firstLine: 20 };
  expect(() => ruleFromFile(file)).toThrow("a.rle:25: state 9");
});

test("a file past the size limit is refused", () => {
  expect(() => load("#".repeat(MAX_FILE_LENGTH + 1))).toThrow("the limit is 33,554,432");
  expect(() => load("\n".repeat(2_000_001))).toThrow("the limit of 2,000,000 lines");
});

test("a posted rule keeps its line numbers and later colours, and its source has no prose", () => {
  const post = `Hello\n[code]\n${header()}1,0,0,0,0,2\n[/code]\nColours:\n[code]@COLORS\n1 1 2 3[/code]`;
  expect(load(post).colors[1]).toEqual([1, 2, 3]);
  expect(load(post).source.text).not.toMatch(/code|Hello|Colours/);
  expect(() => load(post.replace("0,2", "0,9"))).toThrow("Test.rule:7: state 9");
});

test("a short table of nearly a million bindings compiles to little, and gives the right states", () => {
  const lines = Array.from({ length: 15 }, (_, i) => `${i + 1},a,a,b,b,b`);
  const text = `${header("none", 256)}var a={${everyState}}\nvar b={a}\n${lines.join("\n")}`;
  expect([next(text, [15, 200, 200, 99, 99]), next(text, [15, 200, 201, 99, 99])]).toEqual([99, 15]);
  expect(serialize(load(text).kernel).length).toBeLessThan(10_000);
});

test.each([
  ["table", `${header()}${"1,0,0,0,0,2\n".repeat(5000)}`],
  ["tree", `${TREE_HEADER.replace("5", "5005")}${"1 0 1\n".repeat(5001)}2 0 0\n3 5001 5001\n4 5002 5002\n5 5003 5003`],
])("the time limit stops the loading of a long %s, which can be loaded later", (family, text) => {
  let now = 0;
  const clock = vi.spyOn(host, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  function* loadLate() {
    yield;
    now = 2000;
    return load(text);
  }
  expect(() => runSync(loadLate(), { timeLimit: 1 })).toThrow(expect.objectContaining({ code: "time-limit" }));
  expect(load(text).family).toBe(family);
});

test("a table may define any number of variables, each of any length", () => {
  const variables = `${"var a={1}\n".repeat(100_001)}var b={${"a,".repeat(10_001)}3}\n`;
  expect(next(`${header()}${variables}b,0,0,0,0,2`, [3, 0, 0, 0, 0])).toBe(2);
});
