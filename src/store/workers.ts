import { host } from "../base/host.js";
import { NEXT_PIECE, STOP, SWEEP_END } from "../core/store/layout.js";
import type { Kernel } from "../rules/model/rule.js";
import type { Arena } from "./arena.js";
import * as helper from "./helper.js";

/** A sweep of fewer cells is over before a helper wakes. */
const SHARED_SWEEP_CELLS = 1 << 16;

/**
 * The helper threads of one store. They run only inside `alongside`, so at all other times the store is the main
 * thread's alone, and may grow, be collected or be read.
 */
export class Workers {
  private readonly mailboxes: Int32Array[] = [];

  constructor(
    private readonly arena: Arena,
    private readonly kernel: Kernel,
    readonly threads: number,
  ) {}

  /** How many threads have taken part in a step, this one included. */
  get threadsUsed(): number {
    return 1 + this.mailboxes.filter((mailbox) => mailbox[helper.HAS_STEPPED] !== 0).length;
  }

  /** Moves the store to a shared memory, if there are to be threads. That is a copy, best made while it is small. */
  prepare(): boolean {
    if (this.threads === 1 || !host.threads) return false;
    if (!this.arena.shared) this.arena.share(host.threads.core);
    return this.arena.plan.threads === this.threads || this.arena.enlarge({ threads: this.threads });
  }

  /** Starts any helpers that are missing, and does not wait for them. */
  start(): void {
    if (!this.prepare()) return;
    for (let i = 0; i < this.threads - 1; i++) {
      if (this.mailboxes[i] && Atomics.load(this.mailboxes[i], helper.STATE) !== helper.GONE) continue;
      const mailbox = new Int32Array(new SharedArrayBuffer(4 * helper.MAILBOX_WORDS));
      this.mailboxes[i] = mailbox;
      const { module, memory } = this.arena;
      host.threads?.start({ module, memory, kernel: this.kernel, mailbox, thread: i + 1 });
    }
  }

  /** Runs `own` while every idle helper does `task`, and returns once they have all stopped. */
  alongside<T>(task: number, own: () => T): T {
    if (this.mailboxes.length === 0) return own();
    this.arena.setThreaded(true);
    this.mailboxes.forEach((mailbox, i) => {
      mailbox[helper.TASK] = task;
      mailbox[helper.AREA] = this.arena.area(i + 1);
      mailbox[helper.PAGES] = this.arena.plan.pages;
      Atomics.compareExchange(mailbox, helper.STATE, helper.IDLE, helper.ASSIGNED);
      Atomics.notify(mailbox, helper.STATE);
    });
    try {
      return own();
    } finally {
      this.recall();
    }
  }

  /** Sweeps a range of cells, with whatever help there is. */
  sweep(task: number, from: number, to: number): void {
    const own = (): void => helper.sweep(this.arena.core, task);
    this.arena.set(NEXT_PIECE, from);
    this.arena.set(SWEEP_END, to);
    if (to - from < SHARED_SWEEP_CELLS) own();
    else this.alongside(task, own);
  }

  private recall(): void {
    Atomics.store(this.arena.words, STOP / 4, 1);
    for (const mailbox of this.mailboxes) {
      Atomics.compareExchange(mailbox, helper.STATE, helper.ASSIGNED, helper.IDLE);
      while (Atomics.load(mailbox, helper.STATE) === helper.WORKING) {
        Atomics.wait(mailbox, helper.STATE, helper.WORKING);
      }
    }
    Atomics.store(this.arena.words, STOP / 4, 0);
    this.arena.setThreaded(false);
    if (this.mailboxes.some((mailbox) => Atomics.load(mailbox, helper.STATE) === helper.FAILED)) {
      throw new Error("a helper thread has failed; one thread may get further");
    }
  }
}
