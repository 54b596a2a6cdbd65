// What is in view, on a desktop and on a phone.
import { expect, test } from "vitest";
import { Universe } from "../../src/index.js";
import { bundled } from "../render/support.js";
import {
  click,
  enter,
  isPlaying,
  keys,
  lookAt,
  middleOf,
  PHONE,
  pick,
  SIDEWAYS,
  saved,
  tap,
  text,
  texts,
  touch,
} from "./actions.js";
import { CHAOS } from "./samples.js";
import { canvasOf, goTo, inChromium, integerAt, openViewer, paste, shown } from "./support.js";

inChromium("the view", () => {
  test("the pattern is in view after a reset, and after a jump that is cancelled", async () => {
    const page = await openViewer(bundled("gosper-gun"));
    const litPixels = async () => (await canvasOf(page)).data.filter((value, i) => i % 4 === 1 && value > 80).length;
    await enter(page, "target", "10^30");
    await keys(page, "f", "r");
    expect(await litPixels()).toBeGreaterThan(1000);

    // On a torus, each lap of a long jump takes its time.
    await paste(page, "x = 3, y = 3, rule = B3/S23:T1000003,999983\nbo$2bo$3o!");
    await goTo(page, "10^30");
    await shown(page, "task").toMatch(/^Jumping · generation [1-9]/);
    await keys(page, "Escape");
    expect(await integerAt(page, "exact-generation")).toBeGreaterThan(1000n);
    expect(await litPixels()).toBeGreaterThan(0);
  });

  test("Step and Play stop a jump, and errors go when they have been mended", async () => {
    const page = await openViewer(Universe.parse(CHAOS));
    await goTo(page, "+2^100");
    await shown(page, "task").toMatch(/^Jumping · generation [1-9]/);
    await keys(page, "n");
    const reached = await integerAt(page, "exact-generation");
    await keys(page, "Control+z");
    expect(await integerAt(page, "exact-generation")).toBe(reached - 1n);
    await goTo(page, "+2^100");
    await shown(page, "task").toMatch(/^Jumping · generation [1-9]/);
    await page.keyboard.press("Space");
    await page.waitForSelector("#progress", { state: "hidden" });
    expect(await isPlaying(page)).toBe(true);
    await keys(page, "Space");

    await page.fill("#x-input", "1");
    await enter(page, "y-input", "down");
    expect(await text(page, "notice-text")).toContain("down");
    await enter(page, "y-input", "2");
    expect(await text(page, "notice")).toBe(null);
    await pick(page, "gosper-gun");
    await enter(page, "target", "10^30");
    await click(page, "save", "save-rle");
    expect(await text(page, "notice-text")).toContain("RLE");
    expect(await saved(page, "save-mc")).toContain("[M2]");
    expect(await text(page, "notice")).toBe(null);
  });

  test.each([
    ["upright", PHONE],
    ["sideways", SIDEWAYS],
  ])("on a phone held %s, every control can be reached and no figure is cut off", async (_, phone) => {
    const page = await openViewer(bundled("wwe-clock").shift(-1_234_567, 7_654_321).advance(9_999_999), phone);
    expect((await page.locator("#canvas").boundingBox()).height).toBeGreaterThan(200);
    const always = "save new about fit zoom-in undo play follow target canvas";
    for (const [tool, ids] of Object.entries({ draw: "state", "select-all": "random top-bottom", inspect: "census" })) {
      await tap(page, ...(tool === "select-all" ? ["select", tool] : [tool]));
      for (const id of `${always} ${ids}`.split(" ")) await middleOf(page, id);
    }
    await tap(page, "draw");
    const { x, width } = await page.locator("#states").boundingBox();
    expect(x + width).toBeLessThan(phone.viewport.width);
    const isCut = (ids: string[]) =>
      ids.filter((id) => document.getElementById(id).scrollWidth > document.getElementById(id).clientWidth);
    expect(await page.evaluate(isCut, ["generation", "population", "rule", "memory", "state"])).toEqual([]);
    await tap(page, "about");
    expect(await text(page, "corner")).toBe("-1,234,567, 7,654,321");
    await enter(page, "rule-input", "nonsense");
    await tap(page, "dismiss");

    const at = await lookAt(page, [-1_234_567, 7_654_321]);
    expect(await text(page, "details")).toBe(null);
    const [scale, population] = await texts(page, "scale", "population");
    await page.touchscreen.tap(...(Object.values(await middleOf(page, "play")) as [number, number]));
    await touch(page, [at(-2, 0)], [at(-2, 0), at(2, 0)], [at(-1, 0), at(1, 0)]);
    await shown(page, "scale").not.toBe(scale);
    expect([await isPlaying(page), await text(page, "population")]).toEqual([true, population]);
  });
});
