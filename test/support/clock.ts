import { onTestFinished } from "vitest";
import { host } from "../../src/base/host.js";

/** For the rest of the test, time passes only as the clock is read: by so many milliseconds each time. */
export function tickingClock(milliseconds: number) {
  // This is no spy, since a spy would keep a record of each of millions of readings.
  const { now } = host;
  let readings = 0;
  host.now = () => milliseconds * readings++;
  onTestFinished(() => {
    host.now = now;
  });
}
