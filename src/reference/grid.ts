export interface NaiveGrid {
  /** 0 is infinite. */
  readonly width: number;
  readonly height: number;
  /** The cell that shows at a position outside the grid, if any. Both count from the top-left cell. */
  shows(x: number, y: number): [x: number, y: number] | undefined;
}

/** `suffix` is canonical, and has no colon. */
export function naiveGrid(suffix: string): NaiveGrid {
  const match = /^([PTKCS])(\d+)(\*?)([+-]\d+)?(?:,(\d+)\*?([+-]\d+)?)?$/.exec(suffix);
  if (!match) throw new Error(`the naive stepper does not know the grid :${suffix}`);
  const [, shape, width, star, shiftX = "0", height = width, shiftY = "0"] = match;
  const [w, h, sx, sy] = [width, height, shiftX, shiftY].map(Number);
  const isInside = (value: number, size: number): boolean => size === 0 || (value >= 0 && value < size);

  /** The same place, as it is called on the other side of one edge that it lies beyond. */
  const acrossOneEdge = (x: number, y: number): [number, number] => {
    if (!isInside(y, h)) {
      const side = y < 0 ? -1 : 1;
      if (shape === "S") return [side < 0 ? -1 - y : 2 * h - 1 - y, x];
      const isTwisted = shape === "C" || (shape === "K" && star !== "");
      return [isTwisted ? w - 1 - sx - x : x + side * sx, y - side * h];
    }
    const side = x < 0 ? -1 : 1;
    if (shape === "S") return [y, side < 0 ? -1 - x : 2 * w - 1 - x];
    const isTwisted = shape === "C" || (shape === "K" && star === "");
    return [x - side * w, isTwisted ? h - 1 - sy - y : y + side * sy];
  };

  return {
    width: w,
    height: h,
    shows(x, y) {
      let cell: [number, number] = [x, y];
      while (!isInside(cell[0], w) || !isInside(cell[1], h)) {
        if (shape === "P") return undefined;
        cell = acrossOneEdge(...cell);
      }
      return cell;
    },
  };
}
