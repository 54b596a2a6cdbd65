// Following a few cells through time. A square in which a cell stays as it is gets skipped whenever it comes up again.
import { jumpToSample } from "../../algorithms/jump.js";
import type { World } from "../../algorithms/seam/world.js";
import { least } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { stateAt } from "../../pattern/cells.js";
import { bitsOf, hull, type Rect, type Tree } from "../../pattern/tree.js";
import { isOutOfMemory } from "../../store/memory-budget.js";
import type { NodeId } from "../../store/node-id.js";
import { Cones } from "./cones.js";
import { inner, type Recursion, recurse } from "./recursion.js";
import { RepeatDetector } from "./repeat-detector.js";
import { Stretches } from "./stretches.js";

interface Watched extends Rect {
  readonly index: number;
  /** The binary digits of its offset from the origin of the cones, lowest first. */
  readonly columnBits: Uint8Array;
  readonly rowBits: Uint8Array;
  /** The generation at which it last changed. */
  changed: bigint;
}

/** A cell, and the square whose centre it is in. */
type Part = readonly [cell: Watched, square: NodeId];

/** Which quadrant of its node of `level` a cell is in. */
function quadrantOf({ columnBits, rowBits }: Watched, level: number): number {
  return (columnBits[level - 1] ?? 0) + 2 * (rowBits[level - 1] ?? 0);
}

/** It must be disposed of. */
export class CellWatch {
  /** Every change up to this generation has been reported. */
  reached = 0n;
  private readonly cones: Cones;
  private readonly cells: readonly Watched[];
  private readonly box: Rect;
  private readonly repeats = new RepeatDetector(false);
  private states: readonly number[] = [];

  /** `onChange` is given the states of all the cells, at the start and whenever one has changed. */
  constructor(
    start: Tree,
    positions: ReadonlyArray<Pick<Rect, "x" | "y">>,
    private readonly onChange: (generation: bigint, states: number[]) => void,
  ) {
    const rects = positions.map(({ x, y }) => ({ x, y, width: 1n, height: 1n }));
    this.box = rects.reduce(hull);
    this.cones = new Cones(start, this.box);
    const { origin, leastLevel } = this.cones;
    this.cells = rects.map((rect, index) => {
      const [columnBits, rowBits] = [rect.x - origin.x, rect.y - origin.y].map((offset) => bitsOf(offset, leastLevel));
      return { ...rect, index, columnBits, rowBits, changed: -1n };
    });
  }

  /** The world is taken on only where no square will do, so it may be left at any generation up to `end`. */
  *follow(world: World, end: bigint): Work<void> {
    const stretches = new Stretches(this.box, end - world.generation + 1n);
    for (;;) {
      const tree = yield* world.toTree();
      this.record(
        world.generation,
        this.cells.map(({ x, y }) => stateAt(tree, x, y)),
      );
      if (this.reached === end || (yield* this.repeats.isRepeat(world))) return;
      const length = stretches.next(world, end - world.generation);
      if (length > 0n && !(yield* this.followSquares(world, length)))
        stretches.didNotFit(this.reached - world.generation);
      if (this.reached === end) return;
      yield* jumpToSample(world, this.reached - world.generation || 1n);
      yield;
    }
  }

  dispose(): void {
    this.cones.dispose();
    this.repeats.dispose();
  }

  private record(generation: bigint, states: number[]): void {
    const changed = this.cells.filter(({ index }) => states[index] !== this.states[index]);
    if (changed.length > 0) {
      this.onChange(generation, [...states]);
      for (const cell of changed) cell.changed = generation;
      this.states = states;
      this.repeats.restart();
    }
    this.reached = generation;
  }

  /** False if it ran out of memory on the way. */
  private *followSquares(world: World, length: bigint): Work<boolean> {
    const { cones } = this;
    const level = cones.levelFor(length);
    try {
      const square = yield* cones.squareOf(world, level);
      yield* recurse(
        this.visit(
          this.cells.map((cell) => [cell, square]),
          level,
          length,
        ),
      );
      return true;
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
      return false;
    } finally {
      cones.held.length = 0;
    }
  }

  /** Reports the next `length` generations. The squares are held, and the cells that are left out do not change. */
  private *visit(all: readonly Part[], level: number, length: bigint): Recursion<undefined> {
    const { cones, reached: start } = this;
    const parts = all.filter(([cell, square]) => square !== 0 && cones.memo.get(square, cell.index) === undefined);
    if (cones.pauses.isDue(8 * all.length)) yield;
    if (parts.length > 0)
      yield* level === cones.baseLevel ? this.byStepping(parts, length) : this.byHalves(parts, level, length);
    this.reached = start + length;
    if (length < cones.duration(level)) return;
    for (const [cell, square] of parts) if (cell.changed <= start) cones.memo.add(1, level, square, cell.index);
  }

  private *byHalves(parts: readonly Part[], level: number, length: bigint): Recursion<undefined> {
    const { cones } = this;
    const half = cones.duration(level - 1);
    for (let time = 0n; time < length; time += half) {
      const smaller: Part[] = [];
      for (const [cell, square] of parts) {
        const quadrant = quadrantOf(cell, level - 1);
        const node = time === 0n ? cones.now(square, quadrant) : yield* cones.halfway(square, level, quadrant);
        cones.held.push(node);
        smaller.push([cell, node]);
      }
      yield* inner(this.visit(smaller, level - 1, least(half, length - time)));
      cones.held.length -= smaller.length;
    }
  }

  private *byStepping(parts: readonly Part[], length: bigint): Work<void> {
    const { cones } = this;
    const { held } = cones;
    const first = held.length;
    for (const [, square] of parts) held.push(square);
    for (let age = 0; age < length; age++) {
      const states = [...this.states];
      for (const [i, [cell]] of parts.entries()) {
        held[first + i] = yield* cones.next(held[first + i], age);
        states[cell.index] = this.stateIn(held[first + i], cell);
      }
      this.record(this.reached + 1n, states);
      if (cones.pauses.isDue(8 * parts.length)) yield;
    }
    held.length = first;
  }

  private stateIn(square: NodeId, cell: Watched): number {
    const { store, baseLevel, origin } = this.cones;
    const { leaves } = store;
    let node = this.cones.inCentre(square, quadrantOf(cell, baseLevel - 1));
    for (let level = baseLevel - 2; level > leaves.level; level--) node = store.child(node, quadrantOf(cell, level));
    const inLeaf = (offset: bigint): number => Number(BigInt.asUintN(leaves.level, offset));
    return leaves.cell(node, inLeaf(cell.x - origin.x), inLeaf(cell.y - origin.y));
  }
}
