// An icon as a square of pixels, and the two ways to get one of a given size: from a bitmap, or from a shape.
import type { Color } from "../model/rule.js";

export interface Bitmap {
  readonly side: number;
  /** Row by row, as 0xRRGGBB. Black shows the background. */
  readonly pixels: Int32Array;
  /** Whether each pixel is a grey that says how much of the state's own colour it has. */
  readonly isGrey: boolean;
}

/** Whether a point is inside. The cell's centre is (0, 0), its edges are at -1 and 1, and y grows downwards. */
export type Shape = (x: number, y: number) => boolean;

/** The sizes of the bitmaps in a rule file. */
export const SIDES: readonly number[] = [7, 15, 31];
/** A pixel of a shape is judged by this many points each way. */
const POINTS = 4;
/** The edge of a shape has this many degrees of opacity, few enough for 32 states to fit the colours of a PNG. */
const OPACITIES = 4;

/** Each pixel's colour, row by row. */
export function colorsOf({ pixels, isGrey }: Bitmap, own: Color, background: Color): Color[] {
  return Array.from(pixels, (rgb): Color => {
    if (rgb === 0) return background;
    if (!isGrey) return [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
    const channel = (i: number): number => Math.round(background[i] + ((own[i] - background[i]) * (rgb & 255)) / 255);
    return [channel(0), channel(1), channel(2)];
  });
}

/** The mean colour of the points of each pixel of a square. `at` takes positions from 0 to 1. */
function averaged(side: number, points: number, at: (x: number, y: number) => Color): Color[] {
  return Array.from({ length: side * side }, (_, pixel): Color => {
    const sums = [0, 0, 0];
    for (let i = 0; i < points * points; i++) {
      const x = (pixel % side) + ((i % points) + 0.5) / points;
      const y = Math.floor(pixel / side) + (Math.floor(i / points) + 0.5) / points;
      const color = at(x / side, y / side);
      for (let channel = 0; channel < 3; channel++) sums[channel] += color[channel];
    }
    const mean = (channel: number): number => Math.round(sums[channel] / (points * points));
    return [mean(0), mean(1), mean(2)];
  });
}

/** A square of colours at another size. Enlarging keeps the edges sharp; shrinking blends, so that no thin line is lost. */
export function resized(colors: readonly Color[], side: number): Color[] {
  const from = Math.sqrt(colors.length);
  const at = (x: number, y: number): Color => colors[Math.floor(y * from) * from + Math.floor(x * from)];
  return averaged(side, Math.ceil(from / side), at);
}

export function bitmapOf(shape: Shape, side: number): Bitmap {
  const inside: Color = [255, 0, 0];
  const outside: Color = [0, 0, 0];
  const covers = averaged(side, POINTS, (x, y) => (shape(2 * x - 1, 2 * y - 1) ? inside : outside));
  const grey = ([cover]: Color): number =>
    0x010101 * Math.round((255 * Math.round((OPACITIES * cover) / 255)) / OPACITIES);
  return { side, pixels: Int32Array.from(covers, grey), isGrey: true };
}
