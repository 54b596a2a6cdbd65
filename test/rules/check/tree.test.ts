import fc from "fast-check";
import { expect, test } from "vitest";
import { compareRules, ruleTree, ruleTreeAsync, Universe } from "../../../src/node/library.js";
import { naiveRule } from "../../../src/reference/index.js";
import { hasGolly, runTreeInGolly } from "../../support/golly-tree.js";
import { ruleArbitraries } from "../../support/rule-arbitraries.js";
import { soup, universeOf } from "../../support/universes.js";
import { hardTable, runs, table } from "./support.js";

const quiet = { onWarning: () => {} };
const { b0WithoutSmax: _, ...families } = ruleArbitraries;
const ruleOf = (rule: string) => Universe.empty({ rule }).world.store.rule;

test.each(Object.entries(families))(
  "the naive stepper reads a tree as the rule that it came from: %s",
  (name, rules) => {
    const small = rules.filter(({ states }) => states <= 32);
    const property = fc.property(small, fc.nat(), ({ rule, ruleFile, states }, seed) => {
      const text = ruleTree(ruleFile ?? rule, quiet);
      const [original, tree] = [naiveRule(rule, ruleFile), naiveRule("Tree", text)];
      const rows = Array.from({ length: 300 }, () => Array(9).fill(0));
      for (const { x, y, state } of soup(seed, 9, rows.length, states, 0.5)) rows[y][x] = state;
      expect(rows.map((nine) => tree.next(nine))).toEqual(rows.map((nine) => original.next(nine)));
      if (name !== "b0WithSmax") expect(compareRules(text, ruleFile ?? rule)).toEqual({ equal: true });
    });
    fc.assert(property, runs(["super", "investigator", "jvn"].includes(name) ? 1 : 3));
  },
);

test("a tree is as small as can be, and has four neighbours if those are enough", async () => {
  expect(await ruleTreeAsync("Life")).toContain("@RULE B3_S23\n");
  expect(ruleTree("Life")).toContain("num_states=2\nnum_neighbors=8\nnum_nodes=32\n");
  expect(ruleTree(table("9 oneDimensional none"))).toContain("num_neighbors=4\nnum_nodes=5\n");
});

test("a tree keeps the rule's colours, names and icons", () => {
  const extras = "@COLORS\n0 1 2 3\n2 4 5 6\n@NAMES\n2 a <b> c\n@ICONS\ncircles\n";
  const text = table("3 vonNeumann none", "1,0,0,0,0,2") + extras;
  for (const rule of [text, "WireWorld", "LifeHistory"]) {
    const [original, tree] = [rule, ruleTree(rule, { name: "Other" })].map(ruleOf);
    expect(tree).toMatchObject({ name: "Other", family: "tree", colors: original.colors });
    expect([...tree.stateNames]).toEqual([...original.stateNames]);
    expect(tree.icons?.text.trim()).toBe(original.icons?.text.trim());
  }
  expect(ruleTree("JvN29")).toContain("@ICONS\nXPM\n");
});

test("the tree of a rule with a live background is that of its holes, with a warning", () => {
  const warnings: string[] = [];
  const text = ruleTree("AntiLife", { onWarning: (message) => warnings.push(message) });
  expect(compareRules(text, "Life")).toEqual({ equal: true });
  expect(warnings).toEqual([expect.stringContaining("the holes in a live background")]);
});

test.each([
  ["B0/S2", {}, "bad-input", "a background that flashes"],
  ["Bosco's Rule", {}, "bad-input", "reaches 5 cells"],
  ["Life", { name: "a\n@TABLE" }, "bad-input", "the option name"],
  [hardTable(), { memory: "128K" }, "memory-limit", "too large to write as a tree"],
])("what no tree can hold is refused: %#", (rule, options, code, words) => {
  expect(() => ruleTree(rule, options)).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining(words) }),
  );
});

test.skipIf(!hasGolly).each([
  ["WireWorld", 4],
  ["Brian's Brain", 3],
  ["B2-a3i/S12k", 2],
  ["B2/S34H", 2],
])("Golly runs the tree of %s to the same cells", (rule, states) => {
  const universe = universeOf({ rule }, soup(5, 40, 40, states));
  const cells = runTreeInGolly(universe, 60);
  expect(cells.length).toBeGreaterThan(0);
  expect(cells).toEqual([...universe.advance(60).cells()]);
});
