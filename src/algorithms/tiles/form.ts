// Tiles as a world's form. A form never changes, yet a board is stepped in place: so a board belongs to one form at a
// time, and is handed on to the next. If some other world still holds the old form, that first becomes a quadtree.
import { complete, spend, type Work } from "../../base/job.js";
import { BOUNDS } from "../../core/tiles/layout.js";
import { bounds } from "../../pattern/bounds.js";
import { copyTo } from "../../pattern/copy.js";
import { fingerprint } from "../../pattern/fingerprint.js";
import { population } from "../../pattern/population.js";
import type { Rect, Tree } from "../../pattern/tree.js";
import type { Cache } from "../../store/memory-budget.js";
import type { NodeId } from "../../store/node-id.js";
import type { Store } from "../../store/store.js";
import type { Form } from "../seam/form.js";
import { Board } from "./board.js";
import type { TileKind } from "./kinds/kind.js";
import { stateCountsOn } from "./state-counts.js";
import { Unloader } from "./trees.js";

export class TileForm implements Form {
  readonly store: Store;
  /** Absent once the form has handed it on. */
  board?: Board;
  private tree?: Tree;
  private holders = 0;

  constructor(
    board: Board,
    private readonly boards: Boards,
  ) {
    this.store = board.store;
    this.board = board;
    boards.owners.set(board, this);
  }

  /** Whether more than one world holds it. */
  get isShared(): boolean {
    return this.holders > 1;
  }

  get isEmpty(): boolean {
    return this.board ? this.board.engine.isEmpty() !== 0 : this.frozen.node === 0;
  }

  countHolder(change: 1 | -1): void {
    this.holders += change;
    if (this.holders === 0 && this.board) this.boards.giveBack(this.handOn());
  }

  roots(): NodeId[] {
    return this.tree ? [this.tree.node] : [];
  }

  *toTree(store: Store): Work<Tree> {
    if (this.board && !(this.tree && store === this.store)) {
      const unloader = new Unloader(this.board, store);
      const work = unloader.build();
      // During a pause another job may take the board, but not before it has made the tree itself.
      for (let next = work.next(); ; next = work.next()) {
        if (next.done) {
          spend(unloader.work);
          this.boards.unloadingWork += unloader.work;
          if (store === this.store) this.tree = next.value;
          return next.value;
        }
        yield;
        if (!this.board) break;
      }
    }
    return store === this.store ? this.frozen : yield* copyTo(store, this.frozen, (state) => state);
  }

  /** Makes the tree, which the form then keeps pinned. */
  freeze(): Work<Tree> {
    return this.store.retryAfterCollecting(() => this.toTree(this.store));
  }

  /** Gives up the board. The form must have been frozen, unless no world will read it again. */
  handOn(): Board {
    const board = this.board as Board;
    this.board = undefined;
    return board;
  }

  *population(): Work<bigint> {
    return this.board ? BigInt(this.board.engine.population()) : yield* population(this.frozen);
  }

  *stateCounts(): Work<bigint[] | undefined> {
    return this.board && (yield* stateCountsOn(this.board, () => this.board !== undefined));
  }

  bounds(): Rect | null {
    if (!this.board) return bounds(this.frozen);
    const { engine, memory, origin } = this.board;
    if (!engine.findBounds()) return null;
    const [left, right, top, bottom] = Array.from(new Float64Array(memory.buffer, BOUNDS, 4), BigInt);
    return { x: origin.x + left, y: origin.y + top, width: right - left + 1n, height: bottom - top + 1n };
  }

  *fingerprint(corner: Rect): Work<number> {
    return yield* fingerprint([yield* this.freeze()], corner);
  }

  private get frozen(): Tree {
    if (!this.tree) throw new Error("tiles were read after their world had been disposed of");
    return this.tree;
  }
}

/**
 * The boards of one store. Each has a memory of its own, so they are kept few: one for each jump that is under way, and
 * the last that was used.
 */
export class Boards implements Cache {
  readonly owners = new Map<Board, TileForm>();
  /** What making trees from them has cost since this was last taken, in new nodes. */
  unloadingWork = 0;
  private spare?: Board;

  constructor(private readonly store: Store) {
    store.budget.caches.add(this);
  }

  get bytes(): number {
    return this.spare?.bytes ?? 0;
  }

  clear(): void {
    this.spare?.dispose();
    this.spare = undefined;
  }

  takeUnloadingWork(): number {
    const work = this.unloadingWork;
    this.unloadingWork = 0;
    return work;
  }

  /** A board for a jump to fill. Forms that are at rest give up theirs. */
  take(kind: TileKind): Board {
    for (const [board, form] of this.owners) {
      if (board.user) continue;
      complete(form.freeze());
      this.giveBack(form.handOn());
    }
    const board = this.spare ?? new Board(this.store, kind);
    this.spare = undefined;
    return board;
  }

  giveBack(board: Board): void {
    this.owners.delete(board);
    this.clear();
    board.user = undefined;
    if (board.isSpoilt) board.dispose();
    else this.spare = board;
  }

  /** For a store that is disposed of. */
  dispose(): void {
    for (const form of this.owners.values()) this.giveBack(form.handOn());
    this.clear();
    this.store.budget.caches.delete(this);
  }
}

const boardsByStore = new WeakMap<Store, Boards>();

export function boardsOf(store: Store): Boards {
  let boards = boardsByStore.get(store);
  if (!boards) {
    boards = new Boards(store);
    boardsByStore.set(store, boards);
    store.dependents.add(boards);
  }
  return boards;
}
