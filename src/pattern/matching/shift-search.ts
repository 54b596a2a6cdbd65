// The shift that lays one pattern best over another, by branch and bound. A square of shifts takes each node of the first
// pattern somewhere within a window of the second. Cells that the node has and the window cannot match are lost under all
// those shifts, so a square that loses more than the best shift so far is dropped, and any other is split in four.
import { abs, countBits, greatest } from "../../base/arithmetic.js";
import { spend, type Work } from "../../base/job.js";
import { NodeTable } from "../../store/node-table.js";
import type { MemoryAccount } from "../memory-account.js";
import { PauseCounter } from "../pause-counter.js";
import { ROUNDED_POPULATION } from "../population.js";
import { type Rect, side, type Tree } from "../tree.js";
import { foldReader, type Key } from "../walk.js";
import { Bitmap, innerWindow, PATCH_LEVEL, PATCH_SIDE } from "./patch.js";

export interface Shift {
  readonly dx: bigint;
  readonly dy: bigint;
}

/**
 * The cost of a shift is 2 for each cell of the first pattern that lands on a dead cell, and 1 for each that lands on
 * another state. That is the number of cells that differ, less the difference of the two populations.
 */
export interface CostedShift extends Shift {
  readonly cost: number;
}

/** The shifts from (dx, dy) on, 2^level each way. Its cost is at most that of any of them. */
interface Square extends CostedShift {
  readonly level: number;
  /** For each distinct pair, a node and the four of its window, and then how many times the pair occurs. */
  readonly pairs: number[];
  /** The cost of the nodes whose windows are empty, which are not among the pairs. */
  readonly lost: number;
}

const PAIR_LENGTH = 6;
/** What a number takes in a list that grows by half when it is full. */
const NUMBER_BYTES = 12;
/** Trying one shift of one patch takes this share of the time of making a pair. */
const TRY_WORK = 1 / 8;

/** Of two shifts that cost the same, the shorter comes first, then the one further up, then further left. */
function isBetter(one: CostedShift, other: CostedShift): boolean {
  if (one.cost !== other.cost) return one.cost < other.cost;
  const longer = abs(one.dx) + abs(one.dy) - abs(other.dx) - abs(other.dy);
  return longer === 0n ? (one.dy === other.dy ? one.dx < other.dx : one.dy < other.dy) : longer < 0n;
}

/** The shift of a square that would be preferred if all cost the same. */
function shortestOf({ dx, dy, level, cost }: Square): CostedShift {
  const nearest = (first: bigint): bigint => (first > 0n ? first : -greatest(0n, 1n - first - side(level)));
  return { dx: nearest(dx), dy: nearest(dy), cost };
}

function meets(rect: Rect, dx: bigint, dy: bigint, size: bigint): boolean {
  return dx < rect.x + rect.width && dx + size > rect.x && dy < rect.y + rect.height && dy + size > rect.y;
}

export class ShiftSearch {
  best?: CostedShift;
  /** In units of about one new node. */
  work = 0;
  private readonly populationOf: (node: number, level: number) => number;
  private readonly pauses = new PauseCounter();

  /** The trees have one level, of at least a patch, and are pinned. With `isEvenOnly`, dx + dy must be even. */
  constructor(
    private readonly first: Tree,
    private readonly second: Tree,
    private readonly isEvenOnly: boolean,
    private readonly account: MemoryAccount,
  ) {
    this.populationOf = foldReader(first.store, ROUNDED_POPULATION);
  }

  /** Improves on `best` with the shifts in `allowed`. False if it stopped because `work` had reached `mostWork`. */
  *tryAll(allowed: Rect, mostWork = Infinity): Work<boolean> {
    const { first, second } = this;
    const { level } = first;
    const stack = [0, 1, 2, 3].map((quadrant): Square => {
      const pairs = [first.node, 0, 0, 0, 0, 1];
      pairs[4 - quadrant] = second.node;
      const dx = second.x - first.x - (quadrant & 1 ? 0n : side(level));
      const dy = second.y - first.y - (quadrant & 2 ? 0n : side(level));
      this.account.add(NUMBER_BYTES * pairs.length);
      return { dx, dy, level, pairs, lost: 0, cost: 0 };
    });
    let isComplete = true;
    for (let square = stack.pop(); square; square = stack.pop()) {
      const isOpen = !this.best || isBetter(shortestOf(square), this.best);
      if (isOpen && meets(allowed, square.dx, square.dy, side(square.level))) {
        if (this.work >= mostWork) isComplete = false;
        else if (square.level === PATCH_LEVEL) yield* this.tryEach(square, allowed);
        else stack.push(...(yield* this.quarters(square, allowed)));
      }
      this.account.remove(NUMBER_BYTES * square.pairs.length);
    }
    return isComplete;
  }

  private isPauseDue(work: number): boolean {
    this.work += work;
    spend(work);
    return this.pauses.isDue(work);
  }

