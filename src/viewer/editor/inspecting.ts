// The analyses that are quick enough to come with every frame, and so are always about the cells in view.
import { type Populations, populations } from "../../analysis/populations.js";
import { explain } from "../../analysis/rules/explain.js";
import { gridRect } from "../../pattern/grid.js";
import { contains, type Rect, type Tree } from "../../pattern/tree.js";
import type { Universe } from "../../universe/universe.js";
import { isSameRect, type Point } from "../shared/camera.js";
import type { Extras, Inspection } from "../shared/frame.js";

/** A neighbourhood of range 2 is the largest that the page draws. */
const MOST_DRAWN_CELLS = 25;

function whyOf(universe: Universe, { x, y }: Point): Inspection["why"] {
  const { rule } = universe.world.store;
  const { grid } = rule;
  const cell = { x, y, width: 1n, height: 1n };
  if (grid && !contains(gridRect(grid, cell), cell)) return undefined;
  const why = explain(universe, x, y);
  const drawn = why.cells.length <= MOST_DRAWN_CELLS ? why.cells.length : 1;
  const neighbors = new Map<number, number>();
  for (const state of why.cells.slice(1)) if (state !== 0) neighbors.set(state, (neighbors.get(state) ?? 0) + 1);
  const isTable = rule.family === "table";
  return { ...why, isTable, cells: why.cells.slice(0, drawn), offsets: why.offsets.slice(0, drawn), neighbors };
}

export class Inspector {
  private counted?: { readonly tree: Tree; readonly region?: Rect; readonly populations: Populations };

  inspect(universe: Universe, { cell, region }: NonNullable<Extras["inspect"]>): Inspection {
    const { tree } = universe.world;
    if (this.counted?.tree !== tree || !isSameRect(this.counted.region, region)) {
      this.counted = { tree, region, populations: populations(universe, { region }) };
    }
    return { cell, why: whyOf(universe, cell), region, populations: this.counted.populations };
  }
}
