// Light cones. A square of level n holds all that can affect its centre, half as wide, for the time of one HashLife step.
// So whatever happens in that centre during that time is a function of the square's node, and can be remembered by it.
//
//   +---------------+      The centre has four quadrants. Each is the centre of a square of level n - 1, which is good
//   |   +---+---+   |      for half of the time. So the square's time is covered by eight smaller ones: one for each
//   |   | 0 | 1 |   |      quadrant as it is now, and one for each as it is halfway. Following only the quadrants that
//   |   +---+---+   |      hold watched cells leads down to squares that are stepped a generation at a time.
//   |   | 2 | 3 |   |
//   |   +---+---+   |      Surroundings that are still, or busy but periodic, have few distinct squares at each level.
//   +---------------+      The cost of watching then grows with the logarithm of the time, as that of a jump does.
import { stepperOf } from "../../algorithms/hashlife/stepper.js";
import type { World } from "../../algorithms/seam/world.js";
import { bitLength, divideDown, greatest } from "../../base/arithmetic.js";
import { spend, type Work } from "../../base/job.js";
import { alignTo } from "../../pattern/align.js";
import { PauseCounter } from "../../pattern/pause-counter.js";
import { checkLevel, padded, type Rect, side, type Tree } from "../../pattern/tree.js";
import { alternates, isTriangular } from "../../rules/model/rule.js";
import { reachLog2 } from "../../store/kernel.js";
import type { NodeId, Pin } from "../../store/node-id.js";
import { NodeTable } from "../../store/node-table.js";
import { windowLevel } from "../../store/range-workspace.js";
import type { Store } from "../../store/store.js";

/** The store's tables of what a square becomes: for each quadrant halfway, and from an even or an odd generation. */
const HALFWAY = [{}, {}, {}, {}];
const NEXT = [{}, {}];
/** What one step costs outside the core, in new nodes. */
const STEP_WORK = 50;

/** The squares around some watched cells. It pins those in `held`, and must be disposed of. */
export class Cones implements Pin {
  readonly store: Store;
  /** Squares of this level are stepped a generation at a time. They last an even number, which B0 rules need. */
  readonly baseLevel: number;
  /** The top-left cell of the centre of every outermost square. It stays, so that the same squares come up again. */
  readonly origin: Pick<Rect, "x" | "y">;
  /** The least level of a square whose centre holds all the watched cells. */
  readonly leastLevel: number;
  readonly held: NodeId[] = [];
  readonly pauses = new PauseCounter();
  private readonly table: NodeTable;
  private collectionsSeen = 0;

  /** `watched` is the box around the cells. The squares line up with the nodes of `tree`, and so share their results. */
  constructor(tree: Tree, watched: Rect) {
    const { store } = tree;
    const { rule, leaves, budget } = store;
    const unit = side(tree.level);
    const y = tree.y + divideDown(watched.y - tree.y, unit) * unit;
    const x = tree.x + divideDown(watched.x - tree.x, unit) * unit;
    // The core takes the top-left cell of every node to be a triangle that points the same way.
    this.origin = { x: isTriangular(rule) ? x - ((x + y) & 1n) : x, y };
    const extent = greatest(watched.x + watched.width - this.origin.x, watched.y + watched.height - y);
    const smallestStepped = rule.kernel.kind === "range" ? windowLevel(rule.kernel) : 0;
    this.store = store;
    this.baseLevel = Math.max(leaves.level + 2, reachLog2(rule.reach) + 3, smallestStepped);
    this.leastLevel = Math.max(this.baseLevel, bitLength(extent - 1n) + 1);
    checkLevel(this.leastLevel);
    this.table = new NodeTable(budget, 4);
    budget.caches.add(this.table);
    store.pins.add(this);
  }

  /** For facts about squares. It is emptied when the store is collected, so it must be fetched anew after any step. */
  get memo(): NodeTable {
    const { collectionsBegun } = this.store.collector;
    if (collectionsBegun !== this.collectionsSeen) this.table.clear();
    this.collectionsSeen = collectionsBegun;
    return this.table;
  }

  roots(): NodeId[] {
    return this.held;
  }

  dispose(): void {
    this.table.clear();
    this.store.budget.caches.delete(this.table);
    this.store.pins.delete(this);
  }

  /** The generations for which a square of `level` decides its centre. */
  duration(level: number): bigint {
    return side(level - 2 - reachLog2(this.store.rule.reach));
  }

