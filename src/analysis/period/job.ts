import type { World } from "../../algorithms/seam/world.js";
import type { Status, Work } from "../../base/job.js";
import { complete, withStatus } from "../../base/job.js";
import { Store } from "../../store/store.js";
import type { Universe } from "../../universe/universe.js";
import { Timeline } from "./timeline.js";
import { WorkBudget } from "./work-budget.js";

/** Runs `analyse` on a timeline that starts from a copy of `world`, and releases all that it has kept. */
export function* withTimeline<T>(world: World, budget: WorkBudget, analyse: (timeline: Timeline) => Work<T>): Work<T> {
  const timeline = new Timeline(world.clone(), budget);
  try {
    return yield* analyse(timeline);
  } finally {
    timeline.dispose();
    timeline.origin.dispose();
  }
}

/** A job that analyses a copy of a universe. A History or Super pattern is taken as its live cells under the base rule. */
export function analysisJob<T>(universe: Universe, analyse: (timeline: Timeline) => Work<T>): Work<T> {
  const { base } = universe.world.store.rule;
  const world = base ? complete(universe.world.copyTo(new Store(base, universe.world.store.options))) : universe.world;
  const budget = new WorkBudget(world);
  const status = (): Status => ({ ...world.status(budget.fraction?.()), generation: budget.generation });
  return withStatus(status, withTimeline(world, budget, analyse));
}
