// A helper thread, and the mailbox through which the main thread sets it to work.

import { PAGE_BYTES, STOP } from "../core/store/layout.js";
import type { Kernel } from "../rules/model/rule.js";
import { Core, type Task, workspaceFor } from "./core.js";

/** All that a helper thread needs in order to join in. */
export interface HelperOrders {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly kernel: Kernel;
  readonly mailbox: Int32Array;
  readonly thread: number;
}

// The words of a mailbox.
export const STATE = 0;
/** The position of the task among the core's exports. */
export const TASK = 1;
export const AREA = 2;
export const PAGES = 3;
export const HAS_WORKED = 4;
export const MAILBOX_WORDS = 5;

// Its states, after the 0 that it has while the thread starts.
// Either side leaves IDLE and ASSIGNED only by compare-and-swap, so a task is taken or withdrawn, never both.
export const IDLE = 1;
export const ASSIGNED = 2;
export const WORKING = 3;
export const GONE = 4;
export const FAILED = 5;

/** A helper keeps its store's memory alive, so it leaves when it has had no work for this long. */
const IDLE_MILLISECONDS = 2000;
/**
 * A helper stops within milliseconds of being asked. One that has not after this many waits is taken for dead. Waits
 * are counted, and not seconds, so that a machine that has been asleep does not blame its helpers.
 */
const MOST_WAITS = 100;
const WAIT_MILLISECONDS = 50;

/** The whole life of a helper thread. */
export function help({ module, memory, kernel, mailbox, thread }: HelperOrders): void {
  const core = new Core(module, memory, kernel, workspaceFor(kernel), thread);
  const tasks = Object.keys(core.exports) as Task[];

  serve(mailbox, memory, () => {
    const words = new Int32Array(memory.buffer);
    core.attach(mailbox[AREA] >>> 0);
    const task: () => unknown = core.exports[tasks[mailbox[TASK]]];
    while (task() && Atomics.load(words, STOP / 4) === 0);
  });
}

/** A helper's side of the mailbox: it does `work` each time that it is assigned, until it has been idle for long. */
export function serve(mailbox: Int32Array, memory: WebAssembly.Memory, work: () => void): void {
  function announce(state: number): void {
    Atomics.store(mailbox, STATE, state);
    Atomics.notify(mailbox, STATE);
  }

  announce(IDLE);
  for (;;) {
    const timedOut = Atomics.wait(mailbox, STATE, IDLE, IDLE_MILLISECONDS) === "timed-out";
    if (timedOut && Atomics.compareExchange(mailbox, STATE, IDLE, GONE) === IDLE) return;
    if (Atomics.compareExchange(mailbox, STATE, ASSIGNED, WORKING) !== ASSIGNED) continue;
    try {
      // This thread learns that another has grown the memory only when it asks.
      if (memory.buffer.byteLength !== PAGE_BYTES * mailbox[PAGES]) memory.grow(0);
      mailbox[HAS_WORKED] = 1;
      work();
    } catch (error) {
      announce(FAILED);
      throw error;
    }
    announce(IDLE);
  }
}

/** Sets a helper to work if it is idle, in a memory of so many pages. */
export function assign(mailbox: Int32Array, pages: number): void {
  mailbox[PAGES] = pages;
  Atomics.compareExchange(mailbox, STATE, IDLE, ASSIGNED);
  Atomics.notify(mailbox, STATE);
}

/** Waits for helpers that have been told to stop, and gives the worst that has become of any. */
export function recall(mailboxes: readonly Int32Array[]): "stopped" | "failed" | "silent" {
  const isIn = (state: number) => (mailbox: Int32Array) => Atomics.load(mailbox, STATE) === state;
  for (const mailbox of mailboxes) {
    Atomics.compareExchange(mailbox, STATE, ASSIGNED, IDLE);
    for (let waits = 0; waits < MOST_WAITS && isIn(WORKING)(mailbox); waits++) {
      Atomics.wait(mailbox, STATE, WORKING, WAIT_MILLISECONDS);
    }
  }
  if (mailboxes.some(isIn(WORKING))) return "silent";
  return mailboxes.some(isIn(FAILED)) ? "failed" : "stopped";
}
