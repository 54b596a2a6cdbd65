import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import type { Universe } from "../../src/index.js";
import { type ServeOptions, serveViewer } from "../../src/node/serve.js";
import { CHROMIUM, launchChromium } from "./browser.js";

/** A wait ends when its condition holds. Only the test's own limit, which is shorter, ends one that never would. */
const UNHURRIED = { timeout: 3_600_000 };

let browser: Browser;

/** A group of tests that share a browser, or are skipped for want of one. */
export function inChromium(name: string, tests: () => void) {
  if (!CHROMIUM) process.stderr.write(`Skipping "${name}": no chromium on PATH, and HASHLIFE_CHROMIUM is not set.\n`);
  describe.skipIf(!CHROMIUM)(name, () => {
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser.close());
    tests();
  });
}

/** A page that fails its test if it throws. */
export async function newPage(options: BrowserContextOptions = {}) {
  const context = await browser.newContext({ viewport: { width: 1100, height: 640 }, colorScheme: "dark", ...options });
  context.setDefaultTimeout(UNHURRIED.timeout);
  const errors: Error[] = [];
  context.on("weberror", (error) => errors.push(error.error()));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  return context.newPage();
}

/** Playwright's own wait looks ever less often, and would take most of a test's time. */
export async function idle(page: Page, body = "body:not(.working)") {
  await page.evaluate(async (selector) => {
    while (!document.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve, 4));
  }, `${body} #canvas[aria-busy=false]`);
}

/** The address of a viewer that is served until the test ends. */
export async function serve(universe?: Universe, options: ServeOptions = {}) {
  const server = await serveViewer(universe, { port: 0, ...options });
  onTestFinished(() => server.close());
  return server.url;
}

export async function openViewer(universe?: Universe, options?: BrowserContextOptions) {
  const page = await newPage(options);
  await page.goto(await serve(universe));
  await idle(page);
  return page;
}

export function eventually<T>(read: () => Promise<T>) {
  return expect.poll(read, UNHURRIED);
}

export function shown(page: Page, id: string) {
  return eventually(() => page.textContent(`#${id}`));
}

export async function integerAt(page: Page, id: string) {
  return BigInt((await page.textContent(`#${id}`))?.replaceAll(",", "") ?? "");
}

export async function goTo(page: Page, generation: string) {
  await page.getByLabel("Go to generation").fill(generation);
  await page.keyboard.press("Enter");
}

export async function press(page: Page, name: string) {
  await page.getByRole("button", { name, exact: true }).click();
}

export async function paste(page: Page, text: string) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
  await idle(page);
}

/** The canvas, with a colour in hexadecimal for any pixel. */
export async function canvasOf(page: Page) {
  await idle(page);
  const { width, height, base64 } = await page.evaluate(async () => {
    const canvas = document.querySelector("canvas") as HTMLCanvasElement;
    const { width, height } = canvas;
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([canvas.getContext("2d").getImageData(0, 0, width, height).data]));
    await new Promise((resolve) => reader.addEventListener("load", resolve));
    return { width, height, base64: String(reader.result).split(",")[1] };
  });
  const data = Buffer.from(base64, "base64");
  const color = (x: number, y: number) => {
    const at = 4 * (Math.floor(y) * width + Math.floor(x));
    return data.toString("hex", at, at + 3);
  };
  return { width, height, data, color };
}

/** Checks every cell in and around the bounding box, on a canvas that is centred on it. `colors` is by state. */
export async function expectCells(page: Page, universe: Universe, colors: string[]) {
  const { width, height, color } = await canvasOf(page);
  const scale = Number(/^(\d+) px a cell$/.exec(await page.textContent("#scale"))?.[1]);
  const box = universe.bounds;
  const [columns, rows] = [Number(box.width), Number(box.height)];
  const [seen, expected] = [[], []];
  for (let y = -1; y <= rows; y++) {
    for (let x = -1; x <= columns; x++) {
      const pixel = [width / 2 + (x + 0.5 - columns / 2) * scale, height / 2 + (y + 0.5 - rows / 2) * scale];
      if (pixel[0] < 0 || pixel[1] < 0 || pixel[0] >= width || pixel[1] >= height) continue;
      seen.push(color(pixel[0], pixel[1]));
      expected.push(colors[universe.getCell(box.x + BigInt(x), box.y + BigInt(y))]);
    }
  }
  expect(new Set(expected).size).toBeGreaterThan(1);
  expect(seen).toEqual(expected);
}
