// A picture before it has a format.
import type { World } from "../algorithms/seam/world.js";
import { populationsOf, withCellsIn } from "../analysis/populations.js";
import { divideDown } from "../base/arithmetic.js";
import { type Work, withStatus } from "../base/job.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { checkPicture, type Layout, layOut, type RenderOptions, type SizeDefaults } from "./layout.js";
import { type Legend, layOutLegend } from "./legend.js";
import { type Sampler, type Scratch, samplerFor } from "./sample.js";
import { Styling } from "./styling.js";
import { Summaries } from "./summary.js";

/** How to show a world. */
export interface View {
  readonly layout: Layout;
  readonly styling: Styling;
  readonly legend?: Legend;
  readonly scratch?: Scratch;
}

export interface Scene extends View {
  /** In pixels, with the legend. */
  readonly width: number;
  readonly height: number;
  readonly sampler: Sampler;
  readonly columns: number;
  readonly rows: number;
  /** The pixel at which the top-left sample starts: 0, or a little outside the picture. */
  readonly x: number;
  readonly y: number;
  /** The icon of each state that occurs, if icons are drawn. All their colours are in the palette. */
  readonly icons: ReadonlyArray<Uint16Array | undefined>;
}

/** Counts bytes against the budget until the picture is finished. Throws `memory-limit` if they do not fit. */
export type Claim = (bytes: number) => void;

/** The live states that a world has. */
export function* statesOf(world: World): Work<number[]> {
  return Object.keys(yield* populationsOf(world)).map(Number);
}

/** The size of a view's picture, with its legend. */
export function sizeWithLegend({ layout, legend }: View): { readonly width: number; readonly height: number } {
  return { width: legend?.width ?? layout.width, height: layout.height + (legend?.height ?? 0) };
}

/** The scene is good while the world stays as it is. */
export function* compose(world: World, view: View): Work<Scene> {
  const { store } = world;
  const { styling, scratch } = view;
  const { width, height, step, zoom, left, top } = view.layout;
  const corner = { x: divideDown(left, BigInt(zoom)), y: divideDown(top, BigInt(zoom)) };
  const x = Number(corner.x * BigInt(zoom) - left);
  const y = Number(corner.y * BigInt(zoom) - top);
  const columns = Math.ceil((width - x) / zoom);
  const rows = Math.ceil((height - y) / zoom);
  const tree = yield* world.toTree();
  const icons: Array<Uint16Array | undefined> = [];
  for (const state of styling.iconSide === undefined ? [] : yield* statesOf(world)) {
    icons[state] = styling.icon(state);
    yield;
  }
  if (step >= store.leaves.side) yield* new Summaries(store).prepare(tree);
  const sampler = samplerFor(tree, { ...corner, step, columns, rows }, scratch);
  return { ...view, ...sizeWithLegend(view), sampler, columns, rows, x, y, icons };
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
  const { world } = universe;
  const { generation } = world;
  function* draw(shown: World, claim: Claim): Work<T> {
    const layout = layOut(region ?? shown.bounds(), options, defaults);
    const styling = new Styling(shown.store.rule, layout, options);
    const legend = options.legend ? layOutLegend(styling, yield* statesOf(shown), layout.width) : undefined;
    return yield* encode(yield* compose(shown, { layout, styling, legend }), claim);
  }
  return yield* withStatus(
    () => ({ ...world.status(), generation }),
    withCellsIn(world, region, (shown) => shown.store.budget.claiming((claim) => draw(shown, claim))),
  );
}
