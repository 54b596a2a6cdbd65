// Searching a grid whose edges are joined. The pattern is unrolled, so that a copy across an edge is whole, and of the
// places at which that copy then shows, one counts. This fails only where a copy can meet its own image: on a grid
// not much larger than itself, and at the corners of a cross-surface or a sphere. Copies there are checked one by one.
import { greatest, least } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { bounds } from "../../pattern/bounds.js";
import { setCells } from "../../pattern/cells.js";
import { combine } from "../../pattern/combine.js";
import { crop } from "../../pattern/crop.js";
import { gridRect } from "../../pattern/grid.js";
import { cellsIn } from "../../pattern/list-cells.js";
import { unrolled, wrapped } from "../../pattern/matching/grid-copies.js";
import type { Places } from "../../pattern/matching/matcher.js";
import { widened } from "../../pattern/matching/stamp.js";
import { rootedAt } from "../../pattern/matching/template.js";
import { population } from "../../pattern/population.js";
import { emptyTree, grown, type Rect, shift, squareOf, type Tree } from "../../pattern/tree.js";
import type { Grid } from "../../rules/model/rule.js";
import type { Variant } from "./variants.js";

/** The places of the variants in a tree on the plane, with the halo that was asked for, or with none. */
export type PlaneSearch = (tree: Tree, halo: bigint) => Work<Places[]>;

/** What an entry takes in the set of copies that have been seen. */
const SEEN_BYTES = 120;

export class Seams {
  /** Whether a copy anywhere may have itself in its halo, or be the same cells as a copy at another place. */
  private readonly isTight: boolean;
  /** Whether the copies of the grid around each of its corners are turned images of one another. */
  private readonly hasFoldedCorners: boolean;
  /** The greatest width and height of a variant. */
  private readonly extent: readonly [bigint, bigint];

  constructor(
    private readonly grid: Grid,
    private readonly variants: readonly Variant[],
    private readonly halo: bigint,
  ) {
    const boxes = variants.map(({ box }) => box);
    this.extent = [boxes.map((box) => box.width).reduce(greatest), boxes.map((box) => box.height).reduce(greatest)];
    const isTight = (extent: bigint, size: number): boolean =>
      size !== 0 && (extent + halo > size || 2n * (extent - 1n) >= size);
    this.isTight = isTight(this.extent[0], grid.width) || isTight(this.extent[1], grid.height);
    this.hasFoldedCorners = grid.shape === "cross" || grid.shape === "sphere";
  }

  /** The halos that it will ask a `PlaneSearch` for. */
  get halos(): bigint[] {
    if (this.isTight || this.halo === 0n) return [0n];
    return this.hasFoldedCorners ? [this.halo, 0n] : [this.halo];
  }

  /** It must be called within `retryAfterCollecting`. */
  *placesIn(tree: Tree, search: PlaneSearch): Work<Places[]> {
    const { grid } = this;
    const area = gridRect(grid, squareOf(tree));
    const marginX = least(this.extent[0] + this.halo, BigInt(grid.width));
    const marginY = least(this.extent[1] + this.halo, BigInt(grid.height));
    const plane = yield* unrolled(tree, grid, grown(area, marginX, marginY));
    const found = new Map<number, Tree>();

    for (const { index, corners } of this.isTight ? [] : yield* search(plane, this.halo)) {
      const { box } = this.variants[index];
      // On a sphere, the left edge is joined to the top one and the right edge to the bottom one.
      const counted = grid.shape === "sphere" ? { ...area, x: area.x - box.width + 1n } : area;
      const doubtful = yield* this.nearCorners(corners, box, area);
      found.set(index, yield* crop(yield* combine(corners, doubtful, "difference"), counted));
    }
    if (this.isTight || this.hasFoldedCorners) {
      const candidates = yield* search(plane, 0n);
      yield* tree.store.budget.claiming((claim) => this.addChecked(tree, area, candidates, found, claim));
    }
    const places = [...found].map(([index, corners]) => ({ index, corners }));
    return places.filter(({ corners }) => corners.node !== 0).sort((a, b) => a.index - b.index);
  }

  /** Those of the places at which a box is so near a folded corner that it may meet its image, or another copy's. */
  private *nearCorners(corners: Tree, box: Rect, area: Rect): Work<Tree> {
    let near = emptyTree(corners.store);
    const distance = 2n * greatest(...this.extent) + this.halo;
    const [width, height] = [box.width, box.height].map((extent) => extent + 2n * distance + 1n);
    for (const x of this.hasFoldedCorners ? [area.x, area.x + area.width] : []) {
      for (const y of [area.y, area.y + area.height]) {
        const rect = { x: x - distance - box.width, y: y - distance - box.height, width, height };
        near = yield* combine(near, yield* crop(corners, rect), "union");
      }
    }
    return near;
  }

  /** Adds to `found` those candidates, in places where a copy can meet its image, that are matches and are new. */
  private *addChecked(
    tree: Tree,
    area: Rect,
    candidates: readonly Places[],
    found: Map<number, Tree>,
    claim: (bytes: number) => void,
  ): Work<void> {
    const { grid } = this;
    const seen = new Set<string>();
    for (const { index, corners } of candidates) {
      const { box, shape } = this.variants[index];
      if ((grid.width !== 0 && box.width > grid.width) || (grid.height !== 0 && box.height > grid.height)) continue;
      const [left, up] = this.hasFoldedCorners ? [box.width - 1n, box.height - 1n] : [0n, 0n];
      const counted = { x: area.x - left, y: area.y - up, width: area.width + left, height: area.height + up };
      const withHalo = yield* widened(shape, this.haloAlong(grid.width), this.haloAlong(grid.height));
      const size = yield* population(shape);
      for (const place of cellsIn(this.isTight ? corners : yield* this.nearCorners(corners, box, area), counted)) {
        const cells = yield* wrapped(shift(shape, place.x, place.y), grid);
        const cellsBox = bounds(cells) as Rect;
        const key = `${(yield* rootedAt(cells, cellsBox)).node} ${cellsBox.x} ${cellsBox.y}`;
        if (seen.has(key) || (yield* population(cells)) !== size) continue;
        claim(SEEN_BYTES);
        seen.add(key);
        const near = yield* wrapped(shift(withHalo, place.x, place.y), grid);
        if ((yield* population(yield* combine(near, tree, "intersection"))) !== size) continue;
        found.set(index, setCells(found.get(index) ?? emptyTree(tree.store), [place]));
      }
    }
  }

  /** The halo along a side of the grid that has this size, cut short where it would cover the whole grid anyway. */
  private haloAlong(size: number): bigint {
    return size === 0 ? this.halo : least(this.halo, BigInt(Math.max(this.grid.width, this.grid.height)));
  }
}
