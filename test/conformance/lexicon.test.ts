import { describe, expect, test } from "vitest";
import { advancePeriodic, identify, Universe, verify } from "../../src/node/library.js";
import { readUniverse } from "../../src/node/read.js";
import { DATA, dataPath, dataRows } from "../support/data.js";

describe.skipIf(!DATA)("the Life Lexicon", () => {
  const rows = dataRows("corpus", "lexicon.tsv");

  test("all its rows are read", () => {
    expect(rows).toHaveLength(294);
  });

  test.each(rows)("$name is identified", ({ kind, period, dx, dy, rle }) => {
    const found = identify(Universe.parse(rle));
    const distances = [found.dx, found.dy].map((distance) => Math.abs(Number(distance))).sort((a, b) => b - a);
    expect(found).toMatchObject({ kind, proved: true, start: 0n, period: BigInt(period) });
    expect(distances).toEqual([Number(dx), Number(dy)]);
  });
});

describe.skipIf(!DATA)("the c/17 Caterloopillar", () => {
  const ship = () => readUniverse(dataPath("large", "patterns", "caterloopillar-c17.mc.gz"));

  test("is verified, but not with a multiple of its period or a wrong speed", () => {
    const universe = ship();
    expect(verify(universe, { period: 1700, displacement: { dx: 0, dy: -100 } }).verified).toBe(true);
    expect(verify(universe, { period: 3400 }).reason).toBe("recurs after 1,700 generations, not 3,400");
    expect(verify(universe, { period: 1700, speed: "c/16" }).reason).toBe("travels at c/17 orthogonal, not c/16");
  });

  test("is rejected with one cell changed", () => {
    const universe = ship();
    const { x, y } = [...universe.cells()][50_000];
    expect(verify(universe.setCell(x, y, 0), { period: 1700 }).verified).toBe(false);
  });

  test("reaches generation 10^1000", () => {
    expect(advancePeriodic(ship(), "10^1000").population).toBe(99_535n);
  });
});
