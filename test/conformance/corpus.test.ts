import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { readUniverse } from "../../src/node/index.js";
import type { Rect, Universe } from "../../src/node/library.js";
import { DATA, dataPath, dataRows } from "../support/data.js";

const files = new Map<string, Record<string, string>[]>();
for (const row of dataRows("corpus", "expected.tsv")) files.set(row.file, [...(files.get(row.file) ?? []), row]);

function digestOf(universe: Universe, { x: left, y: top }: Rect) {
  const hash = createHash("sha256");
  let lines = "";
  for (const { x, y, state } of universe.cells()) {
    lines += `${x - left},${y - top},${state}\n`;
    if (lines.length < 1 << 16) continue;
    hash.update(lines);
    lines = "";
  }
  return hash.update(lines).digest("hex").slice(0, 16);
}

describe.skipIf(!DATA)("the corpus", () => {
  test("has rows to check", () => expect(files.size).toBeGreaterThan(300));

  for (const [file, rows] of files) {
    const ruleFolders = rows[0].family.startsWith("jvn") ? [] : [dataPath("corpus", "rules")];
    const read = () => readUniverse(dataPath("corpus", file), { ruleFolders });
    test(`${file} gives Golly's results`, async () => {
      const universe = read();
      const start = universe.generation;
      for (const { generation, population, width, height, digest } of rows) {
        await universe.advanceAsync(start + BigInt(generation) - universe.generation);
        const bounds = universe.bounds ?? { x: 0n, y: 0n, width: 0n, height: 0n };
        expect({
          generation,
          population: `${universe.population}`,
          width: `${bounds.width}`,
          height: `${bounds.height}`,
          digest: digest === "-" ? digest : digestOf(universe, bounds),
        }).toEqual({ generation, population, width, height, digest });
      }
    });
  }
});
