import { runAsync, type Work } from "../../base/job.js";
import type { Limits } from "./job.js";
import { print } from "./print.js";
import { standardOutput } from "./streams.js";

const LINES_AT_ONCE = 1000;

/** The next few lines of a list, and none at its end. */
function* nextLines<T>(items: Iterator<T, void>, lineOf: (item: T) => string): Work<string[]> {
  yield;
  const lines: string[] = [];
  while (lines.length < LINES_AT_ONCE) {
    const next = items.next();
    if (next.done) break;
    lines.push(lineOf(next.value));
  }
  return lines;
}

/** Prints a line for each item. There may be more than memory could hold, so each batch waits until the last is read. */
export async function printList<T>(items: Iterable<T>, lineOf: (item: T) => string, limits: Limits): Promise<void> {
  const list = items[Symbol.iterator]();
  while (!standardOutput.isClosed) {
    const lines = await runAsync(nextLines(list, lineOf), limits);
    if (lines.length === 0) return;
    print(lines.join("\n"));
    await standardOutput.flushed();
  }
}
