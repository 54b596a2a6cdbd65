// Which lines a pattern uses. A copy of it runs on the ordinary engine, in a store of its own that has learnt nothing yet,
// under a traced rule. Every neighbourhood that occurs is then looked at once at least, and no other is.
import { HASHLIFE } from "../../algorithms/hashlife/hashlife.js";
import { checkJump, fractionDone, jump } from "../../algorithms/jump.js";
import { type Pace, paceFor } from "../../algorithms/seam/pace.js";
import { World } from "../../algorithms/seam/world.js";
import { checkJobOptions, runAsync, runSync, type Status, type Work, withStatus } from "../../base/job.js";
import type { JobOptions } from "../../base/job-options.js";
import { type Integer, toCount } from "../../base/read-numbers.js";
import { type Trace, traceOf } from "../../rules/check/trace.js";
import { Store } from "../../store/store.js";
import { checkUniverse, type Universe } from "../../universe/universe.js";
import { using } from "../period/worlds.js";

/**
 * The engine passes over empty space without a look. On the plane there is always some. A finite grid may have none, so
 * there HashLife goes on alone until some is seen, since it cannot miss any.
 */
function* lookForEmptySpace(world: World, target: bigint, trace: Trace, pace: Pace): Work<void> {
  const { grid } = world.store.rule;
  const isSuperseded = (): boolean => {
    if (world.isEmpty && world.generation < target) trace.useEmptySpace();
    return trace.hasUsedEmptySpace;
  };
  if (!grid?.width || !grid.height) trace.useEmptySpace();
  if (!isSuperseded()) yield* HASHLIFE.advance(world, { target, pace, isSuperseded });
}

function* run(world: World, target: bigint, trace: Trace, pace: Pace): Work<void> {
  yield* lookForEmptySpace(world, target, trace, pace);
  yield* jump(world, target - world.generation, pace);
}

function* runTraced(original: World, generations: bigint, trace: Trace, pace: Pace, unreachable: number): Work<void> {
  const { options: storeOptions } = original.store;
  // Streams serve only two-state kernels, and a traced one is not.
  const algorithm = storeOptions.algorithm === "streams" ? "auto" : storeOptions.algorithm;
  const store = new Store(trace.rule, { ...storeOptions, algorithm }, original.store);
  yield* using(store, function* () {
    const copy = yield* original.copyTo(store);
    // What `auto` has learnt of the original would not hold for this kernel.
    const world = new World(copy.tree, copy.generation);
    copy.dispose();
    const start = world.generation;
    const status = (): Status => world.status(fractionDone(world, world.generation - start, generations));
    function* untilSettled(): Work<void> {
      for (const _ of run(world, start + generations, trace, pace)) {
        if (trace.hasUsedAllBut(unreachable)) return;
        yield;
      }
    }
    yield* using(world, () => withStatus(status, untilSettled()));
  });
}

/** @internal If so many lines are known to be `unreachable`, the run ends as soon as all the others have been used. */
export function* findingUnusedLines(
  universe: Universe,
  generations: Integer,
  options: JobOptions,
  unreachable = 0,
): Work<number[]> {
  checkUniverse(universe);
  checkJobOptions(options);
  const total = toCount(generations, "the number of generations");
  checkJump(total);
  return yield* using(universe.world.clone(), function* (original) {
    const trace = yield* traceOf(original.store.rule);
    if (trace && total > 0n) yield* runTraced(original, total, trace, paceFor(options), unreachable);
    return trace?.unusedLines() ?? [];
  });
}

/**
 * The lines of the universe's table that decide the next state of no cell, empty ones included, in the next so many
 * generations. A rule that is no table has none. The universe stays as it was.
 */
export function unusedLines(universe: Universe, generations: Integer, options: JobOptions = {}): number[] {
  return runSync(findingUnusedLines(universe, generations, options), options);
}

/** Like `unusedLines`, but keeps the event loop alive. */
export async function unusedLinesAsync(
  universe: Universe,
  generations: Integer,
  options: JobOptions = {},
): Promise<number[]> {
  return runAsync(findingUnusedLines(universe, generations, options), options);
}
