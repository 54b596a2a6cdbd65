import type { Populations } from "../../analysis/populations.js";
import { runAsync } from "../../base/job.js";
import type { JobOptions } from "../../base/job-options.js";
import { formatInteger } from "../../base/print-numbers.js";
import type { Rect } from "../../pattern/tree.js";
import type { Universe } from "../../universe/universe.js";
import type { OutputFlags } from "./flags.js";
import type { Limits } from "./job.js";
import { columns, print, toJson } from "./print.js";
import { statsOf } from "./stats.js";
import { type StandardStream, standardError, standardOutput } from "./streams.js";

export function describeBounds(bounds: Rect | null): string {
  if (!bounds) return "none";
  const { x, y, width, height } = bounds;
  return `${formatInteger(width)} x ${formatInteger(height)} at (${x}, ${y})`;
}

interface SummaryOptions {
  /** Default: standard output, unless the pattern goes there. */
  readonly stream?: StandardStream;
  /** The universe's population, if it has been counted already. */
  readonly population?: bigint;
  readonly populations?: Populations;
  /** Whether the condition that a run waited for was met. */
  readonly met?: boolean;
}

/** The population, counted within the limits. */
export function countPopulation(universe: Universe, limits: JobOptions): Promise<bigint> {
  return runAsync(universe.world.population(), limits);
}

/** The population of each state, if the rule has more than two. */
export async function countStates(universe: Universe, limits: JobOptions = {}): Promise<Populations | undefined> {
  if (universe.states === 2) return undefined;
  return (await import("../../analysis/populations.js")).populationsAsync(universe, limits);
}

/** A line for each state: its count, its number and its name. */
function stateRows(universe: Universe, populations: Populations): Array<[label: string, value: string]> {
  const { stateNames } = universe.world.store.rule;
  const counts = Object.entries(populations).map(([state, cells]) => ({ state, text: formatInteger(cells) }));
  const width = Math.max(...counts.map(({ text }) => text.length));
  return counts.map(({ state, text }) => [
    `  state ${state}`,
    `${text.padStart(width)}  ${stateNames[Number(state)] ?? ""}`.trimEnd(),
  ]);
}

/** Prints the state of a universe, as `run`, `resume`, `info` and `convert` end by doing. */
export function printSummary(
  universe: Universe,
  flags: OutputFlags,
  limits: Limits,
  options: SummaryOptions = {},
): void {
  const { stream = flags.output === "-" ? standardError : standardOutput, population = universe.population } = options;
  const { populations, met } = options;
  const { name, rule, ruleSource, generation, bounds } = universe;
  const stats = statsOf(universe, limits);
  if (flags.json) {
    print(toJson({ rule, ruleSource, generation, population, populations, bounds, met, stats }), stream);
    return;
  }
  const { seconds, nodesCreated, threads } = stats;
  const effort = `${seconds} s, ${formatInteger(nodesCreated)} nodes made${threads > 1 ? `, ${threads} threads` : ""}`;
  const rows = columns([
    ["name", name],
    ["rule", rule],
    ["rule source", ruleSource],
    ["generation", formatInteger(generation)],
    ["population", formatInteger(population)],
    ...stateRows(universe, populations ?? {}),
    ["bounds", describeBounds(bounds)],
    ["condition", met === undefined ? undefined : met ? "met" : "not met"],
    ["took", effort],
  ]);
  print(rows, stream);
}
