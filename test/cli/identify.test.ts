import { expect, test } from "vitest";
import { hashlife, startHashlife } from "../support/cli.js";

test("a batch gives a line for each pattern, goes on past a bad one, and ends with its status", () => {
  const { status, json } = hashlife(["identify", "toad", "missing.rle", "xq4_6frc", "gosper-gun", "--json"]);
  expect(status).toBe(2);
  expect(json).toMatchObject([
    { file: "toad", rule: "B3/S23", kind: "oscillator", proved: true, start: "0", period: "2", mod: "2", heat: 8 },
    { file: "missing.rle", error: { code: "bad-input" } },
    { kind: "spaceship", speed: "c/2 orthogonal", apgcode: "xq4_6frc" },
    { kind: "gun", proved: false, period: "30", growth: "5" },
  ]);
});

test("the text says what is only evidence, and how far an unknown pattern was followed", () => {
  const { status, stdout } = hashlife(["identify", "gosper-gun", "acorn", "--max-generations", "2^10"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^gosper-gun: gun, period 30.*evidence.*\nacorn: unknown: no period within 1,024 .*\n$/);
});

test("one pattern is shown with its statistics", () => {
  expect(hashlife(["identify", "cordership"]).stdout).toMatch(/c\/12 diagonal, period 96.*mod +48\n +heat +156\.1\n/s);
});

test("a time limit ends the search with status 3 and the generation reached", () => {
  const { status, json } = hashlife(["identify", "max", "--max-generations", "1e30", "--time-limit", "0.2", "--json"]);
  expect([status, json[0].error]).toMatchObject([3, { code: "time-limit", generation: expect.any(String) }]);
});

test("an interruption ends the whole batch", async () => {
  const { child, ended } = startHashlife(["identify", "toad", "max", "block", "--max-generations", "1e30"]);
  child.stdout.once("data", () => setTimeout(() => child.kill("SIGINT"), 500));
  const { status, stdout } = await ended;
  expect([status ?? child.signalCode, stdout]).toEqual([130, expect.not.stringContaining("block")]);
});
