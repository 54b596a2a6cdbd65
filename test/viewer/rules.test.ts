// Rules and their files in the page.
import { expect, test } from "vitest";
import { Universe } from "../../src/index.js";
import { bundled } from "../render/support.js";
import { click, enter, keys, openFile, pick, saved, text, texts } from "./actions.js";
import { SWAP, SWAPPED } from "./samples.js";
import { inChromium, openViewer, paste } from "./support.js";

const named = (name: string, text = SWAP) => text.replaceAll("Swap", name);

inChromium("rules in the page", () => {
  test("a table serves only the file that embeds it, and never passes for a built-in rule", async () => {
    const impostor = named("WireWorld", `${SWAPPED}\n${SWAP}`);
    const page = await openViewer(Universe.parse(impostor));
    for (const open of [() => {}, () => openFile(page, "a.rle", impostor)]) {
      await open();
      await pick(page, "wireworld-clock");
      await keys(page, "n");
      expect(Universe.parse(await saved(page)).equals(bundled("wireworld-clock").advance(1))).toBe(true);
    }
    await openFile(page, "Life.rule", named("Life"));
    expect(await texts(page, "rule", "notice-text")).toEqual(["WireWorld", expect.stringContaining("was not loaded")]);
  });

  test("a pattern waits for its rule in any wrapping, through failed tries, until that is dismissed", async () => {
    const page = await openViewer(bundled("block"));
    const givers = {
      Posted: (rule: string) => paste(page, `Try this:\n[code]${rule}[/code]\nEnjoy`),
      Quoted: (rule: string) => paste(page, rule.replace(/^/gm, "> ")),
      Text: (rule: string) => openFile(page, "Text.txt", rule),
      Again: (rule: string) => openFile(page, "Again(1).rule", rule),
    };
    for (const [name, give] of Object.entries(givers)) {
      await paste(page, named(name, SWAPPED));
      await give(named(name).replace("n_states:3", "n_states:x"));
      expect(await text(page, "notice-text"), name).toMatch(/n_states.*\n.*unknown rule/s);
      await give(named(name));
      expect(await texts(page, "rule", "size", "notice"), name).toEqual([name, "3 × 1", null]);
    }
    await paste(page, SWAPPED);
    await click(page, "dismiss", "new", "canvas");
    await openFile(page, "Swap.rule", SWAP);
    expect(await texts(page, "rule", "population", "notice")).toEqual(["Swap", "1", null]);
  });

  test("a new rule centres the pattern on its grid, and offers to drop the states that it lacks", async () => {
    const page = await openViewer(bundled("weekender"));
    await enter(page, "rule-input", "B3/S23:T30,30");
    expect(await texts(page, "population", "corner", "notice")).toEqual(["36", "-8, -5", null]);
    await enter(page, "rule-input", "/2/3");
    await keys(page, "n");
    const population = Number(await text(page, "population"));
    await enter(page, "rule-input", "B3/S23");
    expect(await texts(page, "rule", "notice-text")).toEqual(["/2/3", expect.stringContaining("cells in state 2")]);
    await click(page, "offer");
    expect(await texts(page, "rule", "population")).toEqual(["B3/S23", String(population - 36)]);
  });
});
