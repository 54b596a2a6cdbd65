// What the patterns that a batch has finished with still hold. V8 frees a store only when it next collects garbage, and
// a helper thread keeps one alive for seconds, so a batch of large patterns would take about three times its budget.
import { stopHelperThreads } from "../../node/host.js";

/** A collection takes some ten milliseconds, which is little beside the work of filling this much. */
const MOST_BYTES = 16 * 2 ** 20;

let leftBytes = 0;

/** Notes that a store which took up to so many bytes is no longer in use. */
export function noteLeftovers(bytes: number): void {
  leftBytes += bytes;
}

/** Gives that memory back to the system, if it is much. No store may be in use. */
export async function freeLeftovers(): Promise<void> {
  if (leftBytes < MOST_BYTES) return;
  leftBytes = 0;
  const [{ setFlagsFromString }, { runInNewContext }] = await Promise.all([import("node:v8"), import("node:vm")]);
  await stopHelperThreads();
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
}
