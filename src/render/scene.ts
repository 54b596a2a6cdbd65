// A picture before it has a format. It is sampled a strip at a time, so drawing can pause, and the memory that it works
// in does not grow with the picture.
import type { World } from "../algorithms/seam/world.js";
import { divideDown } from "../base/arithmetic.js";
import { type Work, withStatus } from "../base/job.js";
import { crop } from "../pattern/crop.js";
import type { Rect } from "../pattern/tree.js";
import type { Color } from "../rules/model/rule.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { checkPicture, type Layout, layOut, type RenderOptions, type SizeDefaults } from "./layout.js";
import { paletteOf, stateColors, type Theme } from "./palette.js";
import { type Sampler, Scratch, samplerFor } from "./sample.js";
import { Summaries } from "./summary.js";

/** From this many pixels a cell, a line of background parts the cells. */
const PARTED_ZOOM = 6;
/** Samples, or pixels, between two pauses: some tens of milliseconds' worth at most. */
const STRIP_SIZE = 1 << 17;

export interface Scene {
  readonly layout: Layout;
  readonly palette: readonly Color[];
  readonly sampler: Sampler;
  readonly columns: number;
  readonly rows: number;
  /** The pixel at which the top-left sample starts: 0, or a little outside the picture. */
  readonly x: number;
  readonly y: number;
  /** The side of the square that is drawn for a sample, in pixels. */
  readonly squareSide: number;
}

/** What to show of a world. */
export interface View {
  readonly layout: Layout;
  readonly region?: Rect;
  readonly theme?: Theme;
  readonly scratch?: Scratch;
}

/** Counts bytes against the budget until the picture is finished. Throws `memory-limit` if they do not fit. */
export type Claim = (bytes: number) => void;

/** Crops `world` to the view's region. The scene is good while the world then stays as it is. */
export function* compose(world: World, { layout, region, theme = "dark", scratch = new Scratch() }: View): Work<Scene> {
  const { store } = world;
  const { width, height, step, zoom, left, top } = layout;
  const corner = { x: divideDown(left, BigInt(zoom)), y: divideDown(top, BigInt(zoom)) };
  const x = Number(corner.x * BigInt(zoom) - left);
  const y = Number(corner.y * BigInt(zoom) - top);
  const columns = Math.ceil((width - x) / zoom);
  const rows = Math.ceil((height - y) / zoom);
  if (region) yield* world.update((all) => crop(all, region));
  const tree = yield* world.toTree();
  if (step >= store.leaves.side) yield* new Summaries(store).prepare(tree);
  const sampler = samplerFor(tree, { ...corner, step, columns, rows }, scratch);
  const palette = paletteOf(stateColors(store.rule, theme));
  return { layout, palette, sampler, columns, rows, x, y, squareSide: zoom >= PARTED_ZOOM ? zoom - 1 : zoom };
}

/** Gives `encode` the scene of a universe as it is when the work begins. */
export function* drawing<T>(
  universe: Universe,
  options: RenderOptions,
  defaults: SizeDefaults,
  encode: (scene: Scene, claim: Claim) => Work<T>,
): Work<T> {
  checkUniverse(universe);
  const region = checkPicture(options);
  const world = universe.world.clone();
  function* draw(claim: Claim): Work<T> {
    const layout = layOut(region ?? world.bounds(), options, defaults);
    return yield* encode(yield* compose(world, { layout, region, theme: options.theme }), claim);
  }
  try {
    return yield* withStatus(() => world.status(), world.store.budget.claiming(draw));
  } finally {
    world.dispose();
  }
}

/** Shows `use` the palette indices of each row of samples, from the top. It must not keep them. */
export function* eachSampleRow(scene: Scene, use: (indices: Uint16Array, row: number) => void): Work<void> {
  const { sampler, columns, rows } = scene;
  const stripRows = Math.ceil(STRIP_SIZE / columns);
  for (let start = 0; start < rows; start += stripRows) {
    const end = Math.min(rows, start + stripRows);
    const strip = sampler(start, end);
    for (let row = start, at = 0; row < end; row++, at += columns) use(strip.subarray(at, at + columns), row);
    yield;
  }
}

/** Shows `use` the palette indices of each row of pixels, from the top. It must not keep them. */
export function* eachPixelRow(scene: Scene, use: (indices: Uint16Array, y: number) => void): Work<void> {
  const { layout, sampler, columns, rows, squareSide } = scene;
  const { width, height, zoom } = layout;
  if (zoom === 1) return yield* eachSampleRow(scene, use);
  const line = new Uint16Array(width);
  const gap = new Uint16Array(width);
  const stripRows = Math.ceil(STRIP_SIZE / columns);
  const rowsBetweenPauses = Math.ceil(STRIP_SIZE / width);
  for (let start = 0; start < rows; start += stripRows) {
    const end = Math.min(rows, start + stripRows);
    const strip = sampler(start, end);
    for (let row = start, at = 0; row < end; row++) {
      for (let column = 0, left = scene.x; column < columns; column++, left += zoom) {
        line.fill(strip[at++], Math.max(0, left), Math.max(0, left + squareSide));
      }
      const top = scene.y + row * zoom;
      for (let y = Math.max(0, top); y < Math.min(height, top + zoom); y++) {
        use(y < top + squareSide ? line : gap, y);
        if (y % rowsBetweenPauses === 0) yield;
      }
    }
  }
}
