// The worker's part of drawing: from a tree to the pixels that the page's `Painter` puts on the canvas.
import type { Rect, Tree } from "../../pattern/tree.js";
import { paint, paletteOf, rgbaWords, stateColors, stateOfShade, type Theme } from "../../render/palette.js";
import { type Lattice, Scratch, sample } from "../../render/sample.js";
import { type Icons, iconsOf, LEAST_ICON_SIDE } from "../../rules/icons/icons.js";
import type { Rule } from "../../rules/model/rule.js";
import { latticeFor } from "../shared/camera.js";
import type { Layer, LayerRequest } from "../shared/layer.js";

/** The pixels of one rule's cells in one theme, as RGBA words. */
class Brush {
  readonly words: Int32Array;
  readonly icons?: Icons;
  /** By state, at the size that was last drawn. */
  private iconWords: Int32Array[] = [];
  private iconSide = 0;

  constructor(
    readonly rule: Rule,
    readonly theme: Theme,
  ) {
    const colors = stateColors(rule, theme);
    this.words = rgbaWords(paletteOf(colors));
    this.icons = iconsOf(rule, colors);
  }

  /** The first row and column of each cell are left to the grid lines. */
  paintIcons(pixels: Int32Array, indices: Uint16Array, { columns }: Lattice, scale: number): void {
    const side = scale - 1;
    const width = columns * scale;
    pixels.fill(this.words[0]);
    for (let cell = 0; cell < indices.length; cell++) {
      if (indices[cell] === 0) continue;
      const icon = this.icon(stateOfShade(indices[cell]), side);
      const corner = (Math.floor(cell / columns) * scale + 1) * width + (cell % columns) * scale + 1;
      for (let y = 0; y < side; y++) for (let x = 0; x < side; x++) pixels[corner + y * width + x] = icon[y * side + x];
    }
  }

  private icon(state: number, side: number): Int32Array {
    if (side !== this.iconSide) [this.iconWords, this.iconSide] = [[], side];
    this.iconWords[state] ??= rgbaWords(this.icons?.(state, side) ?? []);
    return this.iconWords[state];
  }
}

export class LayerSampler {
  private readonly scratch = new Scratch();
  private brush?: Brush;

  /** The cells of `tree` that are in view. `bounds` is their box. */
  layer(tree: Tree, bounds: Rect | null, { camera, size, theme, spare }: LayerRequest): Layer {
    const { rule } = tree.store;
    if (this.brush?.rule !== rule || this.brush.theme !== theme) this.brush = new Brush(rule, theme);
    const { brush } = this;
    const lattice = latticeFor(camera, size, bounds);
    const cellSide = Math.round(2 ** camera.zoom);
    const scale = brush.icons && cellSide > LEAST_ICON_SIDE ? cellSide : 1;
    const indices = sample(tree, lattice, this.scratch);
    const bytes = 4 * indices.length * scale ** 2;
    const buffer = spare && spare.byteLength >= bytes ? spare : new ArrayBuffer(bytes);
    const pixels = new Int32Array(buffer, 0, bytes / 4);
    if (scale > 1) brush.paintIcons(pixels, indices, lattice, scale);
    else paint(pixels, indices, brush.words);
    return { lattice, scale, pixels: new Uint8ClampedArray(buffer, 0, bytes) };
  }
}
