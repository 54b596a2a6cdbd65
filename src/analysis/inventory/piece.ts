import { MOST_CELLS, MOST_SIDE } from "./shapes.js";

/** As much of a cluster as hangs together within a window. Places are counted from the corner of the window's square. */
export class Piece {
  count = 0;
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** Its first cell in the square. */
  leadX = 0;
  leadY = 0;
  /** Its first `MOST_CELLS` cells. */
  readonly xs: number[] = [];
  readonly ys: number[] = [];

  /** Begins again, from a cell of the square. */
  reset(x: number, y: number): void {
    this.count = 0;
    this.left = this.right = this.leadX = x;
    this.top = this.bottom = this.leadY = y;
  }

  add(x: number, y: number, squareSide: number): void {
    if (this.count < MOST_CELLS) {
      this.xs[this.count] = x;
      this.ys[this.count] = y;
    }
    this.count++;
    this.left = Math.min(this.left, x);
    this.right = Math.max(this.right, x);
    this.top = Math.min(this.top, y);
    this.bottom = Math.max(this.bottom, y);
    const isEarlier = y < this.leadY || (y === this.leadY && x < this.leadX);
    if (!isEarlier || x < 0 || y < 0 || x >= squareSide) return;
    this.leadX = x;
    this.leadY = y;
  }

  get isTooLarge(): boolean {
    return this.count > MOST_CELLS || this.right - this.left >= MOST_SIDE || this.bottom - this.top >= MOST_SIDE;
  }
}
