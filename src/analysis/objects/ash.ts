// Proving that a pattern has settled: it is a set of pieces, each periodic when alone, that never come close again.

import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { complete } from "../../base/job.js";
import { UnionFind } from "../../base/union-find.js";
import { sameCells } from "../../pattern/combine.js";
import { components } from "../../pattern/components.js";
import type { LocalCell } from "../../pattern/local-cells.js";
import { population } from "../../pattern/population.js";
import { type Rect, shift } from "../../pattern/tree.js";
import { firstTime, type Timeline } from "../period/timeline.js";
import { boxOf, treeOf } from "./cell-lists.js";
import { crossings, nearPairs, sameVelocity, type Track, trackOf } from "./meetings.js";
import { cellsAt, type OrbitFinder, type PlacedOrbit } from "./orbits.js";

/** Beyond these, listing the cells would hold up Ctrl-C, and doubles would round positions by more than a margin. */
const MOST_CELLS = 600_000n;
const HIGHEST_LEVEL = 44;

/** Cells that are not periodic alone are tried together with what lies within each of these gaps, in turn. */
const GAPS = [2, 3, 5, 7, 11, 15, 23, 31];

/** A state as pieces, which are counted from `origin` and have their first phase then. */
export interface Ash {
  readonly pieces: readonly PlacedOrbit[];
  readonly origin: Pick<Rect, "x" | "y">;
}

export interface Sorting extends Ash {
  /** The groups of cells that are in no piece. */
  readonly rest: ReadonlyArray<readonly LocalCell[]>;
  /** Into how many parts all the cells fall, if those within two of each other belong together. */
  readonly clusters: number;
}

/** Sorts a state into what is periodic alone and the rest. Undefined if it is too large, or takes too much work. */
export function* separateShips(world: World, finder: OrbitFinder): Work<Sorting | undefined> {
  const { tree, odd } = world;
  if (tree.level > HIGHEST_LEVEL || complete(population(tree)) > MOST_CELLS) return undefined;
  const attempt = function* (
    localCells: readonly LocalCell[],
  ): Work<{ localCells: readonly LocalCell[]; piece?: PlacedOrbit }> {
    return { localCells, piece: yield* finder.piece(localCells, odd) };
  };

  let groups: Array<{ localCells: readonly LocalCell[]; piece?: PlacedOrbit }> = [];
  for (const cells of components(shift(tree, -tree.x, -tree.y), 2n)) {
    groups.push(yield* attempt(cells.map(({ x, y, state }) => ({ x: Number(x), y: Number(y), state }))));
  }
  const clusters = groups.length;
  for (const gap of GAPS) {
    if (groups.every(({ piece }) => piece) || finder.exhausted) break;
    const partition = new UnionFind(groups.length);
    const join = (i: number, j: number): void => {
      if (!groups[i].piece || !groups[j].piece) partition.join(i, j);
    };
    yield* nearPairs(
      groups.map(({ localCells }) => boxOf(localCells)),
      join,
      gap,
    );
    const sets = partition.group(groups).values();
    groups = [];
    for (const set of sets)
      groups.push(set.length === 1 ? set[0] : yield* attempt(set.flatMap(({ localCells }) => localCells)));
  }
  if (finder.exhausted) return undefined;
  const rest = groups.filter(({ piece }) => !piece).map(({ localCells }) => localCells);
  return { pieces: groups.flatMap(({ piece }) => piece ?? []), rest, clusters, origin: { x: tree.x, y: tree.y } };
}

/** Makes one piece of any that travel together and are close. Undefined if some then meet, or are not periodic. */
function* keptApart(loose: readonly PlacedOrbit[], finder: OrbitFinder): Work<readonly PlacedOrbit[] | undefined> {
  for (let pieces = loose; ; ) {
    const tracks = pieces.map(trackOf);
    const partition = new UnionFind(pieces.length);
    yield* nearPairs(tracks, (i, j) => sameVelocity(tracks[i], tracks[j]) && partition.join(i, j));
    const sets = partition.group(pieces);
    if (sets.size === pieces.length) return (yield* crossings(tracks, 0)).length === 0 ? pieces : undefined;
    const merged: PlacedOrbit[] = [];
    for (const set of sets.values()) {
      const cells = set.flatMap((piece) => cellsAt(piece, 0));
      const piece = set.length === 1 ? set[0] : yield* finder.piece(cells, set[0].shape.odd);
      if (!piece) return undefined;
      merged.push(piece);
    }
    pieces = merged;
  }
}

/** The state as pieces that are proved never to meet, if such are found. */
export function* settle(world: World, finder: OrbitFinder): Work<Ash | undefined> {
  const sorting = yield* separateShips(world, finder);
  if (!sorting) return undefined;
  const { pieces: loose, rest, origin } = sorting;
  let pieces = rest.length === 0 ? yield* keptApart(loose, finder) : undefined;
  if (pieces) return { pieces, origin };

  // An oscillator may be spread far and wide, as a glider loop is: try all but the escaping ships as one piece.
  const tracks = [
    ...loose.map(trackOf),
    ...rest.map((localCells): Track => ({ ...boxOf(localCells), dx: 0, dy: 0, period: 1 })),
  ];
  const crossing = new Set((yield* crossings(tracks, 0)).flatMap((each) => each.tracks));
  const escapes = ({ shape }: PlacedOrbit, i: number): boolean =>
    (shape.dx !== 0 || shape.dy !== 0) && !crossing.has(i);
  const cells = [...rest.flat(), ...loose.flatMap((piece, i) => (escapes(piece, i) ? [] : cellsAt(piece, 0)))];
  const core = cells.length > 0 ? yield* finder.piece(cells, world.odd) : undefined;
  pieces = core && (yield* keptApart([core, ...loose.filter(escapes)], finder));
  return pieces && { pieces, origin };
}

/** The first time from which the pattern is always just these pieces, given that it is from `time` on. */
export function* lifespanOf(timeline: Timeline, time: bigint, { pieces, origin }: Ash): Work<bigint> {
  const matches = (at: bigint): Work<boolean> =>
    timeline.at(at, function* ({ store, tree }) {
      yield;
      const localCells = pieces.flatMap((piece) => cellsAt(piece, Number(at - time)));
      if (BigInt(localCells.length) !== complete(population(tree))) return false;
      return store.retryAfterCollectingSync(() =>
        complete(sameCells(tree, shift(treeOf(store, localCells), origin.x, origin.y))),
      );
    });

  // A match lasts for as long as the pieces are apart. Where two pass close, they may have reacted and left no trace.
  const tracks = pieces.map(trackOf);
  for (let low = 0n; ; ) {
    const first = yield* firstTime(low, time, matches);
    for (const { from, to } of yield* crossings(tracks, Number(first - time))) {
      for (let after = time + BigInt(to) + 1n; after > time + BigInt(from) && after >= low; after--) {
        if (!(yield* matches(after))) low = after + 1n;
      }
    }
    if (low <= first) return first;
  }
}
