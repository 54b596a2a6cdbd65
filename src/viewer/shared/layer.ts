// A picture of the cells in view, as the page asks for it and the worker sends it.
import type { Theme } from "../../render/palette.js";
import type { Lattice } from "../../render/sample.js";
import type { Camera, Size } from "./camera.js";

export interface LayerRequest {
  readonly camera: Camera;
  readonly size: Size;
  readonly theme: Theme;
  /** The buffer of an earlier layer, handed back for reuse. */
  readonly spare?: ArrayBuffer;
}

export interface Layer {
  readonly lattice: Lattice;
  /** The side of a sample in pixels: 1, or more where the cells are drawn as icons. */
  readonly scale: number;
  /** RGBA, row by row. */
  readonly pixels: Uint8ClampedArray<ArrayBuffer>;
}
