import { badInput } from "../base/errors.js";
import { formatInteger } from "../base/print-numbers.js";
import { quote } from "../base/wording.js";
import { MAX_GRID_SIZE } from "./model/limits.js";
import type { Grid } from "./model/rule.js";

const LETTERS = { plane: "P", torus: "T", klein: "K", cross: "C", sphere: "S" } as const;
const SHAPES: Record<string, Grid["shape"]> = { P: "plane", T: "torus", K: "klein", C: "cross", S: "sphere" };
const SUFFIX = /^([PTKCS])(\d*)(\*?)([+-]\d+)?(?:,(\d*)(\*?)([+-]\d+)?)?$/;

/** The grid that follows the colon of a rule string, or undefined if it is unbounded. */
export function parseGrid(suffix: string): Grid | undefined {
  const fail = (cause: string): Error => badInput(`bad grid ${quote(`:${suffix}`)}: ${cause}`);
  const text = suffix.replace(/\s/g, "").toUpperCase();
  if (text === "") return undefined;
  const match = SUFFIX.exec(text);
  if (!match) throw fail("expected P, T, K, C or S and a size, as in :P30,20 :T30+5,20 :K30*,20 :C30,20 or :S30");
  const [, letter, widthText, starX, shiftXText, heightText, starY, shiftYText] = match;
  const shape = SHAPES[letter];
  const width = Number(widthText);
  const height = heightText ? Number(heightText) : width;

  if (Math.max(width, height) > MAX_GRID_SIZE) throw fail(`a side can be at most ${formatInteger(MAX_GRID_SIZE)}`);
  if (shape === "sphere" && width !== height) throw fail("a sphere is square and takes one size, as in :S30");
  if ((starX || starY) && shape !== "klein") throw fail("only a Klein bottle (K) takes a *");
  if (starX && starY) throw fail("a Klein bottle takes one *; for two twists, use a cross-surface (C)");
  if (width === 0 || height === 0) {
    if (shape !== "plane" && shape !== "torus") throw fail("only a plane (P) or a torus (T) can have a size of 0");
    if (Number(shiftXText) || Number(shiftYText)) throw fail("a grid with an infinite side cannot have a shift");
    if (width === height) return undefined;
  }
  if ((shiftXText || shiftYText) && shape !== "torus" && shape !== "klein") {
    throw fail("only a torus (T) or a Klein bottle (K) can have a shift");
  }

  let shiftX = reduceShift(shiftXText, width);
  let shiftY = reduceShift(shiftYText, height);
  if (shiftX !== 0 && shiftY !== 0) throw fail("only one of the two sizes can have a shift");
  const twistX = shape === "cross" || starX === "*";
  const twistY = shape === "cross" || (shape === "klein" && !twistX);
  if (shape === "klein") {
    if (twistX ? shiftY !== 0 : shiftX !== 0) throw fail("the shift belongs on the size with the *, as in :K30*+1,20");
    shiftX = shiftX !== 0 && width % 2 === 0 ? 1 : 0;
    shiftY = shiftY !== 0 && height % 2 === 0 ? 1 : 0;
  }
  return { shape, width, height, shiftX, shiftY, twistX, twistY };
}

/** The same under Larger than Life, which has only the plain torus and plane, and raises a side to twice its reach. */
export function parseRangeGrid(suffix: string, reach: number): Grid | undefined {
  const text = suffix.replace(/\s/g, "").toUpperCase();
  if (/^[PT]?$/.test(text)) return undefined;
  const match = /^([PT])(\d+)(?:,(\d*))?$/.exec(text);
  if (!match) {
    const cause = "under Larger than Life, expected a torus or a plane with no shift, as in :T30,20 or :P30,20";
    throw badInput(`bad grid ${quote(`:${suffix}`)}: ${cause}`);
  }
  const [width, height] = [match[2], match[3] || match[2]].map((size) => (Number(size) < 2 * reach ? 2 * reach : size));
  return parseGrid(`${match[1]}${width},${height}`);
}

/** The remainder keeps the shift's sign, as in Golly's canonical spelling. */
function reduceShift(text: string | undefined, size: number): number {
  return text === undefined || size === 0 ? 0 : Number(BigInt(text) % BigInt(size));
}

/** The canonical suffix, with its colon. It is empty for the unbounded plane. */
export function gridSuffix(grid: Grid | undefined): string {
  if (!grid) return "";
  if (grid.shape === "sphere") return `:S${grid.width}`;
  const side = (size: number, twist: boolean, shift: number): string =>
    `${size}${twist && grid.shape === "klein" ? "*" : ""}${shift > 0 ? "+" : ""}${shift || ""}`;
  const { shape, width, height, twistX, twistY, shiftX, shiftY } = grid;
  return `:${LETTERS[shape]}${side(width, twistX, shiftX)},${side(height, twistY, shiftY)}`;
}

/**
 * The cell of the grid that is seen at a position any distance outside it, or undefined for state 0. Both are counted
 * from the grid's top-left cell. A coordinate along an infinite side is left as it is.
 */
export function gridSource(grid: Grid, x: number, y: number): [x: number, y: number] | undefined {
  const { shape, width, height } = grid;
  const crossingsX = edgesCrossed(x, width);
  const crossingsY = edgesCrossed(y, height);
  if (crossingsX === 0 && crossingsY === 0) return [x, y];
  if (shape === "plane") return undefined;
  if (shape === "sphere") {
    // Copies of a sphere tile the plane, four to each corner, and each is its neighbour turned by a right angle.
    const [column, row, last] = [wrap(x, width), wrap(y, width), width - 1];
    if (crossingsX % 2 === 0) return crossingsY % 2 === 0 ? [column, row] : [last - row, column];
    return crossingsY % 2 === 0 ? [row, last - column] : [last - column, last - row];
  }
  return [
    afterCrossings(x, width, crossingsY, grid.twistX, grid.shiftX),
    afterCrossings(y, height, crossingsX, grid.twistY, grid.shiftY),
  ];
}

/** How many times the way from the grid to `coordinate` crosses an edge: negative if it leads left or up. */
function edgesCrossed(coordinate: number, size: number): number {
  return size === 0 ? 0 : Math.floor(coordinate / size);
}

/** One coordinate, after the edges that are parallel to its axis have been crossed so many times. */
function afterCrossings(coordinate: number, size: number, crossings: number, twist: boolean, shift: number): number {
  if (size === 0) return coordinate;
  if (twist) return wrap(crossings % 2 === 0 ? coordinate : size - 1 - shift - coordinate, size);
  // The product can pass 2^53.
  const moved = shift === 0 ? 0 : Number((BigInt(crossings) * BigInt(shift)) % BigInt(size));
  return wrap(coordinate + moved, size);
}

function wrap(coordinate: number, size: number): number {
  return ((coordinate % size) + size) % size;
}
