import { checkKind } from "../base/arguments.js";
import { checkJobOptions, runAsync, runSync, type Work, withStatus } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { type Integer, toCount, toInteger } from "../base/read-numbers.js";
import { MemoryAccount } from "../pattern/memory-account.js";
import { PauseCounter } from "../pattern/pause-counter.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { using } from "./period/worlds.js";
import type { Match, MatchOptions } from "./search/match-fields.js";
import type { Matches } from "./search/matches.js";
import { checkMatchOptions, prepareSearch } from "./search/search.js";

export interface FindOptions extends MatchOptions, JobOptions {
  /** The most matches to list. The count is of all of them. Default: 10,000. */
  readonly limit?: Integer;
  /** Lists only the matches that come after this one, which an earlier call gave. */
  readonly after?: Match;
}

export interface Found {
  readonly count: bigint;
  /** Row by row. */
  readonly matches: Match[];
}

const DEFAULT_LIMIT = 10_000;
/** What a match takes in a list, with coordinates of a usual size. */
const MATCH_BYTES = 150;
/** Listing a match takes about as long as making this many nodes. */
const MATCH_WORK = 16;

/** @internal Searches a universe as it is when the work begins. The caller disposes of the result. */
export function* matching(universe: Universe, target: Universe, options: MatchOptions): Work<Matches> {
  const [world, wanted] = [universe.world.clone(), target.world.clone()];
  function* search(): Work<Matches> {
    return yield* using(yield* prepareSearch(world.store, wanted, options), (each) => each.matchesIn(world));
  }
  try {
    return yield* withStatus(() => world.status(), search());
  } finally {
    world.dispose();
    wanted.dispose();
  }
}

function checkedStart(after: Match): Match {
  checkKind(after, "object", "the option after");
  return { ...after, x: toInteger(after.x, "after.x"), y: toInteger(after.y, "after.y") };
}

/** @internal */
export function* finding(universe: Universe, target: Universe, options: FindOptions): Work<Found> {
  checkUniverse(universe);
  checkUniverse(target, "the target");
  checkJobOptions(options);
  checkMatchOptions(options);
  const limit = Number(toCount(options.limit ?? DEFAULT_LIMIT, "the option limit"));
  const after = options.after ? checkedStart(options.after) : undefined;
  const account = new MemoryAccount(universe.world.store.budget);
  const all = yield* matching(universe, target, options);
  try {
    const matches: Match[] = [];
    const pauses = new PauseCounter();
    for (const match of limit > 0 ? all.list(after) : []) {
      account.add(MATCH_BYTES);
      if (matches.push(match) === limit) break;
      if (pauses.isDue(MATCH_WORK)) yield;
    }
    return { count: yield* all.count(), matches };
  } finally {
    all.dispose();
    account.close();
  }
}

/** Finds the copies of `target`, whose cells are taken under the universe's rule. Both are left as they were. */
export function find(universe: Universe, target: Universe, options: FindOptions = {}): Found {
  return runSync(finding(universe, target, options), options);
}

/** Like `find`, but keeps the event loop alive. */
export async function findAsync(universe: Universe, target: Universe, options: FindOptions = {}): Promise<Found> {
  return runAsync(finding(universe, target, options), options);
}
