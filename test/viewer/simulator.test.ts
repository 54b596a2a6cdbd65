import { expect, test } from "vitest";
import { Simulator } from "../../src/viewer/editor/simulator.js";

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

test("a ship of long range is opened, identified, sent far and saved", async () => {
  const simulator = new Simulator(() => {});
  const cells = "4b3o$3b6o$2b9o$b2o3b6o$bo5b5o$2o6b4o$bo5b5o$b2o3b6o$2b9o$3b6o$4b3o!";
  await simulator.open([{ content: cells }]);
  expect(await simulator.setRule("Bosco's Rule")).toMatchObject({ rule: "R5,C0,M1,S34..58,B34..45,NM" });
  expect(await simulator.identify()).toMatchObject({ kind: "spaceship", period: 1n, dx: 1n });
  await simulator.goTo(10n ** 20n);
  expect(simulator.write("rle").text).toContain(`Pos=${10n ** 20n},0`);
});
