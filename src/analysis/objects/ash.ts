// Proving that a pattern has settled: it is a set of orbits, each periodic when alone, that never come close again.

import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { UnionFind } from "../../base/union-find.js";
import type { Cell } from "../../pattern/cells.js";
import { areSame } from "../period/recurrence.js";
import { firstTime, type Timeline } from "../period/timeline.js";
import { boxOf, type Claim, clustersOf, withWorldOf } from "./cell-lists.js";
import {
  AT_REST,
  boxAtStart,
  closeGap,
  closeTimes,
  crossings,
  nearPairs,
  sameVelocity,
  trackAtRest,
} from "./meetings.js";
import { allCellsAt, cellsAt, type OrbitFinder, type PlacedOrbit, populationAt, trackOf } from "./orbits.js";

/** Cells that are not periodic alone are tried with all that lies within each of these gaps, times the rule's reach. */
const GAPS = [2n, 3n, 5n, 7n, 11n, 15n, 23n, 31n];

/** Orbits that are proved never to come close, from their time 0 on. */
export type Ash = readonly PlacedOrbit[];

export interface Separation {
  readonly orbits: readonly PlacedOrbit[];
  /** The groups of cells that are in no orbit. */
  readonly rest: ReadonlyArray<readonly Cell[]>;
  /** The number of clusters among all the cells. Two cells that can affect one cell are in the same cluster. */
  readonly clusters: number;
}

interface Group {
  readonly cells: readonly Cell[];
  /** Present if the cells are periodic alone. */
  readonly placed?: PlacedOrbit;
  /** Whether they have been tried, and were not found to be. */
  readonly hasFailed?: boolean;
}

/**
 * Tries each wanted cluster alone, and any that is not periodic with more and more of what lies around it. The others are
 * in the answer only where they are needed for that. Undefined if it takes too much work.
 */
export function* separateClusters(
  clusters: ReadonlyArray<readonly Cell[]>,
  odd: boolean,
  finder: OrbitFinder,
  isWanted = (_cluster: number): boolean => true,
): Work<Separation | undefined> {
  const { budget } = finder;
  const attempt = function* (cells: readonly Cell[]): Work<Group> {
    const placed = budget.isExhausted ? undefined : yield* finder.find(cells, odd);
    return { cells, placed, hasFailed: !placed };
  };

  let groups: Group[] = [];
  for (const [i, cells] of clusters.entries()) groups.push(isWanted(i) ? yield* attempt(cells) : { cells });
  for (const gap of GAPS) {
    if (!groups.some(({ hasFailed }) => hasFailed) || budget.isExhausted) break;
    const partition = new UnionFind(groups.length);
    const boxes = groups.map(({ cells }) => boxOf(cells));
    yield* nearPairs(boxes, gap * BigInt(finder.store.rule.reach), (i, j) => {
      if (groups[i].hasFailed || groups[j].hasFailed) partition.join(i, j);
    });
    const sets = partition.group(groups).values();
    groups = [];
    for (const set of sets) groups.push(set.length === 1 ? set[0] : yield* attempt(set.flatMap(({ cells }) => cells)));
  }
  if (budget.isExhausted) return undefined;
  const rest = groups.filter(({ hasFailed }) => hasFailed).map(({ cells }) => cells);
  return { orbits: groups.flatMap(({ placed }) => placed ?? []), rest, clusters: clusters.length };
}

/** Sets apart all that is periodic alone, whether or not it will stay alone. Undefined if that takes too much work. */
export function* separatePeriodic(world: World, finder: OrbitFinder, claim: Claim): Work<Separation | undefined> {
  return yield* separateClusters(yield* clustersOf(world, claim), world.odd, finder);
}

function firstPhase(placed: PlacedOrbit): Cell[] {
  return [...cellsAt(placed, 0n)];
}

/** Makes one orbit of any that travel together and are close. Undefined if that is not periodic, or if some meet later. */
function* keptApart(loose: readonly PlacedOrbit[], finder: OrbitFinder): Work<Ash | undefined> {
  const { reach } = finder.store.rule;
  for (let orbits = loose; ; ) {
    const tracks = orbits.map(trackOf);
    const partition = new UnionFind(orbits.length);
    yield;
    yield* nearPairs(tracks.map(boxAtStart), closeGap(reach), (i, j) => {
      if (sameVelocity(tracks[i], tracks[j]) && closeTimes(tracks[i], tracks[j], reach) === "always")
        partition.join(i, j);
    });
    const sets = partition.group(orbits);
    if (sets.size === orbits.length) {
      return (yield* crossings(tracks, { reach, claim: finder.claim, most: 1 })).length === 0 ? orbits : undefined;
    }
    const merged: PlacedOrbit[] = [];
    for (const set of sets.values()) {
      const placed = set.length === 1 ? set[0] : yield* finder.find(set.flatMap(firstPhase), set[0].orbit.odd);
      if (!placed) return undefined;
      merged.push(placed);
    }
    orbits = merged;
  }
}

/** The world as ash, if that can be proved. */
export function* settle(world: World, finder: OrbitFinder): Work<Ash | undefined> {
  const { claim } = finder;
  const separation = yield* separatePeriodic(world, finder, claim);
  if (!separation) return undefined;
  const { orbits, rest } = separation;
  const ash = rest.length === 0 ? yield* keptApart(orbits, finder) : undefined;
  if (ash) return ash;

  // An oscillator may be spread far and wide, as a glider loop is: try all but the escaping ships as one orbit.
  const tracks = [...orbits.map(trackOf), ...rest.map((cells) => trackAtRest(boxOf(cells)))];
  const { reach } = world.store.rule;
  const meeting = new Set((yield* crossings(tracks, { reach, claim })).flatMap((crossing) => crossing.tracks));
  const escapes = ({ orbit }: PlacedOrbit, i: number): boolean => !sameVelocity(orbit, AT_REST) && !meeting.has(i);
  const cells = [...rest.flat(), ...orbits.filter((placed, i) => !escapes(placed, i)).flatMap(firstPhase)];
  const remainder = cells.length > 0 ? yield* finder.find(cells, world.odd) : undefined;
  return remainder && (yield* keptApart([remainder, ...orbits.filter(escapes)], finder));
}

/** Whether a world is just the orbits of `ash` at their time `time`. */
export function* isAshAt(world: World, ash: Ash, time: bigint): Work<boolean> {
  if (populationAt(ash, time) !== (yield* world.population())) return false;
  return yield* withWorldOf(world.store, allCellsAt(ash, time), world.odd, (expected) => areSame(expected, world));
}

/** The first time from which the pattern is always just these orbits, given that it is from `time`, their time 0, on. */
export function* lifespanOf(timeline: Timeline, time: bigint, ash: Ash, claim: Claim): Work<bigint> {
  const matches = (at: bigint): Work<boolean> => timeline.at(at, (world) => isAshAt(world, ash, at - time));

  // A match lasts for as long as the orbits are apart. Where two pass close, they may have reacted and left no trace.
  const tracks = ash.map(trackOf);
  const { reach } = timeline.origin.store.rule;
  for (let low = 0n; ; ) {
    const first = yield* firstTime(low, time, matches);
    for (const { from, to } of yield* crossings(tracks, { reach, claim, since: first - time })) {
      for (let after = time + to + 1n; after > time + from && after >= low; after--) {
        if (!(yield* matches(after))) low = after + 1n;
      }
    }
    if (low <= first) return first;
  }
}
