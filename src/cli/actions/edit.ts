// What `edit` does.
import { type EditOperation, editAsync } from "../../analysis/edit.js";
import type { Universe } from "../../universe/universe.js";
import type { OutputFlags } from "../shared/flags.js";
import { type Limits, withProgressBar } from "../shared/job.js";
import { loadPattern } from "../shared/load.js";
import { checkOneStandardInput, loadPart } from "../shared/load-beside.js";
import { checkOutput, saveResult } from "../shared/save.js";
import { countPopulation, printSummary } from "../shared/summary.js";
import type { WrittenOperation } from "./edit-operations.js";

export interface EditFlags extends OutputFlags {
  readonly output: string;
  readonly operations: readonly WrittenOperation[];
}

export async function edit(file: string, flags: EditFlags, limits: Limits): Promise<void> {
  const partFiles = new Set(flags.operations.flatMap((each) => ("file" in each ? [each.file] : [])));
  checkOneStandardInput([file, ...partFiles]);
  checkOutput(flags.output);
  const universe = await loadPattern(file, flags, limits);
  const parts = new Map<string, Universe>();
  for (const part of partFiles) parts.set(part, await loadPart(part, universe, flags, limits));
  const operations = flags.operations.map((each): EditOperation => {
    if (!("file" in each)) return each;
    const placement = { pattern: parts.get(each.file) as Universe, x: each.x, y: each.y };
    return each.name === "add" ? { add: placement } : { remove: placement };
  });
  await withProgressBar(limits, (job) => editAsync(universe, operations, job));
  const population = await countPopulation(universe, limits);
  await saveResult(universe, flags.output, flags, limits);
  printSummary(universe, flags, limits, { population });
}
