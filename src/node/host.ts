// Importing this gives the library what Node has to offer: threads, native gzip, and the size of the machine.
import { createRequire } from "node:module";
import { availableParallelism, totalmem } from "node:os";
import { setImmediate } from "node:timers/promises";
import { host } from "../base/host.js";
import { MAX_MEMORY } from "../base/limits.js";
import { SHARED_CORE } from "../generated/shared-core.js";

const MOST_DEFAULT_THREADS = 8;

// Modules that most runs never need are loaded on first use.
const require = createRequire(import.meta.url);

/** Half of the machine's memory, or of the container's if that is less, leaves room for Node and for writing files. */
export function memoryFor(machine: number, container: number | undefined): number {
  return Math.min(MAX_MEMORY, Math.floor(Math.min(machine, container || machine) / 2));
}

let defaultMemory: number | undefined;

host.defaultMemory = (): number => {
  defaultMemory ??= memoryFor(totalmem(), process.constrainedMemory());
  return defaultMemory;
};

host.defaultThreads = (): number => Math.min(MOST_DEFAULT_THREADS, availableParallelism());

host.yieldToEventLoop = (): Promise<void> => setImmediate();

host.gunzip = (bytes: Uint8Array, maxOutputLength: number): Uint8Array =>
  (require("node:zlib") as typeof import("node:zlib")).gunzipSync(bytes, { maxOutputLength });

host.threads = {
  core: SHARED_CORE,
  start(workerData: object): void {
    const { Worker } = require("node:worker_threads") as typeof import("node:worker_threads");
    const warn = (error: unknown): void => process.emitWarning(`a helper thread could not run: ${error}`);
    try {
      const worker = new Worker(require.resolve("#helper-thread"), { workerData, execArgv: [] });
      worker.on("error", warn);
      worker.unref();
    } catch (error) {
      warn(error);
    }
  },
};
