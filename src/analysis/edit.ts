import { checkJump, jumpWithStatus } from "../algorithms/jump.js";
import { paceFor } from "../algorithms/seam/pace.js";
import type { World } from "../algorithms/seam/world.js";
import { checkKind, wrongArgument } from "../base/arguments.js";
import { abs, bitLength } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import { checkJobOptions, type Work, withStatus } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { type Integer, toCount, toInteger } from "../base/read-numbers.js";
import { bounds } from "../pattern/bounds.js";
import { pasted } from "../pattern/combine.js";
import { copyTo, stateChange } from "../pattern/copy.js";
import { crop } from "../pattern/crop.js";
import { repeated } from "../pattern/matching/stamp.js";
import { orient, reflection, rotation } from "../pattern/transform.js";
import { checkLevel, shift, type Tree } from "../pattern/tree.js";
import { checkOnGrid } from "../universe/grid.js";
import type { Mirror } from "../universe/method-types.js";
import { type Region, toRect } from "../universe/region.js";
import { combineAcross } from "../universe/two-patterns.js";
import { checkUniverse, type Universe } from "../universe/universe.js";

/** A pattern, and where the top-left corner of the box around its live cells is to go. */
export interface Placement {
  readonly pattern: Universe;
  readonly x: Integer;
  readonly y: Integer;
}

/** Copies in columns that are `dx` apart and rows that are `dy` apart. The first stays where it is. */
export interface Tiling {
  readonly columns: Integer;
  readonly rows: Integer;
  readonly dx: Integer;
  readonly dy: Integer;
}

/** One step of `edit`. Those that are also methods of `Universe` do the same. */
export type EditOperation =
  | { readonly rotate: Integer }
  | { readonly reflect: Mirror }
  | { readonly shift: { readonly dx: Integer; readonly dy: Integer } }
  | { readonly crop: Region }
  | { readonly add: Placement }
  | { readonly remove: Placement }
  | { readonly tile: Tiling }
  | { readonly advance: Integer };

type Step = (world: World) => Work<void>;
/** Keeps a copy of a universe's world, as it is now, until the edit ends. */
type Keep = (universe: Universe) => World;

const OPERATIONS = "rotate, reflect, shift, crop, add, remove, tile or advance";

function changing(change: (tree: Tree) => Work<Tree>): Step {
  return (world) => world.update(change);
}

function placing(placement: Placement, keep: Keep, apply: (tree: Tree, part: Tree) => Work<Tree>): Step {
  checkKind(placement, "object", "a placement");
  checkUniverse(placement.pattern, "the pattern of a placement");
  const [x, y] = [toInteger(placement.x, "x"), toInteger(placement.y, "y")];
  const source = keep(placement.pattern);
  return function* (world) {
    const part = yield* source.toTree();
    const box = bounds(part);
    if (box) yield* world.update((tree) => apply(tree, shift(part, x - box.x, y - box.y)));
  };
}

function* add(tree: Tree, part: Tree): Work<Tree> {
  const { store } = tree;
  return yield* pasted(
    tree,
    part.store === store ? part : yield* copyTo(store, part, stateChange(part.store.rule, store.rule)),
  );
}

function checkTiling(tiling: Tiling): { readonly [Name in keyof Tiling]: bigint } {
  checkKind(tiling, "object", "a tiling");
  const [columns, rows] = [
    toCount(tiling.columns, "the number of columns"),
    toCount(tiling.rows, "the number of rows"),
  ];
  if (columns === 0n || rows === 0n) throw badInput(`cannot tile ${columns} by ${rows}: expected at least 1 by 1`);
  const [dx, dy] = [toInteger(tiling.dx, "dx"), toInteger(tiling.dy, "dy")];
  for (const extent of [(columns - 1n) * dx, (rows - 1n) * dy]) checkLevel(bitLength(abs(extent)));
  return { columns, rows, dx, dy };
}

/** Checks an operation's arguments, so that a slip in the last is found before the first has taken any time. */
function stepFor(operation: EditOperation, keep: Keep, options: JobOptions): Step {
  checkKind(operation, "object", "each operation");
  const names = Object.keys(operation);
  if (names.length === 1) {
    if ("rotate" in operation || "reflect" in operation) {
      const turn = "rotate" in operation ? rotation(operation.rotate) : reflection(operation.reflect);
      return changing((tree) => orient(tree, turn));
    }
    if ("shift" in operation) {
      checkKind(operation.shift, "object", "a shift");
      const [dx, dy] = [toInteger(operation.shift.dx, "dx"), toInteger(operation.shift.dy, "dy")];
      return function* (world) {
        world.tree = shift(yield* world.toTree(), dx, dy);
      };
    }
    if ("crop" in operation) {
      const rect = toRect(operation.crop);
      return changing((tree) => crop(tree, rect));
    }
    if ("add" in operation) return placing(operation.add, keep, add);
    if ("remove" in operation) {
      return placing(operation.remove, keep, (tree, part) => combineAcross(tree, part, "difference"));
    }
    if ("tile" in operation) {
      const { columns, rows, dx, dy } = checkTiling(operation.tile);
      return changing(function* (tree) {
        return yield* repeated(yield* repeated(tree, columns, dx, 0n), rows, 0n, dy);
      });
    }
    if ("advance" in operation) {
      const generations = toCount(operation.advance, "the number of generations");
      checkJump(generations);
      return function* (world) {
        yield* world.update(checkOnGrid);
        yield* jumpWithStatus(world, generations, paceFor(options));
      };
    }
  }
  throw badInput(`an operation must have one field, ${OPERATIONS}: found ${names.join(" and ") || "none"}`);
}

function* editing(universe: Universe, operations: readonly EditOperation[], options: JobOptions): Work<void> {
  checkJobOptions(options);
  if (!Array.isArray(operations)) throw wrongArgument("the operations", operations, "a list");
  const kept: World[] = [];
  const keep: Keep = ({ world }) => kept[kept.push(world.clone()) - 1];
  try {
    const draft = keep(universe);
    const steps = Array.from(operations, (operation) => stepFor(operation, keep, options));
    for (const step of steps) {
      yield* withStatus(() => draft.status(), step(draft));
      yield;
    }
    if (draft.store.rule.grid) yield* draft.update(checkOnGrid);
    universe.world.become(draft);
  } finally {
    for (const world of kept) world.dispose();
  }
}

/** Applies the operations in order, and returns the universe. If one fails or is stopped, the universe is as it was. */
export function edit(universe: Universe, operations: readonly EditOperation[], options: JobOptions = {}): Universe {
  checkUniverse(universe);
  universe.perform(editing(universe, operations, options), options);
  return universe;
}

/** Like `edit`, but keeps the event loop alive. Until it settles, the universe can be read but not changed. */
export async function editAsync(
  universe: Universe,
  operations: readonly EditOperation[],
  options: JobOptions = {},
): Promise<Universe> {
  checkUniverse(universe);
  await universe.performAsync(editing(universe, operations, options), options);
  return universe;
}
