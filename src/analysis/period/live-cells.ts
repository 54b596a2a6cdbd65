// What `identify`, `verify` and `census` see of a History or Super pattern: its live cells, and all that can affect one.
//
// The odd states are alive, and follow the base rule whatever their marks. Of the even states, only these matter:
// - State 6, the boundary, never changes and kills its live neighbours.
// - Next to a boundary, state 8 and the even states from 14 become 0 even where there would be a birth. No cell in such
//   a state is next to a boundary after a step, so this can happen in the first generation alone.

import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { changedCells, combine } from "../../pattern/combine.js";
import { copyTo } from "../../pattern/copy.js";
import { type Fold, fold } from "../../pattern/walk.js";
import { bitOf, C } from "../../rules/model/neighborhood.js";
import type { OverlayProgram, TreeProgram } from "../../rules/model/program.js";
import type { Rule, StateKernel } from "../../rules/model/rule.js";
import type { Store } from "../../store/store.js";
import { step, using } from "./worlds.js";

const BOUNDARY = 6;

/** The states of a pattern with walls, besides 0. A wall is a boundary cell. A barren cell is dead, and becomes 0. */
const LIVE = 1;
export const WALL = 2;
const BARREN = 3;
const STATES = 4;

/** The cells of a pattern with walls that are neither in state 0 nor alive. */
export interface Walls {
  /** The two-state rule that the live cells follow away from the walls. */
  readonly base: Rule;
  readonly count: bigint;
  /** The barren cells at time 0. There is none later. */
  readonly barren: bigint;
}

/** 1 for a node that holds a boundary cell, or else 0. */
const HAS_BOUNDARY: Fold = {
  leaf: (leaves, leaf) => {
    const cells = new Uint8Array(leaves.side ** 2);
    leaves.cells(leaf, cells);
    return Number(cells.includes(BOUNDARY));
  },
  join: (nw, ne, sw, se) => nw | ne | sw | se,
};

/** The base rule with walls and barren cells, as a rule tree. */
function treeWithWalls({ neighbors, base }: OverlayProgram): TreeProgram {
  const levels: number[] = [];
  const children: number[] = [];
  /** `alive` has a bit for each live neighbour among the first `read`. */
  const node = (read: number, alive: number, touchesWall: boolean): number => {
    let entries = [base[alive], touchesWall ? 0 : base[alive | bitOf(C)], WALL, 0];
    if (read < neighbors.length) {
      const dead = node(read + 1, alive, touchesWall);
      const live = node(read + 1, alive | bitOf(neighbors[read]), touchesWall);
      entries = [dead, live, touchesWall ? dead : node(read + 1, alive, true), dead];
    }
    children.push(...entries);
    return levels.push(neighbors.length + 1 - read) - 1;
  };
  node(0, 0, false);
  return { kind: "tree", neighbors, levels: Uint8Array.from(levels), children: Int32Array.from(children) };
}

function ruleWithWalls(rule: Rule): Rule {
  const program = treeWithWalls((rule.kernel as StateKernel).program as OverlayProgram);
  const kernel = { kind: "states", states: STATES, program } as const;
  return { ...rule, family: "tree", states: STATES, kernel, base: undefined };
}

function withoutMarks(state: number): number {
  return state === BOUNDARY ? WALL : state & 1;
}

/** Makes barren those cells of `plain` that it would give birth to, but `marked` would not. */
function addBarrenCells(plain: World, marked: World): Work<void> {
  const { store } = plain;
  return using(plain.clone(), function* (predicted) {
    yield* step(predicted);
    yield* using(marked.clone(), function* (actual) {
      yield* step(actual);
      const next = yield* actual.toTree();
      yield* predicted.update(function* (tree) {
        return yield* copyTo(
          store,
          yield* changedCells(tree, yield* copyTo(store, next, withoutMarks)),
          (state) => state && BARREN,
        );
      });
    });
    const barren = yield* predicted.toTree();
    yield* plain.update((tree) => combine(tree, barren, "union"));
  });
}

function* withWalls<T>(marked: World, store: Store, use: (world: World, walls: Walls) => Work<T>): Work<T> {
  const base = marked.store.rule.base as Rule;
  return yield* using(yield* marked.copyTo(store, withoutMarks), function* (world) {
    const cells = yield* world.population();
    const live = yield* using(yield* liveCellsOf(world), (copy) => copy.population());
    yield* addBarrenCells(world, marked);
    return yield* use(world, { base, count: cells - live, barren: (yield* world.population()) - cells });
  });
}

/** A copy of a pattern with walls that has only its live cells. The caller disposes of it. */
export function liveCellsOf(world: World): Work<World> {
  return world.copyTo(world.store, (state) => Number(state === LIVE));
}

/**
 * Runs `use` on a world whose live cells are those of `world` at every generation, and which has no trail or other mark.
 * Under any rule but History and Super that is `world` itself.
 */
export function* withoutTrail<T>(world: World, use: (world: World, walls?: Walls) => Work<T>): Work<T> {
  const { rule } = world.store;
  if (!rule.base) return yield* use(world);
  if ((yield* fold(yield* world.toTree(), HAS_BOUNDARY)) === 1) {
    return yield* using(world.store.lend(ruleWithWalls(rule)), (store) => withWalls(world, store, use));
  }
  return yield* using(world.store.lend(rule.base), function* (store) {
    return yield* using(yield* world.copyTo(store), use);
  });
}
