import { describe, expect, test } from "vitest";
import { circuit, Universe, type WorkingCircuit } from "../../src/node/library.js";
import { DATA, dataRows } from "../support/data.js";

describe.skipIf(!DATA)("the Life Lexicon's circuits", () => {
  const rows = dataRows("corpus", "circuits.tsv");

  test("all their rows are read", () => {
    expect(rows).toHaveLength(18);
  });

  test.each(rows)("$name has its repeat time, recovery time and output", (row) => {
    const found = circuit(Universe.parse(row.rle)) as WorkingCircuit;
    expect(found).toMatchObject({ proved: true, repeatTime: BigInt(row.repeat_time), inputs: Number(row.inputs) });
    const output = found.output.map(({ count, code, direction }) => `${count}*${code}@${direction}`);
    expect([output.join(" ") || "-", String(found.recoveryTime ?? "-")]).toEqual([row.output, row.recovery_time]);
  });
});
