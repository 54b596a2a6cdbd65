// Threads for a board. They are the store's kind of helper, with the same mailbox, but they work in the board's memory.
import { host } from "../../base/host.js";
import { PAGE_BYTES } from "../../core/store/layout.js";
import { STALLED, STOP } from "../../core/tiles/layout.js";
import { compile } from "../../store/core.js";
import * as helper from "../../store/helper.js";
import type { Board } from "./board.js";
import { newEngine, type Shape } from "./engine.js";

/** Threads meet after every generation. Each should have this much to do in one, in new nodes: some ten microseconds. */
const WORK_PER_THREAD = 100;
/** Helpers start once the work done and expected reaches this, in new nodes. Starting one costs about 200,000. */
const WORK_FOR_THREADS = 3_000_000;
/** A soup calms down, so the work expected counts at most this many more generations at the present cost. */
const GENERATIONS_IN_PROSPECT = 2000;

export interface TileOrders {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly shape: Shape;
  readonly mailbox: Int32Array;
  readonly thread: number;
}

/** The whole life of a board's helper thread. */
export function helpTiles({ module, memory, shape, mailbox, thread }: TileOrders): void {
  const engine = newEngine(module, memory, shape, thread);
  helper.serve(mailbox, memory, () => engine.help(thread));
}

/** The helpers of one board. They are only ever a gain: if they cannot be had, or one fails, the run goes on alone. */
export class TileHelpers {
  private readonly mailboxes: Int32Array[] = [];
  private isAlone = false;
  private work = 0;
  /** How many the next run can keep busy. */
  private wanted = 0;

  constructor(private readonly board: Board) {}

  /** Takes note of a slice that has been run, with so many generations of the jump still to come. */
  note(work: number, generations: number, remaining: number): void {
    const { shape, count, chunk } = this.board;
    const perGeneration = work / Math.max(1, generations);
    this.work += work;
    const threads = Math.min(shape.threads, perGeneration / WORK_PER_THREAD, count / chunk / 2);
    const isWorthIt = this.work + perGeneration * Math.min(remaining, GENERATIONS_IN_PROSPECT) >= WORK_FOR_THREADS;
    this.wanted = isWorthIt ? Math.max(0, Math.floor(threads) - 1) : 0;
  }

  /** The engine's `run`. If a helper fails in it, the board is spoilt. */
  run(until: number, effort: number): number {
    const { board } = this;
    if (!this.start()) return board.engine.run(until, effort, 0);
    const mailboxes = this.mailboxes.slice(0, this.wanted);
    board.set(STOP, 0);
    for (const mailbox of mailboxes) helper.assign(mailbox, board.memory.buffer.byteLength / PAGE_BYTES);
    let status = STALLED;
    try {
      status = board.engine.run(until, effort * (1 + this.wanted), this.wanted);
    } finally {
      Atomics.store(board.words, STOP / 4, 1);
      if (helper.recall(mailboxes) !== "stopped" || status === STALLED) this.giveUp();
    }
    board.store.workers.countThreads(1 + mailboxes.filter((mailbox) => mailbox[helper.HAS_WORKED] !== 0).length);
    return status;
  }

  /** Starts the helpers that are wanted and missing, and does not wait for them. False if there are to be none. */
  private start(): boolean {
    const { board } = this;
    if (this.wanted === 0 || this.isAlone || failedStores.has(board.store) || !host.threads) return false;
    this.isAlone = this.mailboxes.length === 0 && !board.share(compile(host.threads.tiles));
    for (let i = 0; i < this.wanted && !this.isAlone; i++) {
      if (this.mailboxes[i] && Atomics.load(this.mailboxes[i], helper.STATE) !== helper.GONE) continue;
      this.mailboxes[i] = new Int32Array(new SharedArrayBuffer(4 * helper.MAILBOX_WORDS));
      const { module, memory, shape } = board;
      const orders: TileOrders = { module, memory, shape, mailbox: this.mailboxes[i], thread: i + 1 };
      host.threads?.start(orders);
    }
    return !this.isAlone;
  }

  /** Helpers write only the next generation, so the present one is whole, and goes on from a new board. */
  private giveUp(): void {
    this.board.isSpoilt = true;
    failedStores.add(this.board.store);
  }
}

const failedStores = new WeakSet<object>();
const helpersByBoard = new WeakMap<Board, TileHelpers>();

export function helpersOf(board: Board): TileHelpers {
  const helpers = helpersByBoard.get(board) ?? new TileHelpers(board);
  helpersByBoard.set(board, helpers);
  return helpers;
}
