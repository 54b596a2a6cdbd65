// Bounded grids. While cells touch an edge, a generation is: fill the border, step once, crop. Away from the edges the
// pattern jumps as far as it safely can, and once it is seen to repeat, the remaining cycles are skipped.

import { bitLength, greatest } from "../../base/arithmetic.js";
import { badInput } from "../../base/errors.js";
import type { Work } from "../../base/job.js";
import { alignTo } from "../../pattern/align.js";
import { bounds } from "../../pattern/bounds.js";
import { crop } from "../../pattern/crop.js";
import { borderCells, gridRect } from "../../pattern/grid.js";
import { LOCAL_LEVEL, withLocalCells } from "../../pattern/local-cells.js";
import { padded, type Rect, shift, side, squareOf, type Tree } from "../../pattern/tree.js";
import type { Grid } from "../../rules/model/rule.js";
import { isOutOfMemory } from "../../store/store.js";
import { CycleDetector } from "../seam/cycle-detector.js";
import type { World } from "../seam/world.js";
import { centreAfter } from "./step.js";

/** The free cells around a grid in its root: a whole number of leaves, of which the border takes one line. */
const MARGIN = 16n;

/**
 * The cells under a root that depends on them alone, so that equal states have equal ids. On a finite grid it never
 * changes. Along an infinite side it follows the pattern, with room for it to grow by the grid's width.
 */
function canonicalRoot(tree: Tree, grid: Grid): Tree {
  const { width, height } = grid;
  const finite = width !== 0 && height !== 0;
  const box = gridRect(grid, finite ? squareOf(tree) : (bounds(tree) as Rect));
  const room = MARGIN + (finite ? 0n : BigInt(width + height));
  const level = bitLength(greatest(box.width, box.height) + 2n * room - 1n) + (finite ? 0 : 1);
  if (level > LOCAL_LEVEL) {
    throw badInput(
      `the pattern is too long for a grid with one infinite side: the limit is 2^${LOCAL_LEVEL - 2} cells`,
    );
  }
  const start = (first: bigint, size: number): bigint =>
    size === 0 ? (first - room) & -side(level - 1) : first - MARGIN;
  return alignTo(tree, start(box.x, width), start(box.y, height), level);
}

/** The exponent of the longest step in which no cell can cross an edge; 0 if there is none. */
function safeStep(tree: Tree, grid: Grid, remaining: bigint): number {
  const box = bounds(tree) as Rect;
  const area = gridRect(grid, box);
  const gaps = [remaining];
  if (grid.width !== 0) gaps.push(box.x - area.x, area.x + area.width - box.x - box.width);
  if (grid.height !== 0) gaps.push(box.y - area.y, area.y + area.height - box.y - box.height);
  return Math.max(0, Math.min(...gaps.map(bitLength)) - 1);
}

function* stepOnGrid(world: World, grid: Grid, remaining: bigint): Work<void> {
  const { store, tree } = world;
  const area = gridRect(grid, squareOf(tree));
  const left = Number(area.x - tree.x);
  const top = Number(area.y - tree.y);
  const border = borderCells(tree, grid, {
    left,
    top,
    right: left + Number(area.width),
    bottom: top + Number(area.height),
  });
  const log2 = border.length > 0 || world.odd ? 0 : safeStep(tree, grid, remaining);
  const square = store.retryAfterCollecting(() =>
    padded({ ...tree, node: withLocalCells(store, tree.node, tree.level, border) }, 1),
  );
  const result = (yield* centreAfter(square, log2, world.odd)) as Tree;
  const pin = { node: result.node };
  store.pins.add(pin);
  try {
    world.update(() => crop(result, area));
    world.generation += side(log2);
  } finally {
    store.pins.delete(pin);
  }
}

/** Skips as many whole cycles as fit before `target`. Along an infinite side a cycle may move the pattern. */
function skipCycles(world: World, earlier: World, target: bigint): void {
  const period = world.generation - earlier.generation;
  const cycles = (target - world.generation) / period;
  world.tree = shift(world.tree, cycles * (world.tree.x - earlier.tree.x), cycles * (world.tree.y - earlier.tree.y));
  world.generation += cycles * period;
}

export function* jumpOnGrid(world: World, grid: Grid, target: bigint): Work<void> {
  const cycles = new CycleDetector();
  let searching = true;
  try {
    while (world.generation < target && world.tree.node !== 0) {
      try {
        world.update((tree) => canonicalRoot(tree, grid));
        const earlier = searching ? cycles.visit(world) : undefined;
        if (earlier) {
          skipCycles(world, earlier, target);
          searching = false;
        } else yield* stepOnGrid(world, grid, target - world.generation);
      } catch (error) {
        if (!isOutOfMemory(error) || !cycles.economise()) throw error;
      }
      yield;
    }
    world.generation = target;
  } finally {
    cycles.dispose();
  }
}
