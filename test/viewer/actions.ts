// What a user does in the page, with real clicks, keys and touches.
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { idle } from "./support.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true } as const;
export const SIDEWAYS = { ...PHONE, viewport: { width: 667, height: 325 } } as const;
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

export type Place = readonly [x: number | bigint, y: number | bigint];

/** Presses keys one after another, and then waits for the page. */
export async function keys(page: Page, ...names: string[]) {
  for (const name of names) await page.keyboard.press(name);
  await idle(page);
}

/** Clicks the middle of each element in turn. It must be on top there. */
export async function click(page: Page, ...ids: string[]) {
  for (const id of ids) {
    const { x, y } = await middleOf(page, id);
    await page.mouse.click(x, y);
    await idle(page);
  }
}

export async function tap(page: Page, ...ids: string[]) {
  for (const id of ids) {
    const { x, y } = await middleOf(page, id);
    await page.touchscreen.tap(x, y);
    await idle(page);
  }
}

export function middleOf(page: Page, id: string) {
  return page.evaluate((id) => {
    const target = document.getElementById(id);
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { left, top, width, height } = target.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    if (!target.contains(document.elementFromPoint(x, y))) throw new Error(`#${id} is hidden or covered`);
    return { x, y };
  }, id);
}

/** Types into a field of the page, and presses Enter. */
export async function enter(page: Page, id: string, text: string) {
  await page.fill(`#${id}`, text);
  await keys(page, "Enter");
}

export async function pick(page: Page, name: string) {
  await page.focus("#patterns");
  await page.selectOption("#patterns", name);
  await idle(page);
}

export async function openFile(page: Page, name: string, text: string) {
  await page.setInputFiles("#picker", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await idle(page);
}

/** The text of each of these elements, or null for one that is not shown. */
export function texts(page: Page, ...ids: string[]) {
  return page.evaluate(
    (ids) =>
      ids.map((id) => document.getElementById(id)).map((each) => (each.checkVisibility() ? each.textContent : null)),
    ids,
  );
}

export async function text(page: Page, id: string) {
  return (await texts(page, id))[0];
}

export function focused(page: Page) {
  return page.evaluate(() => document.activeElement.id);
}

export function isPlaying(page: Page) {
  return page.evaluate(() => document.getElementById("play").ariaLabel === "Pause");
}

/** Centres the view on a cell, and gives the pixel of any other, counted in cells from that one. */
export async function lookAt(page: Page, [x, y]: Place) {
  if (!(await page.isVisible("#details"))) await click(page, "about");
  await page.fill("#x-input", String(x));
  await enter(page, "y-input", String(y));
  const centre = await middleOf(page, "canvas");
  const scale = Number.parseFloat(await text(page, "scale"));
  return (right: number, down: number) => ({ x: centre.x + right * scale, y: centre.y + down * scale });
}

export async function drag(page: Page, from: { x: number; y: number }, to = from) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
  await idle(page);
}

/** Moves fingers over the screen. Each frame has the places of all that are down. */
export async function touch(page: Page, ...frames: { x: number; y: number }[][]) {
  const session = await page.context().newCDPSession(page);
  for (const [index, points] of frames.entries()) {
    const type = points.length > (frames[index - 1]?.length ?? 0) ? "touchStart" : "touchMove";
    await session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ id, ...point })),
    });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** The file that a button of the open Save dialog gives. */
export async function download(page: Page, id = "save-rle") {
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, id)]);
  return readFileSync(await file.path(), "utf8");
}

export async function saved(page: Page, id?: string) {
  await click(page, "save");
  return download(page, id);
}

export async function stored(page: Page) {
  await idle(page, "body:not(.working):not(.unstored)");
}

export async function reload(page: Page) {
  await stored(page);
  await page.reload();
  await idle(page);
}
