import type { Work } from "../base/job.js";
import type { Color } from "../rules/model/rule.js";
import { fullShade, SHADES } from "./palette.js";
import { eachSampleRow } from "./rows.js";
import type { Scene } from "./scene.js";

const MOST_COLORS = 256;

/** The colours of a PNG, or of one frame of a GIF, in the order first met. A pixel is then one byte. */
export class ColorTable {
  readonly colors: number[][] = [];
  /** For each palette index, its place in `colors`, or -1. */
  private readonly places: Int16Array;

  /** `standIns` gives the palette index whose colour is drawn in place of another's. */
  constructor(
    private readonly palette: readonly Color[],
    private readonly standIns = new Map<number, number>(),
  ) {
    this.places = new Int16Array(palette.length).fill(-1);
  }

  /** Writes a byte for each palette index to `bytes`, from `start` on. */
  convert(indices: Uint16Array, bytes: Uint8Array, start: number): void {
    const { places } = this;
    for (let i = 0; i < indices.length; i++) {
      const index = indices[i];
      if (places[index] < 0) this.place(index);
      bytes[start + i] = places[index];
    }
  }

  private place(index: number): void {
    const { places } = this;
    const standIn = this.standIns.get(index) ?? index;
    if (places[standIn] < 0) places[standIn] = this.colors.push([...this.palette[standIn]]) - 1;
    places[index] = places[standIn];
  }
}

/** The shades of states that the scene has. Icons take their place. */
function* shadesIn(scene: Scene): Work<number[]> {
  const isPresent = new Uint8Array(scene.styling.shadeCount);
  if (scene.styling.iconSide === undefined) {
    yield* eachSampleRow(scene, (indices) => {
      for (let i = 0; i < indices.length; i++) isPresent[indices[i]] = 1;
    });
    for (const { state } of scene.legend?.entries ?? []) isPresent[fullShade(state)] = 1;
  }
  return [...isPresent.keys()].filter((index) => index === 0 || isPresent[index]);
}

/**
 * For each of `others`, the index of the nearest colour that is kept. The table has the colours of `kept`, and is filled
 * up with whichever of the others is furthest from all those that it has so far.
 */
function nearestKept(palette: readonly Color[], kept: readonly number[], others: readonly number[]): number[] {
  const nearest = others.map(() => 0);
  const distances = new Float64Array(others.length).fill(Number.POSITIVE_INFINITY);
  for (let count = 0, furthest = 0; count < MOST_COLORS && distances[furthest] > 0; count++) {
    const index = kept[count] ?? others[furthest];
    const [red, green, blue] = palette[index];
    furthest = 0;
    for (let i = 0; i < others.length; i++) {
      const color = palette[others[i]];
      const distance = (color[0] - red) ** 2 + (color[1] - green) ** 2 + (color[2] - blue) ** 2;
      if (distance < distances[i]) [distances[i], nearest[i]] = [distance, index];
      if (distances[i] > distances[furthest]) furthest = i;
    }
  }
  return nearest;
}

/**
 * A table that has room for all the scene's colours. If there are over 256, neighbouring shades merge, as do similar
 * colours of icons. The plain squares of two states never do.
 */
export function* colorTableFor(scene: Scene): Work<ColorTable> {
  const { palette, shadeCount } = scene.styling;
  const added = [...palette.keys()].slice(shadeCount);
  // Without shading, each state has one colour.
  const most = (scene.layout.step === 1n ? shadeCount / SHADES : shadeCount) + added.length;
  if (most <= MOST_COLORS) return new ColorTable(palette);
  const shades = yield* shadesIn(scene);
  const merged = (bits: number): number[] => shades.map((index) => index && index | bits);
  const fits = (bits: number): boolean => new Set(merged(bits)).size + added.length <= MOST_COLORS;
  const kept = merged([0, 1, 3, 7, 15].find(fits) ?? SHADES - 1);
  const standIns = [...kept, ...nearestKept(palette, [...new Set(kept)], added)];
  return new ColorTable(palette, new Map([...shades, ...added].map((index, i) => [index, standIns[i]])));
}
