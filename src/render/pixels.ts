import { runSync, type Work } from "../base/job.js";
import type { Universe } from "../universe/universe.js";
import { IMAGE_DEFAULTS, type RenderOptions } from "./layout.js";
import { paint, rgbaWords } from "./palette.js";
import { eachPixelRow } from "./rows.js";
import { drawing, type Scene } from "./scene.js";

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha, row by row, as `ImageData` takes them. */
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

/** The pixels do not count against the budget: their number is the caller's choice, whatever the pattern. */
function* toPicture(scene: Scene): Work<Picture> {
  const { width, height } = scene;
  const words = rgbaWords(scene.styling.palette);
  const pixels = new Int32Array(width * height);
  yield* eachPixelRow(scene, (indices, y) => paint(pixels.subarray(y * width, (y + 1) * width), indices, words));
  return { width, height, data: new Uint8ClampedArray(pixels.buffer) };
}

/** Draws a universe as pixels, in time that follows their number and not that of the cells. */
export function render(universe: Universe, options: RenderOptions = {}): Picture {
  return runSync(drawing(universe, options, IMAGE_DEFAULTS, toPicture), options);
}
