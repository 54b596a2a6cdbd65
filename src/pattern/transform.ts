import { describeValue } from "../base/arguments.js";
import { badInput } from "../base/errors.js";
import type { Work } from "../base/job.js";
import { type Integer, toInteger } from "../base/read-numbers.js";
import { side, type Tree } from "./tree.js";
import { rebuild } from "./walk.js";

/** One of the eight symmetries of the square, about the cell (0, 0): first the swap of x and y, then the mirrors. */
export interface Orientation {
  readonly swap: boolean;
  readonly mirrorX: boolean;
  readonly mirrorY: boolean;
}

/** All eight, starting with the one that changes nothing. */
export const ORIENTATIONS: readonly Orientation[] = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => ({
  swap: (bits & 4) !== 0,
  mirrorX: (bits & 1) !== 0,
  mirrorY: (bits & 2) !== 0,
}));

/** Clockwise, as seen with y growing downwards. */
export function rotation(degrees: Integer): Orientation {
  const angle = toInteger(degrees, "the angle, a multiple of 90 degrees,");
  if (angle % 90n !== 0n) throw badInput(`cannot rotate by ${angle} degrees: expected a multiple of 90`);
  const turns = Number((angle / 90n) & 3n);
  return { swap: turns % 2 === 1, mirrorX: turns === 1 || turns === 2, mirrorY: turns >= 2 };
}

const MIRRORS = new Map<string, Orientation>([
  ["left-right", { swap: false, mirrorX: true, mirrorY: false }],
  ["top-bottom", { swap: false, mirrorX: false, mirrorY: true }],
  ["diagonal", { swap: true, mirrorX: false, mirrorY: false }],
  ["antidiagonal", { swap: true, mirrorX: true, mirrorY: true }],
]);

export function reflection(mirror: string): Orientation {
  const orientation = MIRRORS.get(mirror);
  if (orientation) return orientation;
  throw badInput(`unknown mirror ${describeValue(mirror)}: expected one of ${[...MIRRORS.keys()].join(", ")}`);
}

export function* orient(tree: Tree, { swap, mirrorX, mirrorY }: Orientation): Work<Tree> {
  if (!swap && !mirrorX && !mirrorY) return tree;
  const { store, level } = tree;

  /** For each place in a square of side `size`, row by row, the place that it takes its contents from. */
  function sources(size: number): number[] {
    return Array.from({ length: size * size }, (_, i) => {
      const x = mirrorX ? size - 1 - (i % size) : i % size;
      const y = mirrorY ? size - 1 - Math.floor(i / size) : Math.floor(i / size);
      return swap ? x * size + y : y * size + x;
    });
  }

  const quadrants = sources(2);
  const places = sources(1 << store.leaves.level);
  const before = new Uint8Array(places.length);
  const after = new Uint8Array(places.length);
  const node = yield* rebuild(store, [tree.node, 0, 0, 0], level, {
    split: (key, _level, quadrant, child) => {
      child[0] = store.child(key[0], quadrants[quadrant]);
    },
    base: (key) => {
      store.leaves.cells(key[0], before);
      for (let i = 0; i < places.length; i++) after[i] = before[places[i]];
      return store.leaves.fromCells(after);
    },
  });
  const [x, y] = swap ? [tree.y, tree.x] : [tree.x, tree.y];
  const last = side(level) - 1n;
  return { store, node, level, x: mirrorX ? -x - last : x, y: mirrorY ? -y - last : y };
}
