// The code that steps one tile of planes, written out for one rule. Vector i of a plane holds rows i, i + 8, i + 16 and
// i + 24, so the rows above and below are in the same lanes of the vectors before and after it.
import { PLANE_BYTES, SELF, TILE_CELLS, TILE_MASK, TILE_NEIGHBORS } from "../../../core/tiles/layout.js";
import { C, E, N, NE, NW, S, SE, SW, W } from "../../../rules/model/neighborhood.js";
import { Assembler, type Value } from "../../../store/circuits/assembler.js";
import type { PlaneKind, PlanePlace } from "./kind.js";

const VECTORS = 8;

/** One vector of cells, as a rule's logic sees it. */
export interface Cells {
  readonly code: Assembler;
  /** Which of a plane's eight it is. */
  readonly vector: number;
  /** Its bits in each plane. */
  readonly own: readonly Value[];
  /** The bits of its nine cells in a plane that neighbours can see: NW N NE W C E SW S SE. */
  around(plane: number): Value[];
}

/** Gives the next bits in each plane. */
export type Logic = (cells: Cells) => Value[];

/** The set of the tiles that can see a change, from the differences in each vector of the planes that they see. */
function seersOf(code: Assembler, seen: readonly Value[], hidden: readonly Value[]): Value {
  const union = (vectors: readonly Value[]): Value => vectors.reduce((a, b) => code.gate("or", a, b));
  const any = union(seen);
  const [top, bottom] = [code.lane(seen[0], 0), code.lane(seen[VECTORS - 1], 3)];
  const isSet = (bits: Value): Value => code.integer("ne", bits, 0);
  const bits: Array<[direction: number, bit: Value]> = [
    [NW, code.integer("and", top, 1)],
    [N, isSet(top)],
    [NE, code.integer("shr", top, 31)],
    [W, isSet(code.highBits(code.shift(any, 31)))],
    [Math.log2(SELF), code.anyBit(union([any, ...hidden]))],
    [E, isSet(code.highBits(any))],
    [SW, code.integer("and", bottom, 1)],
    [S, isSet(bottom)],
    [SE, code.integer("shr", bottom, 31)],
  ];
  return bits.map(([direction, bit]) => code.integer("shl", bit, direction)).reduce((a, b) => code.integer("or", a, b));
}

/** The body of `stepPlanes`, which src/core/tiles/step.ts describes. */
export function planeKernel(kind: Pick<PlaneKind, "planes" | "seenPlanes">, place: PlanePlace, logic: Logic): number[] {
  const code = new Assembler();
  const [tile, odd] = code.parameters;
  const generationBytes = kind.planes * PLANE_BYTES;
  const present = code.integer("mul", odd, generationBytes);
  const next = code.integer("add", tile, code.integer("xor", present, generationBytes));

  const stored = (direction: number, plane: number, vector: number): Value => {
    const offset = TILE_CELLS + plane * PLANE_BYTES + 16 * vector;
    if (direction === C) return code.load(code.integer("add", tile, present), offset);
    const start = code.integer("mul", code.loadInteger(tile, TILE_NEIGHBORS + 4 * direction), place.tileBytes);
    return code.load(code.integer("add", start, present), place.tiles + offset);
  };
  // Vectors -1 and 8 each have one row of the tile above or below.
  const rows = (direction: number, plane: number, vector: number): Value => {
    if (vector < 0) return code.lanesFrom(stored(direction - 3, plane, 7), stored(direction, plane, 7), 3);
    if (vector < VECTORS) return stored(direction, plane, vector);
    return code.lanesFrom(stored(direction, plane, 0), stored(direction + 3, plane, 0), 1);
  };
  const triples = new Map<number, Value[]>();
  const withSides = (plane: number, vector: number): Value[] => {
    const known = triples.get(16 * plane + vector);
    if (known) return known;
    const middle = rows(C, plane, vector);
    const west = code.gate("or", code.shift(middle, 1), code.shift(rows(W, plane, vector), -31));
    const east = code.gate("or", code.shift(middle, -1), code.shift(rows(E, plane, vector), 31));
    triples.set(16 * plane + vector, [west, middle, east]);
    return [west, middle, east];
  };

  const seen: Value[] = [];
  const hidden: Value[] = [];
  for (let vector = 0; vector < VECTORS; vector++) {
    const own = Array.from({ length: kind.planes }, (_, plane) => stored(C, plane, vector));
    const around = (plane: number): Value[] => [-1, 0, 1].flatMap((dy) => withSides(plane, vector + dy));
    const differences = logic({ code, vector, own, around }).map((bits, plane) => {
      const offset = TILE_CELLS + plane * PLANE_BYTES + 16 * vector;
      const old = code.load(next, offset);
      let difference = code.gate("xor", bits, old);
      // The cells beyond a grid's edge are copies of others, and stay as they are.
      const mask = code.load(code.loadInteger(tile, TILE_MASK), 16 * vector);
      if (place.isBounded) difference = code.gate("and", difference, mask);
      code.compute(bits);
      code.compute(difference);
      code.store(next, offset, place.isBounded ? code.gate("xor", old, difference) : bits);
      return difference;
    });
    seen.push(differences.slice(0, kind.seenPlanes).reduce((a, b) => code.gate("or", a, b)));
    hidden.push(...differences.slice(kind.seenPlanes));
  }
  return code.finish(seersOf(code, seen, hidden));
}
