import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { arbitraryCells, cellsOf, DRIFT, parse, refusal, universeOf } from "./support.js";

const SETTINGS = { seed: 1970, numRuns: 25 };
const RULES = [
  ["B36/S23", 2],
  ["WireWorld", 4],
  ["345/2/256", 256],
];

describe.each(["rle", "mc"])("%s", (format) => {
  test.each(RULES)("keeps the cells, position, rule and generation under %s", (rule, states) => {
    const cells = fc.oneof(...[20n, 2n ** 31n, 2n ** 54n, 10n ** 40n].map((reach) => arbitraryCells(states, reach)));
    fc.assert(
      fc.property(cells, fc.bigInt({ min: 0n, max: 10n ** 40n }), (cells, generation) => {
        const original = universeOf(rule, cells, { generation });
        const copy = parse(original.write(format));
        expect(cellsOf(copy)).toEqual(cellsOf(original));
        expect([copy.rule, copy.generation]).toEqual([rule, generation]);
      }),
      SETTINGS,
    );
  });

  test("keeps cells that lie 10^1000 apart", () => {
    const far = 10n ** 1000n;
    const cells = [-far, 0n, far].flatMap((y) => [-far, 1n, far].map((x) => ({ x, y, state: 1 })));
    const copy = parse(universeOf("B3/S23", cells).write(format));
    expect(cellsOf(copy)).toEqual(cells.map(({ x, y }) => `${x},${y},1`));
  });

  test("keeps the position on a bounded grid, also at the origin", () => {
    const original = universeOf(
      "B3/S23:T20,20",
      [0n, 1n, 2n].map((x) => ({ x, y: 0n, state: 1 })),
    );
    expect(cellsOf(parse(original.write(format)))).toEqual(["0,0,1", "1,0,1", "2,0,1"]);
  });
});

test("Life 1.06 keeps the cells and their position", () => {
  fc.assert(
    fc.property(fc.oneof(arbitraryCells(2, 20n), arbitraryCells(2, 10n ** 30n)), (cells) => {
      const original = universeOf("B3/S23", cells);
      expect(cellsOf(parse(original.write("lif")))).toEqual(cellsOf(original));
    }),
    SETTINGS,
  );
});

test("plaintext keeps the cells, with their box at the origin", () => {
  fc.assert(
    fc.property(arbitraryCells(2, 60n), (cells) => {
      const original = universeOf("B3/S23", cells);
      const box = original.bounds;
      const moved = Array.from(original.cells(), ({ x, y }) => `${x - box.x},${y - box.y},1`);
      expect(cellsOf(parse(original.write("cells")))).toEqual(moved);
    }),
    SETTINGS,
  );
});

test.each(["rle", "mc", "cells", "lif"])("%s keeps the name and the comments, line for line", (format) => {
  const comments = [
    "First",
    "",
    "  indented, with blanks after  ",
    "x = 1, y = 2",
    "@RULE no",
    "#G 5",
    "Ekström!",
    "XRLE",
  ];
  const original = parse(`#N A name\n${comments.map((line) => `#C ${line}\n`).join("")}x = 1, y = 1\no!`);
  const copy = parse(original.write(format));
  expect([copy.name, copy.comments, cellsOf(copy)]).toEqual(["A name", comments, ["0,0,1"]]);
});

test("an RLE has lines of at most 70 characters, and none ends inside a token", () => {
  fc.assert(
    fc.property(arbitraryCells(256, 1000n), (cells) => {
      const lines = universeOf("345/2/256", cells)
        .write("rle")
        .split(/^x.*\n/m)[1]
        .trimEnd()
        .split("\n");
      for (const line of lines) expect(line).toMatch(/^.{0,69}[.A-X$!]$/);
    }),
    SETTINGS,
  );
});

test("equal patterns give equal macrocell files, however their trees are aligned", () => {
  const aligned = parse("#CXRLE Pos=3,5\nx = 3, y = 3\nbo$2bo$3o!");
  const padded = parse("#CXRLE Pos=-4,2\nx = 10, y = 6\n3$8bo$9bo$7b3o!");
  expect(padded.write("mc")).toBe(aligned.write("mc"));
});

test.each(["cells", "lif"])("%s warns that it drops the rule, and refuses states that it cannot hold", (format) => {
  const warnings = [];
  const onWarning = (message) => warnings.push(message);
  parse("x = 1, y = 1\no!").write(format, { onWarning });
  expect(warnings).toEqual([]);
  const text = parse("x = 2, y = 1, rule = WireWorld\n2A!").write(format, { onWarning });
  expect(cellsOf(parse(text))).toEqual(["0,0,1", "1,0,1"]);
  expect(warnings).toEqual([expect.stringContaining("WireWorld is left out")]);
  expect(refusal(() => parse("x = 2, y = 1, rule = WireWorld\nAC!").write(format)).message).toMatch(/state 3.*\.rle/);
});

test("an RLE with its rule embedded needs no other file", () => {
  const original = parse(`x = 1, y = 1, rule = Drift:T9,9\no!\n${DRIFT}`);
  expect(refusal(() => parse(original.write("rle"))).message).toContain("Drift");
  const copy = parse(original.write("rle", { embedRule: true }));
  expect([copy.rule, cellsOf(copy)]).toEqual(["Drift:T9,9", ["0,0,1"]]);
});
