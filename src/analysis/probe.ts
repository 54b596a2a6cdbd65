import { checkJump } from "../algorithms/jump.js";
import type { World } from "../algorithms/seam/world.js";
import { checkKind, checkOptions, wrongArgument } from "../base/arguments.js";
import { bitLength, log2Of } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import { checkJobOptions, runAsync, runSync, type Status, type Work, withStatus } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import { type Integer, toCount, toInteger } from "../base/read-numbers.js";
import { gridRect } from "../pattern/grid.js";
import { contains, type Rect } from "../pattern/tree.js";
import type { Rule } from "../rules/model/rule.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { using } from "./period/worlds.js";
import { CellWatch } from "./watching/cell-watch.js";

export interface ProbedCell {
  readonly x: Integer;
  readonly y: Integer;
}

export interface ProbeSample {
  /** Absolute, like a universe's. */
  readonly generation: bigint;
  /** Of each cell, in the order given. */
  readonly states: readonly number[];
}

export interface ProbeOptions extends JobOptions {
  /** Given each sample as it is taken, so that a job that is stopped loses none. */
  readonly onSample?: (sample: ProbeSample) => void;
}

const MAX_CELLS = 10_000;
/** What a sample takes besides its states and the digits of its generation. */
const SAMPLE_BYTES = 120;

function toPositions(cells: readonly ProbedCell[], { name, grid }: Rule): Rect[] {
  if (!Array.isArray(cells)) throw wrongArgument("the cells", cells, "an array of { x, y }");
  if (cells.length < 1 || cells.length > MAX_CELLS) {
    throw badInput(`cannot probe ${cells.length} cells: expected 1 to ${MAX_CELLS}`);
  }
  return Array.from(cells, (cell) => {
    checkKind(cell, "object", "each cell");
    const rect = { x: toInteger(cell.x, "x"), y: toInteger(cell.y, "y"), width: 1n, height: 1n };
    if (!grid || contains(gridRect(grid, rect), rect)) return rect;
    throw badInput(`the cell (${rect.x}, ${rect.y}) is outside the grid of ${name}`);
  });
}

/** @internal Hands each sample to `use`, and keeps none. */
export function* probing(
  universe: Universe,
  cells: readonly ProbedCell[],
  generations: Integer,
  use: (sample: ProbeSample) => void,
): Work<void> {
  checkUniverse(universe);
  const positions = toPositions(cells, universe.world.store.rule);
  const total = toCount(generations, "the number of generations");
  checkJump(total);
  const start = universe.generation;

  function* follow(world: World): Work<void> {
    const watch = new CellWatch(yield* world.toTree(), positions, (generation, states) => use({ generation, states }));
    watch.reached = start;
    const status = (): Status => {
      const fraction = 2 ** (log2Of(1n + watch.reached - start) - log2Of(1n + total));
      return { ...world.status(fraction), generation: watch.reached };
    };
    yield* using(watch, () => withStatus(status, watch.follow(world, start + total)));
  }

  yield* using(universe.world.clone(), follow);
}

function* collecting(
  universe: Universe,
  cells: readonly ProbedCell[],
  generations: Integer,
  options: ProbeOptions,
): Work<ProbeSample[]> {
  checkUniverse(universe);
  checkJobOptions(options);
  checkOptions(options, { onSample: "function" });
  const samples: ProbeSample[] = [];
  yield* universe.world.store.budget.claiming((claim) =>
    probing(universe, cells, generations, (sample) => {
      claim(SAMPLE_BYTES + 8 * sample.states.length + bitLength(sample.generation) / 8);
      samples.push(sample);
      options.onSample?.(sample);
    }),
  );
  return samples;
}

/**
 * The states of some cells now, and at each of the next so many generations at which one of them changes. Time in which
 * none does is jumped over. The universe stays as it was.
 */
export function probe(
  universe: Universe,
  cells: readonly ProbedCell[],
  generations: Integer,
  options: ProbeOptions = {},
): ProbeSample[] {
  return runSync(collecting(universe, cells, generations, options), options);
}

/** Like `probe`, but keeps the event loop alive. */
export function probeAsync(
  universe: Universe,
  cells: readonly ProbedCell[],
  generations: Integer,
  options: ProbeOptions = {},
): Promise<ProbeSample[]> {
  return runAsync(collecting(universe, cells, generations, options), options);
}
