// Times a workload's jump in the viewer and with the command, in turns. It needs HASHLIFE_DATA, chromium and a built dist.
//
//   npm run bench:page -- [--threads 2] [--repeat 3] [workload, by default caterloopillar]
import { parseArgs } from "node:util";
import type { Browser } from "playwright-core";
import { readUniverse, serveViewer } from "../src/node/index.js";
import { CHROMIUM, launchChromium } from "../test/viewer/browser.js";
import { dataFile, fail } from "./processes.js";
import { benchWorkload, type Workload, workloadsNamed } from "./workloads.js";

const IDLE = "body:not(.working):not(.unstored) #canvas[aria-busy=false]";

/** Runs in the page, since the driver looks only twice a second. It gives the seconds until the new generation is drawn. */
function jumpAndWait(): Promise<number> {
  const started = performance.now();
  return new Promise((resolve) => {
    new MutationObserver(() => {
      const isIdle = document.querySelector("body:not(.working) #canvas[aria-busy=false]") !== null;
      if (isIdle && document.querySelector("#generation")?.textContent !== "0")
        resolve((performance.now() - started) / 1000);
    }).observe(document.body, { subtree: true, attributes: true, childList: true });
    document.querySelector<HTMLFormElement>("#jump")?.requestSubmit();
  });
}

async function secondsInPage(browser: Browser, url: string, workload: Workload): Promise<number> {
  // Each page has a storage of its own, and so does not come back to the work of the one before.
  const page = await browser.newPage();
  try {
    page.setDefaultTimeout(0);
    await page.goto(url);
    await page.waitForSelector(IDLE);
    await page.fill("#target", `+${workload.generations}`);
    const seconds = await page.evaluate(jumpAndWait);
    const population = (await page.innerText("#population")).replaceAll(",", "");
    return population === workload.population ? seconds : fail(`The page shows a population of ${population}.`);
  } finally {
    await page.close();
  }
}

const { values, positionals } = parseArgs({
  options: { threads: { type: "string", default: "2" }, repeat: { type: "string", default: "3" } },
  allowPositionals: true,
});
if (!CHROMIUM) fail("There is no chromium on PATH, and HASHLIFE_CHROMIUM is not set.");
const [workload] = workloadsNamed([positionals[0] ?? "caterloopillar"]);
const threads = Number(values.threads);
const path = dataFile(`large/patterns/${workload.file}`, workload.publishedAt);
const server = await serveViewer(readUniverse(path), { port: 0, threads });
const browser = await launchChromium();
try {
  for (let run = 0; run < Number(values.repeat); run++) {
    const [{ seconds, loadSeconds = 0 }] = await benchWorkload(workload, {
      repeat: 1,
      threads: [threads],
      timesProcesses: false,
    });
    const command = (seconds?.min ?? Number.NaN) - loadSeconds;
    const page = await secondsInPage(browser, server.url, workload);
    console.log(
      `command ${command.toFixed(2)} s, page ${page.toFixed(2)} s: ${(page / command).toFixed(2)} times as long`,
    );
  }
} finally {
  await browser.close();
  await server.close();
}
