// What `circuit` does.
import { circuitAsync } from "../../analysis/circuit.js";
import type { Circuit } from "../../analysis/circuits/fields.js";
import { commonNames } from "../../analysis/objects/common-names.js";
import { formatInteger } from "../../base/print-numbers.js";
import { raiseStatus, STATUSES } from "../shared/failures.js";
import type { Flags } from "../shared/flags.js";
import { type Limits, withProgressBar } from "../shared/job.js";
import { loadPattern } from "../shared/load.js";
import { columns, print, toJson } from "../shared/print.js";
import { type Names, withName } from "./object-names.js";

function describe(result: Circuit, names: Names): string {
  if (result.destroyed) return `${result.proved ? "destroyed" : "apparently destroyed"}: ${result.reason}`;
  const { repeatTime, alsoWorks, recoveryTime, period, inputs, output, reason } = result;
  const ships = output.map(({ code, count, direction }) => `${count} ${withName(code, names)} ${direction}`);
  return columns([
    ["repeat time", repeatTime === undefined ? "none" : formatInteger(repeatTime)],
    ["also works", alsoWorks.length > 0 ? alsoWorks.join(", ") : undefined],
    ["recovery time", recoveryTime === undefined ? undefined : formatInteger(recoveryTime)],
    ["period", formatInteger(period)],
    ["inputs", formatInteger(inputs)],
    ["output", ships.join(", ") || "none"],
    ["not proved", reason],
  ]);
}

export async function circuit(pattern: string, flags: Flags, limits: Limits): Promise<void> {
  const universe = await loadPattern(pattern, flags, limits);
  const result = await withProgressBar(limits, (job) => circuitAsync(universe, job));
  if (result.destroyed) raiseStatus(STATUSES["answered-no"]);
  print(flags.json ? toJson(result) : describe(result, commonNames(universe.world.store.rule)));
}
