import { describe, expect, test } from "vitest";
import { identifyAsync, Universe } from "../../src/node/library.js";
import { DATA, dataRows } from "../support/data.js";

describe.skipIf(!DATA)("the ships and oscillators of Larger than Life", () => {
  const rows = dataRows("corpus", "ltl-ships.tsv");
  test("are there to check", () => expect(rows.length).toBeGreaterThan(90));

  test.each(rows)("$name has its period and displacement", async ({ rule, period, dx, dy, rle }) => {
    const found = await identifyAsync(Universe.parse(`x = 0, y = 0, rule = ${rule}\n${rle}`), { stats: false });
    expect(found).toMatchObject({ proved: true, start: 0n, period: BigInt(period), dx: BigInt(dx), dy: BigInt(dy) });
  });
});
