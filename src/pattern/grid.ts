import { gridSource } from "../rules/grid.js";
import type { Grid } from "../rules/model/rule.js";
import { type LocalCell, localCellsIn, type Window } from "./local-cells.js";
import type { Rect, Tree } from "./tree.js";

/** The cells of a grid. Along an infinite side, it takes the extent of `around`. */
export function gridRect({ width, height }: Grid, around: Rect): Rect {
  return {
    x: width === 0 ? around.x : -BigInt(Math.floor(width / 2)),
    y: height === 0 ? around.y : -BigInt(Math.floor(height / 2)),
    width: width === 0 ? around.width : BigInt(width),
    height: height === 0 ? around.height : BigInt(height),
  };
}

function wrap(value: number, size: number): number {
  return size === 0 ? value : ((value % size) + size) % size;
}

/**
 * The live cells that are seen in the one-cell border around a grid, counted from the tree's corner. `inside` is where
 * the grid lies in the tree. This starts from the live cells on the edges, so a huge grid costs no more than a small one.
 */
export function borderCells({ store, node, level }: Tree, grid: Grid, inside: Window): LocalCell[] {
  const { shape, width, height, twistX, twistY, shiftX, shiftY } = grid;
  const { left, top, right, bottom } = inside;
  const border: LocalCell[] = [];
  if (shape === "plane") return border;

  /** Shows the live cells of a strip elsewhere. Positions are counted from the grid's corner. */
  function show(strip: Partial<Window>, where: (x: number, y: number) => [number, number]): void {
    for (const cell of localCellsIn(store, node, level, { ...inside, ...strip })) {
      const [x, y] = where(cell.x - left, cell.y - top);
      border.push({ x: x + left, y: y + top, state: cell.state });
    }
  }
  const alongX = (x: number, sign: number): number => wrap(twistX ? width - 1 - shiftX - x : x + sign * shiftX, width);
  const alongY = (y: number, sign: number): number =>
    wrap(twistY ? height - 1 - shiftY - y : y + sign * shiftY, height);
  const sphere = shape === "sphere";

  if (height !== 0) {
    show({ bottom: top + 1 }, (x) => (sphere ? [-1, x] : [alongX(x, -1), height]));
    show({ top: bottom - 1 }, (x) => (sphere ? [width, x] : [alongX(x, 1), -1]));
  }
  if (width !== 0) {
    show({ right: left + 1 }, (_x, y) => (sphere ? [y, -1] : [width, alongY(y, -1)]));
    show({ left: right - 1 }, (_x, y) => (sphere ? [y, height] : [-1, alongY(y, 1)]));
  }
  if (width === 0 || height === 0) return border;
  for (let q = 0; q < 4; q++) {
    const corner: [number, number] = [q & 1 ? width : -1, q & 2 ? height : -1];
    const [x, y] = gridSource(grid, ...corner) as [number, number];
    show({ left: left + x, top: top + y, right: left + x + 1, bottom: top + y + 1 }, () => corner);
  }
  return border;
}
