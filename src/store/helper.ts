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

/** The whole life of a helper thread. */
export function help({ module, memory, kernel, mailbox, thread }: HelperOrders): void {
  const core = new Core(module, memory, workspaceFor(kernel), thread);
  const tasks = Object.keys(core.exports) as Task[];

  function work(): void {
    // This thread learns that another has grown the memory only when it asks.
    if (memory.buffer.byteLength !== PAGE_BYTES * mailbox[PAGES]) memory.grow(0);
    const words = new Int32Array(memory.buffer);
    core.attach(mailbox[AREA] >>> 0);
    mailbox[HAS_WORKED] = 1;
    const task: () => unknown = core.exports[tasks[mailbox[TASK]]];
    while (task() && Atomics.load(words, STOP / 4) === 0);
  }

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
      work();
    } catch (error) {
      announce(FAILED);
      throw error;
    }
    announce(IDLE);
  }
}
