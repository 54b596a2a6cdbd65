import { describe, expect, test } from "vitest";
import { identify, Universe } from "../../src/node/library.js";
import { DATA, dataRows } from "../support/data.js";

describe.skipIf(!DATA)("the guns and puffers of the Life Lexicon", () => {
  const rows = dataRows("corpus", "emitters.tsv");

  test("all their rows are read", () => {
    expect(rows).toHaveLength(30);
  });

  test.each(rows)("$name is proved, in two phases", ({ kind, period, dx, dy, output, rle }) => {
    const [first, later] = [0, 17].map((generation) => identify(Universe.parse(rle).advance(generation)));
    for (const found of [first, later]) {
      expect(found).toMatchObject({ kind, proved: true, period: BigInt(period), dx: BigInt(dx), dy: BigInt(dy) });
      const terms = found.output?.map(
        ({ count, code, direction }) => `${count}*${code}${direction ? `@${direction}` : ""}`,
      );
      expect(terms?.join(" ")).toBe(output);
    }
    expect(Number(later.start)).toBe(Math.max(0, Number(first.start) - 17));
  });
});
