// Times edits of a whole Caterloopillar in the viewer, from the key to the picture. It needs HASHLIFE_DATA and a built dist.
import { readUniverse } from "../src/node/index.js";
import { serveViewer } from "../src/node/serve.js";
import { dataPath } from "../test/support/data.js";
import { launchChromium } from "../test/viewer/browser.js";

const EDITED = process.argv[2] ?? "caterloopillar-c8.rle.gz";
const EDITS = [
  ["select all", "Control+a"],
  ["copy", "Control+c"],
  ["begin to paste", "Control+v"],
  ["turn the preview", ">"],
  ["place it", "Enter"],
  ["undo", "Control+z"],
  ["select all", "Control+a"],
  ["turn in place", ">"],
];
const IDLE = "body:not(.working) #canvas[aria-busy=false]";

/** Runs in the page. From the next key until the page is idle: the time, and the longest gap between its frames. */
function timeNextKey(idle: string): { readonly timing: Promise<number[]> } {
  const key = new Promise((resolve) =>
    document.addEventListener("keydown", ({ key }) => key !== "Control" && resolve(key)),
  );
  const timing = key.then(async () => {
    const started = performance.now();
    let [last, gap] = [started, 0];
    do {
      await new Promise(requestAnimationFrame);
      gap = Math.max(gap, performance.now() - last);
      last = performance.now();
    } while (!document.querySelector(idle));
    return [last - started, gap];
  });
  return { timing };
}

const server = await serveViewer(readUniverse(dataPath("large", "patterns", EDITED)), { port: 0 });
const browser = await launchChromium();
try {
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  await page.goto(server.url);
  for (const [name, key] of EDITS) {
    await page.waitForSelector(IDLE.replace("body", "body:not(.unstored)"));
    const timer = await page.evaluateHandle(timeNextKey, IDLE);
    await page.keyboard.press(key);
    const [time, gap] = (await timer.evaluate(({ timing }) => timing)).map(Math.round);
    const population = await page.textContent("#exact-population");
    console.log(`${name.padEnd(18)} ${time} ms, longest frame ${gap} ms, population ${population}`);
  }
} finally {
  await browser.close();
  await server.close();
}
