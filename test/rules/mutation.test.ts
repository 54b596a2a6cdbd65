import fc from "fast-check";
import { expect, test } from "vitest";
import { HashLifeError } from "../../src/base/errors.js";
import { DecisionTree } from "../../src/rules/decision-tree.js";
import { parseRule, ruleFromFile } from "../../src/rules/parse.js";
import { anyGrid, anyRule, ruleArbitraries } from "../support/rule-arbitraries.js";
import { sameRule } from "../support/same-rule.js";

const fragment = fc.oneof(
  fc.constantFrom(..."/_:,*+-={}#@ \n\r\0BSHVWgc0189"),
  fc.constantFrom("", "MAP", "History", "var ", "@TABLE\n", "@TREE\n", "@COLORS\n", "256", "-0", "9".repeat(400)),
  fc.string({ unit: "binary", maxLength: 3 }),
);
const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(4), fragment), { minLength: 1, maxLength: 3 });

function mutate(text, changes) {
  return changes.reduce((result, [place, removed, added]) => {
    const at = place % (result.length + 1);
    return result.slice(0, at) + added + result.slice(at + removed);
  }, text);
}

/** Runs `parse` on mutants of `texts`. Both outcomes must occur, or the mutations are too mild or too wild. */
function expectRuleOrRefusal(texts, parse, examine) {
  const outcomes = new Set();
  const property = fc.property(texts, edits, (text, changes) => {
    try {
      examine(parse(mutate(text, changes)));
      outcomes.add("rule");
    } catch (error) {
      if (!(error instanceof HashLifeError)) throw error;
      expect(error.message).not.toMatch(/undefined|NaN/);
      outcomes.add(error.code);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 2000 });
  expect(outcomes).toEqual(new Set(["rule", "bad-input"]));
}

const pool = (arbitrary) => fc.constantFrom(...fc.sample(arbitrary, { seed: 5, numRuns: 100 }));

test("a damaged rule string gives a rule that its name reproduces, or a clean error", () => {
  const strings = fc.tuple(pool(anyRule), fc.option(anyGrid, { freq: 2 }));
  const specs = strings.map(([{ rule }, grid]) => rule + (grid?.suffix ?? ""));
  expectRuleOrRefusal(specs, parseRule, (rule) => {
    expect(() => expect(sameRule(parseRule(rule.name), rule)).toBe(true)).not.toThrow();
  });
});

test("a damaged rule file gives a rule that runs, or a clean error", () => {
  const random = pool(fc.oneof(ruleArbitraries.table, ruleArbitraries.tree)).map(({ ruleFile }) => ruleFile);
  const bundled = fc.constantFrom("WireWorld", "WWE").map((name) => parseRule(name).source.text);
  const parse = (text) => ruleFromFile({ file: "Mutant.rule", text });
  expectRuleOrRefusal(fc.oneof({ arbitrary: random, weight: 4 }, bundled), parse, ({ kernel, states }) => {
    if (kernel.kind === "bits") return;
    const tree = new DecisionTree(kernel, 100);
    const table = new Int32Array(tree.capacity);
    tree.reset(table);
    expect(tree.learn(table, new Uint8Array(9))).toBe(0);
    const cells = Uint8Array.from({ length: 9 }, (_, i) => (7 * i) % states);
    expect(tree.learn(table, cells)).toBeLessThan(states);
  });
});
