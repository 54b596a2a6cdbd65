import { workSpent } from "../../base/job.js";
import type { World } from "../seam/world.js";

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

  constructor(private readonly world: World) {
    this.generation = world.generation;
  }

  /** Adds what has happened since the last reading to a tally, or without one leaves it out. */
  read(tally?: Tally): void {
    const { generation } = this.world;
    if (tally) {
      tally.work += workSpent() - this.spent;
      if (generation !== this.generation) tally.generations += generationsBetween(this.generation, generation);
    }
    this.spent = workSpent();
    this.generation = generation;
  }
}
