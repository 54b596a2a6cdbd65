import { checkJump, jumpWithStatus } from "../../algorithms/jump.js";
import { paceFor } from "../../algorithms/seam/pace.js";
import type { World } from "../../algorithms/seam/world.js";
import { badInput } from "../../base/errors.js";
import { checkJobOptions, runAsync, runSync, type Work } from "../../base/job.js";
import type { JobOptions } from "../../base/job-options.js";
import { type Integer, toCount, toInteger } from "../../base/read-numbers.js";
import { stateAt } from "../../pattern/cells.js";
import { gridRect } from "../../pattern/grid.js";
import { PauseCounter } from "../../pattern/pause-counter.js";
import { contains, type Rect, type Tree } from "../../pattern/tree.js";
import { decidingLine } from "../../rules/check/deciding-line.js";
import { cellRule, neighborhoodName } from "../../rules/check/one-cell.js";
import { gridSource } from "../../rules/grid.js";
import { isTriangular, type Rule, ruleSourceOf } from "../../rules/model/rule.js";
import { checkUniverse, type Universe } from "../../universe/universe.js";
import { using } from "../period/worlds.js";

export interface ExplainOptions extends JobOptions {
  /** How far to advance a copy of the universe first. Default: 0. */
  readonly generations?: Integer;
}

export interface Explanation {
  readonly rule: string;
  readonly ruleSource?: string;
  readonly neighborhood: string;
  /** The generation at which the cells are read. */
  readonly generation: bigint;
  /** The states of the cell and its neighbours, in a table's order. Above range 1, the neighbours go row by row. */
  readonly cells: number[];
  /** Where each of `cells` is, from the cell: x right, y down. */
  readonly offsets: Array<{ readonly dx: number; readonly dy: number }>;
  /** The cell's state a generation later. */
  readonly next: number;
  /** The line of the rule's file that decides it. Null if none matches, or if the rule is no table. */
  readonly line: number | null;
  /** That line, as the file has it. */
  readonly text: string | null;
  /** The state that each variable of the line stands for here. */
  readonly variables: Record<string, number>;
  /** The line's entry for each of `cells`, as its symmetry has placed them, and then its next state. */
  readonly matched: string[] | null;
}

/** What a neighbour takes in `cells` and `offsets`. A rule of long range has up to a million. */
const BYTES_PER_NEIGHBOR = 64;

/** The rule's grid. Along an infinite side, and on the plane, it is just the cell. */
function areaAround({ grid }: Rule, x: bigint, y: bigint): Rect {
  const cell = { x, y, width: 1n, height: 1n };
  return grid ? gridRect(grid, cell) : cell;
}

/** The state that shows at a position, counted from the top-left cell of `area`, across any edge of the grid. */
function stateSeenAt(tree: Tree, area: Rect, x: number, y: number): number {
  const { grid } = tree.store.rule;
  const source = grid ? gridSource(grid, x, y) : [x, y];
  return source ? stateAt(tree, area.x + BigInt(source[0]), area.y + BigInt(source[1])) : 0;
}

function* explainCell(world: World, x: bigint, y: bigint): Work<Explanation> {
  const { rule } = world.store;
  const tree = yield* world.toTree();
  const area = areaAround(rule, x, y);
  const [column, row] = [Number(x - area.x), Number(y - area.y)];
  const isOddCell = ((rule.grid ? BigInt(column + row) : x + y) & 1n) === 1n;
  const { offsets, next } = cellRule(rule, isTriangular(rule) && isOddCell);
  const cells: number[] = [];
  const pauses = new PauseCounter();
  for (const { dx, dy } of offsets) {
    cells.push(stateSeenAt(tree, area, column + dx, row + dy));
    if (pauses.isDue(tree.level)) yield;
  }
  const { line = null, text = null, variables = {}, matched = null } = (yield* decidingLine(rule, cells)) ?? {};
  return {
    rule: rule.name,
    ruleSource: ruleSourceOf(rule),
    neighborhood: neighborhoodName(rule),
    generation: world.generation,
    cells,
    offsets,
    next: next(cells, world.odd),
    line,
    text,
    variables,
    matched,
  };
}

function* explaining(universe: Universe, xGiven: Integer, yGiven: Integer, options: ExplainOptions): Work<Explanation> {
  checkUniverse(universe);
  checkJobOptions(options);
  const [x, y] = [toInteger(xGiven, "x"), toInteger(yGiven, "y")];
  const generations = toCount(options.generations ?? 0, "the option generations");
  checkJump(generations);
  const { rule, budget } = universe.world.store;
  if (!contains(areaAround(rule, x, y), { x, y, width: 1n, height: 1n })) {
    throw badInput(`the cell (${x}, ${y}) lies outside the grid of ${rule.name}`);
  }
  return yield* using(universe.world.clone(), (world) =>
    budget.claiming(function* (claim) {
      if (rule.reach > 1) claim(BYTES_PER_NEIGHBOR * (2 * rule.reach + 1) ** 2);
      if (generations > 0n) yield* jumpWithStatus(world, generations, paceFor(options));
      return yield* explainCell(world, x, y);
    }),
  );
}

/** Why the cell at (x, y) takes the state that it does in the next generation. The universe stays as it was. */
export function explain(universe: Universe, x: Integer, y: Integer, options: ExplainOptions = {}): Explanation {
  return runSync(explaining(universe, x, y, options), options);
}

/** Like `explain`, but keeps the event loop alive. */
export async function explainAsync(
  universe: Universe,
  x: Integer,
  y: Integer,
  options: ExplainOptions = {},
): Promise<Explanation> {
  return runAsync(explaining(universe, x, y, options), options);
}
