// The rotations and reflections under which a rule is the same. None is assumed: each is checked on every neighbourhood,
// or for a rule that is too large for that, on every phase of the pattern that it is applied to.

import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import type { Cell } from "../../pattern/cells.js";
import { ORIENTATIONS, type Orientation, orient } from "../../pattern/transform.js";
import { shift } from "../../pattern/tree.js";
import { bitOf, C, NE, NW, SE, SW } from "../../rules/model/neighborhood.js";
import type { RangeNeighborhood } from "../../rules/model/range-kernel.js";
import { type BitKernel, isTriangular, type Kernel, type Rule, type StateKernel } from "../../rules/model/rule.js";
import { isUnchangedBy, maskOf } from "../../rules/range/neighborhoods.js";
import { unfold } from "../../rules/unfold/unfold.js";
import type { Unfolding } from "../../rules/unfold/unfolding.js";
import { areSame } from "../period/recurrence.js";
import { step, using } from "../period/worlds.js";
import { listCells, withWorldOf } from "./cell-lists.js";
import { DecisionDiagram, DiagramTooLarge } from "./decision-diagram.js";

/** The map that takes (x, y) to (a x + b y, c x + d y). */
export type Symmetry = readonly [a: number, b: number, c: number, d: number];

function symmetryOf({ swap, mirrorX, mirrorY }: Orientation): Symmetry {
  const [x, y] = [mirrorX ? -1 : 1, mirrorY ? -1 : 1];
  return swap ? [0, x, y, 0] : [x, 0, 0, y];
}

function product([a, b, c, d]: Symmetry, [e, f, g, h]: Symmetry): Symmetry {
  return [a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h];
}

function areEqual(one: Symmetry, other: Symmetry): boolean {
  return one.every((entry, i) => entry === other[i]);
}

/** The twelve symmetries of a hexagon, as the products of a sixth of a turn and a mirror. */
function hexagon(turn: Symmetry, mirror: Symmetry): Symmetry[] {
  const turns: Symmetry[] = [[1, 0, 0, 1]];
  while (turns.length < 6) turns.push(product(turn, turns[turns.length - 1]));
  return [...turns, ...turns.map((each) => product(each, mirror))];
}

/** Each list starts with the map that changes nothing. */
const SQUARE = ORIENTATIONS.map(symmetryOf);
/** Golly's hexagonal neighbourhood lacks NE and SW. A MAP rule or a table can have its mirror image. */
const HEXAGON = hexagon([1, -1, 1, 0], [0, 1, 1, 0]);
const MIRRORED_HEXAGON = hexagon([1, 1, -1, 0], [0, -1, -1, 0]);

/** Where a symmetry takes a position of the 3x3 neighbourhood; -1 if that is outside it. */
function movedPosition([a, b, c, d]: Symmetry, position: number): number {
  const [x, y] = [(position % 3) - 1, Math.floor(position / 3) - 1];
  const [column, row] = [a * x + b * y, c * x + d * y];
  return Math.abs(column) > 1 || Math.abs(row) > 1 ? -1 : 3 * (row + 1) + column + 1;
}

/** A function of the nine cells, each dead or alive, which it is given as an index of a two-state table. */
function twoStateDiagram(next: (index: number) => number): Work<DecisionDiagram> {
  const unfolding: Unfolding = {
    order: [0, 1, 2, 3, 4, 5, 6, 7, 8],
    start: [0],
    read: (residue, position, state) => {
      const index = residue[0] | (state * bitOf(position));
      return position === 8 ? next(index) : [index];
    },
  };
  return DecisionDiagram.of(unfolding, 2);
}

/** A function that has just the symmetries of a set of neighbours. */
function anyOf(positions: readonly number[]): Work<DecisionDiagram> {
  return twoStateDiagram((index) => Number(positions.some((at) => at !== C && (index & bitOf(at)) !== 0)));
}

/** Functions that a symmetry leaves unchanged just if it leaves the rule so. */
function* diagramsOf(kernel: BitKernel | StateKernel): Work<DecisionDiagram[]> {
  const ofTable = (table: Uint8Array): Work<DecisionDiagram> => twoStateDiagram((index) => table[index]);
  if (kernel.kind === "bits") return [yield* ofTable(kernel.even), yield* ofTable(kernel.odd ?? kernel.even)];
  const { program, states } = kernel;
  if (program.kind === "generations") return [yield* ofTable(program.base)];
  // The further states of the other overlays ask only which states are among the neighbours.
  if ("base" in program) return [yield* ofTable(program.base), yield* anyOf(program.neighbors)];
  if ("permute" in program && program.permute) return [yield* anyOf(program.order)];
  return [yield* DecisionDiagram.of(unfold(program, states), states)];
}

function candidatesFor(positions: readonly number[]): readonly Symmetry[] {
  const [falling, rising] = [
    [NW, SE],
    [NE, SW],
  ].map((diagonal) => diagonal.some((position) => positions.includes(position)));
  return falling === rising ? SQUARE : falling ? HEXAGON : MIRRORED_HEXAGON;
}

