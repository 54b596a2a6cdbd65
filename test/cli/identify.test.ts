import { expect, test } from "vitest";
import { hashlife } from "../support/cli.js";
import { folderWithSoup, injecting, isWindows, midJob, raise, tickingClock } from "./support.js";

test("a batch gives a line for each pattern, goes on past a bad one, and ends with its status", () => {
  const { status, json } = hashlife(["identify", "toad", "missing.rle", "xq4_6frc", "gosper-gun", "--json"]);
  expect(status).toBe(2);
  expect(json).toMatchObject([
    { file: "toad", rule: "B3/S23", kind: "oscillator", proved: true, start: "0", period: "2", mod: "2", heat: 8 },
    { file: "missing.rle", error: { code: "bad-input" } },
    { kind: "spaceship", speed: "c/2 orthogonal", apgcode: "xq4_6frc" },
    { kind: "gun", proved: true, period: "30", growth: "5" },
  ]);
});

test("the text says what is only evidence, and how far an unknown pattern was followed", () => {
  const { status, stdout } = hashlife(["identify", "wwe-extender", "acorn", "--max-generations", "2^10"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^wwe-extender: puffer, .*period 12.*evidence.*\nacorn: unknown: no period within 1,024 .*\n$/,
  );
});

test("one pattern is shown with its statistics", () => {
  expect(hashlife(["identify", "cordership"]).stdout).toMatch(
    /c\/12 diagonal, period 96.*phase box +\d+ x \d+\n +mod +48\n +heat +156\.1\n.*rules +B3\S+ to B/s,
  );
});

/** A search that no engine will finish. */
const ENDLESS_SEARCH = ["soup.rle", "--max-generations", "1e30"];

test("a time limit ends one search with status 3 and the generation reached, and the next has a limit of its own", () => {
  const args = ["identify", ...ENDLESS_SEARCH, "block", "--time-limit", "2", "--json"];
  const { status, json } = hashlife(args, { cwd: folderWithSoup(), env: injecting(tickingClock(2)) });
  expect([status, json]).toMatchObject([
    3,
    [{ error: { code: "time-limit", generation: expect.any(String) } }, { kind: "still life" }],
  ]);
});

test.skipIf(isWindows)("an interruption ends the whole batch", () => {
  const env = injecting(midJob(raise("SIGINT")));
  expect(hashlife(["identify", ...ENDLESS_SEARCH, "block"], { cwd: folderWithSoup(), env })).toMatchObject({
    status: 130,
    stdout: "",
  });
});

test("a time limit that ends during the statistics leaves the period, and says why they are missing", () => {
  const args = ["identify", "glider", "--rule", "B3/S23:T1000,999", "--stats", "--time-limit", "2"];
  expect(hashlife(args, { env: injecting(tickingClock(1)) })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/period 3,996,000.*left out, as time or memory ran out/s),
  });
});
