// Where the keys go after each control has been used.
import { expect, test } from "vitest";
import { Universe } from "../../src/index.js";
import { bundled } from "../render/support.js";
import { click, enter, focused, isPlaying, keys, pick, text, texts } from "./actions.js";
import { eventually, idle, inChromium, openViewer, paste, shown } from "./support.js";

inChromium("the keys", () => {
  test("every button that is clicked hands the keys back to the canvas", async () => {
    const page = await openViewer(bundled("glider"));
    page.on("filechooser", () => {});
    const ids = `theme about about zoom-in zoom-out fit step reset undo redo slower faster identify follow close-identity open draw inspect
      census close-ash select select-all shrink copy clockwise anticlockwise left-right top-bottom find next-copy
      previous-copy close-copies clear-outside cut place drop place land random clear shrink dismiss move new`;
    for (const id of ids.split(/\s+/)) {
      await click(page, id);
      expect(await focused(page), id).toBe("canvas");
    }
    for (const id of ["save", "paste"]) {
      await click(page, id);
      await page.click("dialog[open] .close");
      expect(await focused(page), id).toBe("canvas");
    }
    await click(page, "new");
    await paste(page, "bo$2bo$3o!");
    await page.keyboard.press("Space");
    await shown(page, "generation").not.toBe("0");
    await page.click("#play");
    await idle(page);
    expect([await focused(page), await text(page, "population")]).toEqual(["canvas", "5"]);

    await page.focus("#play");
    await keys(page, "Tab", "r", "Space", "Enter");
    expect([await focused(page), await isPlaying(page), await text(page, "generation")]).toEqual(["step", false, "4"]);
  });

  test("after a list or a field, letters are shortcuts, and the lists still work by keyboard", async () => {
    const page = await openViewer(bundled("glider"));
    await page.click("#patterns");
    await page.keyboard.type("acorn");
    await keys(page, "Enter");
    await shown(page, "name").toBe("Acorn");
    await page.click("#patterns");
    await keys(page, "Enter");
    const y = await text(page, "y");
    await keys(page, "n", "r", "d", "m", "ArrowDown", "g");
    expect([await focused(page), ...(await texts(page, "name", "generation"))]).toEqual(["target", "Acorn", "0"]);
    expect(await text(page, "y")).not.toBe(y);
    await page.keyboard.type("12");
    await keys(page, "Enter", "f", "n");
    expect([await text(page, "generation"), await page.inputValue("#target")]).toEqual(["13", "12"]);

    await page.focus("#new");
    await keys(page, "Shift+Tab", "ArrowDown");
    await keys(page, "ArrowDown");
    expect([await focused(page), await page.$eval("#patterns", (list) => list.selectedIndex)]).toEqual(["patterns", 2]);
    const name = await text(page, "name");
    await keys(page, "n", "r", "d");
    expect(await texts(page, "name", "generation")).toEqual([name, "0"]);

    await pick(page, "wireworld-clock");
    const population = await text(page, "population");
    await keys(page, "Shift+ArrowUp", "Enter");
    await page.focus("#state");
    await page.selectOption("#state", "3");
    expect(await focused(page)).toBe("canvas");
    await keys(page, "Control+z", "n");
    expect(await texts(page, "population", "generation")).toEqual([population, "1"]);
    await page.fill("#exponent", "3");
    await keys(page, "n");
    expect(await text(page, "generation")).toBe("9");
    await enter(page, "target", "soon");
    expect(await focused(page)).toBe("target");
  });

  test("the comments scroll when they have the focus", async () => {
    const page = await openViewer(Universe.parse(`${"#C words\n".repeat(200)}x = 1, y = 1\no!`));
    const view = await texts(page, "y", "scale");
    await click(page, "comments");
    await keys(page, "ArrowDown", "PageDown");
    await eventually(() => page.$eval("#comments", ({ scrollTop }) => scrollTop)).toBeGreaterThan(100);
    expect(await texts(page, "y", "scale")).toEqual(view);
  });
});
