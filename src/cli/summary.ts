import { host } from "../base/host.js";
import { runAsync } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { formatInteger } from "../base/print-numbers.js";
import type { Rect } from "../pattern/tree.js";
import type { Universe } from "../universe/universe.js";
import type { OutputFlags } from "./flags.js";
import type { Limits } from "./job.js";
import { columns, print, toJson } from "./print.js";
import { type StandardStream, standardError, standardOutput } from "./streams.js";

function describeBounds(bounds: Rect | null): string {
  if (!bounds) return "none";
  const { x, y, width, height } = bounds;
  return `${formatInteger(width)} x ${formatInteger(height)} at (${x}, ${y})`;
}

interface SummaryOptions {
  /** Default: standard output, unless the pattern goes there. */
  readonly stream?: StandardStream;
  /** The universe's population, if it has been counted already. */
  readonly population?: bigint;
}

/** The population, counted within the limits. */
export function countPopulation(universe: Universe, limits: JobOptions): Promise<bigint> {
  return runAsync(universe.world.population(), limits);
}

/** Prints the state of a universe, as `run`, `resume`, `info` and `convert` end by doing. */
export function printSummary(
  universe: Universe,
  flags: OutputFlags,
  { startedAt }: Limits,
  options: SummaryOptions = {},
): void {
  const { stream = flags.output === "-" ? standardError : standardOutput, population = universe.population } = options;
  const { name, rule, generation, bounds } = universe;
  const { nodes, collections, threads, algorithms } = universe.stats;
  const seconds = Math.round(host.now() - startedAt) / 1000;
  if (flags.json) {
    print(
      toJson({ rule, generation, population, bounds, stats: { seconds, nodes, collections, threads, algorithms } }),
      stream,
    );
    return;
  }
  const effort = `${seconds} s, ${formatInteger(nodes)} nodes${threads > 1 ? `, ${threads} threads` : ""}`;
  const rows = columns([
    ["name", name],
    ["rule", rule],
    ["generation", formatInteger(generation)],
    ["population", formatInteger(population)],
    ["bounds", describeBounds(bounds)],
    ["took", effort],
  ]);
  print(rows, stream);
}
