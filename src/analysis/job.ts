import type { Job, Work } from "../engine/job.js";
import type { World } from "../engine/world.js";
import type { Universe } from "../universe.js";
import { Meter } from "./meter.js";
import { Timeline } from "./timeline.js";

/** Runs `analyse` on a timeline that starts from a copy of `world`, and releases all that it has kept. */
export function* withTimeline<T>(world: World, meter: Meter, analyse: (timeline: Timeline) => Work<T>): Work<T> {
  const timeline = new Timeline(world.clone(), meter);
  try {
    return yield* analyse(timeline);
  } finally {
    timeline.dispose();
    timeline.origin.dispose();
  }
}

/** A job that analyses a copy of a universe. A History or Super pattern is taken as its live cells under the base rule. */
export function analysisJob<T>(universe: Universe, analyse: (timeline: Timeline) => Work<T>): Job<T> {
  const { base } = universe.world.store.rule;
  const world = base ? universe.world.under(base) : universe.world;
  const meter = new Meter(world);
  return {
    work: withTimeline(world, meter, analyse),
    status: () => ({ store: world.store, generation: meter.generation, fraction: meter.fraction?.() }),
  };
}
