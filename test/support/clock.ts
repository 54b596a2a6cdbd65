import { onTestFinished, vi } from "vitest";
import { host } from "../../src/base/host.js";

/** For the rest of the test, time passes only as the clock is read: by so many milliseconds each time. */
export function tickingClock(milliseconds: number) {
  let readings = 0;
  const clock = vi.spyOn(host, "now").mockImplementation(() => milliseconds * readings++);
  onTestFinished(() => clock.mockRestore());
}
