// One generation at the edge of a bounded grid, under a traced rule. The core steps the cells beyond the edge too, and
// they are cropped afterwards. But a traced rule would note the lines that those cells use, so this steps only the others.
import { spend, type Work } from "../../base/job.js";
import type { LocalRect } from "../../pattern/local-cells.js";
import { PauseCounter } from "../../pattern/pause-counter.js";
import type { Rect, Tree } from "../../pattern/tree.js";
import { DecisionTree } from "../../rules/decision-tree.js";
import type { StateKernel } from "../../rules/model/rule.js";
import type { NodeId } from "../../store/node-id.js";
import type { Store } from "../../store/store.js";

/** A leaf of bytes is 4x4 cells. */
const LEAF_LEVEL = 2;
const LEAF_SIDE = 4;
/** What stepping a square here costs, in units of what the core spends on a new node. */
const SQUARE_WORK = 4;

class InsideStepper {
  /** The results of the squares that an edge cuts, for one generation: a long edge may be the same all along. */
  readonly cutResults = new Map<string, NodeId>();
  private readonly tree: DecisionTree;
  private readonly branches: Int32Array;
  private readonly pauses = new PauseCounter();
  private readonly window = new Uint8Array(4 * LEAF_SIDE * LEAF_SIDE);
  private readonly result = new Uint8Array(LEAF_SIDE * LEAF_SIDE);
  private readonly nine = new Uint8Array(9);

  constructor(private readonly store: Store) {
    this.tree = new DecisionTree(store.rule.kernel as StateKernel);
    this.branches = new Int32Array(this.tree.capacity);
    this.tree.reset(this.branches);
  }

  /**
   * The next generation of a square half as wide as `node`, which starts one cell right of its corner and one below.
   * `inside` counts from the corner of that square, and the cells outside it are left empty.
   */
  *step(node: NodeId, level: number, inside: LocalRect): Work<NodeId> {
    const { store, cutResults } = this;
    const side = 2 ** (level - 1);
    const [left, top] = [Math.max(0, inside.left), Math.max(0, inside.top)];
    const [right, bottom] = [Math.min(side, inside.right), Math.min(side, inside.bottom)];
    if (left >= right || top >= bottom) return 0;
    if (node === 0) return this.tree.learn(this.branches, this.nine.fill(0));
    const cut = right - left < side || bottom - top < side ? `${node} ${left} ${top} ${right} ${bottom}` : undefined;
    const known = cut === undefined ? store.table(this).get(node) : cutResults.get(cut);
    if (known !== undefined) return known | 0;

    spend(SQUARE_WORK);
    if (this.pauses.isDue(SQUARE_WORK)) yield;
    const clipped = { left, top, right, bottom };
    const result =
      level === LEAF_LEVEL + 1 ? this.stepLeaf(node, clipped) : yield* this.stepQuadrants(node, level, clipped);
    if (cut === undefined) store.table(this).add(result, side, node);
    else cutResults.set(cut, result);
    return result;
  }

  private *stepQuadrants(node: NodeId, level: number, { left, top, right, bottom }: LocalRect): Work<NodeId> {
    const { store } = this;
    const quarter = 2 ** (level - 2);
    const grandchild = (x: number, y: number): NodeId =>
      store.child(store.child(node, (x >> 1) + 2 * (y >> 1)), (x & 1) + 2 * (y & 1));
    const results: NodeId[] = [];
    for (let quadrant = 0; quadrant < 4; quadrant++) {
      const [x, y] = [quadrant & 1, quadrant >> 1];
      const part = store.join(grandchild(x, y), grandchild(x + 1, y), grandchild(x, y + 1), grandchild(x + 1, y + 1));
      const [dx, dy] = [x * quarter, y * quarter];
      const inside = { left: left - dx, top: top - dy, right: right - dx, bottom: bottom - dy };
      results.push(yield* this.step(part, level - 1, inside));
    }
    return store.join(results[0], results[1], results[2], results[3]);
  }

  private stepLeaf(node: NodeId, { left, top, right, bottom }: LocalRect): NodeId {
    const { store, window, result, nine } = this;
    const stride = 2 * LEAF_SIDE;
    for (let y = 0; y < LEAF_SIDE + 2; y++) {
      for (let x = 0; x < LEAF_SIDE + 2; x++) {
        window[y * stride + x] = store.leaves.cell(store.child(node, (x >> 2) + 2 * (y >> 2)), x & 3, y & 3);
      }
    }
    result.fill(0);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        for (let i = 0; i < 9; i++) nine[i] = window[(y + Math.floor(i / 3)) * stride + x + (i % 3)];
        result[y * LEAF_SIDE + x] = this.tree.learn(this.branches, nine);
      }
    }
    return store.leaves.fromCells(result);
  }
}

const steppers = new WeakMap<Store, InsideStepper>();

/** The next generation of the cells in `area`. They and their border must be in `tree`, whose root is not a leaf. */
export function* stepInside(tree: Tree, area: Rect): Work<Tree> {
  const { store, level } = tree;
  const stepper = steppers.get(store) ?? new InsideStepper(store);
  steppers.set(store, stepper);
  stepper.cutResults.clear();
  const [x, y] = [tree.x + 1n, tree.y + 1n];
  const [left, top] = [Number(area.x - x), Number(area.y - y)];
  const inside = { left, top, right: left + Number(area.width), bottom: top + Number(area.height) };
  return { store, node: yield* stepper.step(store.join(tree.node, 0, 0, 0), level + 1, inside), level, x, y };
}
