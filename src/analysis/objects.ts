import { badInput } from "../base/errors.js";
import { checkJobOptions, runAsync, runSync, type Work } from "../base/job.js";
import { toCount } from "../base/read-numbers.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import type { FoundObject, ObjectInventory, ObjectsOptions } from "./inventory/fields.js";
import { type Inventory, inventoryOf } from "./inventory/inventory.js";
import { analysisJob } from "./period/job.js";

/** `present` is given the inventory and the number of live cells. */
function objectsJob<T>(
  universe: Universe,
  options: ObjectsOptions,
  present: (inventory: Inventory, population: bigint) => T,
): Work<T> {
  checkUniverse(universe);
  checkJobOptions(options);
  const maxPeriod = options.maxPeriod === undefined ? undefined : toCount(options.maxPeriod, "maxPeriod");
  if (maxPeriod === 0n) throw badInput("the longest period must be at least 1: found 0");
  return analysisJob(universe, (timeline) => {
    const { origin, walls } = timeline;
    return origin.store.budget.claiming(function* (claim) {
      const inventory = yield* inventoryOf(origin, { walls, maxPeriod, claim });
      return present(inventory, yield* timeline.livePopulation(origin));
    });
  });
}

const counted = (inventory: Inventory, population: bigint): ObjectInventory => inventory.summary(population);
const listed = (inventory: Inventory): Iterable<FoundObject> => ({
  [Symbol.iterator]: () => inventory[Symbol.iterator](),
});

/** Counts the objects that a pattern holds as it is: the clusters that are periodic alone. */
export function countObjects(universe: Universe, options: ObjectsOptions = {}): ObjectInventory {
  return runSync(objectsJob(universe, options, counted), options);
}

/** Like `countObjects`, but keeps the event loop alive. */
export async function countObjectsAsync(universe: Universe, options: ObjectsOptions = {}): Promise<ObjectInventory> {
  return runAsync(objectsJob(universe, options, counted), options);
}

/**
 * Each of the objects that `countObjects` counts. They are produced one at a time, as they are read, so there may be any
 * number. The list stays as it is when the universe changes.
 */
export function listObjects(universe: Universe, options: ObjectsOptions = {}): Iterable<FoundObject> {
  return runSync(objectsJob(universe, options, listed), options);
}

/** Like `listObjects`, but keeps the event loop alive while it finds them. */
export async function listObjectsAsync(
  universe: Universe,
  options: ObjectsOptions = {},
): Promise<Iterable<FoundObject>> {
  return runAsync(objectsJob(universe, options, listed), options);
}
