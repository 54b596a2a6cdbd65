import { host } from "../base/host.js";
import { NEXT_PIECE, STOP, SWEEP_END } from "../core/store/layout.js";
import type { Kernel } from "../rules/model/rule.js";
import type { Arena, PageRange, PagesAhead } from "./arena.js";
import type { SweepTask, Task } from "./core.js";
import * as helper from "./helper.js";

/** A sweep of fewer slots is over before a helper wakes. */
const SHARED_SWEEP_SLOTS = 1 << 16;

/**
 * The helper threads of one store. They run only inside `alongside`, so at all other times the store is the main
 * thread's alone, and may grow, be collected or be read. Threads are only ever a gain: if they cannot be had, or one
 * fails, the store goes on without them.
 */
export class Workers {
  /** How often a helper has failed in a task. What it was doing may be half done. */
  failures = 0;
  private readonly mailboxes: Int32Array[] = [];
  private isAlone: boolean;
  private threadsElsewhere = 1;
  /** The pages up to which `whileTouching` has got. */
  private readonly touched = { slots: 0, index: 0 };

  constructor(
    private readonly arena: Arena,
    private readonly kernel: Kernel,
    private readonly threads: number,
  ) {
    this.isAlone = threads === 1;
  }

  /** How many threads have taken part in a task, this one included. */
  get threadsUsed(): number {
    const helpers = this.mailboxes.filter((mailbox) => mailbox[helper.HAS_WORKED] !== 0).length;
    return Math.max(this.threadsElsewhere, 1 + helpers);
  }

  /** For an algorithm with a memory and helpers of its own: so many threads have worked there at once. */
  countThreads(threads: number): void {
    this.threadsElsewhere = Math.max(this.threadsElsewhere, threads);
  }

  /** Moves the store to a shared memory, if there are to be threads. That is a copy, best made while it is small. */
  prepare(): boolean {
    if (this.isAlone || !host.threads) return false;
    this.isAlone = !this.arena.isShared && !this.arena.moveToNewMemory(host.threads.core);
    return !this.isAlone && (this.arena.plan.threads === this.threads || this.arena.enlarge({ threads: this.threads }));
  }

  /** Starts any of the first `helpers` that are missing, and does not wait for them. */
  start(helpers = this.threads - 1): void {
    if (!this.prepare()) return;
    for (let i = 0; i < helpers; i++) {
      if (this.mailboxes[i] && Atomics.load(this.mailboxes[i], helper.STATE) !== helper.GONE) continue;
      const mailbox = new Int32Array(new SharedArrayBuffer(4 * helper.MAILBOX_WORDS));
      mailbox[helper.HAS_WORKED] = this.mailboxes[i]?.[helper.HAS_WORKED] ?? 0;
      this.mailboxes[i] = mailbox;
      const { module, memory } = this.arena;
      const orders: helper.HelperOrders = { module, memory, kernel: this.kernel, mailbox, thread: i + 1 };
      host.threads?.start(orders);
    }
  }

  /** Runs `own` while every idle helper does `task`, and returns once they have all stopped. */
  alongside<T>(task: Task, own: () => T): T {
    if (!this.hasHelpers) return own();
    this.arena.setThreaded(true);
    return this.whileAssigned(this.mailboxes, task, own);
  }

  /** Runs `own` while one helper has the system map pages that will soon be needed. `own` has the store to itself. */
  whileTouching<T>(pagesAhead: () => PagesAhead, own: () => T): T {
    if (!this.hasHelpers) return own();
    const ahead = pagesAhead();
    const pages = (part: keyof PagesAhead): PageRange => ({
      from: Math.max(this.touched[part], ahead[part]?.from ?? 0),
      to: ahead[part]?.to ?? 0,
    });
    const part = pages("index").from < pages("index").to ? "index" : "slots";
    this.arena.set(NEXT_PIECE, pages(part).from);
    this.arena.set(SWEEP_END, pages(part).to);
    const result = this.whileAssigned(this.mailboxes.slice(0, 1), "touchPage", own);
    this.touched[part] = this.arena.get(NEXT_PIECE);
    return result;
  }

  /** Sweeps a range of slots, with whatever help there is. */
  sweep(task: SweepTask, from: number, to: number): void {
    const own = (): void => this.arena.core[task]();
    this.arena.set(NEXT_PIECE, from);
    this.arena.set(SWEEP_END, to);
    if (to - from < SHARED_SWEEP_SLOTS) own();
    else this.alongside(task, own);
  }

  private get hasHelpers(): boolean {
    return !this.isAlone && this.mailboxes.length > 0;
  }

  private whileAssigned<T>(mailboxes: readonly Int32Array[], task: Task, own: () => T): T {
    mailboxes.forEach((mailbox, i) => {
      mailbox[helper.TASK] = Object.keys(this.arena.core).indexOf(task);
      mailbox[helper.AREA] = this.arena.area(i + 1);
      helper.assign(mailbox, this.arena.pages);
    });
    try {
      return own();
    } finally {
      this.recall();
    }
  }

  private recall(): void {
    Atomics.store(this.arena.words, STOP / 4, 1);
    const outcome = helper.recall(this.mailboxes);
    if (outcome !== "stopped") {
      this.isAlone = true;
      this.failures++;
    }
    // A silent helper may only be frozen, so the store leaves the memory that it could still write to.
    if (outcome === "silent") this.arena.moveToNewMemory();
    this.arena.set(STOP, 0);
    this.arena.setThreaded(false);
  }
}