/** Throws `DiagramTooLarge` for a large table. */
function* checkSymmetries(kernel: BitKernel | StateKernel): Work<Symmetry[]> {
  const found = [SQUARE[0]];
  const diagrams = (yield* diagramsOf(kernel)).map((diagram) => ({ diagram, positions: diagram.positions }));
  const holds = function* (candidate: Symmetry): Work<boolean> {
    if (found.some((one) => found.some((other) => areEqual(product(one, other), candidate)))) return true;
    const move = (position: number): number => movedPosition(candidate, position);
    for (const { diagram, positions } of diagrams) {
      if (!positions.every((at) => positions.includes(move(at))) || !(yield* diagram.isUnchangedBy(move))) return false;
    }
    return true;
  };
  for (const candidate of candidatesFor(diagrams.flatMap(({ positions }) => positions)).slice(1)) {
    if (yield* holds(candidate)) found.push(candidate);
  }
  return found;
}

/**
 * A Larger than Life rule has the symmetries of its weights. A triangular one can always be turned upside down, with the
 * shift that `withImage` adds. Its turns by a third of a circle are not among the maps that a `Symmetry` can be.
 */
function symmetriesOfWeights(neighborhood: RangeNeighborhood): Symmetry[] {
  const mask = maskOf(neighborhood);
  if (neighborhood.isTriangular) return SQUARE.filter(([a, b]) => b === 0 && isUnchangedBy(mask, [a, 0, 0, 1]));
  const groups = [SQUARE, HEXAGON, MIRRORED_HEXAGON].map((all) => all.filter((each) => isUnchangedBy(mask, each)));
  return groups.reduce((largest, group) => (group.length > largest.length ? group : largest));
}

export interface RuleSymmetries {
  /** All that the rule may have on the plane, starting with the identity. */
  readonly candidates: readonly Symmetry[];
  /** Whether it is proved to have them all. If not, `holdsFor` tries one on the pattern in hand. */
  readonly areProved: boolean;
}

const known = new WeakMap<Kernel, RuleSymmetries>();

function* findSymmetries({ kernel }: Rule): Work<RuleSymmetries> {
  if (kernel.kind === "range") return { candidates: symmetriesOfWeights(kernel.neighborhood), areProved: true };
  try {
    return { candidates: yield* checkSymmetries(kernel), areProved: true };
  } catch (error) {
    if (!(error instanceof DiagramTooLarge) || kernel.kind === "bits") throw error;
    return { candidates: candidatesFor(unfold(kernel.program, kernel.states).order), areProved: false };
  }
}

export function* symmetriesOf(rule: Rule): Work<RuleSymmetries> {
  const symmetries = known.get(rule.kernel) ?? (yield* findSymmetries(rule));
  known.set(rule.kernel, symmetries);
  return symmetries;
}

/** Whether a rule is proved to be the same in all eight orientations of the square. */
export function* isIsotropic(rule: Rule): Work<boolean> {
  const { candidates, areProved } = yield* symmetriesOf(rule);
  return areProved && SQUARE.every((wanted) => candidates.some((symmetry) => areEqual(symmetry, wanted)));
}

/** The orientation of the square that a symmetry is. Most of a hexagon's are none, as they shear the square cells. */
export function orientationOf(symmetry: Symmetry): Orientation | undefined {
  return ORIENTATIONS[SQUARE.findIndex((each) => areEqual(each, symmetry))];
}

function* images(cells: readonly Cell[], symmetry: Symmetry): Generator<Cell> {
  const [a, b, c, d] = symmetry.map(BigInt);
  for (const { x, y, state } of cells) yield { x: a * x + b * y, y: c * x + d * y, state };
}

/** Runs `use` on the image of a world under a symmetry. */
export function* withImage<T>(world: World, symmetry: Symmetry, use: (image: World) => Work<T>): Work<T> {
  const { store, odd } = world;
  const orientation = orientationOf(symmetry);
  if (orientation) {
    return yield* using(world.clone(), function* (image) {
      yield* image.update((tree) => orient(tree, orientation));
      // Upside down, each triangle points the other way, as its neighbour does.
      if (orientation.mirrorY && isTriangular(store.rule)) image.tree = shift(image.tree, 1n, 0n);
      return yield* use(image);
    });
  }
  return yield* store.budget.claiming(function* (claim) {
    return yield* withWorldOf(store, images(yield* listCells(world, claim), symmetry), odd, use);
  });
}

/**
 * Whether one of the rule's candidates may be applied to a periodic pattern. If the rule is too large to check, the
 * pattern's image must run for a whole period as the image of the pattern. On a grid the image may not fit.
 */
export function* holdsFor(symmetry: Symmetry, first: World, period: bigint): Work<boolean> {
  const { rule } = first.store;
  if (areEqual(symmetry, SQUARE[0]) || (yield* symmetriesOf(rule)).areProved) return true;
  if (rule.grid) return false;
  return yield* using(first.clone(), (world) =>
    withImage(world, symmetry, function* (image) {
      for (let time = 0n; time < period; time++) {
        yield* step(world);
        yield* step(image);
        if (!(yield* withImage(world, symmetry, (expected) => areSame(expected, image)))) return false;
      }
      return true;
    }),
  );
}
