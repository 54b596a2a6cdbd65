import { readFileSync } from "node:fs";
import { transformSync } from "esbuild";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { NaiveCell } from "../../src/reference/index.js";
import { ROOT } from "../support/cli.js";
import { cellsOf, listed, soups, universeOf } from "../support/universes.js";

const essay = readFileSync(`${ROOT}/src/core/hashlife/README.md`, "utf8");
const { code } = transformSync(/^```ts\n([\s\S]*?)^```$/m.exec(essay)?.[1] ?? "", { loader: "ts" });
const { DEAD, ALIVE, join, result } = new Function(`${code}; return { DEAD, ALIVE, join, result };`)();

const empties = [DEAD];
for (let level = 0; level < 16; level++) empties.push(join(new Array(4).fill(empties[level])));

function nodeOf(cells: NaiveCell[], level: number, left: number, top: number) {
  const size = 2 ** level;
  const inside = cells.filter(({ x, y }) => x >= left && x < left + size && y >= top && y < top + size);
  if (inside.length === 0) return empties[level];
  if (level === 0) return ALIVE;
  return join(
    [0, 1, 2, 3].map((q) => nodeOf(inside, level - 1, left + ((q & 1) * size) / 2, top + ((q >> 1) * size) / 2)),
  );
}

test("the plain recursion of the essay gives what the engine gives, in full steps and in shorter ones", () => {
  const property = fc.property(soups(2, 12), fc.nat(9), fc.nat(2), (cells, k, spare) => {
    const level = Math.max(k + 3, 9) + spare;
    const corner = -(2 ** (level - 1));
    const later = cellsOf(universeOf({ rule: "B3/S23" }, cells).advance(2 ** k));
    const isSame = result(nodeOf(cells, level, corner, corner), k) === nodeOf(later, level - 1, corner / 2, corner / 2);
    expect(isSame, listed(cells)).toBe(true);
  });
  fc.assert(property, { seed: 2, numRuns: 25 });
  // In a full step the centre is all that is known, and a glider stays within it.
  const glider = [1, 5, 6, 7, 8].map((at) => ({ x: at % 3, y: Math.floor(at / 3), state: 1 }));
  const later = cellsOf(universeOf({ rule: "B3/S23" }, glider).advance(2 ** 12));
  expect(result(nodeOf(glider, 14, -8192, -8192), 12) === nodeOf(later, 13, -4096, -4096)).toBe(true);
});
