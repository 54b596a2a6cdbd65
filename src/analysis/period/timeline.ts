import type { World } from "../../algorithms/seam/world.js";
import { bitLength, greatest } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { ThinnedSamples } from "../../base/thinned-samples.js";
import { isOutOfMemory } from "../../store/memory-budget.js";
import type { Walls } from "./live-cells.js";
import type { Motion } from "./speed.js";
import { roll } from "./torus.js";
import { step, using } from "./worlds.js";

const MOST_SPREAD = 32;
const MOST_RECENT = 6;
/** The worlds of either kind that a timeline keeps may take about this share of the memory budget. */
const SHARE_OF_MEMORY = 1 / 4;

/** A proved way to the cells that a pattern has at any time from `since` on, without running it. */
export interface Shortcut {
  readonly since: bigint;
  /** The memory that it holds. */
  readonly bytes: number;
  /** Runs `use` on a world with those cells, whatever its generation. */
  at<T>(time: bigint, use: (world: World) => Work<T>): Work<T>;
}

/**
 * A pattern at any time, where a time is a number of generations from `origin`. It keeps some worlds that are evenly
 * spread over the run, and the last few that it was asked for, so that going back costs a fraction of the first run.
 */
export class Timeline {
  /** The latest generation that has been reached, which the job reports as its progress. */
  furthest: bigint;
  /** The share of the job that is done, while that is known. */
  fraction?: () => number;
  /** On a uniform torus: a motion that the pattern is proved to have from the time `since` on. */
  drift?: Motion & { readonly since: bigint };
  private shortcut?: Shortcut;
  private readonly spread = new ThinnedSamples<World>();
  private recent: World[] = [];

  /** `room` is the number of worlds that it may keep of each kind. */
  constructor(
    readonly origin: World,
    private room: number,
    /** Present if the pattern has cells that are neither in state 0 nor alive. */
    readonly walls?: Walls,
  ) {
    this.furthest = origin.generation;
  }

  timeOf(world: World): bigint {
    return world.generation - this.origin.generation;
  }

  /** Offers a world of the run, later than all those offered before. */
  keep(world: World): void {
    this.spread.offer(() => world.clone(), Math.min(this.room, MOST_SPREAD));
    this.remember(world);
  }

  /** Uses a shortcut from now on, if there is the memory to keep it. */
  takeShortcut(shortcut: Shortcut): void {
    if (!this.shortcut && this.origin.store.budget.tryClaim(shortcut.bytes)) this.shortcut = shortcut;
  }

  /** Takes a world on. If memory runs out, the worlds kept here are given up first. */
  *advance(world: World, generations: bigint): Work<void> {
    const target = world.generation + generations;
    try {
      for (const _ of step(world, generations)) {
        this.furthest = greatest(this.furthest, world.generation);
        yield;
      }
    } catch (error) {
      if (!isOutOfMemory(error) || this.room === 0) throw error;
      this.room = 0;
      this.dispose();
      yield* this.advance(world, target - world.generation);
    }
  }

  /** Runs `use` on a copy of the world at a time. */
  *at<T>(time: bigint, use: (world: World) => Work<T>): Work<T> {
    const { drift, shortcut, origin } = this;
    if (shortcut && time >= shortcut.since) {
      return yield* shortcut.at(time, (world) => {
        world.generation = origin.generation + time;
        return use(world);
      });
    }
    const periods = drift && time > drift.since ? (time - drift.since) / drift.period : 0n;
    const generation = this.origin.generation + time - periods * (drift?.period ?? 0n);
    let nearest = this.origin;
    for (const world of [...this.spread.kept, ...this.recent]) {
      if (world.generation <= generation && world.generation > nearest.generation) nearest = world;
    }
    const world = nearest.clone();
    try {
      yield* this.advance(world, generation - world.generation);
      if (nearest.generation < generation) this.remember(world);
      if (drift && periods > 0n) yield* roll(world, drift, periods);
      return yield* use(world);
    } finally {
      world.dispose();
    }
  }

  populationAt(time: bigint): Work<bigint> {
    return this.at(time, (world) => world.population());
  }

  /** The population of a world of this timeline, as it is reported: without walls. */
  *livePopulation(world: World): Work<bigint> {
    const { count = 0n, barren = 0n } = this.walls ?? {};
    return (yield* world.population()) - count - (this.timeOf(world) === 0n ? barren : 0n);
  }

  livePopulationAt(time: bigint): Work<bigint> {
    return this.at(time, (world) => this.livePopulation(world));
  }

  /** Releases all that it has kept but the origin. */
  dispose(): void {
    if (this.shortcut) this.origin.store.budget.release(this.shortcut.bytes);
    this.shortcut = undefined;
    this.spread.clear();
    for (const world of this.recent) world.dispose();
    this.recent = [];
  }

  private remember(world: World): void {
    this.recent.push(world.clone());
    while (this.recent.length > Math.min(this.room, MOST_RECENT)) this.recent.shift()?.dispose();
  }
}

/** Runs `analyse` on a timeline that starts from a copy of `world`, and releases all that it has kept. */
export function withTimeline<T>(world: World, analyse: (timeline: Timeline) => Work<T>, walls?: Walls): Work<T> {
  return using(world.clone(), function* (origin) {
    // A guess at the nodes of one world. If it is too low, `advance` finds out.
    const bytes = 8 * Math.min(2 ** 24, Number(yield* origin.population())) + 2 ** 17;
    const room = Math.floor((SHARE_OF_MEMORY * origin.store.budget.limit) / bytes);
    return yield* using(new Timeline(origin, room, walls), analyse);
  });
}

/**
 * A time from `low` to `high` at which `holds`, and which is `low` or follows a time at which it does not. It must hold
 * at `high`. If it never stops holding once it has begun, this is the first such time.
 */
export function* firstTime(low: bigint, high: bigint, holds: (time: bigint) => Work<boolean>): Work<bigint> {
  if (low === high || (yield* holds(low))) return low;
  let failed = low;
  // Each try is a power of two after the last failure: one step from a world that is already known.
  for (let gap = 1n << BigInt(bitLength(high - low) - 1); gap > 0n; gap >>= 1n) {
    if (failed + gap < high && !(yield* holds(failed + gap))) failed += gap;
  }
  return failed + 1n;
}
