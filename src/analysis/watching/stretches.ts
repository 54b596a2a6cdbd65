// How much time to cover with one outermost square.
import type { World } from "../../algorithms/seam/world.js";
import { greatest, least } from "../../base/arithmetic.js";
import { gridRect } from "../../pattern/grid.js";
import type { Rect } from "../../pattern/tree.js";
import type { Grid } from "../../rules/model/rule.js";

/** Fewer generations than this are quicker to take one by one. */
const SHORTEST_STRETCH = 4n;
/** Lengths double up to this, and are squared from there: a stretch costs at least as much as its length has digits. */
const LONG = 1n << 40n;
/** After a stretch that did not fit in memory, this many shorter ones are taken before the length grows again. */
const FIRST_WAIT = 4;

/** The fewest cells between a box and an edge of the grid. It is negative if the box reaches outside. */
function gapToEdge(box: Rect, grid: Grid): bigint {
  const area = gridRect(grid, box);
  const across = grid.width === 0 ? [] : [box.x - area.x, area.x + area.width - box.x - box.width];
  const down = grid.height === 0 ? [] : [box.y - area.y, area.y + area.height - box.y - box.height];
  return [...across, ...down].reduce(least);
}

export class Stretches {
  private wait = 0;
  private nextWait = FIRST_WAIT;

  /** `length` is that of the first. Later ones are longer, so that a run that is stopped has got somewhere. */
  constructor(
    private readonly watched: Rect,
    private length: bigint,
  ) {}

  /**
   * The length of the next stretch, or 0 if the world is to be stepped instead. Squares know nothing of a grid's edges,
   * so there a stretch ends before the pattern can reach an edge, or else before an edge can affect the watched cells.
   */
  next(world: World, remaining: bigint): bigint {
    const { grid, reach } = world.store.rule;
    let length = least(this.length, remaining);
    if (this.wait-- <= 0 && this.length < remaining) this.length *= this.length < LONG ? 2n : this.length;
    if (grid && !world.isEmpty) {
      const gap = greatest(gapToEdge(world.bounds() as Rect, grid), gapToEdge(this.watched, grid));
      length = least(length, gap / BigInt(reach));
    }
    return length < SHORTEST_STRETCH || world.odd ? 0n : length;
  }

  /** A square needs more memory than the short steps that a jump can fall back on. */
  didNotFit(length: bigint): void {
    this.length = greatest(1n, length / 4n);
    this.wait = this.nextWait;
    this.nextWait *= 2;
  }
}
