// The phases of a target: what it becomes when it runs alone on the plane, under the rule of the pattern to be searched.
import type { World } from "../../algorithms/seam/world.js";
import { badInput } from "../../base/errors.js";
import type { Work } from "../../base/job.js";
import { formatInteger } from "../../base/print-numbers.js";
import { withoutGrid } from "../../formats/embedded-rule.js";
import { copyTo } from "../../pattern/copy.js";
import type { Rule } from "../../rules/model/rule.js";
import type { Store } from "../../store/store.js";
import { recurrence } from "../period/recurrence.js";
import { type Limits, survey } from "../period/survey.js";
import { withTimeline } from "../period/timeline.js";
import { step, using } from "../period/worlds.js";

const MAX_PHASES = 16_384;
/** A target that grows or collapses gets a fraction of a second, and one that may be a large ship several seconds. */
const SEARCH: Limits = { generations: 4n * BigInt(MAX_PHASES), steadyEffort: 1e7, effort: 1e5 };

export function onPlane(rule: Rule): Rule {
  if (!rule.grid) return rule;
  return { ...rule, name: withoutGrid(rule.name), grid: undefined, base: rule.base && onPlane(rule.base) };
}

/** Runs `use` on a copy of `part` that is under the rule of `store` without its grid, and within its budget. */
export function* aloneOnPlane<T>(store: Store, part: World, use: (copy: World) => Work<T>): Work<T> {
  function* inStore(plane: Store): Work<T> {
    return yield* using(part.store === plane ? part.clone() : yield* part.copyTo(plane), use);
  }
  return yield* store.rule.grid ? using(store.lend(onPlane(store.rule)), inStore) : inStore(store);
}

/** Whether a pattern is under a History or Super rule, and has only state 1. The trail that it leaves is no part of it. */
export function* isUnmarked(world: World): Work<boolean> {
  const { store } = world;
  if (!store.rule.base) return false;
  const tree = yield* world.toTree();
  const marks = yield* store.retryAfterCollecting(() => copyTo(store, tree, (state) => Number(state !== 1)));
  return marks.node === 0;
}

export function* nextPhase(world: World, dropsTrail: boolean): Work<void> {
  yield* step(world);
  if (dropsTrail) yield* world.update((tree) => copyTo(tree.store, tree, (state) => state & 1));
}

/** The period that a target has from the start, if it has one. */
export function* periodOf(target: World, dropsTrail: boolean, warn: (text: string) => void): Work<number | undefined> {
  const { store } = target;
  if (dropsTrail) {
    return yield* using(store.lend(store.rule.base as Rule), function* (plain) {
      return yield* using(yield* target.copyTo(plain), (live) => periodOf(live, false, warn));
    });
  }
  // Most targets are still lifes, for which the survey would take longer than the search.
  const next = yield* using(target.clone(), function* (later) {
    yield* step(later);
    return yield* recurrence(target, later);
  });
  if (next) return 1;
  let mayBePeriodic = false;
  const outcome = yield* withTimeline(target, (timeline) =>
    survey<never>(timeline, SEARCH, function* ({ isSteady }) {
      mayBePeriodic = isSteady;
      yield;
      return undefined;
    }),
  );
  if (outcome.kind === "unknown" && mayBePeriodic) {
    warn(`the target has no period within ${formatInteger(outcome.searched)} generations, so no later phase is tried`);
  }
  if (outcome.kind !== "cycle" || outcome.cycle.start !== 0n) return undefined;
  const { period } = outcome.cycle;
  if (period <= MAX_PHASES) return Number(period);
  const [found, limit] = [period, MAX_PHASES].map(formatInteger);
  throw badInput(`the target has ${found} phases, and the limit is ${limit}: search for one of them, with exact`);
}
