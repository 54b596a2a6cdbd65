import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { cellsOf, DRIFT, GLIDER, open, parse, refusal } from "./support.js";

const fault = (name: string): string => readFileSync(new URL(`faults/${name}`, import.meta.url), "utf8");

describe("where a rule ends on its line", () => {
  test.each([
    ["digit-after-rule.rle", "4"],
    ["word-after-rule.rle", "blinker"],
  ])("%s is a blinker in Life, with a warning", (name, skipped) => {
    const { universe, warnings } = open(fault(name));
    expect([universe.rule, universe.population]).toEqual(["B3/S23", 3n]);
    expect(warnings).toEqual([`line 1: read the rule as B3/S23, and skipped "${skipped}"`]);
  });

  test.each([
    ["x = 3, y = 1, rule = B2/S 4\n3o!", "B2/S"],
    ["x = 3, y = 1, rule = B3/S23 a\n3o!", "B3/S23"],
    ["x = 3, y = 1, rule = B3/S23 great!\n3o!", "B3/S23"],
    ["x = 3, y = 1, rule = B3/S23, blinker\n3o!", "B3/S23"],
    ["x = 3, y = 1, rule = B3/S23:T20,20 5\n3o!", "B3/S23:T20,20"],
    ["x = 3, y = 1, rule = WireWorld a wire\n3A!", "WireWorld"],
    ["x = 3, y = 1, rule = Day & Night blinker\n3o!", "B3678/S34678"],
    ["x = 3, y = 1 4\n3o!", "B3/S23"],
    ["x = 3, y = 1 blinker\n3o!", "B3/S23"],
    ["#r 23/36 4\n3o!", "B36/S23"],
    ["[M2]\n#R B36/S23 4\n***$\n", "B36/S23"],
    ["#Life 1.05\n#R 23/3 6\n***", "B3/S23"],
    ["#MCell 4.00\n#RULE 23/3 6\n#BOARD 9x9\n#L 3A", "B3/S23:P9,9"],
  ])("in %j what follows is skipped, with a warning", (text, rule) => {
    const { universe, warnings } = open(text);
    expect([universe.rule, universe.population, warnings]).toEqual([rule, 3n, [expect.stringContaining("skipped")]]);
  });

  test.each([
    ["x = 3, y = 1, rule = B36 / S23\n3o!", "B36/S23"],
    ["x = 3, y = 1, rule = B3/S23 : T20, 30\n3o!", "B3/S23:T20,30"],
    ["x = 3, y = 1, rule = B3/S23 History\n3A!", "LifeHistory"],
    ["x = 3, y = 1, rule = 34 Life:T20,20\n3o!", "B34/S34:T20,20"],
    ["x = 3, y = 1, rule = Day & Night 3o!", "B3678/S34678"],
    ["#r Life without Death\n3o!", "B3/S012345678"],
    ["[M2]\n#R Day & Night\n***$\n", "B3678/S34678"],
    ["!Rule: Day & Night\nOOO", "B3678/S34678"],
  ])("in %j the blanks are inside the rule", (text, rule) => {
    const universe = parse(text);
    expect([universe.rule, universe.population]).toEqual([rule, 3n]);
  });

  test("the name of a rule file may hold a blank", () => {
    expect(parse("x = 1, y = 1, rule = My Drift\no!", { rules: { "My Drift": DRIFT } }).rule).toBe("My Drift");
  });
});

