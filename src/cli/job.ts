import { host } from "../base/host.js";
import type { JobOptions } from "../base/job-options.js";
import type { Flags } from "./flags.js";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/**
 * Runs a job of the library's with what a command owes its user: the time limit, a clean stop on Ctrl-C or SIGTERM,
 * and a progress bar if standard error is a terminal. A second signal ends the process at once.
 */
export async function supervised<T>(flags: Flags, job: (options: JobOptions) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const bar = process.stderr.isTTY ? new (await import("./progress-bar.js")).ProgressBar() : undefined;
  for (const signal of SIGNALS) process.once(signal, abort);
  try {
    return await job({
      signal: controller.signal,
      timeLimit: flags.timeLimit,
      onProgress: bar?.show,
      startedAt: host.now(),
    });
  } finally {
    for (const signal of SIGNALS) process.off(signal, abort);
    bar?.clear();
  }
}
