import fc from "fast-check";
import { expect, test } from "vitest";
import { complete } from "../../../src/base/job.js";
import { checkRule, checkRuleAsync, ruleTree, Universe } from "../../../src/node/library.js";
import { reachableLabels } from "../../../src/rules/check/reachable.js";
import { splitSections } from "../../../src/rules/sections.js";
import { expand } from "../../../src/rules/table-compiler.js";
import { parseTable } from "../../../src/rules/table-parser.js";
import { tickingClock } from "../../support/clock.js";
import { tableShapes } from "../../support/rule-arbitraries.js";
import {
  everyNeighborhood,
  hardTable,
  lineFinder,
  lineNumbersOf,
  nineCells,
  runs,
  type SmallTable,
  smallTables,
  table,
  textOf,
} from "./support.js";

const found = (rule: string) => checkRule(rule).findings.map(({ line, kind }) => `${line} ${kind}`);

/** The dead lines as they are found in a table that is too hard to search whole. */
function deadRowByRow(small: SmallTable) {
  const { definition } = splitSections({ file: "Random.rule", text: textOf(small) });
  const program = complete(expand(complete(parseTable(definition)), { isLabelled: true }));
  const isReached = complete(reachableLabels(program, small.states, definition.lines.length, () => {}, 0));
  return lineNumbersOf(small).filter((line) => !isReached[line - definition.firstLine + 1]);
}

test.each(tableShapes)("a line is unreachable if no neighbourhood reaches it: $neighborhood $symmetry", (shape) => {
  const property = fc.property(smallTables(shape), (small) => {
    const lineOf = lineFinder(small);
    const reached = new Set(Array.from(everyNeighborhood(shape.neighborhood, small.states), lineOf));
    const { findings } = checkRule(textOf(small));
    const dead = lineNumbersOf(small).filter((line) => !reached.has(line));
    expect(findings.map(({ line, kind }) => [line, kind])).toEqual(dead.map((line) => [line, "unreachable"]));
    expect(deadRowByRow(small)).toEqual(dead);
    // The example in the message is a neighbourhood that the dead line matches, and that the named line takes.
    for (const { line, message } of findings) {
      const [, taker, cells] = /line (\d+) takes (.*)/.exec(message);
      const nine = nineCells(shape.neighborhood, cells.split(",").map(Number));
      expect(lineOf(nine)).toBe(Number(taker));
      expect(lineFinder({ ...small, lines: [small.lines[line - small.head.length - 1]] })(nine)).not.toBeNull();
    }
  });
  fc.assert(property, runs(shape.size === 8 ? 2 : 3));
});

const variables = (names: string, states: number) =>
  [...names].map((name) => `var ${name}={${Array.from({ length: states }, (_, state) => state)}}`);

test("a line that only several others hide together is unreachable, and one neighbourhood in 256^9 saves it", () => {
  const head = [...variables("abcdefgh", 256), ...variables("l", 255)];
  const [hiding, last] = ["1,l,b,c,d,e,f,g,h,2", "1,a,b,c,d,e,f,g,h,3"];
  expect(found(table("256 Moore permute", ...head, hiding, last))).toEqual([]);
  expect(found(table("256 Moore rotate8", ...head, hiding, last))).toEqual([]);
  const rest = `1,${Array(8).fill(255)},4`;
  expect(found(table("256 Moore permute", ...head, hiding, rest, last))).toEqual(["17 unreachable"]);
  expect(found(table("256 Moore rotate8", ...head, hiding, rest, last))).toEqual(["17 unreachable"]);
});

test("hundreds of wide lines that swamp a search of the whole table are settled one by one, in little memory", () => {
  const triples = fc.sample(fc.noBias(fc.uniqueArray(fc.nat(39), { minLength: 3, maxLength: 3 })), {
    numRuns: 200,
    seed: 1,
  });
  const lines = triples.map((states) => `1,${states},d,e,f,g,h,2`);
  const keys = triples.map((states) => String(states.toSorted()));
  const repeats = keys.flatMap((key, i) => (keys.indexOf(key) < i ? [11 + i] : []));
  const rule = table("40 Moore permute", ...variables("defgh", 40), ...lines, `1,d,${triples[7]},e,f,9,g,3`);
  expect(checkRule(rule, { memory: "128K" }).findings.map(({ line }) => line)).toEqual([...repeats, 211]);
});

test("the mirrors of rotate4reflect keep edges and corners apart", () => {
  expect(found(table("2 Moore rotate4reflect", "0010000011", "0101000001", "1010011010", "1011001010"))).toEqual([
    "9 unreachable",
  ]);
});

