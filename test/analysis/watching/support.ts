import fc from "fast-check";
import { Universe } from "../../../src/node/library.js";
import { type NaiveCell, naiveRule, naiveStep } from "../../../src/reference/index.js";
import { anyRangeRule, rangeGrids } from "../../support/range-arbitraries.js";
import { anyGrid, anyRule, type RuleCase, ruleArbitraries } from "../../support/rule-arbitraries.js";
import { bundled, cellsOf, moved, soup, universeOf } from "../../support/universes.js";
import { merged } from "../search/brute-force.js";
import { between } from "../search/support.js";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Run extends RuleCase {
  cells: NaiveCell[];
  start: number;
  steps: number;
  /** Where to watch. On a grid, it is the whole grid. */
  area: Box;
  isBounded?: boolean;
  algorithm?: string;
}

const centred = (width: number, height: number): Box => ({ x: -(width >> 1), y: -(height >> 1), width, height });

function soupIn(rule: RuleCase, area: Box, side: number, mostSteps: number): fc.Arbitrary<Run> {
  const sides = [area.width, area.height].map((size) => between(1, Math.min(side, size)));
  const algorithms = fc.constantFrom("auto", "auto", "hashlife");
  return fc
    .tuple(fc.nat(), sides[0], sides[1], between(0, 3), between(0, mostSteps), algorithms)
    .map(([seed, width, height, start, steps, algorithm]) => {
      const cells = moved(soup(seed, width, height, rule.states), -(width >> 1), -(height >> 1));
      return { ...rule, cells, start, steps, area, algorithm };
    });
}

const onGrid = (rule: RuleCase, { suffix, width, height }: { suffix: string; width: number; height: number }) =>
  soupIn({ ...rule, rule: rule.rule + suffix }, centred(width || 30, height || 30), 8, 40).map((run) => ({
    ...run,
    isBounded: true,
  }));

const shortRange = anyRangeRule.filter(({ reach }) => reach <= 5);

/** Ships, guns and oscillators that are far enough apart for long stretches of time to be skipped. */
const traffic = fc
  .tuple(
    fc.array(
      fc.tuple(
        fc.constantFrom("glider", "glider", "lwss", "block", "blinker", "pentadecathlon"),
        fc.constantFrom(0, 90, 180, 270),
        between(-30, 30),
        between(-30, 30),
      ),
      { minLength: 1, maxLength: 5 },
    ),
    between(0, 300),
  )
  .map(([parts, steps]): Run => {
    const cells = merged(parts.flatMap(([name, angle, x, y]) => moved(cellsOf(bundled(name).rotate(angle)), x, y)));
    return { rule: "B3/S23", states: 2, cells, start: 0, steps, area: centred(90, 90) };
  });

/** Small patterns and lengths of time, by the kind of rule. */
export const RUNS: Record<string, fc.Arbitrary<Run>> = {
  "any rule of range 1": anyRule.chain((rule) => soupIn(rule, centred(30, 30), 8, 24)),
  B0: ruleArbitraries.b0WithoutSmax.chain((rule) => soupIn(rule, centred(40, 40), 6, 24)),
  "Larger than Life": shortRange.chain((rule) => soupIn(rule, centred(40, 40), 10, 7)),
  "bounded grids": fc.tuple(anyRule, anyGrid).chain(([rule, grid]) => onGrid(rule, grid)),
  "Larger than Life on a grid": shortRange.chain((rule) =>
    rangeGrids(rule.reach, 16).chain((grid) => onGrid(rule, grid)),
  ),
  "sparse Life": traffic,
};

/** The cells at the start and after each step, by the naive stepper. */
export function naiveHistory({ rule, ruleFile, cells, start, steps }: Run) {
  const naive = naiveRule(rule, ruleFile);
  const history = [merged(cells)];
  for (let i = 0; i < steps; i++) history.push(naiveStep(history[i], naive, start + i));
  return history;
}

/** The run's universe, and how far it has been moved: on the plane by `far` each way, which keeps triangles as they are. */
export function startOf(run: Run, far: bigint) {
  const offset = run.isBounded ? 0n : far;
  const universe = universeOf(run, run.cells, { algorithm: run.algorithm as "auto" }).shift(offset, offset);
  universe.generation = run.start;
  return { universe, offset };
}

export const within = (cells: readonly NaiveCell[], { x, y, width, height }: Box) =>
  cells.filter((cell) => cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height);

/** A glider that flies south-east, and a block at (distance, distance) that it will hit. */
export function gliderAndBlock(distance: bigint) {
  const block = { x: distance, y: distance, width: 2n, height: 2n };
  return { universe: Universe.parse("bo$2bo$3o!").union(Universe.parse("2o$2o!").shift(distance, distance)), block };
}
