// Bounded grids. While cells touch an edge, a generation is: fill the border, step once, crop. Away from the edges the
// pattern jumps as far as it safely can, and once it is seen to repeat, the remaining cycles are skipped.

import { bitLength, divideUp, greatest } from "../../base/arithmetic.js";
import { badInput } from "../../base/errors.js";
import type { Work } from "../../base/job.js";
import { spend } from "../../base/job.js";
import { alignTo } from "../../pattern/align.js";
import { withBorder } from "../../pattern/border.js";
import { bounds } from "../../pattern/bounds.js";
import { crop } from "../../pattern/crop.js";
import { gridRect } from "../../pattern/grid.js";
import { LOCAL_LEVEL } from "../../pattern/local-cells.js";
import { padded, type Rect, shift, side, squareOf, type Tree } from "../../pattern/tree.js";
import { type Grid, isTraced, type Rule } from "../../rules/model/rule.js";
import { isOutOfMemory } from "../../store/memory-budget.js";
import type { Leg } from "../seam/algorithm.js";
import { CycleDetector } from "../seam/cycle-detector.js";
import { STEP_WORK } from "../seam/powers-of-two.js";
import { World } from "../seam/world.js";
import { centreAfter } from "./step.js";
import { stepInside } from "./traced-step.js";

/** A generation on a grid costs this much besides its step, in new nodes: for the border and the crop. */
const GRID_STEP_WORK = 80;

/** The free cells around a grid in its root: a whole number of leaves, with room for a border of the rule's reach. */
function marginFor({ reach }: Rule): bigint {
  return 16n * divideUp(BigInt(reach), 16n);
}

/**
 * The cells under a root that depends on them alone, so that equal states have equal ids. On a finite grid it never
 * changes. Along an infinite side it follows the pattern, with room for it to grow by the grid's width.
 */
function canonicalRoot(tree: Tree, grid: Grid): Work<Tree> {
  const margin = marginFor(tree.store.rule);
  const { width, height } = grid;
  const finite = width !== 0 && height !== 0;
  const box = gridRect(grid, finite ? squareOf(tree) : (bounds(tree) as Rect));
  const room = margin + (finite ? 0n : BigInt(width + height));
  const level = bitLength(greatest(box.width, box.height) + 2n * room - 1n) + (finite ? 0 : 1);
  if (level > LOCAL_LEVEL) {
    throw badInput(
      `the pattern is too long for a grid with one infinite side: the limit is 2^${LOCAL_LEVEL - 2} cells`,
    );
  }
  const start = (first: bigint, size: number): bigint =>
    size === 0 ? (first - room) & -side(level - 1) : first - margin;
  return alignTo(tree, start(box.x, width), start(box.y, height), level);
}

/** The exponent of the longest step in which no cell can cross an edge; 0 if there is none. */
function safeStep(tree: Tree, grid: Grid, remaining: bigint): number {
  const box = bounds(tree) as Rect;
  const area = gridRect(grid, box);
  const gaps: bigint[] = [];
  if (grid.width !== 0) gaps.push(box.x - area.x, area.x + area.width - box.x - box.width);
  if (grid.height !== 0) gaps.push(box.y - area.y, area.y + area.height - box.y - box.height);
  const reach = BigInt(tree.store.rule.reach);
  return Math.max(0, Math.min(bitLength(remaining), ...gaps.map((gap) => bitLength(gap / reach))) - 1);
}

function* stepOnGrid(world: World, grid: Grid, remaining: bigint): Work<void> {
  const { store, tree } = world;
  const area = gridRect(grid, squareOf(tree));
  const log2 = world.odd || remaining === 1n ? 0 : safeStep(tree, grid, remaining);
  spend(STEP_WORK + GRID_STEP_WORK);
  if (log2 === 0 && isTraced(store.rule)) {
    yield* world.update(function* () {
      return yield* stepInside(yield* withBorder(tree, grid, area), area);
    });
    world.generation++;
    return;
  }
  // If a longer step is safe, no cell is near an edge, and the border is empty.
  const square = yield* store.retryAfterCollecting(function* () {
    return padded(log2 === 0 ? yield* withBorder(tree, grid, area) : tree, 1);
  });
  const result = new World((yield* centreAfter(square, log2, world.odd)) as Tree, world.generation + side(log2));
  try {
    yield* result.update((stepped) => crop(stepped, area));
    world.become(result);
  } finally {
    result.dispose();
  }
}

/** Skips as many whole cycles as fit before `target`. Along an infinite side a cycle may move the pattern. */
function skipCycles(world: World, earlier: World, target: bigint): void {
  const period = world.generation - earlier.generation;
  const cycles = (target - world.generation) / period;
  world.tree = shift(world.tree, cycles * (world.tree.x - earlier.tree.x), cycles * (world.tree.y - earlier.tree.y));
  world.generation += cycles * period;
}

export function* jumpOnGrid(world: World, grid: Grid, { target, isSuperseded }: Leg): Work<void> {
  const cycles = new CycleDetector();
  let searching = true;
  try {
    while (world.generation < target && !world.isEmpty) {
      try {
        yield* world.update((tree) => canonicalRoot(tree, grid));
        const earlier = searching ? cycles.visit(world) : undefined;
        if (earlier) {
          skipCycles(world, earlier, target);
          searching = false;
        } else yield* stepOnGrid(world, grid, target - world.generation);
      } catch (error) {
        if (!isOutOfMemory(error) || !cycles.economise()) throw error;
      }
      if (isSuperseded()) return;
      yield;
    }
    world.generation = target;
  } finally {
    cycles.dispose();
  }
}
