import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { cellsOf, DRIFT, GLIDER, open, parse, refusal } from "./support.js";

const RLE = "#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n";
const CLEAN = {
  RLE,
  macrocell: "[M2] (test)\n#R B36/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
  plaintext: "!Name: Glider\n!Rule: B36/S23\n.O\n..O\nOOO\n",
  "Life 1.05": "#Life 1.05\n#R 23/36\n#P 0 0\n.*\n..*\n***\n",
  "Life 1.06": "#Life 1.06\n#R 23/36\n1 0\n2 1\n0 2\n1 2\n2 2\n",
  MCell: "#MCell 4.00\n#GAME Life\n#RULE 23/36\n#L .A$..A$\n#L 3A\n",
};
const SAVED = {
  "as it is": (text) => text,
  "with CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "with lone CR": (text) => text.replaceAll("\n", "\r"),
  "with no final line end": (text) => text.trimEnd(),
  "with a byte-order mark, as a string": (text) => `\ufeff${text}`,
  "with a byte-order mark, as bytes": (text) => Buffer.from(`\ufeff${text}`),
  "in UTF-16, little-endian": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "in UTF-16, big-endian": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  gzipped: (text) => gzipSync(text),
  indented: (text) => text.replace(/^/gm, " \t"),
  "with blanks at the ends of lines": (text) => text.replaceAll("\n", " \u00a0\n"),
  "between blank lines": (text) => `\n \n${text}\n\n`,
  "below a title": (text) => `My first ship\n\n${text}`,
  "in a Markdown fence": (text) => `\`\`\`\n${text}\`\`\`\n`,
  "in code tags": (text) => `[code]${text.trimEnd()}[/code]\n`,
  "in capitals": (text) => text.toUpperCase(),
};

describe.each(Object.entries(CLEAN))("%s", (_, text) => {
  test.each(Object.entries(SAVED))("loads %s", (_, save) => {
    const universe = parse(save(text));
    expect([universe.rule, cellsOf(universe)]).toEqual(["B36/S23", GLIDER]);
  });
});

test.each([
  "x=3,y=3,Rule=b36/s23\nbo$2bo$3o!",
  "x = 3 y = 3 rule = B36/S23\n\nb o $ 2 b o $ 03o !",
  "x = 3, y = 3, rule = B36/S23 bo$2bo$3o!",
  "x = 3, y = 3,\nrule = B36/S23\nbo$2bo$3o!",
  "At x = 4, y = 5 it costs $5!\nCode: Select all\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\nNice, no?",
  "x = 4, y = 5 is where it starts:\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
  "Look: x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
  "Ann wrote:\n> x = 3, y = 3, rule = B36/S23\n> bo$2bo$\n> 3o!",
  "#r 23/36\nbo\n$2bo$3o\n!",
  "Wow!\n#r 23/36\nbo$2bo$3o!",
])("the RLE %j is a glider in HighLife", (text) => {
  const universe = parse(text);
  expect([universe.rule, cellsOf(universe)]).toEqual(["B36/S23", GLIDER]);
});

test.each([
  ".o.\n..o\nooo",
  ".#.\n..#\n###",
  " *\n  *\n***",
  ". O .\n. . O\nO O O",
  ".O. ..O OOO",
  ".O.\n\t..O\n\tOOO",
  ".X.\n..X\nXXX",
  "1 0\n2 1\n0 2\n1 2\n2 2",
  "#P 0 0\n.*\n..*\n***",
])("the text %j is a glider", (text) => {
  expect(cellsOf(parse(text))).toEqual(GLIDER);
});

test("an RLE that is cut anywhere among its cells gets a warning", () => {
  for (let length = RLE.indexOf("bo$"); length <= RLE.indexOf("!"); length++) {
    expect(open(RLE.slice(0, length)).warnings).toEqual([expect.stringContaining("cut short")]);
  }
});

test("a wrapped RLE that lacks only its ! is whole", () => {
  expect(parse(`x = 71, y = 2\n${"ob".repeat(35)}\no$o\n`).population).toBe(37n);
});

test.each([
  ["x = 3, y = 3\nbo$\n2b?o$3o!", /line 3: found "\?"/],
  ["x = 3, y = 3\nbo2bo$3o!", /line 1: .*3 x 3.*5 x 2/],
  ["x = 3, y = 1\n0o!", /line 2: .*count of 0/],
  ["[M2]\n*$\n**$\n4 1 0 0 0\n", /line 4: .*cut short/],
  ["#Life 1.06\n1 1\n2", /line 3: .*cut short/],
  [":blinker:\nOOO\nA block:\nOO\nOO", /line 4: only the diagram before/],
  [".O.\n\n..O\n\nOOO", /line 2: every second line/],
  ["xs4_3", /4 cells but holds 2/],
])("the doubtful text %j gets a warning", (text, message) => {
  expect(open(text).warnings).toEqual([expect.stringMatching(message)]);
});

test.each([
  ["", /no text/],
  ["Dear all,\nno pattern today.", /line 1: found "Dear all," and no pattern/],
  ["<html><pre>\nx = 1, y = 1\no!</pre>", /web page/],
  ["{\\rtf1\nx = 1, y = 1\\\no!}", /rich text/],
  [new Uint8Array([137, 80, 78, 71, 0, 0]), /not text/],
  [DRIFT, /rule file/],
  [gzipSync(RLE).subarray(0, 30), /cut short/],
  [".O. ..O\nOO O", /line 1: .*blanks/],
  ["!Name: a\n.O.\n.?O\nOOO", /line 3: found "\?"/],
  ["#Life 1.06\n1 1\n2 2 2\n3 3", /line 3: found "2 2 2"/],
  ["x = 3, y = 3, rule = WireWorld\n3c!", /line 2: .*capitals/],
  ["x = 3, y = 3, B36/S23\n3o!", /line 1: .*in the header/],
  ["#CXRLE Gen=soon\nx = 1, y = 1\no!", /line 1: found "soon"/],
])("the input %j is refused with its cause", (input, message) => {
  expect(refusal(() => parse(input)).message).toMatch(message);
});
