// The worker's side of the viewer, without a browser.
import { expect, test } from "vitest";
import { figuresOf, frameOf, newEditor, rleOf } from "./editor-support.js";

const TABLE = "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";

test.each([
  ["an RLE", "x = 2, y = 1, rule = Mine\nAB!"],
  ["a macrocell file", "[M2]\n#R Mine\n1 1 2 0 0\n"],
])("%s whose rule is unknown is opened when the rule's file comes", async (_, content) => {
  const editor = await newEditor();
  expect(await editor.open({ inputs: [{ content }] })).toMatchObject({ waiting: expect.stringContaining("Mine") });
  expect(await editor.open({ inputs: [{ file: "Mine.rule.txt", content: TABLE }] })).toMatchObject({ isOpened: true });
  expect(frameOf(editor)).toMatchObject({ info: { rule: "Mine" }, figures: { population: 2n } });
});

test("a pattern whose rule is misspelt does not wait for a rule file", async () => {
  const editor = await newEditor();
  await expect(editor.open({ inputs: [{ content: "x = 1, y = 1, rule = B9/S\no!" }] })).rejects.toThrow("bad rule");
  await editor.open({ inputs: [{ content: TABLE }] });
  expect(frameOf(editor)).toMatchObject({ info: { rule: "Mine" }, figures: { population: 0n } });
});

test("a ship of long range is opened, identified, sent far and saved", async () => {
  const editor = await newEditor("4b3o$3b6o$2b9o$b2o3b6o$bo5b5o$2o6b4o$bo5b5o$b2o3b6o$2b9o$3b6o$4b3o!");
  await editor.setRule({ rule: "Bosco's Rule" });
  expect(frameOf(editor).info.rule).toBe("R5,C0,M1,S34..58,B34..45,NM");
  expect((await editor.identify(undefined)).result).toMatchObject({ kind: "spaceship", period: 1n, dx: 1n });
  await editor.goTo(10n ** 20n);
  expect(figuresOf(editor).generation).toBe(10n ** 20n);
  expect(await rleOf(editor)).toContain(`Pos=${10n ** 20n},0`);
});
