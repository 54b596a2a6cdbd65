// A browser's decoders judge the SVG and GIF files.
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { type GifOptions, render, renderGif, renderSvg, Universe } from "../../src/index.js";
import { bundled, HOSTILE, HOSTILE_COMMENT, HOSTILE_NAME } from "../render/support.js";
import { inChromium, newPage } from "./support.js";

const digest = (data: Uint8ClampedArray) => createHash("sha256").update(data).digest("hex");

/** Opens a picture by itself. Decoding and hashing need the secure context that this address gives. */
async function opened(body: Uint8Array | string, contentType: string) {
  const page = await newPage();
  await page.route("**/*", (route) => route.fulfill({ body: Buffer.from(body), contentType }));
  await page.goto("http://localhost/picture");
  return page;
}

/** A digest of the pixels of each frame. */
async function decoded(body: Uint8Array | string, type: string) {
  const page = await opened(body, type);
  return page.evaluate(async (type) => {
    const frames = [];
    if (type === "image/gif") {
      const decoder = new ImageDecoder({ type, data: await (await fetch("")).arrayBuffer() });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const { frameCount } = decoder.tracks.selectedTrack;
      for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
        frames.push(await createImageBitmap((await decoder.decode({ frameIndex })).image));
      }
    } else {
      frames.push(Object.assign(new Image(), { src: location.href }));
      await frames[0].decode();
    }
    const digests = [];
    for (const frame of frames) {
      const context = new OffscreenCanvas(frame.width, frame.height).getContext("2d");
      context.drawImage(frame, 0, 0);
      const hash = await crypto.subtle.digest("SHA-256", context.getImageData(0, 0, frame.width, frame.height).data);
      digests.push([...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join(""));
    }
    return digests;
  }, type);
}

const gifFrames = (name: string, options?: GifOptions) => decoded(renderGif(bundled(name), options), "image/gif");

inChromium("pictures", () => {
  test("an SVG has the pixels that render gives, zoomed in and out", async () => {
    for (const universe of [bundled("wwe-clock"), bundled("puffer-train").advance(2000)]) {
      expect(await decoded(renderSvg(universe), "image/svg+xml")).toEqual([digest(render(universe).data)]);
    }
  });

  test("HTML in a name and in comments is text in an SVG", async () => {
    const page = await opened(renderSvg(Universe.parse(HOSTILE)), "image/svg+xml");
    const elements = await page.evaluate(() =>
      [...document.querySelectorAll("svg *")].map(({ tagName, textContent }) => [tagName, textContent]),
    );
    expect(elements).toEqual([
      ["title", HOSTILE_NAME],
      ["desc", HOSTILE_COMMENT],
      ["rect", ""],
      ["path", ""],
    ]);
  });

  test("each frame of a GIF is its generation", async () => {
    const view = { region: { x: -20, y: -20, width: 40, height: 40 }, width: 120 };
    const stills = [0, 7, 14].map((time) => digest(render(bundled("r-pentomino").advance(time), view).data));
    expect(await gifFrames("r-pentomino", { ...view, frames: 3, step: 7 })).toEqual(stills);
  });

  test("the GIF of a ship is one period long and loops, unless the camera is kept still", async () => {
    const once = await gifFrames("sir-robin");
    expect(new Set(once).size).toBe(6);
    expect(await gifFrames("sir-robin", { frames: 12 })).toEqual([...once, ...once]);
    expect(new Set(await gifFrames("sir-robin", { frames: 12, follow: false })).size).toBe(12);
  });
});
