// Where the cells go in a picture. The scale is a whole number of pixels a cell, or of cells a pixel.
import { checkOptions } from "../base/arguments.js";
import { divideUp, greatest, least } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import type { JobOptions } from "../base/job-options.js";
import type { Rect } from "../pattern/tree.js";
import { type Region, toRect } from "../universe/region.js";
import { checkTheme, type Theme } from "./palette.js";

export interface RenderOptions extends JobOptions {
  /** In pixels. Given one of the two, the other suits the pattern; given neither, it fits within 1024 by 1024. */
  readonly width?: number;
  readonly height?: number;
  /** The cells to draw. Default: all, with a margin. */
  readonly region?: Region;
  /** For rules without colours of their own. Default: `dark`. */
  readonly theme?: Theme;
  /** Whether cells of 8 pixels or more are drawn as the rule's icons, if it has any. Default: true. */
  readonly icons?: boolean;
  /** Adds a key to the states that occur, below the picture and on top of its size. Default: false. */
  readonly legend?: boolean;
  /** Told if the rule's icons are damaged, and so are not drawn. */
  readonly onWarning?: (message: string) => void;
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  /** Cells a pixel and pixels a cell. One of them is 1. */
  readonly step: bigint;
  readonly zoom: number;
  /** The picture's top-left corner, in units of 1/zoom cells. */
  readonly left: bigint;
  readonly top: bigint;
}

/** How large a picture may be where its size is not given. */
export interface SizeDefaults {
  readonly width: number;
  readonly height: number;
  /** In pixels a cell. */
  readonly mostZoom: number;
  /** A thin pattern's picture is still this wide and high. */
  readonly leastSide: number;
  /** Around a fitted pattern, as a share of the picture's shorter side. */
  readonly margin: number;
}

export const IMAGE_DEFAULTS: SizeDefaults = { width: 1024, height: 1024, mostZoom: 16, leastSide: 64, margin: 0.03 };
export const MAX_SIDE = 16384;
export const MAX_PIXELS = 2 ** 26;
const ORIGIN: Rect = { x: 0n, y: 0n, width: 1n, height: 1n };

/** The sides that the options give, as plain numbers. */
export function sizeOf({ width, height }: RenderOptions): { readonly width?: number; readonly height?: number } {
  return { width: width === undefined ? width : Number(width), height: height === undefined ? height : Number(height) };
}

/** Throws if the options ask for a picture that cannot be made. Gives their region. */
export function checkPicture(options: RenderOptions): Rect | undefined {
  checkOptions(options, {
    width: "number",
    height: "number",
    icons: "boolean",
    legend: "boolean",
    onWarning: "function",
  });
  const { region, theme } = options;
  const { width, height } = sizeOf(options);
  if (theme !== undefined) checkTheme(theme);
  for (const side of [width, height]) {
    if (side === undefined || (Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) continue;
    throw badInput(`a picture cannot have a side of ${side} pixels: expected 1 to ${MAX_SIDE}`);
  }
  if ((width ?? 1) * (height ?? 1) > MAX_PIXELS) {
    throw badInput(`a picture of ${width}x${height} is too large: the limit is ${MAX_PIXELS} pixels, as in 8192x8192`);
  }
  const rect = region === undefined || region === null ? undefined : toRect(region);
  if (rect && (rect.width === 0n || rect.height === 0n)) {
    throw badInput(`the region is ${rect.width} by ${rect.height} cells: expected at least 1 by 1`);
  }
  return rect;
}

/** Centres the region, or else `bounds`, at the largest scale at which it fits. */
export function layOut(bounds: Rect | null, options: RenderOptions, defaults: SizeDefaults): Layout {
  const region = checkPicture(options);
  const size = sizeOf(options);
  const rect = region ?? bounds ?? ORIGIN;
  const beside = (given: number): number => Math.min(4 * given, MAX_SIDE, Math.floor(MAX_PIXELS / given));
  const mostWidth = size.width ?? (size.height === undefined ? defaults.width : beside(size.height));
  const mostHeight = size.height ?? (size.width === undefined ? defaults.height : beside(size.width));
  const margins = region ? 0 : 2 * Math.floor(defaults.margin * Math.min(mostWidth, mostHeight));
  const innerWidth = BigInt(mostWidth - margins);
  const innerHeight = BigInt(mostHeight - margins);

  const step = greatest(divideUp(rect.width, innerWidth), divideUp(rect.height, innerHeight));
  const fitting = Number(greatest(1n, least(innerWidth / rect.width, innerHeight / rect.height)));
  const zoom = (size.width ?? size.height) === undefined ? Math.min(fitting, defaults.mostZoom) : fitting;
  const place = (start: bigint, cells: bigint, given: number | undefined): [pixels: number, corner: bigint] => {
    const drawn = Number(divideUp(cells, step)) * zoom;
    const pixels = given ?? (region ? drawn : Math.max(drawn + margins, defaults.leastSide));
    return [pixels, start * BigInt(zoom) - BigInt((pixels - drawn) >> 1) * step];
  };
  const [width, left] = place(rect.x, rect.width, size.width);
  const [height, top] = place(rect.y, rect.height, size.height);
  checkPicture({ width, height });
  return { width, height, step, zoom, left, top };
}
