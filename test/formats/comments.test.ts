import fc from "fast-check";
import { expect, test } from "vitest";
import { cellsOf, GLIDER, parse } from "./support.js";

const FORMATS = ["rle", "mc", "cells", "lif"] as const;

/** Whatever has a meaning in some format, or to the code that finds the format. */
const HOSTILE = [
  ..."Rule: B2/S|rule = 23/36|Rule: Seeds|Name: other|! Rule: B2/S|! Name: a|!|#|#R B2/S|#G 5|#N|#P 9 9".split("|"),
  ..."#CXRLE Pos=5,5|XRLE Gen=3|#FRAME 0 1|#Life 1.06|#MCell|[M2]|x = 1, y = 1|3o!|.#.|OO|1 2|> x = 1, y = 1".split(
    "|",
  ),
  ..."@RULE A|@TABLE|[code]|[/code]|```|Code: Select all|<html>|{\\rtf".split("|"),
  ...["\0", "\x1a", "\ufeff", "\u2028", "\u2029", "\x85", "\v", "\f", " ", "\t", "…", "😀"],
];
const line = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...HOSTILE), weight: 4 }, fc.string({ maxLength: 3 })), { maxLength: 3 })
  .map((parts) => parts.join(""));

test.each(FORMATS)("names and comments stay text through %s", (format) => {
  const name = fc.option(
    line.map((text) => text.trim()).filter((text) => text !== ""),
    { nil: undefined, freq: 2 },
  );
  const examples: Array<[string | undefined, string[]]> = [
    [undefined, ["Rule: B2/S"]],
    ["a\0b", []],
    [undefined, ["Name: other"]],
    ...HOSTILE.map((text): [undefined, string[]] => [undefined, [`\u2028${text}`]]),
  ];
  fc.assert(
    fc.property(name, fc.array(line, { maxLength: 4 }), (name, comments) => {
      fc.pre(format !== "cells" || name !== undefined || comments.length !== 1 || comments[0] !== "");
      const original = Object.assign(parse("x = 3, y = 3\nbo$2bo$3o!"), { name, comments });
      const copy = parse(Buffer.from(original.write(format)));
      expect([copy.name, copy.comments, copy.rule, copy.generation]).toEqual([name, comments, "B3/S23", 0n]);
      expect(cellsOf(copy)).toEqual(GLIDER);
    }),
    { seed: 1971, numRuns: 250, examples },
  );
});

test.each(FORMATS)("a line break in a name or a comment starts no line of its own in %s", (format) => {
  const original = Object.assign(parse("o!"), { name: "a\r#R B2/S", comments: ["b\nRule: B2/S\r@RULE c"] });
  const copy = parse(original.write(format));
  expect([copy.name, copy.comments, copy.rule]).toEqual(["a #R B2/S", ["b", "Rule: B2/S", "@RULE c"], "B3/S23"]);
});

test("a plaintext file that gives its rule in a comment still does when it is written again", () => {
  expect(parse(parse("!Rule: B36/S23\nO\n").write("cells")).rule).toBe("B36/S23");
});

test("text in UTF-16 with no byte-order mark is not mistaken for comments with NULs", () => {
  expect(() => parse(Buffer.from("#C note\no!", "utf16le"))).toThrow("not text");
});
