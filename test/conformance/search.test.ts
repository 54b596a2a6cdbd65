import { describe, expect, test } from "vitest";
import { readUniverse } from "../../src/node/index.js";
import { diff, edit, find, verify } from "../../src/node/library.js";
import { DATA, dataPath } from "../support/data.js";
import { bundled } from "../support/universes.js";

const published = (name: string) => readUniverse(dataPath("large/patterns", name));

describe.skipIf(!DATA)("searching and comparing published patterns", () => {
  test("a block beside a Caterloopillar is its mismatch, and its difference", async () => {
    const ship = await published("caterloopillar-c17.mc.gz");
    const broken = edit(ship.clone(), [{ add: { pattern: bundled("block"), x: -40, y: 1000 } }]);
    const block = { x: -40n, y: 1000n, width: 2n, height: 2n };
    expect(diff(ship, broken)).toEqual({ equal: false, cells: 4n, bounds: block });
    // The ship goes 100 cells north, so the block is left that far behind.
    const mismatch = { cells: 8n, bounds: { ...block, height: 102n } };
    expect(verify(broken, { period: 1700 })).toMatchObject({ verified: false, mismatch });
  });

  // `naiveFind` gives this count, but takes too long to run here.
  test("Gemini has 5,945 eaters", async () => {
    expect(find(await published("gemini.mc.gz"), bundled("eater1")).count).toBe(5945n);
  });
});
