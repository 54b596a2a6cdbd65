// What `objects` does.
import type { FoundObject, ObjectInventory } from "../../analysis/inventory/fields.js";
import { commonNames } from "../../analysis/objects/common-names.js";
import { directionOf } from "../../analysis/objects/output.js";
import { countObjectsAsync, listObjectsAsync } from "../../analysis/objects.js";
import { formatInteger } from "../../base/print-numbers.js";
import type { Flags } from "../shared/flags.js";
import { type Limits, withProgressBar } from "../shared/job.js";
import { loadPattern } from "../shared/load.js";
import { columns, print, toJson } from "../shared/print.js";
import { printList } from "../shared/print-list.js";
import { type Names, withName } from "./object-names.js";

export interface ObjectsFlags extends Flags {
  readonly list?: boolean;
  readonly maxPeriod?: bigint;
}

function describe({ objects, otherCells, untriedCells }: ObjectInventory, names: Names): string {
  const counts = Object.entries(objects);
  const total = formatInteger(counts.reduce((sum, [, count]) => sum + count, 0n));
  const untried = untriedCells ? `, of which ${formatInteger(untriedCells)} are in clusters too large to try` : "";
  const summary = columns([
    ["other cells", formatInteger(otherCells) + untried],
    ["objects", total],
  ]);
  const rows = counts.map(
    ([code, count]) => `${formatInteger(count).padStart(total.length + 2)}  ${withName(code, names)}`,
  );
  return [summary, ...rows].join("\n");
}

/** Counts are numbers, as in a census, unless they are too large for a number to hold exactly. */
function inventoryAsJson(inventory: ObjectInventory): string {
  const counts = Object.entries(inventory.objects);
  const objects = counts.map(([code, count]) => [code, count <= Number.MAX_SAFE_INTEGER ? Number(count) : count]);
  return toJson({ ...inventory, objects: Object.fromEntries(objects) });
}

function describeOne(object: FoundObject, names: Names): string {
  const { code, x, y, lane } = object;
  const flight = lane === undefined ? "" : `  flying ${directionOf(object)} on lane ${lane}`;
  return `(${x}, ${y})  ${withName(code, names)}${flight}`;
}

export async function objects(pattern: string, flags: ObjectsFlags, limits: Limits): Promise<void> {
  const universe = await loadPattern(pattern, flags, limits);
  const names = commonNames(universe.world.store.rule);
  const { maxPeriod, json } = flags;
  if (flags.list) {
    const list = await withProgressBar(limits, (job) => listObjectsAsync(universe, { ...job, maxPeriod }));
    return printList(list, (object) => (json ? toJson(object) : describeOne(object, names)), limits);
  }
  const inventory = await withProgressBar(limits, (job) => countObjectsAsync(universe, { ...job, maxPeriod }));
  print(json ? inventoryAsJson(inventory) : describe(inventory, names));
}
