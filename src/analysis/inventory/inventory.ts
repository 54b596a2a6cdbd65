// Taking the objects out of a pattern. Clusters that are periodic alone are objects. Some objects, such as the
// pentadecathlon, have phases of several clusters, so what is left is tried again, in ever looser groups.

import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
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
    for (const [shape, copies] of this.rounds[0]?.counts ?? []) {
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

/** Takes the objects out of `rest`, round by round. */
function* takeRounds(rest: World, catalogue: Catalogue, claim: Claim): Work<Round[]> {
  const { store } = rest;
  const shapes = new Shapes(claim);
  const rounds: Round[] = [];
  for (const distance of DISTANCES) {
    const map = yield* findClusters(yield* rest.toTree(), distance * store.rule.reach, shapes, claim);
    const counts = yield* map.counts();
    const contents = new Map<Shape, Contents>();
    for (const shape of counts.keys()) {
      const found = yield* catalogue.contentsOf(shape);
      if (found) contents.set(shape, found);
    }
    if (contents.size > 0 || rounds.length === 0) rounds.push({ map, counts, contents });
    if (contents.size === counts.size) break;
    yield* rest.update(() => map.treeOf(store, (shape) => !contents.has(shape)));
  }
  return rounds;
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
    using(new Catalogue(store, { ...options, odd }), function* (catalogue) {
      const rounds = yield* using(flat.clone(), (rest) => takeRounds(rest, catalogue, options.claim));
      return new Inventory(rounds, options.walls);
    }),
  );
}
