import { onTestFinished } from "vitest";
import { host } from "../../src/base/host.js";

/** For the rest of the test, the jobs' clock gains this many milliseconds whenever it is read, and at no other time. */
export function tickAtEachReading(milliseconds: number) {
  let now = 0;
  const { now: original } = host;
  host.now = () => {
    now += milliseconds;
    return now;
  };
  onTestFinished(() => {
    host.now = original;
  });
}
