// Positions are bigints in units of 2^-16 cells, so that they are exact at any distance and any zoom.

import type { Motion } from "../../analysis/period/speed.js";
import { divideDown, greatest, least, log2Of } from "../../base/arithmetic.js";
import { MAX_LEVEL } from "../../base/limits.js";
import type { Rect } from "../../pattern/tree.js";
import type { Lattice } from "../../render/sample.js";

export interface Point {
  readonly x: bigint;
  readonly y: bigint;
}

/** The position at the centre of the view, where a cell is 2^zoom CSS pixels wide. */
export interface Camera extends Point {
  readonly zoom: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export const FRACTION_BITS = 16n;
const UNIT = 2 ** Number(FRACTION_BITS);
const MAX_ZOOM = 6;
const MAX_FITTED_ZOOM = 5;
const EMPTY_ZOOM = 4;
/** The share of the view that a fitted pattern may take. */
const FILL = 0.84;

export function toUnits(pixels: number, zoom: number): bigint {
  const whole = Math.floor(-zoom);
  return BigInt(Math.round(pixels * UNIT * 2 ** (-zoom - whole))) << BigInt(whole);
}

export function toPixels(units: bigint, zoom: number): number {
  const whole = Math.floor(-zoom);
  return Number(units >> BigInt(whole)) / UNIT / 2 ** (-zoom - whole);
}

export function panned({ x, y, zoom }: Camera, right: number, down: number): Camera {
  return { x: x + toUnits(right, zoom), y: y + toUnits(down, zoom), zoom };
}

/** Zooms about a point so many pixels from the centre. */
export function zoomed(camera: Camera, zoom: number, right = 0, down = 0): Camera {
  const allowed = Math.max(-MAX_LEVEL, Math.min(MAX_ZOOM, zoom));
  return panned({ ...panned(camera, right, down), zoom: allowed }, -right, -down);
}

export function cellAt({ x, y }: Point): Point {
  return { x: x >> FRACTION_BITS, y: y >> FRACTION_BITS };
}

export function centreOf({ x, y, width, height }: Rect): Point {
  return { x: (2n * x + width) << (FRACTION_BITS - 1n), y: (2n * y + height) << (FRACTION_BITS - 1n) };
}

export function fitted(bounds: Rect | null, { width, height }: Size): Camera {
  if (!bounds) return { x: 0n, y: 0n, zoom: EMPTY_ZOOM };
  const room = (pixels: number, cells: bigint): number => Math.log2(Math.max(1, FILL * pixels)) - log2Of(cells);
  const zoom = Math.min(MAX_FITTED_ZOOM, room(width, bounds.width), room(height, bounds.height));
  // Cells and samples are crisp only at a whole number of pixels.
  return { ...centreOf(bounds), zoom: zoom >= 0 ? Math.log2(Math.floor(2 ** zoom)) : Math.floor(zoom) };
}

/** How far a ship goes between two generations. Consecutive distances add up exactly. */
export function travelled({ period, dx, dy }: Motion, from: bigint, to: bigint): Point {
  const along = (distance: bigint): bigint =>
    divideDown((distance * to) << FRACTION_BITS, period) - divideDown((distance * from) << FRACTION_BITS, period);
  return { x: along(dx), y: along(dy) };
}

/**
 * The samples that show the part of `bounds` that is in view. Each is at least a pixel wide, so none is lost in
 * scaling, and they lie on multiples of their size, so nothing shimmers as the camera moves.
 */
export function latticeFor({ x, y, zoom }: Camera, { width, height }: Size, bounds: Rect | null): Lattice {
  const level = BigInt(Math.max(0, Math.ceil(-zoom)));
  const step = 1n << level;
  if (!bounds) return { x: 0n, y: 0n, step, columns: 0, rows: 0 };
  const span = (centre: bigint, pixels: number, start: bigint, cells: bigint): [first: bigint, count: number] => {
    const half = toUnits(pixels / 2, zoom);
    const first = greatest((centre - half) >> FRACTION_BITS, start) >> level;
    const last = least((centre + half) >> FRACTION_BITS, start + cells - 1n) >> level;
    return [first << level, last < first ? 0 : Number(last - first) + 1];
  };
  const [left, columns] = span(x, width, bounds.x, bounds.width);
  const [top, rows] = span(y, height, bounds.y, bounds.height);
  return { x: left, y: top, step, columns, rows };
}

export function isSameRect(a: Rect | undefined, b: Rect | undefined): boolean {
  return a?.x === b?.x && a?.y === b?.y && a?.width === b?.width && a?.height === b?.height;
}