  /** The level of the outermost square that lasts so many generations. */
  levelFor(generations: bigint): number {
    return Math.max(this.leastLevel, bitLength(generations - 1n) + 2 + reachLog2(this.store.rule.reach));
  }

  /** The part of a pinned tree that lies in the centre of the outermost square of `level`. It is held. */
  *centreOf(tree: Tree, level: number): Work<NodeId> {
    return yield* this.cut(tree, 0n, level - 1);
  }

  /** The outermost square of a world, whose generation must be even under B0. It is held. */
  *squareOf(world: World, level: number): Work<NodeId> {
    world.experience.used.add("hashlife");
    this.store.budget.trimCaches();
    return yield* this.cut(yield* world.toTree(), side(level - 2), level);
  }

  /** One quadrant of a square's centre. */
  inCentre(square: NodeId, quadrant: number): NodeId {
    return this.store.child(this.store.child(square, quadrant), 3 - quadrant);
  }

  /** The square around one quadrant of the centre of a held square. It is not held. */
  now(square: NodeId, quadrant: number): NodeId {
    const { store } = this;
    const centre = (q: number): NodeId => this.joinEach((i) => this.inCentre(this.ninth(square, quadrant, q), i));
    return store.retryAfterCollectingSync(() => this.joinEach(centre));
  }

  /** The same, halfway through the square's time. */
  *halfway(square: NodeId, level: number, quadrant: number): Work<NodeId> {
    const { store, held } = this;
    const known = this.recall(HALFWAY[quadrant], square);
    if (known !== undefined) return known;
    const log2 = bitLength(this.duration(level - 1)) - 1;
    for (let q = 0; q < 4; q++) {
      const ninth = store.retryAfterCollectingSync(() => this.ninth(square, quadrant, q));
      held.push(yield* this.step(ninth, level - 1, log2, false));
    }
    const result = store.retryAfterCollectingSync(() => this.joinEach((q) => held[held.length - 4 + q]));
    held.length -= 4;
    store.table(HALFWAY[quadrant]).add(result, level, square);
    return result;
  }

  /**
   * A held square of the base level one generation on, as if nothing lay around it. What that gets wrong spreads inwards
   * from the edges, and does not reach the centre within the square's time, of which `age` generations have passed.
   */
  *next(square: NodeId, age: number): Work<NodeId> {
    const { store, baseLevel: level } = this;
    const odd = alternates(store.rule) && age % 2 === 1;
    const known = this.recall(NEXT[Number(odd)], square);
    if (known !== undefined) return known;
    const around = store.retryAfterCollectingSync(() => padded({ store, node: square, level, x: 0n, y: 0n }, 1));
    const result = yield* this.step(around.node, level + 1, 0, odd);
    store.table(NEXT[Number(odd)]).add(result, 1, square);
    return result;
  }

  private recall(subject: object, square: NodeId): NodeId | undefined {
    // Another job may have left a collection half done, which is about to free the answer.
    this.store.collector.finish();
    return square === 0 ? 0 : this.store.table(subject).get(square);
  }

  private *cut(tree: Tree, margin: bigint, level: number): Work<NodeId> {
    const { x, y } = this.origin;
    const { node } = yield* this.store.retryAfterCollecting(() => alignTo(tree, x - margin, y - margin, level));
    this.held.push(node);
    return node;
  }

  private *step(node: NodeId, level: number, log2: number, odd: boolean): Work<NodeId> {
    spend(STEP_WORK);
    if (this.pauses.isDue(STEP_WORK)) {
      this.held.push(node);
      yield;
      this.held.pop();
    }
    return (yield* stepperOf(this.store).step({ nodes: [node], level, log2, odd })) as NodeId;
  }

  /** Of the nine overlapping squares of half the width, one of the four whose centres surround a quadrant of the centre. */
  private ninth(square: NodeId, quadrant: number, which: number): NodeId {
    const { store } = this;
    return this.joinEach((q) => {
      const column = (quadrant & 1) + (which & 1) + (q & 1);
      const row = (quadrant >> 1) + (which >> 1) + (q >> 1);
      return store.child(store.child(square, (column >> 1) + (row & 2)), (column & 1) + 2 * (row & 1));
    });
  }

  private joinEach(quadrant: (q: number) => NodeId): NodeId {
    return this.store.join(quadrant(0), quadrant(1), quadrant(2), quadrant(3));
  }
}
