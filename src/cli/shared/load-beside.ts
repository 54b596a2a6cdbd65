// Reading a command's further patterns. They share the budget of its first, so that --memory holds for them all.
import { onPlane } from "../../analysis/search/phases.js";
import type { Rule } from "../../rules/model/rule.js";
import type { Store } from "../../store/store.js";
import type { Universe } from "../../universe/universe.js";
import { UsageError } from "./failures.js";
import type { Flags } from "./flags.js";
import type { Limits } from "./job.js";
import { loadPattern } from "./load.js";

export function checkOneStandardInput(patterns: readonly string[]): void {
  if (patterns.filter((pattern) => pattern === "-").length < 2) return;
  throw new UsageError("found - more than once: only one pattern can come from standard input");
}

/** For the store of a pattern on a bounded grid: the one that its parts are read into. */
const planeStores = new WeakMap<Store, Store>();

/** Reads a target or the like under the rule of `whole`, whatever its file says, and on the plane. */
export function loadPart(argument: string, whole: Universe, flags: Flags, limits: Limits): Promise<Universe> {
  const { store } = whole.world;
  const plane = store.rule.grid ? (planeStores.get(store) ?? store.lend(onPlane(store.rule))) : store;
  planeStores.set(store, plane);
  return loadPattern(argument, { memory: flags.memory }, limits, { storeFor: () => plane });
}

/** Reads a pattern under its own rule. If that is the rule of `first`, the two share their nodes. */
export function loadSecond(argument: string, first: Universe, flags: Flags, limits: Limits): Promise<Universe> {
  const { store } = first.world;
  const storeOf = (rule: Rule): Store =>
    rule.name === store.rule.name && rule.source?.text === store.rule.source?.text ? store : store.lend(rule);
  return loadPattern(argument, flags, limits, { storeFor: (ownRule) => storeOf(ownRule()) });
}
