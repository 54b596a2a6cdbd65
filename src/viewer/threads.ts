// Threads for the engine in the page's worker. A browser lets threads share memory only in a page that is served with
// the headers that isolate it from other origins. Anywhere else the engine stays on one thread.
import { host } from "../base/host.js";
import { MOST_DEFAULT_THREADS } from "../base/limits.js";
import { SHARED_CORE } from "../generated/shared-core.js";
import { SHARED_TILES } from "../generated/shared-tiles.js";

/** Nothing waits for a helper, so one that cannot start costs only speed. */
function startHelper(orders: object): void {
  const warn = (cause: unknown): void => console.warn(`a helper thread could not run: ${cause}`);
  try {
    const helper = new Worker("helper.js");
    helper.onerror = (event): void => {
      // Otherwise the error would go on to the page, as if the whole simulator had failed.
      event.preventDefault();
      warn(event.message ?? "helper.js did not load");
    };
    helper.postMessage(orders);
  } catch (error) {
    warn(error);
  }
}

/** Lets the universes that are made from now on use threads, if this page may have any. */
export function useThreads(): void {
  if (!globalThis.crossOriginIsolated) return;
  host.defaultThreads = (): number => Math.min(MOST_DEFAULT_THREADS, navigator.hardwareConcurrency || 1);
  host.threads = { core: SHARED_CORE, tiles: SHARED_TILES, start: startHelper };
}
