import type { World } from "../algorithms/seam/world.js";
import { checkJobOptions, runAsync, runSync, type Work, withStatus } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { crop } from "../pattern/crop.js";
import { stateCounts } from "../pattern/state-counts.js";
import type { Rect, Tree } from "../pattern/tree.js";
import { type Region, toRect } from "../universe/region.js";
import { checkUniverse, type Universe } from "../universe/universe.js";

/** The number of cells in each live state that occurs. */
export type Populations = Readonly<Record<number, bigint>>;

export interface PopulationsOptions extends JobOptions {
  /** The cells to count. Default: all. */
  readonly region?: Region;
}

/** @internal Counts one world of a store after another, each by how it differs from the last. */
export class StateCounter {
  /** The tree is not pinned, so that it takes no room from a run. It is good until the store is next collected. */
  private last?: { readonly tree: Tree; readonly collections: number; readonly counts: readonly bigint[] };

  *count(world: World): Work<Populations> {
    const { form } = world;
    const counts = (form.stateCounts && (yield* form.stateCounts())) ?? (yield* this.countTree(yield* world.toTree()));
    return Object.fromEntries([...counts.entries()].filter(([, cells]) => cells > 0n));
  }

  private *countTree(tree: Tree): Work<bigint[]> {
    const { collector, pins } = tree.store;
    const last = this.last?.collections === collector.collectionsBegun ? this.last : undefined;
    const pin = { roots: () => [last?.tree.node ?? 0] };
    pins.add(pin);
    try {
      const changes = yield* stateCounts(tree, last?.tree);
      const counts = changes.map((change, state) => change + (last?.counts[state] ?? 0n));
      this.last = { tree, collections: collector.collectionsBegun, counts };
      return counts;
    } finally {
      pins.delete(pin);
    }
  }
}

/** @internal Runs `use` on a world that has only the cells in `region`, or all if there is none. */
export function* withCellsIn<T>(world: World, region: Rect | undefined, use: (part: World) => Work<T>): Work<T> {
  const part = world.clone();
  try {
    if (region) yield* part.update((tree) => crop(tree, region));
    return yield* use(part);
  } finally {
    part.dispose();
  }
}

/** @internal */
export function populationsOf(world: World): Work<Populations> {
  return new StateCounter().count(world);
}

/** @internal The states that occur in any of the samples, in order. */
export function statesIn(samples: ReadonlyArray<{ readonly populations?: Populations }>): number[] {
  const states = new Set<string>();
  for (const { populations } of samples) for (const state in populations) states.add(state);
  return [...states].map(Number).sort((a, b) => a - b);
}

function* counting(universe: Universe, options: PopulationsOptions): Work<Populations> {
  checkUniverse(universe);
  checkJobOptions(options);
  const region = options.region === undefined || options.region === null ? undefined : toRect(options.region);
  return yield* withCellsIn(universe.world, region, (part) => withStatus(() => part.status(), populationsOf(part)));
}

/** The number of cells in each live state that occurs, exactly, in about the time that the population takes. */
export function populations(universe: Universe, options: PopulationsOptions = {}): Populations {
  return runSync(counting(universe, options), options);
}

/** Like `populations`, but keeps the event loop alive. */
export function populationsAsync(universe: Universe, options: PopulationsOptions = {}): Promise<Populations> {
  return runAsync(counting(universe, options), options);
}
