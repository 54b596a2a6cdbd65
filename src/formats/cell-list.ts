import type { Work } from "../base/job.js";
import { TreeBuilder } from "../pattern/builder.js";
import type { MemoryAccount } from "../pattern/memory-account.js";
import { PauseCounter } from "../pattern/pause-counter.js";
import { narrow } from "../pattern/runs.js";
import { emptyTree, shift, type Tree } from "../pattern/tree.js";
import type { Store } from "../store/store.js";

/** A `number` wherever one is exact, which takes a fraction of the time and memory of a bigint. */
export type Coordinate = number | bigint;

/** Two coordinates in arrays that grow by half, and two places in the order. */
const CELL_BYTES = 40;
const BIGINT_BYTES = 32;

export function sum(a: Coordinate, b: Coordinate): Coordinate {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a + b)) return a + b;
  return narrow(BigInt(a) + BigInt(b));
}

function bytesOf(coordinate: Coordinate): number {
  return typeof coordinate === "number" ? 0 : BIGINT_BYTES + (coordinate.toString(16).length >> 1);
}

/** Live cells in any order, which may repeat. */
export class CellList {
  /** Known once the tree is made: whether any cell lies within two of the one before it in reading order. */
  hasNeighbours = false;
  private readonly xs: Coordinate[] = [];
  private readonly ys: Coordinate[] = [];
  private left: Coordinate = Number.POSITIVE_INFINITY;
  private readonly pauses = new PauseCounter();

  constructor(private readonly account: MemoryAccount) {}

  get length(): number {
    return this.xs.length;
  }

  add(x: Coordinate, y: Coordinate): void {
    this.account.add(CELL_BYTES + bytesOf(x) + bytesOf(y));
    this.xs.push(x);
    this.ys.push(y);
    if (x < this.left) this.left = x;
  }

  *toTree(store: Store): Work<Tree> {
    if (this.length === 0) return emptyTree(store);
    const { xs, ys, left } = this;
    const order = yield* this.readingOrder();
    const builder = new TreeBuilder(store, this.account);
    let penX = left;
    let penY = ys[order[0]];
    for (let i = 0; i < order.length; i++) {
      const x = xs[order[i]];
      const y = ys[order[i]];
      this.hasNeighbours ||= i > 0 && sum(y, -penY) <= 2 && Math.abs(Number(sum(x, -xs[order[i - 1]]))) <= 2;
      if (y !== penY) {
        builder.down(sum(y, -penY));
        penX = left;
        penY = y;
      }
      if (x >= penX) {
        builder.skip(sum(x, -penX));
        builder.draw(1, 1);
        penX = sum(x, 1);
      }
      if (builder.isBehind) yield* builder.catchUp();
      if (this.pauses.isDue()) yield;
    }
    return shift(yield* builder.finish(), BigInt(left), BigInt(ys[order[0]]));
  }

  private comesBefore(a: number, b: number): boolean {
    const { xs, ys } = this;
    return ys[a] === ys[b] ? xs[a] <= xs[b] : ys[a] < ys[b];
  }

  /** The indexes of the cells, sorted. This is a merge sort of its own, since the built-in sort cannot pause. */
  private *readingOrder(): Work<Uint32Array> {
    const { length, pauses } = this;
    let order = new Uint32Array(length);
    let isSorted = true;
    for (let i = 1; i < length; i++) {
      order[i] = i;
      isSorted &&= this.comesBefore(i - 1, i);
      if (pauses.isDue()) yield;
    }
    if (isSorted) return order;
    let merged = new Uint32Array(length);
    for (let width = 1; width < length; width *= 2) {
      for (let start = 0; start < length; start += 2 * width) {
        const middle = Math.min(start + width, length);
        const end = Math.min(middle + width, length);
        for (let a = start, b = middle, to = start; to < end; to++) {
          merged[to] = b === end || (a < middle && this.comesBefore(order[a], order[b])) ? order[a++] : order[b++];
          if (pauses.isDue()) yield;
        }
      }
      [order, merged] = [merged, order];
    }
    return order;
  }
}
