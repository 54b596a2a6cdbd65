import { expect, test } from "vitest";
import { hashlife } from "../support/cli.js";

test("a true claim exits with 0, and a negative displacement needs no quoting", () => {
  const { status, json } = hashlife(["verify", "lwss", "--period", "4", "--displacement", "-2,0", "--json"]);
  expect(status).toBe(0);
  expect(json).toMatchObject([{ verified: true, period: "4", dx: "-2", dy: "0", speed: "c/2 orthogonal" }]);
});

test("a false claim exits with 1 and says what is true", () => {
  const { status, stdout } = hashlife(["verify", "cordership", "--period", "192"]);
  expect([status, stdout]).toEqual([1, "cordership: not verified: recurs after 96 generations, not 192\n"]);
});

test("a claim of a gun is answered with its output, and a pattern that does not recur with where it differs", () => {
  expect(hashlife(["verify", "gosper-gun", "--kind", "gun", "--period", "30"])).toMatchObject({
    status: 0,
    stdout: "gosper-gun: verified: gun, period 30, stays in place: 1 xq4_153 (glider) going SE\n",
  });
  expect(hashlife(["verify", "gosper-gun", "--period", "30"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/; 5 cells differ, in 3 x 3 at \(23, 9\)\n$/),
  });
});

test.each([
  [[], "--period"],
  [["--period", "4", "--displacement", "2"], "two numbers"],
  [["--period", "4", "--speed", "quick"], "not a speed"],
  [["--period", "4", "--speed", "c/2", "--displacement", "2,0"], "cannot be used with"],
])("the claim %j is bad usage, not a false claim", (claim, message) => {
  expect(hashlife(["verify", "lwss", ...claim])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
