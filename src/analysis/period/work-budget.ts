import { jump } from "../../algorithms/jump.js";
import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { spend, workSpent } from "../../base/job.js";

/** The bounds of the analyses are stated in a unit of which a new node costs this many. */
const EFFORT_PER_NODE = 3;

/** Counts the work of one analysis, in units of about one node handled, so that its bounds do not depend on a clock. */
export class WorkBudget {
  /** The furthest generation reached, and the share of the job done if that is known, to report as progress. */
  generation: bigint;
  fraction?: () => number;

  constructor(world: World) {
    this.generation = world.generation;
  }

  get spent(): number {
    return EFFORT_PER_NODE * workSpent();
  }

  charge(effort: number): void {
    spend(effort / EFFORT_PER_NODE);
  }

  /** Unlike a plain jump, this always yields, so a loop around it can be stopped. */
  *jump(world: World, generations: bigint): Work<void> {
    yield* jump(world, generations);
    yield;
  }
}

/** Runs `use` on a world, and disposes of the world however that ends. */
export function* using<T>(world: World, use: (world: World) => Work<T>): Work<T> {
  try {
    return yield* use(world);
  } finally {
    world.dispose();
  }
}
