import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { identify } from "../../src/node/library.js";
import { fingerprint } from "../../src/pattern/fingerprint.js";
import { bundled, universeOf } from "../support/universes.js";
import { agrees, anyCase, bruteForce } from "./support.js";

vi.mock("../../src/pattern/fingerprint.js", () => ({
  fingerprint: vi.fn(function* () {
    yield;
    return 0;
  }),
}));

test("when every hash collides, identify still agrees with a brute-force search", () => {
  const limit = 24;
  fc.assert(
    fc.property(anyCase, (example) => {
      const found = identify(universeOf(example, example.cells), { maxGenerations: limit, stats: false });
      return agrees(found, bruteForce(example, limit), limit);
    }),
    { seed: 7, numRuns: 40 },
  );
  expect(fingerprint).toHaveBeenCalled();
});

test("phases with the same hash, box and population are still told apart", () => {
  expect(identify(bundled("glider"))).toMatchObject({ start: 0n, period: 4n });
  expect(identify(bundled("wireworld-xor"))).toMatchObject({ start: 0n, period: 36n });
});
