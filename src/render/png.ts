import { encode } from "fast-png";
import type { Universe } from "../universe/universe.js";
import type { RenderOptions } from "./layout.js";
import { toIndexed } from "./palette.js";
import { pixelInks, sceneOf } from "./scene.js";

/** Draws a universe as a PNG file. */
export function renderPng(universe: Universe, options: RenderOptions = {}): Uint8Array {
  const scene = sceneOf(universe, options);
  const { width, height } = scene.layout;
  const { indices, palette } = toIndexed(pixelInks(scene), scene.colors);
  return encode({ width, height, data: indices, palette, channels: 1, depth: 8 });
}
