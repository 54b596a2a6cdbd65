import type { Work } from "../../base/job.js";
import { alignTo } from "../../pattern/align.js";
import { padded, side, type Tree, trimmed } from "../../pattern/tree.js";
import { reachLog2 } from "../../store/kernel.js";
import type { NodeId } from "../../store/node-id.js";
import { stepperOf } from "./stepper.js";
/**
 * The centre of `square`, half as wide, 2^log2 generations later, in which time no cell can travel more than a quarter
 * of its side. The result is not pinned. It is undefined if `givesWay` said so first.
 */
export function* centreAfter(
  square: Tree,
  log2: number,
  odd: boolean,
  givesWay?: () => boolean,
): Work<Tree | undefined> {
  const node = yield* stepperOf(square.store).step({ nodes: [square.node], level: square.level, log2, odd }, givesWay);
  return node === undefined ? undefined : centreOf(square, node);
}

/** The node, as a tree that lies at the centre of `square` and is half as wide. */
export function centreOf({ store, level, x, y }: Tree, node: NodeId): Tree {
  const quarter = side(level - 2);
  return { store, node, level: level - 1, x: x + quarter, y: y + quarter };
}

/** By quadrant, the edges of a square that it lies on: north 1, south 2, west 4, east 8. */
const EDGES_OF_QUADRANT = [5, 9, 6, 10];
const ALL_EDGES = 15;
const MOST_RIM_NODES = 48;

/** Whether all nodes of `level` along a tree's edges are empty. It gives up, with false, if that takes a long look. */
function hasEmptyRim({ store, node: root, level: top }: Tree, level: number): boolean {
  let visits = 0;
  const isClear = (node: NodeId, at: number, edges: number): boolean => {
    if (node === 0 || edges === 0) return true;
    if (at <= level || ++visits > MOST_RIM_NODES) return false;
    for (let q = 0; q < 4; q++) if (!isClear(store.child(node, q), at - 1, edges & EDGES_OF_QUADRANT[q])) return false;
    return true;
  };
  return isClear(root, top, ALL_EDGES);
}

/** The same cells under a root whose centre holds all that they can affect in 2^log2 generations. */
export function withRoom(tree: Tree, log2: number): Tree {
  const least = log2 + reachLog2(tree.store.rule.reach) + 1;
  const tight = trimmed(tree, least);
  // In a short step the top levels make most of the new nodes, so it pays to do without one.
  if (hasEmptyRim(tight, Math.max(least - 1, tree.store.leaves.level))) return padded(tight, 1);
  return padded(tight, Math.max(0, least - tight.level) + 2);
}

/** The same cells under a root whose top-left cell has an even x + y, as the core takes every node's to have. */
export function* withEvenCorner(tree: Tree): Work<Tree> {
  return ((tree.x + tree.y) & 1n) === 0n ? tree : yield* alignTo(tree, tree.x - 1n, tree.y, tree.level + 1);
}
