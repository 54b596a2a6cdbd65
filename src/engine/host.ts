import type { Kernel } from "../rules/rule.js";

/** All that a helper thread needs in order to join in. */
export interface HelperOrders {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly kernel: Kernel;
  readonly mailbox: Int32Array;
  readonly thread: number;
}

/** What the platform offers beyond plain JavaScript. The defaults suit any web page; src/node fills in the rest. */
export interface Host {
  defaultMemory(): number;
  defaultThreads(): number;
  /** Throws a RangeError if the output would be longer than `maxLength`. */
  gunzip?(bytes: Uint8Array, maxLength: number): Uint8Array;
  /** Lets timers, input and signals be handled. */
  breathe(): Promise<void>;
  threads?: {
    /** The core as compiled for a shared memory, in base64. */
    readonly core: string;
    /** Starts a thread that calls `help(orders)`. */
    start(orders: HelperOrders): void;
  };
}

export const host: Host = {
  defaultMemory: (): number => 2 ** 30,
  defaultThreads: (): number => 1,
  // A message, since browsers hold a chain of timers to one in 4 ms, and to one a second in a hidden tab.
  breathe: (): Promise<void> =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = (): void => {
        port1.close();
        resolve();
      };
      port2.postMessage(null);
    }),
};
