import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { Universe } from "../../src/index.js";
import { bundled, CELL, DARK, HOSTILE, HOSTILE_COMMENT, HOSTILE_NAME } from "../render/support.js";
import { ROOT } from "../support/cli.js";
import { CHAOS, SWAP, SWAPPED } from "./samples.js";
import {
  canvasOf,
  eventually,
  expectCells,
  goTo,
  idle,
  inChromium,
  integerAt,
  newPage,
  openViewer,
  paste,
  press,
  shown,
} from "./support.js";

const LIFE = [DARK, CELL];
const WWE = [DARK, "0080ff", "ffffff", "ff8000", "80ff80", "ffff00", "8080e0", "ff8080", "003000"];
const SWAP_COLORS = [DARK, "ff0000", "00ff00"];

inChromium("the viewer", () => {
  test("a Cordership is loaded, jumped 10^30 generations, identified, zoomed and reset", async () => {
    const page = await openViewer(bundled("glider"));
    await page.getByLabel("Bundled patterns").selectOption("cordership");
    const ship = bundled("cordership");
    await shown(page, "population").toBe(String(ship.population));
    await shown(page, "rule").toBe("B3/S23");
    await shown(page, "memory").toMatch(/^[\d.]+ [KM]B$/);
    await expectCells(page, ship, LIFE);

    await goTo(page, "10^30");
    ship.advance(10n ** 30n);
    await shown(page, "generation").toBe("10³⁰");
    await expectCells(page, ship, LIFE);
    expect(await integerAt(page, "exact-generation")).toBe(10n ** 30n);
    expect(await integerAt(page, "population")).toBe(ship.population);
    expect(await integerAt(page, "x")).toBe(ship.bounds.x + ship.bounds.width / 2n);

    await press(page, "Identify");
    await shown(page, "identity").toMatch(/spaceship period 96 · c\/12 diagonal · .* · proved/);
    for (let i = 0; i < 2; i++) await press(page, "Zoom in");
    await shown(page, "scale").toBe("16 px a cell");
    await expectCells(page, ship, LIFE);

    await press(page, "Reset");
    await shown(page, "generation").toBe("0");
    await expectCells(page, bundled("cordership"), LIFE);
  });

  test("the camera follows a ship, through a jump and while playing", async () => {
    const page = await openViewer(bundled("cordership"));
    await press(page, "Zoom in");
    const before = await canvasOf(page);
    await press(page, "Follow");
    await page.waitForSelector("#follow[aria-pressed=true]");
    await goTo(page, "96e20");
    await shown(page, "generation").toBe("9.6×10²¹");
    expect((await canvasOf(page)).data.equals(before.data)).toBe(true);

    const x = await integerAt(page, "x");
    await page.getByLabel("Step 2^").fill("6");
    await press(page, "Play");
    await eventually(() => integerAt(page, "exact-generation")).toBeGreaterThan(96n * 10n ** 20n + 200n);
    await press(page, "Pause");
    await idle(page);
    const elapsed = (await integerAt(page, "exact-generation")) - 96n * 10n ** 20n;
    expect(elapsed % 64n).toBe(0n);
    expect(Math.abs(Number(x - (await integerAt(page, "x"))) - Number(elapsed) / 12)).toBeLessThan(1);
  });

  test("a pasted WWE circuit runs in its rule's colours", async () => {
    const page = await openViewer();
    const circuit = bundled("wwe-clock");
    await paste(page, circuit.write("rle"));
    await shown(page, "rule").toBe("WWE");
    await expectCells(page, circuit, WWE);
    for (const key of "]]]nnn") await page.keyboard.press(key);
    await shown(page, "generation").toBe("24");
    await expectCells(page, circuit.advance(24), WWE);
  });

  test("a long jump leaves the page alive, and can be cancelled at an exact generation", async () => {
    const chaos = Universe.parse(CHAOS);
    const page = await openViewer(chaos);
    await goTo(page, "10^30");
    await shown(page, "task").toMatch(/^Jumping · generation [1-9]/);
    const scale = await page.textContent("#scale");
    await press(page, "Zoom out");
    await shown(page, "scale").not.toBe(scale);
    await press(page, "Cancel");
    await idle(page);
    const reached = await integerAt(page, "exact-generation");
    expect(reached).toBeGreaterThan(0n);
    expect(await integerAt(page, "exact-population")).toBe(chaos.advance(reached).population);
    expect([await page.isVisible("#progress"), await page.isVisible("#notice")]).toEqual([false, false]);
  });

  test("HTML in a name, in comments, in the names of states and in a link is shown as text", async () => {
    const rule = `${SWAP}@NAMES\n1 ${HOSTILE_NAME}\n`;
    const page = await openViewer(Universe.parse(HOSTILE, { rule }));
    await shown(page, "name").toBe(HOSTILE_NAME);
    await shown(page, "comments").toBe(HOSTILE_COMMENT);
    expect(await page.title()).toBe(`${HOSTILE_NAME} – hashlife`);
    await press(page, "Inspect");
    for (const id of ["state", "states", "counts"]) await shown(page, id).toContain(HOSTILE_NAME);
    await page.goto(`${page.url()}#${HOSTILE_NAME}`);
    await shown(page, "notice-text").toContain("img");
    expect(await page.locator("body img, body script").count()).toBe(0);
  });

  test("a pattern 2^100 wide is fitted, and its far end is reached by exact coordinates", async () => {
    const far = bundled("glider").shift(2n ** 100n, 0);
    const page = await openViewer(bundled("block").union(far));
    const { data } = await canvasOf(page);
    expect(data.filter((value, i) => i % 4 === 1 && value > 80)).toHaveLength(2);
    await page.getByLabel("x", { exact: true }).fill(String(2n ** 100n + 1n));
    await page.getByLabel("y", { exact: true }).fill("1");
    await page.keyboard.press("Enter");
    await expectCells(page, far, LIFE);
    await page.mouse.move(400, 300);
    await page.mouse.down();
    await page.mouse.move(320, 300);
    await page.mouse.up();
    await page.keyboard.press("ArrowRight");
    await idle(page);
    expect(await integerAt(page, "x")).toBe(2n ** 100n + 1n + 10n + 8n);
    await page.mouse.wheel(0, -200);
    await shown(page, "scale").toBe("16 px a cell");
  });

  test("a pattern waits for its rule file, errors come in words, and a saved RLE carries the rule", async () => {
    const page = await openViewer();
    await paste(page, "x = 3, y = 1\n3o$ohello!");
    await shown(page, "notice-text").toMatch(/^line 2: .*expected/);
    await page.setInputFiles("#picker", { name: "a.rle.gz", mimeType: "application/gzip", buffer: gzipSync(SWAPPED) });
    await shown(page, "notice-text").toContain('unknown rule "Swap"');
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "Swap.rule"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, SWAP);
    await shown(page, "rule").toBe("Swap");
    const expected = Universe.parse(SWAPPED, { rules: { Swap: SWAP } });
    await expectCells(page, expected, SWAP_COLORS);
    for (const [format, rules] of [["RLE"], ["Macrocell", { Swap: SWAP }]] as const) {
      await press(page, "Save");
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, format)]);
      expect(Universe.parse(readFileSync(await download.path()), { rules }).equals(expected)).toBe(true);
    }
  });

  test("cells are drawn in any state, by mouse and by keyboard, and strokes are undone", async () => {
    const page = await openViewer(Universe.empty({ rule: SWAP }));
    const { x, y, width, height } = await page.locator("#canvas").boundingBox();
    await press(page, "Draw");
    await page.getByLabel("State to draw").selectOption("2");
    await page.mouse.move(x + width / 2 + 16 + 8, y + height / 2 + 8);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + 4 * 16 + 8, y + height / 2 + 8);
    await page.mouse.up();
    await shown(page, "population").toBe("4");
    await page.getByLabel("State to draw").selectOption("1");
    await page.focus("#canvas");
    for (const key of ["ArrowDown", "Enter", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await shown(page, "population").toBe("6");
    for (const key of ["Control+z", "m", "f"]) await page.keyboard.press(key);
    await shown(page, "population").toBe("5");
    await shown(page, "corner").toBe("0, 0");
    await expectCells(page, Universe.parse(".4B$A!", { rule: SWAP }), SWAP_COLORS);
  });

  test("on a phone in the light theme, all figures are in view and two fingers zoom", async () => {
    const phone = {
      viewport: { width: 360, height: 640 },
      hasTouch: true,
      isMobile: true,
      colorScheme: "light",
    } as const;
    const page = await openViewer(bundled("pulsar"), phone);
    await expectCells(page, bundled("pulsar"), ["fcfcfa", "102a54"]);
    for (const id of ["generation", "population", "rule", "memory", "play", "follow", "save"]) {
      const { x, y, width, height } = await page.locator(`#${id}`).boundingBox();
      expect(x >= 0 && x + width <= 360 && y + height <= 640, id).toBe(true);
    }
    const before = Number.parseFloat(await page.textContent("#scale"));
    const touch = await page.context().newCDPSession(page);
    const fingers = (gap: number) => [0, 1].map((id) => ({ id, x: 180 + (id - 0.5) * gap, y: 300 }));
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(80) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(160) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await shown(page, "scale").toBe(`${2 * before} px a cell`);
  });

  test("the static files work on a plain host, under a sub-path", async () => {
    const types = { html: "text/html", css: "text/css", js: "text/javascript", json: "application/json" };
    const server = createServer((request, response) => {
      const [, file, extension] = /^\/some\/where\/(\w+\.(\w+))$/.exec(request.url) ?? [];
      if (!file) response.writeHead(404).end();
      else response.setHeader("Content-Type", types[extension]).end(readFileSync(join(ROOT, "dist/viewer", file)));
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void server.close());
    const page = await newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/some/where/index.html#copperhead`);
    await expectCells(page, bundled("copperhead"), LIFE);
  });
});
