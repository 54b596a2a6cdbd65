import type { Binary } from "./binary.js";

/** What the platform offers beyond plain JavaScript. The defaults suit any web page; src/node fills in the rest. */
export interface Host {
  defaultMemory(): number;
  defaultThreads(): number;
  /** Milliseconds. Time limits, slices of work and the pace of jumps read only this clock, so a test can set it. */
  now(): number;
  /** Throws a RangeError if the output would be longer than `maxLength`. */
  gunzip?(bytes: Uint8Array, maxLength: number): Uint8Array;
  /** Lets timers, input and signals be handled. */
  yieldToEventLoop(): Promise<void>;
  threads?: {
    /** The core as compiled for a shared memory. */
    readonly core: Binary;
    /** Likewise, the module for tiles. */
    readonly tiles: Binary;
    /** Starts a thread that passes `orders` to `help` in store/helper.ts, or to `helpTiles` if they have a shape. */
    start(orders: object): void;
  };
}

export const host: Host = {
  defaultMemory: (): number => 2 ** 30,
  defaultThreads: (): number => 1,
  now: (): number => performance.now(),
  // A message, since browsers hold a chain of timers to one in 4 ms, and to one a second in a hidden tab.
  yieldToEventLoop: (): Promise<void> =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = (): void => {
        port1.close();
        resolve();
      };
      port2.postMessage(null);
    }),
};
