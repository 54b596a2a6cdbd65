import { setTimeout } from "node:timers/promises";
import { runAsync, type Work } from "../../base/job.js";
import type { JobOptions } from "../../base/job-options.js";
import { standardOutput } from "./streams.js";

/** How much may wait in memory for the reader. */
const MOST_UNREAD = 1 << 20;
/** While the work is held up, its limits are still checked this often. */
const WAIT_MILLISECONDS = 100;

/**
 * Does work that prints as it goes, and holds it up while the reader of standard output is behind, as a pager is. Each
 * stretch between two waits is a job of its own, so a time limit needs `startedAt`.
 */
export async function runAtReadersPace(work: Work<void>, options: JobOptions): Promise<void> {
  const isReaderBehind = (): boolean => !standardOutput.isClosed && standardOutput.stream.writableLength > MOST_UNREAD;

  /** True once the work is done. */
  function* proceed(): Work<boolean> {
    for (;;) {
      try {
        yield;
      } catch (stop) {
        if (work.throw(stop).done) return true;
        continue;
      }
      if (isReaderBehind()) return false;
      if (work.next().done) return true;
    }
  }

  try {
    while (!(await runAsync(proceed(), options)))
      await Promise.race([standardOutput.flushed(), setTimeout(WAIT_MILLISECONDS, undefined, { ref: false })]);
  } finally {
    work.return();
  }
}