  /** The most promising comes last. */
  private *quarters(square: Square, allowed: Rect): Work<Square[]> {
    const half = side(square.level - 1);
    const quarters: Square[] = [];
    for (let q = 0; q < 4; q++) {
      const [dx, dy] = [square.dx + (q & 1 ? half : 0n), square.dy + (q & 2 ? half : 0n)];
      if (meets(allowed, dx, dy, half)) quarters.push({ dx, dy, ...(yield* this.quarter(square, q)) });
    }
    return quarters.sort((a, b) => (isBetter(shortestOf(a), shortestOf(b)) ? 1 : -1));
  }

  private *quarter(square: Square, quadrant: number): Work<Omit<Square, "dx" | "dy">> {
    const { store } = this.first;
    const level = square.level - 1;
    const pairs: number[] = [];
    const places = new NodeTable(store.budget, 4);
    const outer: Key = [0, 0, 0, 0];
    const window: Key = [0, 0, 0, 0];
    let { lost } = square;
    let short = 0;
    try {
      for (let at = 0; at < square.pairs.length && lost + short <= (this.best?.cost ?? Infinity); at += PAIR_LENGTH) {
        for (let i = 0; i < 4; i++) outer[i] = square.pairs[at + 1 + i];
        const times = square.pairs[at + 5];
        for (let q = 0; q < 4; q++) {
          const node = store.child(square.pairs[at], q);
          if (node === 0) continue;
          innerWindow(store, outer, (quadrant & 1) + (q & 1), (quadrant >> 1) + (q >> 1), window);
          const cells = this.populationOf(node, level);
          let room = 0;
          for (let i = 0; i < 4; i++) room += this.populationOf(window[i], level);
          if (room === 0) lost += 2 * times * cells;
          else this.addPair(pairs, places, node, window, times);
          // Populations past 2^53 are rounded, and a bound must not be too high.
          if (room > 0 && cells > room && cells <= Number.MAX_SAFE_INTEGER) short += 2 * times * (cells - room);
        }
        if (this.isPauseDue(4)) yield;
      }
    } finally {
      places.clear();
    }
    return { level, pairs, lost, cost: lost + short };
  }

  /** `places` says where in the list a pair is. Its keys are a word too short, so what it says is checked. */
  private addPair(pairs: number[], places: NodeTable, node: number, [nw, ne, sw, se]: Key, times: number): void {
    const south = Math.imul(sw, 0x9e3779b1) ^ se;
    const at = places.get(node, nw, ne, south);
    if (at !== undefined && pairs[at + 3] === sw) {
      pairs[at + 5] += times;
      return;
    }
    this.account.add(NUMBER_BYTES * PAIR_LENGTH);
    places.add(pairs.length, 1, node, nw, ne, south);
    pairs.push(node, nw, ne, sw, se, times);
  }

  /** Costs all the shifts of a square of a patch's size together, and drops each as soon as it is too dear. */
  private *tryEach({ dx, dy, pairs, lost }: Square, allowed: Rect): Work<void> {
    const { store } = this.first;
    const [patch, window] = [new Bitmap(store), new Bitmap(store)];
    const shiftAt = (i: number): Shift => ({ dx: dx + BigInt(i % PATCH_SIDE), dy: dy + BigInt(i >> PATCH_LEVEL) });
    const costs = new Float64Array(PATCH_SIDE ** 2).fill(lost);
    const isAllowed = ({ dx: x, dy: y }: Shift): boolean =>
      meets(allowed, x, y, 1n) && !(this.isEvenOnly && (x + y) % 2n !== 0n);
    const open = [...costs.keys()].filter((i) => isAllowed(shiftAt(i)));
    const most = this.best?.cost ?? Infinity;
    for (let at = 0; at < pairs.length && open.length > 0; at += PAIR_LENGTH) {
      patch.load(pairs[at]);
      window.load(pairs[at + 1], pairs[at + 2], pairs[at + 3], pairs[at + 4]);
      let kept = 0;
      for (const i of open) {
        const [x, y] = [i % PATCH_SIDE, i >> PATCH_LEVEL];
        let cost = window.changedStates(patch, x, y);
        for (let row = 0; row < PATCH_SIDE; row++) {
          if (patch.live[row] !== 0) cost += 2 * countBits(patch.live[row] & ~(window.live[y + row] >>> x));
        }
        if (cost > 0) costs[i] += cost * pairs[at + 5];
        if (costs[i] <= most) open[kept++] = i;
      }
      if (this.isPauseDue(1 + TRY_WORK * open.length)) yield;
      open.length = kept;
    }
    for (const i of open) {
      const shift = { ...shiftAt(i), cost: costs[i] };
      if (!this.best || isBetter(shift, this.best)) this.best = shift;
    }
    if (this.isPauseDue(TRY_WORK * costs.length)) yield;
  }
}
