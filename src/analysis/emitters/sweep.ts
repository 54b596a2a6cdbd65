// Whether a moving box ever covers a cell of a tree. The region that it sweeps is where a rectangle overlaps a slanting
// band, so a square is tested against three ranges: of x, of y, and of the offset across the band.

import { divideDown, gcd, greatest, least, lowestBit } from "../../base/arithmetic.js";
import { spend, type Work } from "../../base/job.js";
import { PauseCounter } from "../../pattern/pause-counter.js";
import { type Rect, side, type Tree } from "../../pattern/tree.js";
import type { NodeId } from "../../store/node-id.js";
import type { Claim } from "../objects/cell-lists.js";
import type { Stretch } from "./paths.js";

/** From the first to the last, both included. */
type Range = readonly [first: bigint, last: bigint];

/** What remembering a square takes. */
const SQUARE_BYTES = 120;

/** The cells (x, y) with x in `xs`, y in `ys`, and `dx * y - dy * x` in `offsets`. */
export class Sweep {
  readonly dx: bigint;
  readonly dy: bigint;
  private readonly xs: Range;
  private readonly ys: Range;
  private readonly offsets: Range;

  /** It has every cell of `within` that has at most `gap` columns and rows between it and the box, at any of the ages. */
  constructor({ path, from, to }: Stretch, gap: bigint, within: Rect) {
    const { period } = path;
    const divisor = gcd(path.dx, path.dy) || 1n;
    [this.dx, this.dy] = [path.dx / divisor, path.dy / divisor];
    // The first and last cells at age 0, multiplied by the period.
    const xs: Range = [path.left - (gap + 1n) * period, path.right + gap * period];
    const ys: Range = [path.top - (gap + 1n) * period, path.bottom + gap * period];
    const whole = ([first, last]: Range): Range => [-divideDown(-first, period), divideDown(last, period)];
    const swept = ([first, last]: Range, speed: bigint, start: bigint, length: bigint): Range => {
      const [early, late] = [from, to ?? from].map((age) => whole([first + speed * age, last + speed * age]));
      const low = to === undefined && speed < 0n ? start : least(early[0], late[0]);
      const high = to === undefined && speed > 0n ? start + length : greatest(early[1], late[1]);
      return [low, high];
    };
    this.xs = swept(xs, path.dx, within.x, within.width);
    this.ys = swept(ys, path.dy, within.y, within.height);
    this.offsets = whole(this.offsetsOf(xs, ys));
  }

  /** For one cell this is exact. For a square it may be true with no cell in common. */
  meets(x: bigint, y: bigint, size: bigint): boolean {
    const [xs, ys]: Range[] = [x, y].map((first) => [first, first + size - 1n]);
    const overlap = (a: Range, b: Range): boolean => a[0] <= b[1] && b[0] <= a[1];
    return overlap(xs, this.xs) && overlap(ys, this.ys) && overlap(this.offsetsOf(xs, ys), this.offsets);
  }

  /** Whether a square is clear of both ends. What the sweep covers of it then depends on its offset alone. */
  passesThrough(x: bigint, y: bigint, size: bigint): boolean {
    const spans = (range: Range, first: bigint, speed: bigint): boolean =>
      speed === 0n || (range[0] <= first && first + size - 1n <= range[1]);
    return (this.dx !== 0n || this.dy !== 0n) && spans(this.xs, x, this.dx) && spans(this.ys, y, this.dy);
  }

  private offsetsOf(xs: Range, ys: Range): Range {
    const { dx, dy } = this;
    const [x, y] = [dy < 0n ? 0 : 1, dx < 0n ? 1 : 0];
    return [dx * ys[y] - dy * xs[x], dx * ys[1 - y] - dy * xs[1 - x]];
  }
}

interface Square {
  readonly node: NodeId;
  readonly level: number;
  readonly x: bigint;
  readonly y: bigint;
}

/**
 * A cell of a pinned tree that a sweep covers, if there is one: about the first that it reaches. A stream that runs
 * beside the sweep repeats its nodes at the same offsets, so its length does not matter.
 */
export function* cellIn(tree: Tree, sweep: Sweep, claim: Claim): Work<Rect | undefined> {
  const { store } = tree;
  const { leaves } = store;
  const seen = new Set<string>();
  const pauses = new PauseCounter();
  const nearest = Number(sweep.dx < 0n) + 2 * Number(sweep.dy < 0n);
  const pending: Square[] = [tree];
  for (let square = pending.pop(); square; square = pending.pop()) {
    const { node, level, x, y } = square;
    if (node === 0 || !sweep.meets(x, y, side(level))) continue;
    spend(2);
    if (pauses.isDue(8)) yield;
    if (sweep.passesThrough(x, y, side(level))) {
      const key = `${node} ${sweep.dx * y - sweep.dy * x}`;
      if (seen.has(key)) continue;
      claim(SQUARE_BYTES + key.length);
      seen.add(key);
    }
    for (let i = 3; i >= 0 && level > leaves.level; i--) {
      const [quadrant, half] = [i ^ nearest, side(level - 1)];
      const child = store.child(node, quadrant);
      if (child)
        pending.push({ node: child, level: level - 1, x: quadrant & 1 ? x + half : x, y: quadrant & 2 ? y + half : y });
    }
    for (let row = 0; row < leaves.side && level === leaves.level; row++) {
      for (let live = leaves.liveColumns(leaves.row(node, row)); live !== 0; live &= live - 1) {
        const cell = { x: x + BigInt(lowestBit(live)), y: y + BigInt(row), width: 1n, height: 1n };
        if (sweep.meets(cell.x, cell.y, 1n)) return cell;
      }
    }
  }
  return undefined;
}
