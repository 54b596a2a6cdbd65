// Importing this gives the library what Node has to offer: threads, native gzip, and the size of the machine.
import { createRequire } from "node:module";
import { availableParallelism, totalmem } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import { host } from "../base/host.js";
import { MAX_MEMORY, MOST_DEFAULT_THREADS } from "../base/limits.js";
import { SHARED_CORE } from "../generated/shared-core.js";
import { SHARED_TILES } from "../generated/shared-tiles.js";

/** Loads one of Node's own modules on first use. It does without `import.meta`, which a CommonJS bundle lacks. */
const builtin = createRequire(process.execPath);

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
  (builtin("node:zlib") as typeof import("node:zlib")).gunzipSync(bytes, { maxOutputLength });

/** The script of a helper thread. Undefined, with one warning, if a bundler has taken the library away from it. */
function findHelperScript(): string | undefined {
  try {
    return createRequire(import.meta.url).resolve("#helper-thread");
  } catch {
    process.emitWarning("hashlife runs on one thread in a bundle: leave it external for more, or set threads to 1");
    host.threads = undefined;
    return undefined;
  }
}

const helperThreads = new Set<Worker>();

/** Ends the helper threads now, and not when they have been idle for long. Their stores must be of no more use. */
export async function stopHelperThreads(): Promise<void> {
  await Promise.all(Array.from(helperThreads, (worker) => worker.terminate()));
}

host.threads = {
  core: SHARED_CORE,
  tiles: SHARED_TILES,
  start(workerData: object): void {
    const script = findHelperScript();
    if (script === undefined) return;
    const { Worker } = builtin("node:worker_threads") as typeof import("node:worker_threads");
    const warn = (error: unknown): void => process.emitWarning(`a helper thread could not run: ${error}`);
    try {
      const worker = new Worker(script, { workerData, execArgv: [] });
      worker.on("error", warn);
      worker.on("exit", () => helperThreads.delete(worker));
      helperThreads.add(worker);
      worker.unref();
    } catch (error) {
      warn(error);
    }
  },
};
