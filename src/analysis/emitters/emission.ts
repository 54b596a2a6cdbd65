// What one period does to a gun or a puffer. Seen from the engine, all of the pattern is as it was, its streams too,
// however long they are. Only two things differ: each stream has one more object at its far end, and whatever is in no
// stream has moved on. So the difference is a short list, even where the pattern has 10^30 cells.

import type { World } from "../../algorithms/seam/world.js";
import { spend, type Work } from "../../base/job.js";
import type { Cell } from "../../pattern/cells.js";
import { changedCells, combine } from "../../pattern/combine.js";
import { PauseCounter } from "../../pattern/pause-counter.js";
import { shift } from "../../pattern/tree.js";
import { keepsFuture } from "../../rules/model/rule.js";
import { type Claim, listCells, moved } from "../objects/cell-lists.js";
import { allCellsAt, type PlacedOrbit } from "../objects/orbits.js";
import type { Motion } from "../period/speed.js";
import type { Timeline } from "../period/timeline.js";
import { using } from "../period/worlds.js";

/** An engine's motion, and the objects that make the difference. Their times are those of the timeline. */
export interface Emission {
  readonly motion: Motion;
  /** The oldest object of each stream. One period adds a copy of each. */
  readonly heads: readonly PlacedOrbit[];
  /** The objects that are in no stream and do not keep time with the engine, such as the ash from its start. */
  readonly leftovers: readonly PlacedOrbit[];
}

/** The cells that only the earlier pattern has, and those that only the later has. Each is where its pattern has it. */
export interface Changes {
  readonly removed: readonly Cell[];
  readonly added: readonly Cell[];
}

/** A period that changes more cells than this is not looked into. */
export const MOST_CHANGES = 200_000n;
/** What a placed orbit takes, with the tracks that are made from it. */
export const OBJECT_BYTES = 1000;

/** The object that follows a head in its stream, so many periods after it. */
export function copyOf(head: PlacedOrbit, { period, dx, dy }: Motion, index: bigint): PlacedOrbit {
  const { orbit, x, y, since = 0n } = head;
  return { orbit, x: x + index * dx, y: y + index * dy, since: since + index * period };
}

/** Whether the rule lets a pattern have the same future after this motion. */
export function isPossible({ origin }: Timeline, { period, dx, dy }: Motion): boolean {
  return keepsFuture(origin.store.rule, dx, dy) && !(origin.alternates && period % 2n === 1n);
}

/** Runs `use` on copies of the pattern at `time` and a period later. */
export function acrossPeriod<T>(
  timeline: Timeline,
  time: bigint,
  { period }: Motion,
  use: (earlier: World, later: World) => Work<T>,
): Work<T> {
  return timeline.at(time, (earlier) => timeline.at(time + period, (later) => use(earlier, later)));
}

/** Runs `use` on a world with a cell wherever `earlier` differs from `later` moved back by (dx, dy). */
export function withDifference<T>(
  earlier: World,
  later: World,
  { dx, dy }: Motion,
  use: (difference: World) => Work<T>,
): Work<T> {
  return using(earlier.clone(), function* (difference) {
    const after = yield* later.toTree();
    yield* difference.update((before) => changedCells(before, shift(after, -dx, -dy)));
    return yield* use(difference);
  });
}

/** Undefined if there are too many to list. */
export function changesBetween(earlier: World, later: World, motion: Motion, claim: Claim): Work<Changes | undefined> {
  return withDifference(earlier, later, motion, function* (difference) {
    if ((yield* difference.population()) > MOST_CHANGES) return undefined;
    const places = yield* difference.toTree();
    const changedIn = (world: World, dx: bigint, dy: bigint): Work<Cell[]> =>
      using(world.clone(), function* (part) {
        yield* part.update((tree) => combine(tree, shift(places, dx, dy), "intersection"));
        return yield* listCells(part, (bytes) => claim(3 * bytes));
      });
    return { removed: yield* changedIn(earlier, 0n, 0n), added: yield* changedIn(later, motion.dx, motion.dy) };
  });
}

/** Whether the period from `time` changes just what the emission says. That proves nothing of the next period. */
export function holdsAt(timeline: Timeline, { motion, heads, leftovers }: Emission, time: bigint): Work<boolean> {
  return timeline.origin.store.budget.claiming(function* (claim) {
    const changes = yield* acrossPeriod(timeline, time, motion, (a, b) => changesBetween(a, b, motion, claim));
    if (!changes) return false;
    // One object may move to where another was, so what is seen is balanced against what is expected, cell by cell.
    const balance = new Map<string, number>();
    const count = function* (cells: Iterable<Cell>, sign: number): Work<void> {
      const pauses = new PauseCounter();
      for (const { x, y, state } of cells) {
        const key = `${x.toString(32)} ${y.toString(32)} ${state}`;
        balance.set(key, (balance.get(key) ?? 0) + sign);
        if (pauses.isDue()) yield;
      }
    };
    yield* count(changes.added, 1);
    yield* count(allCellsAt([...heads, ...leftovers], time + motion.period), -1);
    yield* count(moved(changes.removed, motion.dx, motion.dy), -1);
    yield* count(moved(allCellsAt(leftovers, time), motion.dx, motion.dy), 1);
    spend(balance.size);
    return [...balance.values()].every((surplus) => surplus === 0);
  });
}
