import { expect, test } from "vitest";
import { renderGif, renderGifAsync } from "../../src/index.js";
import { frameTimes } from "../../src/render/animation.js";
import { bundled } from "./support.js";

test("frames cover one period, in whatever way the options leave open", () => {
  expect(frameTimes({}, 4n)).toEqual([0n, 1n, 2n, 3n]);
  expect(frameTimes({ frames: 3 }, 96n)).toEqual([0n, 32n, 64n]);
  expect(frameTimes({ step: 4 }, 6n)).toEqual([0n, 4n, 8n]);
  expect(frameTimes({ frames: 2, step: 5 }, 96n)).toEqual([0n, 5n]);
  expect(frameTimes({}, 2n ** 20n)).toHaveLength(256);
  expect(frameTimes({ step: 3 }, undefined).at(-1)).toBe(297n);
});

test("the async GIF is the same file, and neither changes the universe", async () => {
  const universe = bundled("lwss");
  expect(Buffer.from(await renderGifAsync(universe)).equals(renderGif(universe))).toBe(true);
  expect(universe.generation).toBe(0n);
  expect(universe.equals(bundled("lwss"))).toBe(true);
});

test("huge steps of a pattern that never repeats do not wait for the search for a period", () => {
  const gif = renderGif(bundled("max"), { frames: 3, step: "2^60", width: 40, height: 40 });
  expect(Buffer.from(gif.subarray(0, 10)).toString("latin1")).toBe("GIF89a(\0(\0");
});

test.each([
  [{ frames: 10_001 }, /expected 1 to 10000/],
  [{ step: 0 }, /at least 1 generation/],
  [{ delay: 5 }, /expected 20/],
  [{ frames: 10_000, width: 4000, height: 4000 }, /pixels in all/],
])("an animation with %j is refused", (options, message) => {
  expect(() => renderGif(bundled("glider"), options)).toThrow(message);
});
