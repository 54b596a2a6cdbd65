import { checkJump, fractionDone, jump, jumpToSample } from "../algorithms/jump.js";
import { type Pace, paceFor } from "../algorithms/seam/pace.js";
import type { World } from "../algorithms/seam/world.js";
import { checkKind } from "../base/arguments.js";
import { divideUp, greatest, least } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import { checkJobOptions, type Work, withStatus } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { type Integer, toCount } from "../base/read-numbers.js";
import { gridRect } from "../pattern/grid.js";
import type { Rect } from "../pattern/tree.js";
import type { Rule } from "../rules/model/rule.js";
import { type Region, toRect } from "../universe/region.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import type { MatchOptions } from "./search/match-fields.js";
import { checkMatchOptions, prepareSearch, type Search } from "./search/search.js";
import { RegionWatch } from "./watching/region-watch.js";
import { RepeatDetector } from "./watching/repeat-detector.js";

/** What to wait for. Of several, the first to hold ends the run. */
export interface UntilCondition {
  /** The cells of this region differ from what they were at the start. */
  readonly change?: Region;
  /** The population is at least this. */
  readonly population?: Integer;
  /** `find` has a match for this target. */
  readonly found?: Universe;
}

/** `exact` and `halo` are those of `find`. */
export interface AdvanceUntilOptions extends JobOptions, MatchOptions {
  /** Looks only after a multiple of so many generations from the start. Default: 1. */
  readonly every?: Integer;
}

/** A condition, made ready. */
interface Tests {
  watch?: RegionWatch;
  population?: bigint;
  search?: Search;
}

interface Schedule {
  readonly every: bigint;
  readonly end: bigint;
  readonly pace: Pace;
}

/** Between looks that are further apart than this, the world may go on in any form, and be stopped on the way. */
const FEW_GENERATIONS = 64n;

/** The part of a region that is on the grid. */
function watchedPart(region: Rect, { name, grid }: Rule): Rect {
  if (region.width === 0n || region.height === 0n) {
    throw badInput(`the region is ${region.width} by ${region.height} cells: expected at least 1 by 1`);
  }
  if (!grid) return region;
  const area = gridRect(grid, region);
  const [x, y] = [greatest(region.x, area.x), greatest(region.y, area.y)];
  const width = least(region.x + region.width, area.x + area.width) - x;
  const height = least(region.y + region.height, area.y + area.height) - y;
  if (width <= 0n || height <= 0n) throw badInput(`the region is outside the grid of ${name}`);
  return { x, y, width, height };
}

function* holdsIn(world: World, { watch, population, search }: Tests): Work<boolean> {
  if (population !== undefined && (yield* world.population()) >= population) return true;
  return (
    (watch !== undefined && (yield* watch.differsIn(world))) ||
    (search !== undefined && (yield* search.isFoundIn(world)))
  );
}

function* waitFor(world: World, tests: Tests, { every, end, pace }: Schedule): Work<boolean> {
  const start = world.generation;
  const lookFrom = (generation: bigint): bigint => start + divideUp(generation - start, every) * every;
  const skipper = tests.population === undefined && !tests.search ? tests.watch : undefined;
  const repeats = new RepeatDetector(!tests.watch);
  try {
    for (;;) {
      const { generation } = world;
      if (generation === lookFrom(generation)) {
        if (yield* holdsIn(world, tests)) return true;
        if (yield* repeats.isRepeat(world)) break;
      }
      const nextLook = lookFrom(generation + 1n);
      if (nextLook > end) break;
      const looks = { first: nextLook - generation, every, last: end - generation };
      const skipped = skipper ? yield* skipper.timeToSkip(world, looks) : 1n;
      // Under B0, squares start from an even generation, which may lie between the looks.
      const time = skipper && world.odd ? 1n : least(end, lookFrom(generation + skipped)) - generation;
      const needsTree = tests.watch || tests.search;
      yield* needsTree && time < FEW_GENERATIONS ? jumpToSample(world, time) : jump(world, time, pace);
      yield;
    }
  } finally {
    repeats.dispose();
  }
  yield* jump(world, end - world.generation, pace);
  return false;
}

function untilJob(
  universe: Universe,
  generations: Integer,
  condition: UntilCondition,
  options: AdvanceUntilOptions,
): Work<boolean> {
  checkUniverse(universe);
  checkKind(condition, "object", "the condition");
  checkJobOptions(options);
  checkMatchOptions(options);
  const { world } = universe;
  const { change, found } = condition;
  const total = toCount(generations, "the number of generations");
  const every = toCount(options.every === undefined ? 1 : options.every, "the option every");
  const region = change === undefined ? undefined : watchedPart(toRect(change), world.store.rule);
  const population = condition.population === undefined ? undefined : toCount(condition.population, "the population");
  checkJump(total);
  if (found !== undefined) checkUniverse(found, "the target");
  if (every === 0n) throw badInput("cannot look every 0 generations: expected at least 1");
  if (!region && !found && population === undefined)
    throw badInput("there is nothing to wait for: expected change, population or found");
  const start = world.generation;

  function* work(): Work<boolean> {
    const tests: Tests = { population };
    try {
      if (found) tests.search = yield* prepareSearch(world.store, found.world, options);
      if (region) tests.watch = new RegionWatch(yield* world.toTree(), region);
      yield* tests.watch?.prepare() ?? [];
      return yield* waitFor(world, tests, { every, end: start + total, pace: paceFor(options) });
    } finally {
      tests.search?.dispose();
      tests.watch?.dispose();
    }
  }

  return withStatus(() => world.status(fractionDone(world, world.generation - start, total)), work());
}

/**
 * Like `universe.advance`, but stops at the first generation at which the condition holds, which may be the present one.
 * False if it holds at none. If a limit or a signal stops it, the condition held at no earlier generation.
 */
export function advanceUntil(
  universe: Universe,
  generations: Integer,
  condition: UntilCondition,
  options: AdvanceUntilOptions = {},
): boolean {
  const work = untilJob(universe, generations, condition, options);
  return universe.perform(work, options);
}

/** Like `advanceUntil`, but keeps the event loop alive. */
export async function advanceUntilAsync(
  universe: Universe,
  generations: Integer,
  condition: UntilCondition,
  options: AdvanceUntilOptions = {},
): Promise<boolean> {
  const work = untilJob(universe, generations, condition, options);
  return universe.performAsync(work, options);
}
