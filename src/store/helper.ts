// A helper thread, and the mailbox through which the main thread sets it to work.

import { AREA_LEVEL, PAGE_BYTES, PAUSED, ROOT_LEVEL, STOP } from "../core/store/layout.js";
import type { Kernel } from "../rules/model/rule.js";
import { Core, type CoreExports, decisionTreeFor } from "./core.js";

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
export const TASK = 1;
export const AREA = 2;
export const PAGES = 3;
export const HAS_STEPPED = 4;
export const MAILBOX_WORDS = 5;

// Its states, after the 0 that it has while the thread starts.
// Either side leaves IDLE and ASSIGNED only by compare-and-swap, so a task is taken or withdrawn, never both.
export const IDLE = 1;
export const ASSIGNED = 2;
export const WORKING = 3;
export const GONE = 4;
export const FAILED = 5;

// Its tasks.
export const STEP = 0;
export const CLEAR_INDEX = 1;
export const REINDEX = 2;
export const REINDEX_COLLECTED = 3;

/** A helper keeps its store's memory alive, so it leaves when it has had no work for this long. */
const IDLE_MILLISECONDS = 2000;
/** V8 swaps in optimised code only between calls, so even a helper returns from the core now and then. */
const EFFORT = 20_000;

/** Does this thread's share of a sweep over the whole store. */
export function sweep(core: CoreExports, task: number): void {
  if (task === CLEAR_INDEX) core.clearIndex();
  else core.reindex(task === REINDEX_COLLECTED);
}

/** The whole life of a helper thread. */
export function help({ module, memory, kernel, mailbox, thread }: HelperOrders): void {
  const core = new Core(module, memory, decisionTreeFor(kernel), thread);

  function step(area: number): void {
    const words = new Int32Array(memory.buffer);
    mailbox[HAS_STEPPED] = 1;
    if (words[(area + AREA_LEVEL) / 4] > words[ROOT_LEVEL / 4]) core.exports.begin();
    while (core.exports.run(EFFORT) === PAUSED && Atomics.load(words, STOP / 4) === 0);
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
      const area = mailbox[AREA] >>> 0;
      // This thread learns that another has grown the memory only when it asks.
      if (memory.buffer.byteLength !== PAGE_BYTES * mailbox[PAGES]) memory.grow(0);
      core.attach(area);
      if (mailbox[TASK] === STEP) step(area);
      else sweep(core.exports, mailbox[TASK]);
    } catch (error) {
      announce(FAILED);
      throw error;
    }
    announce(IDLE);
  }
}
