// The samples of `growth` as a table for people, and as a CSV file.
import type { GrowthSample } from "../../analysis/growth.js";
import { statesIn } from "../../analysis/populations.js";
import { formatInteger } from "../../base/print-numbers.js";
import { printable } from "../shared/print.js";

const HEADINGS = ["generation", "population", "x", "y", "width", "height"];

function fields(sample: GrowthSample, states: readonly number[]): Array<bigint | undefined> {
  const { generation, population, bounds, populations } = sample;
  const counts = states.map((state) => populations?.[state] ?? 0n);
  return [generation, population, bounds?.x, bounds?.y, bounds?.width, bounds?.height, ...counts];
}

export function table(samples: readonly GrowthSample[], stateNames: ReadonlyArray<string | undefined>): string {
  const states = statesIn(samples);
  const headings = [...HEADINGS, ...states.map((state) => printable(stateNames[state] ?? `state ${state}`))];
  const entry = (value: bigint | undefined): string => (value === undefined ? "-" : formatInteger(value));
  const rows = [headings, ...samples.map((sample) => fields(sample, states).map(entry))];
  const widths = headings.map((_, i) => rows.reduce((most, row) => Math.max(most, row[i].length), 0));
  return rows.map((row) => row.map((text, i) => text.padStart(widths[i])).join("  ")).join("\n");
}

/** States are headed by their numbers, since a spreadsheet could take a name for a formula. */
export function csv(samples: readonly GrowthSample[]): string {
  const states = statesIn(samples);
  const headings = [...HEADINGS, ...states.map((state) => `state${state}`)];
  return [headings, ...samples.map((sample) => fields(sample, states))].map((row) => `${row.join(",")}\n`).join("");
}
