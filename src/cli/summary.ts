import { formatInteger } from "../base/print-numbers.js";
import type { Rect } from "../pattern/tree.js";
import type { Universe } from "../universe/universe.js";
import type { Flags } from "./flags.js";
import { columns, print, toJson } from "./output.js";

function describeBounds(bounds: Rect | null): string {
  if (!bounds) return "none";
  const { x, y, width, height } = bounds;
  return `${formatInteger(width)} x ${formatInteger(height)} at (${x}, ${y})`;
}

/** Prints the state of a universe, as `run`, `resume`, `info` and `convert` end by doing. */
export function printSummary(
  universe: Universe,
  started: number,
  flags: Flags,
  stream: NodeJS.WriteStream = process.stdout,
): void {
  const { name, rule, generation, population, bounds } = universe;
  const { nodes, collections, threads } = universe.stats;
  const seconds = Math.round(performance.now() - started) / 1000;
  if (flags.json) {
    print(toJson({ rule, generation, population, bounds, stats: { seconds, nodes, collections, threads } }), stream);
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
