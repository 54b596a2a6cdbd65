import type { Universe } from "../universe/universe.js";
import type { RenderOptions } from "./layout.js";
import { toRgba } from "./palette.js";
import { pixelInks, sceneOf } from "./scene.js";

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha, row by row, as `ImageData` takes them. */
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

/** Draws a universe as pixels, in time that follows their number and not that of the cells. */
export function render(universe: Universe, options: RenderOptions = {}): Picture {
  const scene = sceneOf(universe, options);
  const { width, height } = scene.layout;
  return { width, height, data: toRgba(pixelInks(scene), scene.colors) };
}
