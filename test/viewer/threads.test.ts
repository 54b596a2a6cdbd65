import { expect, test } from "vitest";
import { soup, universeOf } from "../support/universes.js";
import { goTo, idle, inChromium, integerAt, newPage, serve, shown } from "./support.js";

/** It grows chaotically for ever, so a long jump lasts until it is cancelled. */
const exploding = () => universeOf({ rule: "B34/S34" }, soup(3, 64, 64));

inChromium("threads in the page", () => {
  test("a long jump starts a helper, and stays exact", async () => {
    const page = await newPage();
    const warnings: string[] = [];
    page.on("console", (message) => ["warning", "error"].includes(message.type()) && warnings.push(message.text()));
    await page.goto(await serve(exploding(), { threads: 2, algorithm: "hashlife" }));
    await idle(page);
    const helperStarted = page.waitForEvent("worker", (worker) => worker.url().endsWith("helper.js"));
    await goTo(page, "2^60");
    await helperStarted;
    await page.keyboard.press("Escape");
    await idle(page);

    const target = (await integerAt(page, "generation")) + 300n;
    await goTo(page, `${target}`);
    await shown(page, "generation").toBe(target.toLocaleString("en-US"));
    expect(await integerAt(page, "population")).toBe(exploding().advance(target).population);
    expect(warnings).toEqual([]);
  });

  test("a host that does not isolate the page leaves it working, on one thread", async () => {
    const page = await newPage();
    await page.context().route("**", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, headers: { "content-type": response.headers()["content-type"] } });
    });
    await page.goto(await serve(exploding(), { threads: 2 }));
    await idle(page);
    await goTo(page, "1000");
    await shown(page, "generation").toBe("1,000");
    expect(await integerAt(page, "population")).toBe(exploding().advance(1000).population);
    expect([await page.evaluate(() => crossOriginIsolated), page.workers().length]).toEqual([false, 1]);
  });
});
