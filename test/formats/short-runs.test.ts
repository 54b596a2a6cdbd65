// Short runs of b and o have a fast path of their own in the RLE reader, which hands all else back to the general one.
import fc from "fast-check";
import { expect, test } from "vitest";
import { Universe } from "../../src/node/library.js";
import { cellsOf, listed } from "../support/universes.js";

const run = fc.tuple(
  fc.oneof({ arbitrary: fc.integer({ min: 1, max: 4 }), weight: 6 }, fc.integer({ min: 5, max: 40 })),
  fc.constantFrom(..."bobobobobobo.A$"),
  fc.constantFrom(...Array(12).fill(["", ""]), ["\n", ""], ["", "\n"], ["0", ""]),
);

test("any mixture of short and long runs gives its cells, across the edge of a sector too", () => {
  fc.assert(
    fc.property(fc.array(run, { maxLength: 120, size: "max" }), fc.constantFrom(0, 7, 2 ** 30 - 40), (runs, indent) => {
      const cells = [{ x: 0, y: 0, state: 1 }];
      let [x, y, text] = [1 + indent, 0, `#CXRLE Pos=0,0\nx = 0, y = 0\no${indent ? `${indent}b` : ""}`];
      for (const [count, letter, [before, between]] of runs) {
        text += `${before}${count > 1 || before === "0" ? count : ""}${between}${letter}`;
        for (let i = 0; i < count && /[oA]/.test(letter); i++) cells.push({ x: x + i, y, state: 1 });
        [x, y] = letter === "$" ? [0, y + count] : [x + count, y];
      }
      expect(listed(cellsOf(Universe.parse(`${text}!`, { onWarning: () => {} })))).toBe(listed(cells));
    }),
    { seed: 1970, numRuns: 150 },
  );
});

test("a comment beyond ASCII among the cells moves none of those after it", () => {
  const cells = (comment: string) => listed(cellsOf(Universe.parse(`x = 9, y = 1\nobo\n#C ${comment}\nb2o2bo!`)));
  expect(cells("généré 😀")).toBe(listed([0, 2, 4, 5, 8].map((x) => ({ x, y: 0, state: 1 }))));
  expect(cells("plain")).toBe(cells("généré 😀"));
});
