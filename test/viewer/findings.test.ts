// The analyses in the page, each of which is shown only while it is true.
import { expect, test } from "vitest";
import { Universe } from "../../src/index.js";
import { bundled } from "../render/support.js";
import { click, drag, enter, isPlaying, keys, lookAt, openFile, pick, text, texts } from "./actions.js";
import { SWAP, SWAPPED } from "./samples.js";
import { canvasOf, eventually, idle, inChromium, newPage, openViewer, paste, serve, shown } from "./support.js";

inChromium("analysis in the page", () => {
  test("an identification is shown only over the states that it is true of", async () => {
    const page = await openViewer(bundled("century"));
    await enter(page, "target", "200");
    await keys(page, "i");
    await keys(page, "n");
    expect(await text(page, "identity")).toMatch(/oscillator period 2 · proved/);
    await enter(page, "target", "50");
    expect(await text(page, "identity")).toBe(null);
    await keys(page, "Control+z");
    expect(await text(page, "kind")).toBe("oscillator");
    await keys(page, "r");
    expect(await text(page, "identity")).toBe(null);
    await keys(page, "i");
    expect(await text(page, "facts")).toBe("period 2 · from generation 103 · proved");

    await enter(page, "target", "300");
    await lookAt(page, [100, 100]);
    await keys(page, "d", "Enter");
    expect(await text(page, "identity")).toBe(null);
    await keys(page, "i");
    expect(await text(page, "facts")).toContain("from generation 301");
    await page.fill("#target", "299");
    await keys(page, "Enter", "Escape");
    expect(await text(page, "identity")).toBe(null);
    await keys(page, "n", "n");
    expect(await text(page, "identity")).toBe(null);

    await click(page, "new", "canvas", "identify");
    expect(await texts(page, "kind", "facts")).toEqual(["dies", "at generation 1 · proved"]);
  });

  test("a gun's output is told, and Follow does not stop it", async () => {
    const page = await openViewer(bundled("gosper-gun"));
    await page.keyboard.press("Space");
    await page.keyboard.press("c");
    await shown(page, "notice-text").toContain("nothing to follow");
    expect(await isPlaying(page)).toBe(true);
    await keys(page, "Space");
    expect(await text(page, "identity")).toMatch(/gun period 30 · each period adds 1 glider going SE/);
  });

  test("after an unknown and a reset, Follow asks again", async () => {
    const page = await newPage();
    // A real search that finds nothing takes long, so the worker's first identification is replaced.
    await page.addInitScript(() => {
      let isFirst = true;
      window.Worker = class extends Worker {
        constructor(url: string) {
          super(url);
          this.addEventListener("message", ({ data }) => {
            if (!data.value?.result?.kind || !isFirst) return;
            data.value.result = { kind: "unknown", proved: false, searched: 10n };
            isFirst = false;
          });
        }
      };
    });
    await page.goto(await serve(bundled("glider")));
    await idle(page);
    await click(page, "step", "identify");
    expect(await text(page, "kind")).toBe("unknown");
    await click(page, "reset");
    expect(await text(page, "identity")).toBe(null);
    await click(page, "follow");
    expect([await text(page, "kind"), await page.getAttribute("#follow", "aria-pressed")]).toEqual([
      "spaceship",
      "true",
    ]);
  });

  test("a selection is identified and counted alone, and its copies are found and visited", async () => {
    const far = 2n ** 80n;
    const pattern = bundled("glider")
      .union(bundled("block").shift(6, 0))
      .union(bundled("glider").advance(1).shift(far, 9));
    const page = await openViewer(pattern.union(bundled("glider").rotate(180).shift(-40, 50)));
    const at = await lookAt(page, [0, 0]);
    await keys(page, "e");
    await drag(page, at(-1, -1), at(3, 3));
    await click(page, "identify");
    expect(await texts(page, "subject", "kind")).toEqual(["The selection, alone:", "spaceship"]);
    await click(page, "find");
    expect(await text(page, "copies-count")).toBe("1 of 3 copies");
    await click(page, "next-copy");
    expect(await texts(page, "copies-count", "identity")).toEqual(["2 of 3 copies", null]);
    expect((await text(page, "x")).replaceAll(",", "")).toBe(String(far + 1n));
    await keys(page, ".", ".", ",");
    expect(await texts(page, "copies-count", "x", "y")).toEqual(["3 of 3 copies", "-41", "49"]);
    await click(page, "inspect", "census");
    expect(await texts(page, "ash-objects", "counts-title", "counts")).toEqual([
      "1glider",
      "Cells in the selection",
      "1 alive5",
    ]);
    await keys(page, "n");
    expect(await texts(page, "copies", "ash")).toEqual([null, null]);

    await pick(page, "century");
    await click(page, "census");
    expect(await texts(page, "ash-title", "ash-objects")).toEqual([
      "The pattern settles at generation 103, into",
      "3block1blinker",
    ]);
    await keys(page, "d", "Enter");
    expect(await text(page, "ash")).toBe(null);
  });

  test("the cell under the pointer is explained, and states are counted, at every generation", async () => {
    const page = await openViewer(bundled("blinker"));
    await keys(page, "w");
    let at = await lookAt(page, [1, 0]);
    await drag(page, at(0, 1));
    expect(await texts(page, "why-change", "why-cause")).toEqual(["Cell (1, 1) is born", "It has 3 live neighbours."]);
    await paste(page, "x = 3, y = 1, rule = 345/2/4\nABA!");
    await lookAt(page, [1, 1]);
    expect(await text(page, "why-cause")).toMatch(/^Its neighbours: 1 × .*2\)?, 2 × .*1\)?\.$/);
    await openFile(page, "Swap.rule", `${SWAP}@NAMES\n2 green\n`);
    await paste(page, SWAPPED.replace("B!", "A!"));
    at = await lookAt(page, [0, 0]);
    await drag(page, at(2, 0));
    const panel = () => texts(page, "why-change", "why-cause", "counts");
    expect(await panel()).toEqual(["Cell (2, 0) goes from state 1 to green (2)", "Line 6: 1,0,0,0,0,2", "State 12"]);
    await keys(page, "n");
    expect(await panel()).toEqual(["Cell (2, 0) goes from green (2) to state 1", "Line 7: 2,0,0,0,0,1", "2 green2"]);
  });

  test("icons are drawn at close zoom and in the palette, whose buttons choose the state", async () => {
    const page = await openViewer(Universe.parse("x = 1, y = 1, rule = JvN29\nI!"));
    const { color, width, height } = await canvasOf(page);
    const inCell = Array.from({ length: 24 }, (_, i) => color(width / 2 - 3, height / 2 - 12 + i));
    expect(new Set(inCell).size).toBeGreaterThan(1);
    await click(page, "draw");
    const button = page.locator("#states button").nth(10);
    expect(await button.textContent()).toMatch(/^10 \w/);
    expect(await button.locator(".swatch").getAttribute("style")).toContain("data:image/png");
    await button.click();
    await keys(page, "ArrowRight", "Enter", "w");
    await idle(page);
    await eventually(() => page.locator("#counts dt").allTextContents()).toContain(await button.textContent());
  });
});
