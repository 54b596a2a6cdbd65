// Measures how fast large patterns are drawn: as a PNG, and in the viewer. It needs HASHLIFE_DATA and a built dist.
import { join } from "node:path";
import type { Page } from "playwright-core";
import { renderPng } from "../src/index.js";
import { readUniverse } from "../src/node/index.js";
import { serveViewer } from "../src/node/serve.js";
import { CHROMIUM, launchChromium } from "../test/viewer/browser.js";

const SIZE = { width: 1920, height: 1080 };
const RUNS = 3;
const SECONDS = 4;
const VIEWED = "caterloopillar-c8.rle.gz";

interface Gesture {
  readonly name: string;
  /** Doublings of the zoom from the fitted view, before it starts. */
  readonly zoom: number;
  /** It zooms in by this many doublings and out again, every two seconds. */
  readonly sweep: number;
  /** It drags up and down by this many pixels a second. */
  readonly speed: number;
}

const GESTURES: readonly Gesture[] = [
  { name: "pan, whole ship", zoom: 0, sweep: 0, speed: 300 },
  { name: "pan, 32 times closer", zoom: 5, sweep: 0, speed: 2000 },
  { name: "pan, 1024 times closer", zoom: 10, sweep: 0, speed: 2000 },
  { name: "zoom, whole ship to cells", zoom: 0, sweep: 13, speed: 0 },
];

function pathOf(file: string): string {
  const data = process.env.HASHLIFE_DATA;
  if (!data) throw new Error("set HASHLIFE_DATA to the folder that holds large/patterns");
  return join(data, "large", "patterns", file);
}

/** Each run loads the pattern anew, so that nothing about its nodes is cached. */
function measureRendering(file: string): void {
  const times = Array.from({ length: RUNS }, () => {
    const universe = readUniverse(pathOf(file));
    const started = performance.now();
    renderPng(universe, SIZE);
    return Math.round(performance.now() - started);
  });
  console.log(`${file.padEnd(28)} PNG after loading: ${times.join(", ")} ms`);
}

/**
 * Runs in the page. It counts only the animation frames that put on the canvas cells newly come from the worker:
 * one that moves or scales an older picture does not count, nor does one with no cells in view.
 */
async function perform({ sweep, speed, seconds }: Gesture & { readonly seconds: number }): Promise<number> {
  const canvas = document.querySelector("canvas") as HTMLCanvasElement;
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const centre = { clientX: left + width / 2, clientY: top + height / 2 };
  const context = CanvasRenderingContext2D.prototype;
  const { putImageData, drawImage } = context;
  let fresh = false;
  let drawn = 0;
  context.putImageData = function (this: CanvasRenderingContext2D, ...args: unknown[]): void {
    fresh = true;
    Reflect.apply(putImageData, this, args);
  };
  context.drawImage = function (this: CanvasRenderingContext2D, ...args: unknown[]): void {
    if (fresh) drawn++;
    fresh = false;
    Reflect.apply(drawImage, this, args);
  };
  const started = performance.now();
  let [elapsed, zoom] = [0, 0];
  while (elapsed < seconds) {
    await new Promise(requestAnimationFrame);
    elapsed = (performance.now() - started) / 1000;
    const wave = 1 - Math.abs((elapsed % 2) - 1);
    if (sweep > 0) canvas.dispatchEvent(new WheelEvent("wheel", { ...centre, deltaY: 200 * (zoom - wave * sweep) }));
    else
      canvas.dispatchEvent(
        new PointerEvent("pointermove", { ...centre, clientY: centre.clientY + wave * speed, pointerId: 1 }),
      );
    zoom = wave * sweep;
  }
  Object.assign(context, { putImageData, drawImage });
  return drawn / elapsed;
}

async function measureGesture(page: Page, gesture: Gesture): Promise<void> {
  const idle = (): Promise<unknown> => page.waitForSelector("body:not(.working, .unstored) #canvas[aria-busy=false]");
  await idle();
  for (const key of ["f", ..."+".repeat(gesture.zoom)]) {
    await page.keyboard.press(key);
    await idle();
  }
  await page.hover("#canvas");
  await page.mouse.down();
  const rate = await page.evaluate(perform, { ...gesture, seconds: SECONDS });
  await page.mouse.up();
  console.log(`${VIEWED.padEnd(28)} ${gesture.name}: ${rate.toFixed(1)} frames a second`);
}

async function measureViewer(): Promise<void> {
  const server = await serveViewer(readUniverse(pathOf(VIEWED)), { port: 0 });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: SIZE });
    await page.goto(server.url);
    for (const gesture of GESTURES) await measureGesture(page, gesture);
  } finally {
    await browser.close();
    await server.close();
  }
}

console.log(`At ${SIZE.width}x${SIZE.height}:`);
for (const file of ["caterpillar.mc.gz", "gemini.mc.gz"]) measureRendering(file);
if (CHROMIUM) await measureViewer();
else console.log("The viewer is not measured: no chromium on PATH, and HASHLIFE_CHROMIUM is not set.");
