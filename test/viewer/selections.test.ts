import { expect, test } from "vitest";
import { Universe } from "../../src/index.js";
import { bundled } from "../render/support.js";
import { CLIPBOARD, click, drag, keys, lookAt, PHONE, saved, tap, text, texts, touch } from "./actions.js";
import { canvasOf, idle, inChromium, openViewer } from "./support.js";

const FAR = 10n ** 30n;
const wires = (cells: string, x = 0n, y = 0n) => Universe.parse(cells, { rule: "WireWorld" }).shift(x, y);

inChromium("selections", () => {
  test("far away and in every state: copy, a preview that moves, turns and flips, and the clipboard both ways", async () => {
    const page = await openViewer(wires("ABC$C!", FAR, -FAR), CLIPBOARD);
    const expectSaved = async (cells: string) =>
      expect([...Universe.parse(await saved(page)).cells()]).toEqual([...wires(cells, FAR, -FAR).cells()]);
    const at = await lookAt(page, [FAR, -FAR]);
    await click(page, "select");
    await drag(page, at(0, 0), at(2, 1));
    expect(await text(page, "selection")).toBe("3 × 2");
    await keys(page, "Control+c");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/rule = WireWorld\nABC\$C!/);

    await keys(page, "Control+v", ">", "x");
    await page.mouse.move(at(5, 1).x, at(5, 1).y);
    const { color, width, height } = await canvasOf(page);
    const scale = at(1, 0).x - at(0, 0).x;
    const inPreview = (x: number, y: number) => color(width / 2 + x * scale, height / 2 + y * scale);
    expect(new Set([inPreview(4, 0), inPreview(4, 1), inPreview(4, 2), inPreview(5, 2), inPreview(7, 2)]).size).toBe(5);
    expect(await text(page, "population")).toBe("4");
    await drag(page, at(5, 1));
    await expectSaved("ABC.AC$C3.B$4.C!");

    await page.evaluate(() => navigator.clipboard.writeText("x = 2, y = 1, rule = WireWorld\nBA!"));
    await page.mouse.move(at(1, 3).x, at(1, 3).y);
    await keys(page, "Control+v", "Escape", "Control+v", "ArrowRight", "Enter");
    await expectSaved("ABC.AC$C3.B$4.C$.BA!");
    await keys(page, "x", "Control+x", "Control+z");
    await expectSaved("ABC.AC$C3.B$4.C$.AB!");
  });

  test("clearing inside and outside, turning, shrinking and filling, by keys and by buttons", async () => {
    const page = await openViewer(Universe.parse("3o3b2o$6b2o!"));
    const figures = () => texts(page, "population", "size", "selection");
    const at = await lookAt(page, [0, 0]);
    await keys(page, "e");
    await drag(page, at(-1, -1), at(3, 2));
    await click(page, "shrink", "clockwise");
    expect(await figures()).toEqual(["7", "7 × 3", "1 × 3"]);
    await keys(page, "Delete");
    expect(await figures()).toEqual(["4", "2 × 2", "1 × 3"]);
    await keys(page, "Control+z", "Shift+Delete");
    expect(await figures()).toEqual(["3", "1 × 3", "1 × 3"]);
    await keys(page, "Control+z", "Control+z", "Control+a", "<", "y", "k", "Delete");
    expect(await figures()).toEqual(["7", "2 × 8", null]);
    await drag(page, at(0, -3), at(9, 5));
    await click(page, "random", "clear-outside");
    expect(Number(await text(page, "population"))).toBeGreaterThan(15);
    await click(page, "clear");
    expect(await figures()).toEqual(["0", "empty", "10 × 9"]);
  });

  test("by touch: select, adjust a corner, copy, move the preview, turn it and place it", async () => {
    const page = await openViewer(bundled("glider"), PHONE);
    await keys(page, "-");
    const at = await lookAt(page, [0, 0]);
    await tap(page, "select");
    await touch(page, [at(0, 0)], [at(4, 4)]);
    await touch(page, [at(4.4, 4.4)], [at(2, 2)]);
    await idle(page);
    expect(await text(page, "selection")).toBe("3 × 3");
    await tap(page, "copy", "place", "clockwise");
    await touch(page, [at(-5, 4)]);
    await touch(page, [at(0, 0)], [at(1, 1)]);
    await tap(page, "land");
    const copy = bundled("glider").rotate(90);
    copy.shift(-5n - copy.bounds.x, 4n - copy.bounds.y);
    expect(Universe.parse(await saved(page)).equals(copy.union(bundled("glider")))).toBe(true);
  });

  test("a pattern of 10^28 cells is copied, turned and pasted", async () => {
    const page = await openViewer(bundled("max").advance(2n ** 48n));
    const population = await text(page, "exact-population");
    await keys(page, "Control+a", "Control+x");
    expect(await text(page, "population")).toBe("0");
    await keys(page, "Control+v", ">", "Enter");
    expect(await text(page, "exact-population")).toBe(population);
  });
});
