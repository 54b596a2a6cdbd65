import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseRule, ruleFromFile } from "../../src/rules/parse.js";
import { unfold } from "../../src/rules/unfold/unfold.js";
import { DATA, dataPath } from "../support/data.js";

test.skipIf(!DATA).each(["JvN29", "Nobili32", "Hutton32"])("%s equals the corpus's table on every input", (name) => {
  const file = dataPath("corpus", "rules", `${name}.rule`);
  const rules = [parseRule(name, []), ruleFromFile({ file, text: readFileSync(file, "utf8") })];
  const { states } = rules[0];
  const [builtIn, table] = rules.map(({ kernel }) => unfold(kernel.program, states));
  expect(rules.map(({ family }) => family)).toEqual(["jvn", "table"]);
  expect([table.order, rules[1].states]).toEqual([builtIn.order, states]);

  // Inputs that leave the same residues of both rules have the same outcomes, so each such pair is followed once.
  const agreeing = new Map<string, number>();
  const read = (unfolding, rest, depth, state) =>
    typeof rest === "number" ? rest : unfolding.read(rest, depth, state);
  function countAgreeing(one, other, depth) {
    if (depth === 5) return Number(one === other);
    const key = `${depth} ${[one, other].map((rest) => (typeof rest === "number" ? rest : `(${Array.from(rest)})`))}`;
    if (!agreeing.has(key)) {
      let count = 0;
      for (let state = 0; state < states; state++) {
        count += countAgreeing(read(builtIn, one, depth, state), read(table, other, depth, state), depth + 1);
      }
      agreeing.set(key, count);
    }
    return agreeing.get(key);
  }
  expect(countAgreeing(builtIn.start, table.start, 0)).toBe(states ** 5);
});
