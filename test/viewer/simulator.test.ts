import { expect, test } from "vitest";
import { Simulator } from "../../src/viewer/simulator.js";

const TABLE = "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";

test.each([
  ["an RLE", "x = 2, y = 1, rule = Mine\nAB!"],
  ["a macrocell file", "[M2]\n#R Mine\n1 1 2 0 0\n"],
])("%s whose rule is unknown is opened when the rule's file comes", async (_, content) => {
  const simulator = new Simulator(() => {});
  await expect(simulator.open([{ content }])).rejects.toMatchObject({ code: "bad-input" });
  const opened = await simulator.open([{ file: "Mine.rule.txt", content: TABLE }]);
  expect(opened).toMatchObject({ rule: "Mine", isNew: true });
});

test("a pattern whose rule is misspelt does not wait for a rule file", async () => {
  const simulator = new Simulator(() => {});
  await expect(simulator.open([{ content: "x = 1, y = 1, rule = B9/S\no!" }])).rejects.toThrow("bad rule");
  expect(await simulator.open([{ content: TABLE }])).toMatchObject({ rule: "Mine", isNew: false });
});
