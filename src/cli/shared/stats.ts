// The `stats` of a command's JSON: what its work on one pattern cost.
import { host } from "../../base/host.js";
import type { Stats } from "../../universe/method-types.js";
import type { Universe } from "../../universe/universe.js";
import type { Limits } from "./job.js";

export interface CommandStats extends Omit<Stats, "memory"> {
  readonly seconds: number;
  /** The part of `seconds` that went on reading the pattern and its rule. */
  readonly loadSeconds: number;
}

/** Does `load`, and adds its time to `loadSeconds`. */
export async function countedAsLoading<T>(limits: Limits, load: () => T | Promise<T>): Promise<T> {
  const start = host.now();
  try {
    return await load();
  } finally {
    limits.loading.milliseconds += host.now() - start;
  }
}

export function statsOf(universe: Universe, { startedAt, loading }: Limits): CommandStats {
  const { nodes, nodesCreated, peakMemory, collections, threads, algorithms } = universe.stats;
  const seconds = Math.round(host.now() - startedAt) / 1000;
  const loadSeconds = Math.round(loading.milliseconds) / 1000;
  return { seconds, loadSeconds, nodes, nodesCreated, peakMemory, collections, threads, algorithms };
}
