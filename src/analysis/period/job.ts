import type { World } from "../../algorithms/seam/world.js";
import { type Status, type Work, withStatus } from "../../base/job.js";
import type { Universe } from "../../universe/universe.js";
import { type Timeline, withTimeline } from "./timeline.js";
import { using } from "./worlds.js";

/** Runs `analyse` on the timeline of a copy of `world`, which is the job's progress meanwhile. */
export function withProgress<T>(world: World, analyse: (timeline: Timeline) => Work<T>): Work<T> {
  let current: Timeline | undefined;
  const status = (): Status => ({
    ...world.status(current?.fraction?.()),
    generation: current?.furthest ?? world.generation,
  });
  const work = withTimeline(world, (timeline) => {
    current = timeline;
    return analyse(timeline);
  });
  return withStatus(status, work);
}

/** Analyses a copy of a universe. A History or Super pattern is taken as its live cells under the base rule. */
export function* analysisJob<T>(universe: Universe, analyse: (timeline: Timeline) => Work<T>): Work<T> {
  return yield* using(universe.world.clone(), function* (world) {
    const { base } = world.store.rule;
    if (!base) return yield* withProgress(world, analyse);
    return yield* using(world.store.lend(base), function* (store) {
      return yield* using(yield* world.copyTo(store), (copy) => withProgress(copy, analyse));
    });
  });
}