test.each([
  ["1,0,0,2,1", "surplus", 'the next state is "2", and the line is ignored from "1" on'],
  ["10021", "surplus", 'the next state is "2", and the line is ignored from "1" on'],
  ["var a={0..2}", "suspect", '"0..2" is read as just 0: a table has no ranges'],
  ["1,0,0,2]", "suspect", '"2]" is read as just 2'],
  ["var 1={0,2}", "suspect", "the variable 1 hides the state 1"],
  ["var a{0,1}", "suspect", 'there is no "="'],
  ["var a={0,1", "suspect", "a brace is missing"],
  ["symmetries:reflect", "suspect", "symmetries changes from none to reflect"],
])("%s is %s, which is a finding and a warning on loading", (line, kind, words) => {
  const rule = table("3 oneDimensional none", line);
  const warnings: string[] = [];
  const onWarning = (message: string) => warnings.push(message);
  expect(checkRule(rule, { onWarning }).findings).toEqual([{ line: 6, kind, message: expect.stringContaining(words) }]);
  expect(warnings).toEqual([]);
  Universe.parse("x = 1, y = 1, rule = Test\nA!", { rules: { Test: rule }, onWarning })
    .clone()
    .advance(1);
  expect(warnings).toEqual([expect.stringMatching(/^Test\.rule:6: /)]);
  expect(warnings[0]).toContain(words);
});

test("many doubtful lines give one warning, and run as Golly runs them", () => {
  const rule = table("3 oneDimensional none", "var a={1..2}", "a,0,0,2,1", "2,0,0,1,", "2,0,0,0");
  const warnings: string[] = [];
  const universe = Universe.parse("A!", { rule, onWarning: (message) => warnings.push(message) });
  expect(warnings).toEqual([expect.stringContaining("(and 1 more: hashlife rule lists them)")]);
  expect([...universe.advance(1).cells()].map(({ state }) => state)).toEqual([2]);
  expect(found(rule)).toEqual(["6 suspect", "7 surplus", "9 unreachable"]);
});

test("the lines of an embedded rule are those of the pattern's file", async () => {
  const text = `x = 1, y = 1, rule = Test\nA!\n${table("3 oneDimensional none", "1,0,0,2", "1,0,0,0,0")}`;
  expect(await checkRuleAsync(Universe.parse(text, { onWarning: () => {} }))).toMatchObject({
    ruleSource: "embedded",
    findings: [
      { line: 9, kind: "surplus" },
      { line: 9, kind: "unreachable" },
    ],
  });
});

test("a table that comes after a tree is checked too, and is suspect if it is not the same rule", () => {
  const tree = ruleTree(table("3 vonNeumann none", "1,0,0,0,0,2"));
  const heading = tree.split("\n").length;
  const after = (settings: string, ...lines: string[]) =>
    checkRule(tree + table(settings, ...lines).replace("@RULE Test\n", "")).findings.map(
      ({ line, kind, message }) => `${line - heading} ${kind} ${message.replace(/.*(?:which|matches:) /, "")}`,
    );
  expect(after("3 vonNeumann none", "1,0,0,0,0,2", "1,0,0,0,0,0")).toEqual([
    `5 unreachable line ${heading + 4} takes 1,0,0,0,0`,
  ]);
  expect(after("3 vonNeumann none", "1,0,0,0,0,0")).toEqual(["0 suspect turns 1,0,0,0,0 to 0 and not 2"]);
  expect(after("4 vonNeumann none", "1,0,0,0,0,2")).toEqual(["0 suspect has 4 states and not 3"]);
  expect(after("3 vonNeumann none", "1,0,0,0,0,7")).toEqual([
    expect.stringMatching(/^4 suspect would not load: state 7/),
  ]);
});

test.each([
  ["WireWorld", { rule: "WireWorld", ruleSource: "bundled", states: 4, neighborhood: "Moore" }],
  ["life:T9,9", { rule: "B3/S23:T9,9", states: 2, neighborhood: "Moore" }],
  ["12/34/3H", { rule: "12/34/3H", states: 3, neighborhood: "hexagonal" }],
  ["R5,C0,M1,S34..58,B34..45,NM", { rule: "R5,C0,M1,S34..58,B34..45,NM", states: 2, neighborhood: "R5,NM" }],
])("%s is described, and has no findings", (rule, expected) => {
  expect(checkRule(rule)).toEqual({ ...expected, findings: [] });
});

test("a table that is too hard for the limits gets no answer", () => {
  const tooLarge = (code: string) =>
    expect.objectContaining({ code, message: expect.stringContaining("which lines are unreachable") });
  const universe = Universe.empty({ rule: hardTable() });
  expect(() => checkRule(universe, { memory: "128K" })).toThrow(tooLarge("memory-limit"));
  tickingClock(100);
  expect(() => checkRule(universe, { timeLimit: 1 })).toThrow(tooLarge("time-limit"));
});

test.each([
  [() => checkRule(7 as never), "the rule"],
  [() => checkRule("WWE", { memory: "lots" }), "lots"],
  [() => checkRule("WWE", { memory: -1 }), "at least 128K"],
  [() => checkRule("WWE", null as never), "options"],
  [() => checkRule("NoSuchRule"), "NoSuchRule"],
])("a wrong argument is bad input: %s", (call, words) => {
  expect(call).toThrow(expect.objectContaining({ code: "bad-input", message: expect.stringContaining(words) }));
});
