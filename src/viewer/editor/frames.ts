// The worker's part of drawing: from a tree to the pixels that the page's `Painter` puts on the canvas.
import type { Rect, Tree } from "../../pattern/tree.js";
import { paletteOf, stateColors, toRgba } from "../../render/palette.js";
import { Scratch, sample } from "../../render/sample.js";
import { latticeFor } from "../shared/camera.js";
import type { Layer, LayerRequest } from "../shared/layer.js";

export class LayerSampler {
  private readonly scratch = new Scratch();

  /** The cells of `tree` that are in view. `bounds` is their box. */
  layer(tree: Tree, bounds: Rect | null, { camera, size, theme, spare }: LayerRequest): Layer {
    const lattice = latticeFor(camera, size, bounds);
    const palette = paletteOf(stateColors(tree.store.rule, theme));
    return { lattice, pixels: toRgba(sample(tree, lattice, this.scratch), palette, spare) };
  }
}
