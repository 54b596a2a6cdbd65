import type { World } from "../../algorithms/seam/world.js";
import { type Status, type Work, withStatus } from "../../base/job.js";
import type { Universe } from "../../universe/universe.js";
import { withoutTrail } from "./live-cells.js";
import { type Timeline, withTimeline } from "./timeline.js";
import { using } from "./worlds.js";

type Analysis<T> = (timeline: Timeline) => Work<T>;

/** Has `run` do an analysis of `world`, and makes the timeline that it is done on the job's progress. */
function withProgress<T>(world: World, analyse: Analysis<T>, run: (analyse: Analysis<T>) => Work<T>): Work<T> {
  let current: Timeline | undefined;
  const status = (): Status => ({
    ...(current?.origin ?? world).status(current?.fraction?.()),
    generation: current?.furthest ?? world.generation,
  });
  const work = run((timeline) => {
    current = timeline;
    return analyse(timeline);
  });
  return withStatus(status, work);
}

/** Analyses a copy of a universe, in which every state counts. */
export function* exactAnalysisJob<T>(universe: Universe, analyse: Analysis<T>): Work<T> {
  return yield* using(universe.world.clone(), (world) =>
    withProgress(world, analyse, (reported) => withTimeline(world, reported)),
  );
}

/** Analyses a copy of a universe, without those marks of a History or Super rule that cannot affect a live cell. */
export function* analysisJob<T>(universe: Universe, analyse: Analysis<T>): Work<T> {
  return yield* using(universe.world.clone(), (world) =>
    withProgress(world, analyse, (reported) =>
      withoutTrail(world, (live, walls) => withTimeline(live, reported, walls)),
    ),
  );
}
