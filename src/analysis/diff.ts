import { World } from "../algorithms/seam/world.js";
import { checkOptions, wrongArgument } from "../base/arguments.js";
import { checkJobOptions, runAsync, runSync, type Work, withStatus } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { MIN_MEMORY } from "../base/limits.js";
import { bounds } from "../pattern/bounds.js";
import { changedCells, combine } from "../pattern/combine.js";
import { copyTo } from "../pattern/copy.js";
import { gridRect } from "../pattern/grid.js";
import { type BestShift, bestShift } from "../pattern/matching/best-shift.js";
import { unrolled, wrapped } from "../pattern/matching/grid-copies.js";
import { population } from "../pattern/population.js";
import { grown, type Rect, shift, squareOf, type Tree } from "../pattern/tree.js";
import { gridSuffix } from "../rules/grid.js";
import { type Grid, isTriangular, type Rule } from "../rules/model/rule.js";
import { ruleFromFile } from "../rules/parse.js";
import { Store } from "../store/store.js";
import { onGrid } from "../universe/grid.js";
import { checkUniverse, Universe } from "../universe/universe.js";
import { using } from "./period/worlds.js";
import { onPlane } from "./search/phases.js";

export interface DiffOptions extends JobOptions {
  /** First finds the shift that fits best. Default: false. */
  readonly align?: boolean;
  /**
   * Asks for the differing cells as a universe. With `states`, each has the state that it has in the second pattern, or
   * else in the first. With `sides`, it is made to be drawn: state 2, blue, is alive in the second, and state 1, orange,
   * only in the first.
   */
  readonly pattern?: "states" | "sides";
}

export interface Difference {
  readonly equal: boolean;
  /** How many cells differ in state, and the box around them in the coordinates of the first pattern. */
  readonly cells: bigint;
  readonly bounds: Rect | null;
  /** With `align`: the shift that takes the first pattern onto the second. */
  readonly dx?: bigint;
  readonly dy?: bigint;
  /** With `align`: false if the search for a still better shift was cut short. */
  readonly isBestShift?: boolean;
  readonly pattern?: Universe;
}

/** A rule under which nothing changes. */
const SIDES_RULE = `@RULE Difference
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
@COLORS
1 255 140 50
2 80 180 255
@NAMES
1 only in the first
2 in the second
`;

/** The grid that both rules have, if that is a torus: a shift on it wraps round. */
function sharedTorus(one: Rule, other: Rule): Grid | undefined {
  return one.grid?.shape === "torus" && gridSuffix(one.grid) === gridSuffix(other.grid) ? one.grid : undefined;
}

function* alignment(first: Tree, second: Tree, torus: Grid | undefined): Work<BestShift> {
  const isEvenOnly = isTriangular(first.store.rule);
  if (!torus || second.node === 0) return yield* bestShift(first, second, { isEvenOnly });
  const [across, down] = [torus.width >> 1, torus.height >> 1].map(BigInt);
  const reached = grown(gridRect(torus, squareOf(second)), across, down);
  const limits = { across: torus.width ? across : undefined, down: torus.height ? down : undefined, isEvenOnly };
  return yield* bestShift(first, yield* unrolled(second, torus, reached), limits);
}

/** A store for a universe that outlives the job, with as much of the budget as is left. */
function storeBeside({ options, budget }: Store, rule: Rule): Store {
  return new Store(rule, { threads: options.threads, memory: Math.max(MIN_MEMORY, budget.room) });
}

/** The differing cells, in a store that nothing else collects, or else in that of the trees. */
function* differingCells(first: Tree, second: Tree, changed: Tree, kind: "states" | "sides"): Work<Tree> {
  const gained = yield* combine(second, changed, "intersection");
  const lost = yield* combine(first, second, "difference");
  if (kind === "sides") {
    const store = storeBeside(first.store, ruleFromFile({ file: "Difference.rule", text: SIDES_RULE }));
    return yield* store.retryAfterCollecting(function* () {
      const onSide = (tree: Tree, side: number): Work<Tree> => copyTo(store, tree, () => side);
      return yield* combine(yield* onSide(lost, 1), yield* onSide(gained, 2), "union");
    });
  }
  const cells = yield* combine(gained, lost, "union");
  if ((yield* onGrid(cells)).lost === 0n) return cells;
  const store = storeBeside(first.store, onPlane(first.store.rule));
  return yield* store.retryAfterCollecting(() => copyTo(store, cells, (state) => state));
}

function* compare(a: World, b: World, { align, pattern }: DiffOptions): Work<Difference> {
  const torus = sharedTorus(a.store.rule, b.store.rule);
  // Both go in the store whose rule has all their states.
  const { store } = b.store.rule.states > a.store.rule.states ? b : a;
  const inStore = function* (world: World): Work<World> {
    return world.store === store ? world.clone() : yield* world.copyTo(store, (state) => state);
  };
  return yield* using(yield* inStore(a), function* (one) {
    return yield* using(yield* inStore(b), function* (other) {
      const [first, given] = [yield* one.toTree(), yield* other.toTree()];
      const best = align ? yield* store.retryAfterCollecting(() => alignment(first, given, torus)) : undefined;
      const { tree, ...found } = yield* store.retryAfterCollecting(function* () {
        const back = best ? shift(given, -best.dx, -best.dy) : given;
        const second = best && torus ? yield* wrapped(back, torus) : back;
        const changed = yield* changedCells(first, second);
        return {
          cells: yield* population(changed),
          bounds: bounds(changed),
          tree: pattern && (yield* differingCells(first, second, changed, pattern)),
        };
      });
      return {
        equal: found.cells === 0n,
        ...found,
        ...(best && { dx: best.dx, dy: best.dy, isBestShift: best.isProved }),
        ...(tree && { pattern: Universe.of(new World(tree, 0n)) }),
      };
    });
  });
}

function* diffing(a: Universe, b: Universe, options: DiffOptions): Work<Difference> {
  checkUniverse(a, "the first universe");
  checkUniverse(b, "the second universe");
  checkJobOptions(options);
  checkOptions(options, { align: "boolean", pattern: "string" });
  if (![undefined, "states", "sides"].includes(options.pattern)) {
    throw wrongArgument("the option pattern", options.pattern, '"states" or "sides"');
  }
  return yield* using(a.world.clone(), (first) =>
    using(b.world.clone(), (second) => withStatus(() => first.status(), compare(first, second, options))),
  );
}

/** Compares the states of two universes, cell by cell. Rules and generations are not compared. */
export function diff(a: Universe, b: Universe, options: DiffOptions = {}): Difference {
  return runSync(diffing(a, b, options), options);
}

/** Like `diff`, but keeps the event loop alive. */
export async function diffAsync(a: Universe, b: Universe, options: DiffOptions = {}): Promise<Difference> {
  return runAsync(diffing(a, b, options), options);
}
