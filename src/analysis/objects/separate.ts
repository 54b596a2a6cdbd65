// Taking a periodic pattern apart into objects that do not depend on each other, however close they sit.
//
// Each cell of the first phase starts as a part of its own, and every later cell is in the part of the neighbours that
// it came from. Parts are joined where they touch, and where one would run differently alone. Only two phases are
// listed at a time, so the memory follows the population, and the time follows that times the period.

import type { World } from "../../algorithms/seam/world.js";
import type { Work } from "../../base/job.js";
import { UnionFind } from "../../base/union-find.js";
import type { Cell } from "../../pattern/cells.js";
import type { Rule } from "../../rules/model/rule.js";
import { step, using } from "../period/worlds.js";
import { CELLS_BETWEEN_PAUSES, type Claim, indexOfCell, listCells, nearCells, withWorldOf } from "./cell-lists.js";
import { isNearEdge, nearAcrossPlainSeams, neighborsAmong } from "./grid-cells.js";

/** The first phase of an object, which runs alone just as it does among the others. */
export interface SeparateObject {
  readonly cells: readonly Cell[];
  /** A multiple of its own period. */
  readonly period: bigint;
}

interface Phase {
  /** In row order. */
  readonly cells: readonly Cell[];
  /** For each cell, a cell of the first phase that is in its part. */
  readonly ancestors: Int32Array;
  readonly odd: boolean;
}

/** The lists that are held at once: the first phase, two in a row, one part's next phase, and their groups and labels. */
const LISTS_HELD = 5;

class Parts {
  readonly partition: UnionFind;
  count: number;
  /** For each part, a cell of the first phase in the part whose place it has after one period; and the reverse. */
  private successors = new Int32Array();
  private predecessors = new Int32Array();
  private readonly rule: Rule;

  constructor(
    private readonly first: World,
    private readonly period: bigint,
    private readonly cells: readonly Cell[],
    private readonly claim: Claim,
  ) {
    this.partition = new UnionFind(cells.length);
    this.count = cells.length;
    this.rule = first.store.rule;
  }

  /** Runs one period, and joins parts that touch. If `checksDependence`, also those that need each other. */
  *runPeriod(checksDependence: boolean): Work<void> {
    const world = this.first.clone();
    try {
      let phase: Phase = { cells: this.cells, ancestors: Int32Array.from(this.cells.keys()), odd: world.odd };
      for (let time = 0n; time < this.period; time++) {
        const { cells: before, ancestors: known } = phase;
        yield* this.touching(before, before, (i, j) => i !== j && this.join(known[i], known[j]));
        if (this.count === 1) return;
        yield* step(world);
        const cells = yield* listCells(world, this.claim);
        const ancestors = new Int32Array(cells.length).fill(-1);
        yield* this.touching(cells, before, (i, j) => {
          if (ancestors[i] < 0) ancestors[i] = known[j];
          else this.join(ancestors[i], known[j]);
        });
        if (checksDependence) yield* this.joinDependent(phase, cells);
        phase = { cells, ancestors, odd: world.odd };
      }
      yield* this.joinAcrossPeriods(phase.ancestors);
    } finally {
      world.dispose();
    }
  }

  /** After how many periods of the whole a part is back in its own place. Like objects may take each other's places. */
  periodsOf(part: number): bigint {
    const { partition, successors } = this;
    let periods = 1n;
    if (this.count === 1) return periods;
    for (let at = partition.find(successors[part]); at !== part; at = partition.find(successors[at])) periods++;
    return periods;
  }

  /** False if they were in one part already. */
  private join(a: number, b: number): boolean {
    if (this.partition.find(a) === this.partition.find(b)) return false;
    this.partition.join(a, b);
    this.count--;
    return true;
  }

  /** Calls `found` with each of `cells` and each of `others` that can affect its place, by index. */
  private *touching(
    cells: readonly Cell[],
    others: readonly Cell[],
    found: (i: number, j: number) => void,
  ): Work<void> {
    const { grid, reach, family } = this.rule;
    yield* nearCells(cells, others, { distance: reach, reach }, found);
    if (grid && family === "ltl") return yield* nearAcrossPlainSeams(cells, others, grid, reach, found);
    for (let i = 0; grid && i < cells.length; i++) {
      if (isNearEdge(cells[i], grid, reach)) for (const j of neighborsAmong(others, cells[i], this.rule)) found(i, j);
      if ((i + 1) % CELLS_BETWEEN_PAUSES === 0) yield;
    }
  }

