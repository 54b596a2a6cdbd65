import { spend, type Work } from "../../base/job.js";
import * as layout from "../../core/tiles/layout.js";
import { type Fold, fold } from "../../pattern/walk.js";
import type { Algorithm, Leg } from "../seam/algorithm.js";
import { World } from "../seam/world.js";
import type { Board } from "./board.js";
import { boardsOf, TileForm } from "./form.js";
import { helpersOf } from "./helpers.js";
import type { TileKind } from "./kinds/kind.js";
import { kindFor } from "./kinds/kinds.js";
import { link } from "./links.js";
import { linedUp, load, MOST_AGE } from "./trees.js";

/** In new nodes: a slice between two pauses, which is some milliseconds; a call of the engine; a generation; a link. */
const SLICE_WORK = 30_000;
const CALL_WORK = 8;
const GENERATION_WORK = 0.4;
const LINK_WORK = 10;
/** Each generation looks through a map with a byte for every tile. */
const WORK_PER_SLEEPER = 1 / 1500;

const tileCounts: Fold[] = [];

/** The fold that counts a tree's nodes of `level` that are not empty. */
function tileCount(level: number): Fold {
  tileCounts[level] ??= { leaf: () => 1, join: (nw, ne, sw, se, at) => (at <= level ? 1 : nw + ne + sw + se) };
  return tileCounts[level];
}

/** Puts a world that is not empty on a board. */
function* putOnBoard(world: World, mostBytes: number): Work<void> {
  const { store } = world;
  const kind = kindFor(store.rule.kernel) as TileKind;
  const boards = boardsOf(store);
  const cells = new World(yield* world.toTree(), world.generation);
  try {
    yield* cells.update((tree) => linedUp(tree, kind.level));
    const tiles = yield* fold(cells.tree, tileCount(kind.level));
    if (tiles >= 2 ** 28) throw store.budget.outOfMemory();
    const board = boards.take(kind);
    board.mostBytes = mostBytes;
    try {
      yield* load(board, cells.tree, tiles, world.odd);
      world.form = new TileForm(board, boards);
    } finally {
      if (!boards.owners.has(board)) boards.giveBack(board);
    }
  } finally {
    cells.dispose();
  }
}

/** The board that a world is on, if it can go on from there. */
export function boardOf(world: World): Board | undefined {
  const board = world.form instanceof TileForm ? world.form.board : undefined;
  if (!board || board.isSpoilt || board.get(layout.AGE) >= MOST_AGE) return undefined;
  // A universe's generation can be set, and with it which of a B0 rule's tables comes next.
  return world.alternates && world.odd !== (board.get(layout.ODD) === 1) ? undefined : board;
}

/** Runs a world's board for about so much work, or up to `target`. No other world may need its present form's board. */
function runSlice(world: World, board: Board, target: bigint, work: number): void {
  world.form = new TileForm((world.form as TileForm).handOn(), boardsOf(board.store));
  const helpers = helpersOf(board);
  const start = board.get(layout.AGE);
  let left = work;
  for (
    let status = layout.DONE;
    status !== layout.PAUSED && left > 0 && world.generation < target && boardOf(world);
  ) {
    const period = board.get(layout.PERIOD);
    if (period !== 0) world.generation = target - ((target - world.generation) % BigInt(period));
    const age = board.get(layout.AGE);
    const until = Math.min(MOST_AGE, age + Number(target - world.generation));
    status = helpers.run(until, Math.ceil(left / board.cost));
    const generations = board.get(layout.AGE) - age;
    world.generation += BigInt(generations);
    let spent = CALL_WORK + board.cost * board.get(layout.TILES_STEPPED);
    spent += generations * (GENERATION_WORK + WORK_PER_SLEEPER * board.get(layout.USED));
    board.set(layout.TILES_STEPPED, 0);
    if (status === layout.FULL) board.makeRoom(8);
    if (status === layout.UNLINKED) spent += LINK_WORK * link(board, board.engine.lastPending());
    spend(spent);
    left -= spent;
  }
  helpers.note(work - left, board.get(layout.AGE) - start, Number(target - world.generation));
}

/** The algorithm's `advance`, on a board of at most so many bytes. */
export function* advanceOnTiles(
  world: World,
  { target, isSuperseded }: Pick<Leg, "target" | "isSuperseded">,
  mostBytes = Number.POSITIVE_INFINITY,
): Work<void> {
  const user = {};
  let board: Board | undefined;
  const leaveBoard = (): void => {
    if (board?.user === user) board.user = undefined;
  };
  try {
    while (world.generation < target) {
      leaveBoard();
      board = boardOf(world);
      if (!board) {
        if (world.isEmpty) world.generation = target;
        else yield* putOnBoard(world, mostBytes);
        continue;
      }
      const form = world.form as TileForm;
      if (form.isShared) yield* form.freeze();
      // A clone's jump may have taken the board meanwhile.
      if (form.board !== board) continue;
      board.user = user;
      board.mostBytes = mostBytes;
      runSlice(world, board, target, SLICE_WORK);
      if (world.generation === target || isSuperseded()) return;
      yield;
    }
  } finally {
    leaveBoard();
  }
}

/** Steps every cell that may change, a generation at a time, and remembers nothing. docs/tiles.md explains it. */
export const TILES: Algorithm = {
  name: "tiles",
  refusal: ({ kernel }) => (kindFor(kernel) ? undefined : "it has no kernel for that family of rules"),
  advance: advanceOnTiles,
};
