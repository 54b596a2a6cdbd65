import type { Work } from "../../base/job.js";

/** Work that calls itself through `inner`. It yields such calls, and otherwise pauses like any work. */
// biome-ignore lint/suspicious/noConfusingVoidType: it is what `Work` yields, so that `yield*` can do plain work too
export type Recursion<T> = Generator<Recursion<T> | void, T, never>;

/** Has `recurse` make a call, and gives its result. */
export function* inner<T>(call: Recursion<T>): Recursion<T> {
  return yield call;
}

/** Does a recursion on a stack of its own, since a tree can be deeper than JavaScript's. */
export function* recurse<T>(outermost: Recursion<T>): Work<T> {
  const calls = [outermost];
  let result: T | undefined;
  try {
    while (calls.length > 0) {
      const next = calls[calls.length - 1].next(result as never);
      result = next.done ? next.value : undefined;
      if (next.done) calls.pop();
      else if (next.value) calls.push(next.value);
      else yield;
    }
    return result as T;
  } finally {
    for (const call of calls.reverse()) call.return(undefined as T);
  }
}
