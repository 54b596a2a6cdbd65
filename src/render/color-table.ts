import type { Work } from "../base/job.js";
import type { Color } from "../rules/model/rule.js";
import { SHADES } from "./palette.js";
import { eachSampleRow, type Scene } from "./scene.js";

const MOST_COLORS = 256;

/** The colours of a PNG, or of one frame of a GIF, in the order first met. A pixel is then one byte. */
export class ColorTable {
  readonly colors: number[][] = [];
  /** For each palette index, its place in `colors`, or -1. */
  private readonly places: Int16Array;

  /** Shades that differ only in the bits of `mergedBits` get one colour. */
  constructor(
    private readonly palette: readonly Color[],
    private readonly mergedBits: number,
  ) {
    this.places = new Int16Array(palette.length).fill(-1);
  }

  /** Writes a byte for each palette index to `bytes`, from `start` on. */
  convert(indices: Uint16Array, bytes: Uint8Array, start: number): void {
    const { places, mergedBits } = this;
    for (let i = 0; i < indices.length; i++) {
      const index = indices[i] | mergedBits;
      if (places[index] < 0) places[index] = this.colors.push([...this.palette[index]]) - 1;
      bytes[start + i] = places[index];
    }
  }
}

/** A table that has room for all the scene's colours. If there are over 256, neighbouring shades merge; states never do. */
export function* colorTableFor(scene: Scene): Work<ColorTable> {
  const { palette, layout } = scene;
  // Without shading, each state has one colour.
  if (palette.length <= MOST_COLORS || layout.step === 1n) return new ColorTable(palette, 0);
  const isPresent = new Uint8Array(palette.length);
  yield* eachSampleRow(scene, (indices) => {
    for (let i = 0; i < indices.length; i++) isPresent[indices[i]] = 1;
  });
  const used = [...isPresent.keys()].filter((index) => isPresent[index]);
  const fits = (bits: number): boolean => new Set(used.map((index) => index | bits)).size <= MOST_COLORS;
  return new ColorTable(palette, [0, 1, 3, 7, 15].find(fits) ?? SHADES - 1);
}
