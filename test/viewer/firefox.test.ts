// Playwright needs a build of Firefox of its own, so Puppeteer drives the ordinary one.
import { launch } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { bundled } from "../render/support.js";
import { FIREFOX } from "./browser.js";
import { serve } from "./support.js";

if (!FIREFOX)
  process.stderr.write("Skipping the test in Firefox: it is not on PATH, and HASHLIFE_FIREFOX is not set.\n");

test.skipIf(!FIREFOX)("in Firefox, a pattern is run, identified, edited, restored and undone", async () => {
  const browser = await launch({ browser: "firefox", executablePath: FIREFOX, timeout: 0 });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  const idle = () => page.waitForSelector("body:not(.working):not(.unstored) #canvas[aria-busy=false]");
  const keys = async (...chords: string[]) => {
    for (const chord of chords.map((each) => each.split("+"))) {
      for (const key of chord) await page.keyboard.down(key);
      for (const key of chord.toReversed()) await page.keyboard.up(key);
      await idle();
    }
  };
  const texts = (...ids: string[]) =>
    page.evaluate((ids) => ids.map((id) => document.getElementById(id).textContent), ids);

  await page.goto(await serve(bundled("glider")));
  await idle();
  await page.type("#target", "4e20");
  await keys("Enter", "i");
  expect(await texts("kind", "facts")).toEqual(["spaceship", expect.stringMatching(/^period 4 .* proved$/)]);
  await keys("Control+a", "Control+c", "Control+v", ">", "Shift+ArrowDown", "Shift+ArrowDown", "Enter");
  expect(await texts("population", "kind", "notice-text")).toEqual(["10", "", ""]);
  await page.click("#draw");
  await page.mouse.click(200, 300);
  await idle();
  await page.reload();
  await idle();
  expect(await texts("population", "generation")).toEqual(["11", "4×10²⁰"]);
  await keys("Control+z", "Control+z", "Control+z");
  expect([...(await texts("population", "generation")), errors]).toEqual(["5", "0", []]);
});
