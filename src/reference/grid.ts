export interface NaiveGrid {
  /** 0 is infinite. */
  readonly width: number;
  readonly height: number;
  /** The cell that shows at a position just outside the grid, if any. Both count from the top-left cell. */
  shows(x: number, y: number): [x: number, y: number] | undefined;
}

/** `suffix` is canonical, and has no colon. */
export function naiveGrid(suffix: string): NaiveGrid {
  const match = /^([PTKCS])(\d+)(\*?)([+-]\d+)?(?:,(\d+)\*?([+-]\d+)?)?$/.exec(suffix);
  if (!match) throw new Error(`the naive stepper does not know the grid :${suffix}`);
  const [, shape, width, star, shiftX = "0", height = width, shiftY = "0"] = match;
  const [w, h, sx, sy] = [width, height, shiftX, shiftY].map(Number);
  const wrap = (value: number, size: number): number => (size === 0 ? value : ((value % size) + size) % size);

  const unwrapped = (x: number, y: number): [number, number] | undefined => {
    const [left, right, above, below] = [w > 0 && x < 0, w > 0 && x >= w, h > 0 && y < 0, h > 0 && y >= h];
    if (shape === "P") return undefined;
    if (shape === "T") return [above ? x - sx : below ? x + sx : x, left ? y - sy : right ? y + sy : y];
    if (shape === "K" && star) return above || below ? [w - 1 - sx - x, y] : [x, y];
    if (shape === "K") return left || right ? [x, h - 1 - sy - y] : [x, y];
    if ((left || right) && (above || below)) return [left ? 0 : w - 1, above ? 0 : h - 1];
    if (shape === "C") return above || below ? [w - 1 - x, y] : [x, h - 1 - y];
    return above ? [0, x] : left ? [y, 0] : below ? [w - 1, x] : [y, h - 1];
  };

  return {
    width: w,
    height: h,
    shows(x, y) {
      const cell = unwrapped(x, y);
      return cell && [wrap(cell[0], w), wrap(cell[1], h)];
    },
  };
}
