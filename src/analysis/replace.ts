import type { World } from "../algorithms/seam/world.js";
import { badInput } from "../base/errors.js";
import { checkJobOptions, type Work, withStatus } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { bounds } from "../pattern/bounds.js";
import { combine, highestStates, pasted } from "../pattern/combine.js";
import { hasSeams, wrapped } from "../pattern/matching/grid-copies.js";
import { stamped } from "../pattern/matching/stamp.js";
import { emptyTree, shift, type Tree } from "../pattern/tree.js";
import { checkOnGrid } from "../universe/grid.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { matching } from "./find.js";
import { withImage } from "./objects/symmetries.js";
import { using } from "./period/worlds.js";
import type { MatchOptions } from "./search/match-fields.js";
import type { Matches } from "./search/matches.js";
import { aloneOnPlane, isUnmarked, nextPhase } from "./search/phases.js";
import { checkMatchOptions } from "./search/search.js";
import { cellsFor, PinnedTrees } from "./search/variants.js";

export interface ReplaceOptions extends MatchOptions, JobOptions {}

export interface Replaced {
  readonly count: bigint;
}

/**
 * For each variant that has a match: `fresh`, advanced and turned as that variant is, and counted from the corner of its
 * box. `fresh` is on the plane, and is advanced in place.
 */
function* replacements(fresh: World, matches: Matches, pinned: PinnedTrees): Work<Tree[]> {
  const { store } = pinned;
  const dropsTrail = yield* isUnmarked(fresh);
  const shapes: Tree[] = [];
  let reached = 0;
  for (const { index } of matches.places) {
    const { phase, orientation, box } = matches.variants[index];
    for (; reached < phase; reached++) yield* nextPhase(fresh, dropsTrail);
    yield* withImage(fresh, orientation.symmetry, function* (image) {
      yield* image.toTree();
      const cells = yield* store.retryAfterCollecting(() => cellsFor(store, image));
      pinned.add(cells);
      shapes.push(shift(cells, -box.x, -box.y));
    });
  }
  return shapes;
}

/** Each shape at the places of its variant, as they lie on the rule's grid. */
function* atMatches(tree: Tree, shapes: readonly Tree[], { places }: Matches): Work<Tree> {
  const { grid, name } = tree.store.rule;
  let all = emptyTree(tree.store);
  for (const [i, shape] of shapes.entries()) {
    const box = grid && bounds(shape);
    if (grid && box && ((grid.width && box.width > grid.width) || (grid.height && box.height > grid.height))) {
      throw badInput(`the new pattern is ${box.width} by ${box.height} cells, and does not fit on the grid of ${name}`);
    }
    const copies = yield* stamped(shape, places[i].corners);
    all = yield* highestStates(all, hasSeams(grid) ? yield* wrapped(copies, grid) : copies);
    yield;
  }
  return all;
}

function* swap(world: World, matches: Matches, fresh: World): Work<void> {
  const { store } = world;
  const oldShapes = matches.places.map(({ index }) => matches.variants[index].shape);
  yield* using(new PinnedTrees(store), function* (pinned) {
    const newShapes = yield* aloneOnPlane(store, fresh, (alone) => replacements(alone, matches, pinned));
    yield* world.update(function* (tree) {
      const cleared = yield* combine(tree, yield* atMatches(tree, oldShapes, matches), "difference");
      return yield* checkOnGrid(yield* pasted(cleared, yield* atMatches(tree, newShapes, matches)));
    });
  });
}

function* replacing(universe: Universe, old: Universe, fresh: Universe, options: ReplaceOptions): Work<Replaced> {
  checkUniverse(old, "the old pattern");
  checkUniverse(fresh, "the new pattern");
  checkJobOptions(options);
  checkMatchOptions(options);
  const { world } = universe;
  return yield* using(fresh.world.clone(), function* (replacement) {
    return yield* using(yield* matching(universe, old, options), function* (matches) {
      const count = yield* matches.count();
      yield* withStatus(() => world.status(), swap(world, matches, replacement));
      return { count };
    });
  });
}

/**
 * Swaps each copy of `old` for `fresh`, which is in the same coordinates as `old` and is turned and advanced likewise.
 * All copies are cleared before any is written. If it fails or is stopped, the universe is as it was.
 */
export function replace(universe: Universe, old: Universe, fresh: Universe, options: ReplaceOptions = {}): Replaced {
  checkUniverse(universe);
  return universe.perform(replacing(universe, old, fresh, options), options);
}

/** Like `replace`, but keeps the event loop alive. Until it settles, the universe can be read but not changed. */
export async function replaceAsync(
  universe: Universe,
  old: Universe,
  fresh: Universe,
  options: ReplaceOptions = {},
): Promise<Replaced> {
  checkUniverse(universe);
  return universe.performAsync(replacing(universe, old, fresh, options), options);
}
