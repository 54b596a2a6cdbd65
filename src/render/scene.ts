import { divideDown } from "../base/arithmetic.js";
import { complete } from "../base/job.js";
import { crop } from "../pattern/crop.js";
import type { Rect, Tree } from "../pattern/tree.js";
import type { Color } from "../rules/model/rule.js";
import type { Universe } from "../universe/universe.js";
import { checkPicture, IMAGE_ROOM, type Layout, layOut, type RenderOptions, type Room } from "./layout.js";
import { inkColors, stateColors, type Theme } from "./palette.js";
import { sample } from "./sample.js";

/** From this many pixels a cell, a line of background parts the cells. */
const PARTED_ZOOM = 6;

/** A picture as samples, before it is given a format. */
export interface Scene {
  readonly layout: Layout;
  readonly inks: Uint16Array;
  readonly columns: number;
  readonly rows: number;
  /** The pixel at which the top-left sample starts: 0, or a little outside the picture. */
  readonly x: number;
  readonly y: number;
  /** The side of what is drawn for a sample, in pixels. */
  readonly mark: number;
  /** By ink. */
  readonly colors: readonly Color[];
}

/** The tree must be pinned. */
export function compose(tree: Tree, layout: Layout, region: Rect | undefined, theme: Theme = "dark"): Scene {
  const { store } = tree;
  const { width, height, step, zoom, left, top } = layout;
  const colors = inkColors(stateColors(store.rule, theme));
  const corner = { x: divideDown(left, BigInt(zoom)), y: divideDown(top, BigInt(zoom)) };
  const x = Number(corner.x * BigInt(zoom) - left);
  const y = Number(corner.y * BigInt(zoom) - top);
  const columns = Math.ceil((width - x) / zoom);
  const rows = Math.ceil((height - y) / zoom);
  const shown = region ? store.retryAfterCollectingSync(() => complete(crop(tree, region))) : tree;
  const inks = sample(shown, { ...corner, step, columns, rows });
  return { layout, inks, columns, rows, x, y, mark: zoom >= PARTED_ZOOM ? zoom - 1 : zoom, colors };
}

export function sceneOf(universe: Universe, options: RenderOptions, room: Room = IMAGE_ROOM): Scene {
  const layout = layOut(universe.bounds, options, room);
  return compose(universe.world.tree, layout, checkPicture(options), options.theme);
}

/** The ink of every pixel. */
export function pixelInks({ layout, inks, columns, rows, x, y, mark }: Scene): Uint16Array {
  const { width, height, zoom } = layout;
  if (zoom === 1) return inks;
  const pixels = new Uint16Array(width * height);
  const line = new Uint16Array(width);
  for (let row = 0; row < rows; row++) {
    for (let column = 0, left = x; column < columns; column++, left += zoom) {
      line.fill(inks[row * columns + column], Math.max(0, left), Math.max(0, left + mark));
    }
    const top = y + row * zoom;
    for (let at = Math.max(0, top); at < Math.min(height, top + mark); at++) pixels.set(line, at * width);
  }
  return pixels;
}
