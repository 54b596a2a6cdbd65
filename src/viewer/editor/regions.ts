// What can be done to a rectangle of a tree. Each builds nodes, and costs by the tree's nodes and not by its cells.
import type { Work } from "../../base/job.js";
import { combine, pasted } from "../../pattern/combine.js";
import { crop } from "../../pattern/crop.js";
import { type Orientation, orient, reflection, rotation } from "../../pattern/transform.js";
import { type Rect, shift, type Tree } from "../../pattern/tree.js";
import type { Extent, PasteMode, Turn } from "../shared/protocol.js";

const TURNS: Readonly<Record<Turn, Orientation>> = {
  clockwise: rotation(90),
  anticlockwise: rotation(270),
  "left-right": reflection("left-right"),
  "top-bottom": reflection("top-bottom"),
};

/** Cells in a rectangle whose top-left corner is (0, 0). */
export interface Piece extends Extent {
  readonly tree: Tree;
}

export function* pieceOf(tree: Tree, region: Rect): Work<Piece> {
  return { tree: shift(yield* crop(tree, region), -region.x, -region.y), width: region.width, height: region.height };
}

export function* cleared(tree: Tree, region: Rect): Work<Tree> {
  return yield* combine(tree, yield* crop(tree, region), "difference");
}

export function turnedExtent({ width, height }: Extent, turn: Turn): Extent {
  return TURNS[turn].swap ? { width: height, height: width } : { width, height };
}

export function* turned(piece: Piece, turn: Turn): Work<Piece> {
  const { mirrorX, mirrorY } = TURNS[turn];
  const { width, height } = turnedExtent(piece, turn);
  const tree = yield* orient(piece.tree, TURNS[turn]);
  return { tree: shift(tree, mirrorX ? width - 1n : 0n, mirrorY ? height - 1n : 0n), width, height };
}

/** Where a region lies once it is turned about its middle. Rounding towards 0 lets four turns bring it back. */
export function turnedRegion(region: Rect, turn: Turn): Rect {
  const { width, height } = turnedExtent(region, turn);
  return { x: region.x + (region.width - width) / 2n, y: region.y + (region.height - height) / 2n, width, height };
}

/** `tree` with the cells of `piece` in `region`, which is of its size. */
export function* withPiece(tree: Tree, piece: Tree, region: Rect, mode: PasteMode): Work<Tree> {
  const placed = shift(piece, region.x, region.y);
  if (mode === "xor") return yield* combine(tree, placed, "xor");
  return yield* pasted(mode === "copy" ? yield* cleared(tree, region) : tree, placed);
}
