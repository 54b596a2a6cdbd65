import type { World } from "../../algorithms/seam/world.js";
import { bitLength, greatest } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { complete } from "../../base/job.js";
import { ThinnedSamples } from "../../base/thinned-samples.js";
import { population } from "../../pattern/population.js";
import { isOutOfMemory } from "../../store/memory-budget.js";
import type { WorkBudget } from "./work-budget.js";

const MOST_KEPT = 32;
const MOST_RECENT = 6;

/**
 * A pattern at any time, counted in generations from its origin. It keeps some states that it has been shown, evenly
 * spread, and the latest that it has been asked for, so that going back costs a fraction of the first run.
 */
export class Timeline {
  private readonly samples = new ThinnedSamples<World>();
  private recent: World[] = [];
  private thrifty = false;
  private cellBytes?: number;

  /** The origin must outlast this. */
  constructor(
    readonly origin: World,
    readonly budget: WorkBudget,
  ) {}

  timeOf(world: World): bigint {
    return world.generation - this.origin.generation;
  }

  /** Offers a state of the run, later than all those offered before. */
  keep(world: World): void {
    this.samples.offer(() => world.clone(), this.room(world, MOST_KEPT));
    this.remember(world);
  }

  /** Takes a world on. If memory runs out, the states kept here are given up first. */
  *advance(world: World, generations: bigint): Work<void> {
    const target = world.generation + generations;
    try {
      yield* this.jump(world, generations);
    } catch (error) {
      if (!isOutOfMemory(error) || this.thrifty) throw error;
      this.thrifty = true;
      this.dispose();
      yield* this.jump(world, target - world.generation);
    }
  }

  /** Runs `use` on a copy of the state at a time. */
  *at<T>(time: bigint, use: (world: World) => Work<T>): Work<T> {
    const generation = this.origin.generation + time;
    let nearest = this.origin;
    for (const world of [...this.samples.kept, ...this.recent]) {
      if (world.generation <= generation && world.generation > nearest.generation) nearest = world;
    }
    const world = nearest.clone();
    try {
      if (world.generation < generation) {
        yield* this.advance(world, generation - world.generation);
        this.remember(world);
      }
      return yield* use(world);
    } finally {
      world.dispose();
    }
  }

  /** Gives what `look` makes of the state at a time. */
  look<T>(time: bigint, look: (world: World) => T): Work<T> {
    return this.at(time, function* (world) {
      yield;
      return look(world);
    });
  }

  dispose(): void {
    this.samples.clear();
    for (const world of this.recent) world.dispose();
    this.recent = [];
  }

  private *jump(world: World, generations: bigint): Work<void> {
    for (const _ of this.budget.jump(world, generations)) {
      this.budget.generation = greatest(this.budget.generation, world.generation);
      yield;
    }
  }

  private remember(world: World): void {
    this.recent.push(world.clone());
    const room = this.room(world, MOST_RECENT);
    while (this.recent.length > room) this.recent.shift()?.dispose();
  }

  /** How many states fit in a quarter of the budget, going by the origin's size. */
  private room({ store }: World, most: number): number {
    this.cellBytes ??= 8 * Math.min(2 ** 24, Number(complete(population(this.origin.tree))));
    return this.thrifty ? 0 : Math.min(most, Math.floor(store.options.memory / 4 / (this.cellBytes + 2 ** 17)));
  }
}

/** The least time from `low` to `high` at which `holds`, given that it holds at `high` and never stops holding. */
export function* firstTime(low: bigint, high: bigint, holds: (time: bigint) => Work<boolean>): Work<bigint> {
  if (low === high || (yield* holds(low))) return low;
  let failed = low;
  // Each probe is a power of two after the last failure: one step from a state that is already known.
  for (let step = 1n << BigInt(bitLength(high - low) - 1); step > 0n; step >>= 1n) {
    if (failed + step < high && !(yield* holds(failed + step))) failed += step;
  }
  return failed + 1n;
}
