// Taking the objects out of a pattern. Clusters that are periodic alone are objects. Some objects, such as the
// pentadecathlon, have phases of several clusters, so what is left is tried again, in ever looser groups. A ship, such as
// a Cordership, may have a piece that is periodic alone, so what is still left is tried with the objects around it.

import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { combine } from "../../pattern/combine.js";
import { crop } from "../../pattern/crop.js";
import { PauseCounter } from "../../pattern/pause-counter.js";
import { emptyTree } from "../../pattern/tree.js";
import type { Claim } from "../objects/cell-lists.js";
import { WALL, type Walls } from "../period/live-cells.js";
import { using } from "../period/worlds.js";
import { Catalogue, type Contents, movedObject } from "./catalogue.js";
import type { ClusterMap } from "./cluster-map.js";
import { findClusters } from "./clusters.js";
import type { FoundObject, ObjectInventory } from "./fields.js";
import { withoutSeams } from "./seams.js";
import { type Shape, Shapes } from "./shapes.js";

/**
 * In each round, cells this far apart, times the rule's reach, are in one cluster. In the first, those are the cells that
 * can affect one cell.
 */
const DISTANCES = [2, 3, 4, 6, 8, 12, 16];
const LOOSEST = Math.max(...DISTANCES);

/** What one round has found. */
interface Round {
  readonly map: ClusterMap;
  readonly counts: ReadonlyMap<Shape, bigint>;
  /** For each of those shapes that is periodic alone. */
  readonly contents: ReadonlyMap<Shape, Contents>;
}

/** The objects of a pattern. It refers to no node, so it outlasts the pattern's store. */
export class Inventory {
  constructor(
    private readonly rounds: readonly Round[],
    /** How many of the tightest clusters there are of each shape. */
    private readonly tried: Round["counts"],
    private readonly walls?: Walls,
  ) {}

  /** `population` is the pattern's live cells. */
  summary(population: bigint): ObjectInventory {
    const totals = new Map<string, bigint>();
    let otherCells = population;
    for (const { counts, contents } of this.rounds) {
      for (const [shape, { objects, cells }] of contents) {
        const copies = counts.get(shape) as bigint;
        for (const { code } of objects) totals.set(code, (totals.get(code) ?? 0n) + copies);
        otherCells -= copies * BigInt(cells);
      }
    }
    let untriedCells = population;
    for (const [shape, copies] of this.tried) {
      const live = this.walls ? shape.localCells().filter(({ state }) => state < WALL).length : shape.population;
      untriedCells -= copies * BigInt(live);
    }
    const sorted = [...totals].sort(([a, m], [b, n]) => (m > n || (m === n && a < b) ? -1 : 1));
    return { objects: Object.fromEntries(sorted), otherCells, ...(untriedCells > 0n && { untriedCells }) };
  }

  *[Symbol.iterator](): Generator<FoundObject, void, void> {
    for (const { map, contents } of this.rounds) {
      const objectsOf = (shape: Shape): readonly FoundObject[] => contents.get(shape)?.objects ?? [];
      for (const { shape, x, y } of map.places((each) => objectsOf(each).length > 0)) {
        for (const object of objectsOf(shape)) yield movedObject(object, x, y);
      }
    }
  }
}

class Search {
  private readonly shapes: Shapes;

  constructor(
    private readonly catalogue: Catalogue,
    private readonly claim: Claim,
  ) {
    this.shapes = new Shapes(claim);
  }

  *inventoryOf(whole: World, walls?: Walls): Work<Inventory> {
    const { store } = whole;
    const rest = whole.clone();
    try {
      const rounds = yield* this.takeObjects(rest);
      const ships = rest.bounds() ? yield* this.looseShips(whole, rest) : undefined;
      if (!ships) return new Inventory(rounds, rounds[0].counts, walls);
      yield* rest.update(() => ships.map.treeOf(store, (shape) => ships.contents.has(shape)));
      const tree = yield* whole.toTree();
      yield* rest.update((found) => combine(tree, found, "difference"));
      return new Inventory([ships, ...(yield* this.takeObjects(rest))], rounds[0].counts, walls);
    } finally {
      rest.dispose();
    }
  }

  private *clustersOf(world: World, distance: number): Work<ClusterMap> {
    return yield* findClusters(yield* world.toTree(), distance * world.store.rule.reach, this.shapes, this.claim);
  }

  /** `shapes` are those of the map that are to be tried. Default: all. */
  private *roundOf(map: ClusterMap, shapes?: readonly Shape[]): Work<Round> {
    const counts = yield* map.counts();
    const contents = new Map<Shape, Contents>();
    for (const shape of shapes ?? counts.keys()) {
      const found = yield* this.catalogue.contentsOf(shape);
      if (found) contents.set(shape, found);
    }
    return { map, counts, contents };
  }

  /** Takes the objects out of `rest`, round by round, and also the clusters that are too large to try. */
  private *takeObjects(rest: World): Work<Round[]> {
    const { store } = rest;
    const rounds: Round[] = [];
    for (const distance of DISTANCES) {
      const cluster = (flat: World): Work<ClusterMap> => this.clustersOf(flat, distance);
      // The tightest clusters are already joined across the seams of a grid.
      const clustering = rounds.length === 0 ? cluster(rest) : withoutSeams(rest, distance * store.rule.reach, cluster);
      const round = yield* this.roundOf(yield* clustering);
      const { map, counts, contents } = round;
      if (contents.size > 0 || rounds.length === 0) rounds.push(round);
      if (contents.size === counts.size) {
        rest.tree = emptyTree(store);
        break;
      }
      yield* rest.update(() => map.treeOf(store, (shape) => !contents.has(shape)));
    }
    return rounds;
  }

  /** The loosest clusters of the whole pattern that hold cells of `rest`, and are ships. Undefined if there is none. */
  private *looseShips(whole: World, rest: World): Work<Round | undefined> {
    const map = yield* this.clustersOf(whole, LOOSEST);
    const tree = yield* rest.toTree();
    const [seen, ships]: [Set<Shape>, Shape[]] = [new Set(), []];
    const pauses = new PauseCounter();
    for (const { shape, x, y } of map.places(() => true, true)) {
      if (pauses.isDue(1)) yield;
      if (seen.has(shape)) continue;
      seen.add(shape);
      const inBox = yield* whole.store.retryAfterCollecting(() => crop(tree, { x, y, ...shape.size }));
      if (inBox.node !== 0 && (yield* this.catalogue.flies(shape))) ships.push(shape);
    }
    return ships.length > 0 ? yield* this.roundOf(map, ships) : undefined;
  }
}

export interface InventoryOptions {
  readonly walls?: Walls;
  readonly maxPeriod?: bigint;
  /** It must last as long as the inventory is kept. */
  readonly claim: Claim;
}

export function inventoryOf(world: World, options: InventoryOptions): Work<Inventory> {
  const { store, odd } = world;
  return withoutSeams(world, DISTANCES[0] * store.rule.reach, (flat) =>
    using(new Catalogue(store, { ...options, odd }), (catalogue) =>
      new Search(catalogue, options.claim).inventoryOf(flat, options.walls),
    ),
  );
}
