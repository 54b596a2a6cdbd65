import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readUniverse } from "../../src/node/index.js";
import { checkRule, compareRules, ruleTree } from "../../src/node/library.js";
import { DATA, dataPath, dataRows } from "../support/data.js";
import { hasGolly, runTreeInGolly } from "../support/golly-tree.js";

const textOf = (name: string) => readFileSync(dataPath("corpus", "rules", `${name}.rule`), "utf8");
const names = DATA ? readdirSync(dataPath("corpus", "rules")).map((file) => file.replace(".rule", "")) : [];

/**
 * These two rows of unreachable.tsv take `rotate4reflect` to reverse the list of Moore's eight neighbours, which swaps
 * edges with corners. Golly mirrors the square. With a next state of its own for each line, it fires all but these.
 */
const AS_GOLLY_RUNS: Record<string, string> = { "Banks-III": "31 45 46 49 54", "MarBlocks-7-rep": "-" };

test.each(dataRows("corpus", "unreachable.tsv"))("the unreachable lines of $rule", ({ rule, unreachable_lines }) => {
  const dead = checkRule(textOf(rule)).findings.filter(({ kind }) => kind === "unreachable");
  expect(dead.map(({ line }) => line).join(" ") || "-").toBe(AS_GOLLY_RUNS[rule] ?? unreachable_lines);
});

test.skipIf(!DATA)("every published rule is settled in little memory, and only two have a slip", () => {
  const slips = names.flatMap((name) =>
    checkRule(textOf(name), { memory: "16M" })
      .findings.filter(({ kind }) => kind !== "unreachable")
      .map(({ message }) => `${name}: ${message}`),
  );
  expect(slips).toEqual([
    expect.stringMatching(
      /^MarBlocks7-OT-2x2-minimal: the @TREE comes first .* turns 3,6,3,6,3,6,3,6,0 to 0 and not 3$/,
    ),
    'Squaredance: "8]" is read as just 8',
  ]);
});

test.skipIf(!DATA).each(["WWE", "WireWorld", "JvN29", "Hutton32"])("our %s is the published one", (name) => {
  expect(compareRules(name, textOf(name))).toEqual({ equal: true });
});

const withBoth = names.filter((name) => /^@TABLE.*^@TREE/ms.test(textOf(name)));
test.each(withBoth)("the table of %s is equal to the tree that was published with it, and to ours", (name) => {
  const text = textOf(name);
  expect(compareRules(text, text.replace(/^@TABLE/m, "@SKIPPED"))).toEqual({ equal: true });
  expect(compareRules(text, ruleTree(text))).toEqual({ equal: true });
});

test.skipIf(!DATA || !hasGolly).each(["WWE", "Langtons-Loops"])(
  "Golly runs our tree of %s to the same cells",
  (name) => {
    const { file } = dataRows("corpus", "expected.tsv").findLast(({ rule }) => rule === name);
    const universe = readUniverse(dataPath("corpus", file), { ruleFolders: [dataPath("corpus", "rules")] });
    expect(runTreeInGolly(universe, 777)).toEqual([...universe.advance(777).cells()]);
  },
);
