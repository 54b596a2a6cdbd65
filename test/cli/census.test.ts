import { expect, test } from "vitest";
import { hashlife } from "../support/cli.js";

test("the JSON has the lifespan, the population and the objects by code", () => {
  expect(hashlife(["census", "century", "--json"]).json).toEqual([
    {
      file: "century",
      index: 1,
      rule: "B3/S23",
      settled: true,
      lifespan: "103",
      population: "15",
      objects: { xs4_33: 3, xp2_7: 1 },
      stats: expect.objectContaining({ algorithms: expect.arrayContaining(["hashlife"]) }),
    },
  ]);
});

test("the text has common names, but only under Life", () => {
  expect(hashlife(["census", "century"]).stdout).toMatch(
    /lifespan +103\n.*3 +xs4_33 \(block\)\n +1 +xp2_7 \(blinker\)/s,
  );
  expect(hashlife(["census", "block", "--rule", "B36/S23"]).stdout).toMatch(/1 +xs4_33\n$/);
});

test("a pattern that has not settled is said not to have", () => {
  const { status, stdout } = hashlife(["census", "acorn", "--max-generations", "100"]);
  expect([status, stdout]).toEqual([0, expect.stringContaining("not settled after 100 generations")]);
});
