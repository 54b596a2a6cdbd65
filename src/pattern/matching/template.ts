// One phase of a target in one orientation, made ready to be searched for.
import { bitLength, greatest, lowestBit } from "../../base/arithmetic.js";
import type { Work } from "../../base/job.js";
import { alignTo } from "../align.js";
import { bounds } from "../bounds.js";
import { ROUNDED_POPULATION } from "../population.js";
import { contains, grown, type Rect, side, type Tree } from "../tree.js";
import { fold, foldReader } from "../walk.js";
import { HEAD_CENTRE, type Head } from "./heads.js";
import { Bitmap, PATCH_LEVEL, PATCH_SIDE } from "./patch.js";
import { widened } from "./stamp.js";

/** Its coordinates count from the top-left corner of the box of its live cells. */
export interface Template {
  readonly width: bigint;
  readonly height: bigint;
  /** The live cells. */
  readonly cells: Tree;
  /** Those and their halo, under a root of the same size and place. */
  readonly cared: Tree;
  readonly head: Head;
  /** Where the head lies. */
  readonly headBox: Rect;
  /** Whether a fit of the head is a match. */
  readonly isAllHead: boolean;
}

/** The least square of a tree that has the same corner as `box` and covers it, but at least a patch. */
export function rootedAt(tree: Tree, box: Rect): Work<Tree> {
  return alignTo(tree, box.x, box.y, Math.max(PATCH_LEVEL, bitLength(greatest(box.width, box.height) - 1n)));
}

/** The patch that is reached from the root by going into the quadrant that `choose` picks by their populations. */
export function* patchOf(tree: Tree, choose: (populations: number[]) => number): Work<Tree> {
  const { store } = tree;
  yield* fold(tree, ROUNDED_POPULATION);
  const populationOf = foldReader(store, ROUNDED_POPULATION);
  let { node, level, x, y } = tree;
  while (level > PATCH_LEVEL) {
    level--;
    const quadrant = choose([0, 1, 2, 3].map((q) => populationOf(store.child(node, q), level)));
    node = store.child(node, quadrant);
    if (quadrant & 1) x += side(level);
    if (quadrant & 2) y += side(level);
  }
  return { store, node, level, x, y };
}

/** The place for a head that has in its centre the live cell nearest the middle of a patch's cells. */
function headBoxIn(patch: Tree): Rect {
  const box = bounds(patch) as Rect;
  const [middleX, middleY] = [2n * (box.x - patch.x) + box.width, 2n * (box.y - patch.y) + box.height].map(Number);
  const { live } = new Bitmap(patch.store).load(patch.node);
  let best = { x: 0, y: 0, distance: Infinity };
  for (let y = 0; y < PATCH_SIDE; y++) {
    for (let rest = live[y]; rest !== 0; rest &= rest - 1) {
      const x = lowestBit(rest);
      const distance = (2 * x - middleX) ** 2 + (2 * y - middleY) ** 2;
      if (distance < best.distance) best = { x, y, distance };
    }
  }
  const size = side(PATCH_LEVEL);
  const [x, y] = [patch.x + BigInt(best.x - HEAD_CENTRE), patch.y + BigInt(best.y - HEAD_CENTRE)];
  return { x, y, width: size, height: size };
}

/** `shape` is not empty, and the corner of its box is at (0, 0). The caller pins `cells` and `cared`. */
export function* templateOf(shape: Tree, halo: bigint): Work<Template> {
  const { width, height } = bounds(shape) as Rect;
  const frame = grown({ x: 0n, y: 0n, width, height }, halo);
  const cells = yield* rootedAt(shape, frame);
  const cared = yield* rootedAt(yield* widened(shape, halo), frame);
  // A patch with many live cells is likely to be rare in a pattern.
  const headBox = headBoxIn(yield* patchOf(cells, (populations) => populations.indexOf(Math.max(...populations))));
  const head = {
    cells: new Bitmap(shape.store).load((yield* rootedAt(cells, headBox)).node),
    cared: new Bitmap(shape.store).load((yield* rootedAt(cared, headBox)).node).live,
  };
  return { width, height, cells, cared, head, headBox, isAllHead: contains(headBox, frame) };
}
