import { workSpent } from "../../base/job.js";
import { AREA_CIRCUIT_RUNS } from "../../core/store/layout.js";
import type { World } from "../seam/world.js";
import type { TileKind } from "../tiles/kinds/kind.js";

/** More generations than this are as good as endless, and sums of them stay finite. */
const ENDLESS = 1e200;

export function generationsBetween(earlier: bigint, later: bigint): number {
  return Math.min(ENDLESS, Number(later - earlier));
}

/** Work in new nodes, and the generations that it has gained, over any number of jumps and of a world's clones. */
export class Tally {
  work = 0;
  generations = 0;
}

/** Measures one jump. Several may add to the same tally at once. */
export class Meter {
  private spent = workSpent();
  private generation: bigint;

  constructor(
    private readonly world: World,
    private readonly kind: TileKind,
  ) {
    this.generation = world.generation;
  }

  /** Adds what has happened since the last reading to a tally, or without one leaves it out. */
  read(tally?: Tally): void {
    const { generation } = this.world;
    const circuitRuns = this.world.store.arena.takeFromAreas(AREA_CIRCUIT_RUNS);
    if (tally) {
      tally.work += workSpent() - this.spent + this.circuitWork(circuitRuns);
      if (generation !== this.generation) tally.generations += generationsBetween(this.generation, generation);
    }
    this.spent = workSpent();
    this.generation = generation;
  }

  /** A count of nodes allows for a base case as quick as Life's. A larger circuit costs HashLife what it costs a tile. */
  private circuitWork(runs: number): number {
    const { kind } = this;
    return runs > 0 && kind.cells === "planes" ? runs * Math.max(0, kind.exactCost() - kind.cost) : 0;
  }
}
