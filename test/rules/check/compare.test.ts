import fc from "fast-check";
import { expect, test } from "vitest";
import { compareRules, compareRulesAsync, Universe } from "../../../src/node/library.js";
import { type NaiveRule, naiveRule } from "../../../src/reference/index.js";
import { tickingClock } from "../../support/clock.js";
import { anyRule, type RuleCase, tableShapes } from "../../support/rule-arbitraries.js";
import { agreeEverywhere, hardTable, naiveOf, nineCells, PLACES, runs, smallTables, table, textOf } from "./support.js";

const quiet = { onWarning: () => {} };

/** Holds the answer to trying every neighbourhood, and a counterexample to both rules. */
function expectRightAnswer(texts: [string, string], [a, b]: NaiveRule[], neighborhood: string) {
  const { equal, counterexample } = compareRules(...texts, quiet);
  if (equal) {
    expect(counterexample).toBeUndefined();
    expect(agreeEverywhere(a, b, neighborhood)).toBe(true);
    return;
  }
  const { cells, next } = counterexample;
  expect(cells).toHaveLength(PLACES[neighborhood].length);
  expect(Math.max(...cells)).toBeLessThan(Math.min(a.states, b.states));
  expect(next).toEqual([a, b].map((rule) => rule.next(nineCells(neighborhood, cells))));
  expect(next[0]).not.toBe(next[1]);
}

test.each(tableShapes)("a table is compared with small changes of itself: $neighborhood $symmetry", (shape) => {
  const symmetries = tableShapes.filter(({ size }) => size === shape.size).map(({ symmetry }) => symmetry);
  const property = fc.property(
    smallTables(shape, { lines: 6 }),
    fc.nat(),
    fc.constantFrom(...symmetries),
    (small, pick, symmetry) => {
      const { head, lines } = small;
      const at = 1 + (pick % (lines.length - 1));
      const changes = [
        { lines: lines.toSpliced(at, 1) },
        { lines: [...lines.toSpliced(at, 1), lines[at]] },
        { head: head.with(4, `symmetries:${symmetry}`) },
      ];
      for (const other of changes.map((change) => ({ ...small, ...change }))) {
        if (naiveOf(other).next(Array(9).fill(0)) !== 0) continue;
        expectRightAnswer([textOf(small), textOf(other)], [naiveOf(small), naiveOf(other)], shape.neighborhood);
      }
    },
  );
  fc.assert(property, runs(shape.size === 8 ? 1 : 2));
});

const textOfCase = ({ rule, ruleFile }: RuleCase) => ruleFile ?? rule;
const hasB0 = ({ rule }: RuleCase) => /^(?:B0|MAP[g-z\d+/])/.test(rule);

test("rules of any two families are compared, on Moore's neighbourhood unless they share another", () => {
  const rules = anyRule.filter((rule) => !hasB0(rule));
  const property = fc.property(rules, rules, (a, b) => {
    const { counterexample } = compareRules(textOfCase(a), textOfCase(b), quiet);
    fc.pre(counterexample !== undefined || Math.min(a.states, b.states) <= 3);
    const size = counterexample?.cells.length ?? 9;
    const neighborhood = Object.keys(PLACES).find((name) => PLACES[name].length === size);
    const naives = [a, b].map(({ rule, ruleFile }) => naiveRule(rule, ruleFile));
    expectRightAnswer([textOfCase(a), textOfCase(b)], naives, neighborhood);
  });
  fc.assert(property, runs(60));
});

const any = (states: number) =>
  [..."abcdefgh"].map((name) => `var ${name}={${Array.from({ length: states }, (_, state) => state)}}`);
const LIFE = table("2 Moore permute", ...any(2), "a,1,1,1,0,0,0,0,0,1", "1,1,1,0,0,0,0,0,0,1", "1,a,b,c,d,e,f,g,h,0");
const BRAIN = table(
  "3 Moore permute",
  ...any(3),
  ...[..."uvwxyz"].map((name) => `var ${name}={0,2}`),
  ...["0,1,1,u,v,w,x,y,z,1", "1,a,b,c,d,e,f,g,h,2", "2,a,b,c,d,e,f,g,h,0"],
);

test.each([
  [LIFE, "B3/S23"],
  [BRAIN, "Brian's Brain"],
  [BRAIN, "R1,C3,S,B2"],
  ["B3/S23", "R1,C0,M1,S3..4,B3..3,NM"],
  ["B013/S2V", "R1,C2,S2,B0-1,3,NN"],
  ["B0/S8", "R1,C2,S8,B0"],
  ["B3/S23:T8,8", "B3aceijknqry/S23"],
  ["W204", table("2 Moore none", ...any(2), "0,1,b,c,d,e,f,g,h,1")],
])("rules of different families are proved equal: %#", async (a, b) => {
  expect(await compareRulesAsync(a, b)).toEqual({ equal: true });
  expect(compareRules(b, Universe.empty({ rule: a }))).toEqual({ equal: true });
});

test("one neighbourhood in 17^9 is found", () => {
  const { text } = Universe.empty({ rule: "WWE" }).world.store.rule.source;
  const changed = text.replace(/^symmetries.*\n/m, "$&3,16,16,16,16,16,16,16,16,9\n");
  expect(compareRules(`${text}# The same\n`, "WWE")).toEqual({ equal: true });
  expect(compareRules(changed, "WWE").counterexample).toMatchObject({
    cells: [3, ...Array(8).fill(16)],
    next: { 0: 9 },
  });
});

test("under B0 the rules are compared as they are written, and not as they are stored", () => {
  const empty = Array(9).fill(0);
  expect(compareRules("AntiLife", "Life").counterexample).toEqual({ cells: empty, next: [1, 0] });
  for (const [a, b] of [
    ["B0/S8", "B0/S"],
    ["B0/S", "B0/S8"],
  ]) {
    const next = [a, b].map((rule) => Number(rule.endsWith("8")));
    expect(compareRules(a, b).counterexample).toEqual({ cells: Array(9).fill(1), next });
  }
});

test("only the common states are compared, with a warning", () => {
  const warnings: string[] = [];
  const onWarning = (message: string) => warnings.push(message);
  expect(compareRules(LIFE.replace("n_states:2", "n_states:5"), "Life", { onWarning })).toEqual({ equal: true });
  expect(warnings).toEqual(["Test has 5 states and B3/S23 has 2: only states 0 to 1 were compared"]);
  expect(compareRules("LifeHistory", "Life", quiet).counterexample.next).toEqual([2, 0]);
});

test("a rule of long range is refused", () => {
  expect(() => compareRules("Life", "Bosco's Rule")).toThrow("reaches 5 cells, and only a rule of range 1");
});

test("rules that are too hard for the limits get no answer", () => {
  const [a, b] = [hardTable(), `${hardTable()}# The same\n`].map((rule) => Universe.empty({ rule }));
  expect(() => compareRules(a, b, { memory: "128K" })).toThrow(expect.objectContaining({ code: "memory-limit" }));
  tickingClock(100);
  expect(() => compareRules(a, b, { timeLimit: 1 })).toThrow(expect.objectContaining({ code: "time-limit" }));
});