describe("files that Golly opens", () => {
  test.each([
    ["header-twice.rle", "LifeHistory", 5n],
    ["historical.mcl", "LifeHistory", 4n],
    ["hex-history.rle", "B3/S23HHistory", 3n],
  ])("%s runs under %s", (name, rule, population) => {
    const universe = parse(fault(name));
    expect([universe.rule, universe.population]).toEqual([rule, population]);
  });

  test("of two headers the last counts, with a warning if its rule is another", () => {
    const { universe, warnings } = open("x = 0, y = 0, rule = B2/S\n#C note\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
    expect([universe.rule, cellsOf(universe), universe.comments]).toEqual(["B3/S23", GLIDER, ["note"]]);
    expect(warnings).toEqual([expect.stringMatching(/line 3: .*second header/)]);
  });

  test("a timeline gives its frame 0, with a warning", () => {
    const { universe, warnings } = open(fault("timeline.mc"));
    expect([universe.generation, universe.bounds]).toMatchObject([0n, { width: 3n, height: 1n }]);
    expect(warnings).toEqual([expect.stringContaining("only its frame 0")]);
  });

  test("a timeline starts at its own generation, and need not end with its first frame", () => {
    const { universe } = open("[M2]\n#G 9\n#FRAMES 2 7 2^1\n*$\n4 1 0 0 0\n#FRAME 0 2\n4 0 0 0 1\n#FRAME 1 3\n");
    expect([universe.generation, cellsOf(universe)]).toEqual([7n, ["-8,-7,1"]]);
    expect(refusal(() => parse("[M2]\n#FRAMES 1 0 2^0\n*$\n#FRAME 0 5\n")).message).toContain("no first frame");
  });
});

describe("several patterns in one file", () => {
  const blocks = {
    RLE: "x = 2, y = 2\n2o$2o!\n",
    macrocell: "[M2]\n**$**$\n4 1 0 0 0\n",
    plaintext: "!Name: block\nOO\nOO\n",
    "Life 1.06": "#Life 1.06\n0 0\n0 1\n1 0\n1 1\n",
    MCell: "#MCell 4.00\n#L 2A$2A\n",
  };
  const gliders = {
    RLE: "#N glider\nx = 3, y = 3\nbo$2bo$3o!\n",
    macrocell: "[M2]\n.*$..*$***$\n4 1 0 0 0\n",
    plaintext: "!Name: glider\n.O.\n..O\nOOO\n",
    "Life 1.06": "#Life 1.06\n11 0\n12 1\n10 2\n11 2\n12 2\n",
    MCell: "#MCell 4.00\n#L .A$..A$3A\n",
  };
  const pairs = Object.keys(blocks).flatMap((first) => Object.keys(gliders).map((second) => [first, second]));

  test("two-patterns.rle gives the first, with a warning at the second", () => {
    const { universe, warnings } = open(fault("two-patterns.rle"));
    expect([universe.population, warnings]).toEqual([4n, [expect.stringMatching(/^line 4: only the pattern before/)]]);
  });

  test.each(pairs)("%s and then %s give the first, with a warning", (first, second) => {
    const { universe, warnings } = open(blocks[first] + gliders[second]);
    expect([universe.population, warnings]).toEqual([4n, [expect.stringContaining("before this one was read")]]);
  });

  test.each(["xs4_33\nxq4_153\n", "2o$2o!\nbo$2bo$3o!", "x = 2, y = 2\n2o$2o\nx = 3, y = 3\nbo$2bo$3o!"])(
    "%j gives the first, with a warning",
    (text) => {
      const { universe, warnings } = open(text);
      expect([universe.population, warnings]).toEqual([4n, [expect.stringContaining("before this one was read")]]);
    },
  );

  test("a diagram in a post gives way to an RLE, with a warning", () => {
    const { universe, warnings } = open(`Like this:\nOO.\nOO.\n${gliders.RLE}`);
    expect([cellsOf(universe), warnings]).toEqual([GLIDER, [expect.stringMatching(/^line 2: skipped/)]]);
  });
});

describe("a forum post with a rule table", () => {
  const table = "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2";
  const seed = "x = 2, y = 1, rule = Mine\nAB!";
  const zip = zipSync({ "seed.rle": strToU8(seed), "Mine.rule.txt": strToU8(`[code]\n${table}\n[/code]\nEnjoy`) });

  test.each([
    ["post-with-table.txt", fault("post-with-table.txt")],
    [
      "with the pattern first",
      `A seed:\n[code]\n${seed}\n[/code]\nIts rule:\n[code]\n${table}\n[/code]\nHave fun, 1,2`,
    ],
    ["with marks on the lines of the code", `[code]${table}[/code] and\n[code]${seed}[/code]\nBye`],
    ["with both in one block", `[CODE]\n${seed}\n${table}\n[/CODE]\nBye`],
    ["in Markdown", `Rule:\n\`\`\`text\n${table}\n\`\`\`\nSeed:\n\`\`\`\n${seed}\n\`\`\`\nBye`],
    ["as copied from the page", `Code: Select all\n${table}\nCode: Select all\n${seed}\nBye`],
    ["in a quoted reply", `Ann wrote:\n${`[code]\n${table}\n[/code]\nand\n${seed}`.replace(/^/gm, "> ")}`],
    ["as a zip with the rule in a text file", zip],
  ])("%s runs under that table", (_, input) => {
    const universe = parse(input);
    expect([universe.rule, cellsOf(universe)]).toEqual(["Mine", ["0,0,1", "1,0,2"]]);
    expect(universe.advance(1).population).toBe(5n);
    expect(parse(universe.write("rle", { embedRule: true })).population).toBe(5n);
  });

  test("an error after the table gives its line in the post", () => {
    expect(refusal(() => parse(fault("post-with-table.txt").replace("AB!", "AC!"))).line).toBe(13);
  });
});

describe("text that is no pattern", () => {
  test.each([
    ["![screenshot](a.png)", "plaintext"],
    ["! Important", "plaintext"],
    ["$19.99", "RLE without a header"],
    ["x = 5", "RLE"],
    ["Dear Bob,\n2o$2o!\nYours", "RLE without a header"],
    ["555 1234", "a list of coordinates"],
    ["555 1234\n555 9876", "a list of coordinates"],
    ["Dear Ann,\n***\nYours, Bob", "a diagram"],
    ["# Title\n***\n", "a diagram"],
    ["See you\nXOXO", "a diagram"],
    ["#Life is good", "Life 1.05"],
  ])("%j gets a warning that names the guess", (text, guess) => {
    expect(open(text).warnings).toContainEqual(expect.stringContaining(`guessed that this is ${guess}`));
  });

  test("a diagram in prose is still read", () => {
    expect(cellsOf(open("So...\nhere it is:\n.X.\n..X\nXXX\nOK?").universe)).toEqual(GLIDER);
  });

  test.each(["rle", "mc", "cells", "lif"] as const)("an empty pattern that was written as %s is no guess", (format) => {
    expect(parse(parse("x = 0, y = 0\n!").write(format)).population).toBe(0n);
  });
});