  /** The cells of each part that may affect some cell together with another part. */
  private *crowdedParts({ cells, ancestors }: Phase): Work<Map<number, Cell[]>> {
    const { grid, reach } = this.rule;
    const partOf = ancestors.map((ancestor) => this.partition.find(ancestor));
    const crowded = new Map<number, Cell[]>();
    yield* nearCells(
      cells,
      cells,
      { distance: 2 * reach, reach },
      (i, j) => partOf[i] !== partOf[j] && crowded.set(partOf[i], []),
    );
    cells.forEach((cell, i) => {
      if (grid && isNearEdge(cell, grid, 2 * reach)) crowded.set(partOf[i], []);
    });
    for (let i = 0; i < cells.length; i++) crowded.get(partOf[i])?.push(cells[i]);
    return crowded;
  }

  /**
   * Steps each part alone. It gets all its own cells, since no other part touches them. If it gets a cell too many, it
   * is joined to a part that held that birth back.
   */
  private *joinDependent(phase: Phase, next: readonly Cell[]): Work<void> {
    const { partition, claim } = this;
    const joins: Array<[number, number]> = [];
    for (const [part, cells] of yield* this.crowdedParts(phase)) {
      const alone = yield* withWorldOf(this.first.store, cells, phase.odd, function* (world) {
        yield* step(world);
        return yield* listCells(world, claim);
      });
      const extra = alone.find(({ x, y }) => indexOfCell(next, x, y) === undefined);
      const around = extra ? neighborsAmong(phase.cells, extra, this.rule).map((i) => phase.ancestors[i]) : [];
      const other = around.find((ancestor) => partition.find(ancestor) !== part);
      if (other !== undefined) joins.push([part, other]);
    }
    for (const [part, other] of joins) this.join(part, other);
  }

  /** Joins parts until each is, after one period, exactly in the place of one part. `ancestors` are of that last phase. */
  private *joinAcrossPeriods(ancestors: Int32Array): Work<void> {
    const { partition } = this;
    this.successors = new Int32Array(ancestors.length).fill(-1);
    this.predecessors = this.successors.slice();
    const pending: Array<[number, number]> = [];
    const link = (links: Int32Array, from: number, to: number): void => {
      const part = partition.find(from);
      if (links[part] < 0) links[part] = to;
      else if (to >= 0) pending.push([links[part], to]);
    };
    for (let cell = 0, steps = 0; cell < ancestors.length; cell++) {
      link(this.successors, ancestors[cell], cell);
      link(this.predecessors, cell, ancestors[cell]);
      for (let pair = pending.pop(); pair; pair = pending.pop()) {
        const [a, b] = pair.map((member) => partition.find(member));
        if (this.join(a, b)) {
          const absorbed = partition.find(a) === a ? b : a;
          for (const links of [this.successors, this.predecessors]) link(links, absorbed, links[absorbed]);
        }
        if (++steps % CELLS_BETWEEN_PAUSES === 0) yield;
      }
    }
  }
}

/** The objects of a world that is proved to recur after `period`. `claim` must last as long as they are kept. */
export function objectsIn(world: World, period: bigint, claim: Claim): Work<SeparateObject[]> {
  let largest = 0;
  const claimForPhase = (bytes: number): void => {
    if (bytes > largest) claim(LISTS_HELD * (bytes - largest));
    largest = Math.max(largest, bytes);
  };
  return using(world.clone(), function* (first) {
    const cells = yield* listCells(first, claimForPhase);
    const parts = new Parts(first, period, cells, claimForPhase);
    yield* parts.runPeriod(false);
    // Two parts that are each right alone need not be right as a pair, so any join calls for another full period.
    for (let before = 0; parts.count > 1 && parts.count !== before; ) {
      before = parts.count;
      yield* parts.runPeriod(true);
    }
    return Array.from(parts.partition.group(cells), ([part, own]) => ({
      cells: own,
      period: period * parts.periodsOf(part),
    }));
  });
}
