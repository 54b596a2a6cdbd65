import { jump } from "../../algorithms/jump.js";
import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import type { Store } from "../../store/store.js";

/** What a step costs outside the core, in the core's units of effort. A grid's border and crop make it dearer. */
const STEP_EFFORT = 150;
const GRID_STEP_EFFORT = 400;

/** Counts the work of one analysis, in units of about one node handled, so that its bounds do not depend on a clock. */
export class Meter {
  /** The furthest generation reached, and the share of the job done if that is known, to report as progress. */
  generation: bigint;
  fraction?: () => number;
  private readonly store: Store;
  private extra: number;

  constructor(world: World) {
    this.store = world.store;
    this.generation = world.generation;
    this.extra = -this.store.stepper.effort;
  }

  get spent(): number {
    return this.store.stepper.effort + this.extra;
  }

  charge(effort: number): void {
    this.extra += effort;
  }

  /** Unlike a plain jump, this always yields, so a loop around it can be stopped. */
  *jump(world: World, generations: bigint): Work<void> {
    const effort = world.store.rule.grid ? GRID_STEP_EFFORT : STEP_EFFORT;
    for (const _ of jump(world, generations)) {
      this.extra += effort;
      yield;
    }
    this.extra += effort;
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
