import fc from "fast-check";
import { gzipSync, strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { isApgcode, wechsler } from "../../src/formats/apgcode.js";
import { cellsOf, DRIFT, GLIDER, open, parse, refusal } from "./support.js";

const read = (input, options) => cellsOf(parse(input, options));

describe("RLE", () => {
  test("prefixes reach state 255", () => {
    expect(read("x = 5, y = 1, rule = 2/3/256\nX2pA.y\nO!")).toEqual(["0,0,24", "1,0,25", "2,0,25", "4,0,255"]);
  });

  test("the x and y of old files are live cells", () => {
    expect(read("x = 3, y = 3\nbx$2by$3o!")).toEqual(GLIDER);
  });

  test("#r sets the rule unless the header does, and #P and #R move nothing", () => {
    expect(parse("#r 23/36\nx = 1, y = 1\no!").rule).toBe("B36/S23");
    expect(parse("#r 23/36\nx = 1, y = 1, rule = B2/S\no!").rule).toBe("B2/S");
    expect(read("#P 5 5\n#R -1 -1\nx = 3, y = 3\nbo$2bo$3o!")).toEqual(GLIDER);
  });

  test("#CXRLE counts only before the other comments", () => {
    const first = parse("#CXRLE Pos = -7, 8 Gen = 1,000\n#CXRLE Gen=12\n#C note\no!");
    expect([cellsOf(first), first.generation]).toEqual([["-7,8,1"], 12n]);
    expect(read("#C note\n#CXRLE Pos=-7,8\no!")).toEqual(["0,0,1"]);
  });

  test("the name, the author and comments around the cells are kept", () => {
    const { name, comments } = parse("#N Dot\n#O Ann\n#C before\nx = 2, y = 1\no\n# between\no!\n#C after\nbye\n#C no");
    expect([name, comments]).toEqual(["Dot", ["before", "between", "after", "Author: Ann"]]);
  });

  test("on a bounded grid a box is centred if it fits, and otherwise starts at the grid's corner", () => {
    expect(read("x = 5, y = 4, rule = B3/S23:T30,20\no!")).toEqual(["-2,-2,1"]);
    expect(read("x = 5, y = 4, rule = B3/S23:T0,20,\no!")).toEqual(["-2,-2,1"]);
    expect(read("x = 31, y = 4, rule = B3/S23:T30,20\no!")).toEqual(["-15,-10,1"]);
    expect(read("x = 0, y = 0, rule = B3/S23:P7,9\no!")).toEqual(["-3,-4,1"]);
  });

  test("errors name the file, the line, the value and the range", () => {
    const error = refusal(() => parse("#C\nx = 2, y = 2, rule = WireWorld\nA$\nD!", { file: "a.rle" }));
    expect(error.message).toBe("a.rle:4: state 4 is out of range: the rule WireWorld has states 0 to 3");
    expect(refusal(() => parse("#C\nx = 1, y = 1, rule = Nowhere\no!", { file: "a.rle" })).message).toMatch(
      /^a\.rle:2: .*Nowhere/,
    );
  });

  test("multi-state cells under a two-state rule are refused, not read as b and o", () => {
    expect(refusal(() => parse("x = 3, y = 1\nABO!")).message).toContain("state 2");
    expect(refusal(() => parse("x = 2, y = 1\n2B!")).message).toContain("state 2");
  });
});

describe("macrocell", () => {
  const pictures = "[M2]\n#R RULE\n.*$..*$***$\n4 0 0 0 1\n";
  const states = "[M2]\n#R RULE\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n3 0 0 0 5\n";

  test.each(["B3/S23", "WireWorld"])("both kinds of leaf load under %s, with Golly's origin", (rule) => {
    expect(read(pictures.replace("RULE", rule))).toEqual(["1,1,1", "2,2,1", "0,3,1", "1,3,1", "2,3,1"]);
    expect(read(states.replace("RULE", rule))).toEqual(["1,1,1", "2,2,1", "0,3,1", "1,3,1", "2,3,1"]);
  });

  test.each(["B3/S23", "WireWorld"])("a root as small as one leaf is centred under %s", (rule) => {
    expect(read(`[M2]\n#R ${rule}\n*$\n`)).toEqual(["-4,-3,1"]);
    expect(read(`[M2]\n#R ${rule}\n1 1 0 0 1\n`)).toEqual(["-1,0,1", "0,1,1"]);
  });

  test.each([
    ["*$\n4 1 0 0 2", /line 3: .*among the 1 nodes/],
    ["*$\n5 1 0 0 0", /line 3: a level-5 node has a level-3 child/],
    ["*$\n4 1 0", /line 3: .*cut short/],
    ["*$\n4 1 0 0 0 0", /line 3: .*four numbers/],
    ["........*$", /line 2: .*8 by 8/],
    ["1 2 0 0 0", /line 2: state 2 is out of range/],
    ["*$\n#R B2/S\n4 1 0 0 0", /line 3: .*before the first node/],
    ["*$\noops\n4 1 0 0 0", /line 3: found "oops"/],
  ])("the nodes %j are refused", (nodes, message) => {
    expect(refusal(() => parse(`[M2]\n${nodes}\n`)).message).toMatch(message);
  });
});

describe("plaintext", () => {
  test("a comment takes no row, an empty line is a row, and digits count cells", () => {
    expect(read("!Name: a\nO\n!note\n\n2.2*\n")).toEqual(["0,0,1", "2,2,1", "3,2,1"]);
  });

  test("a comment may give the rule", () => {
    expect(parse("!Rule: B36/S23\nO\n").rule).toBe("B36/S23");
  });

  test("a Lexicon entry gives its name, and its prose as comments", () => {
    const entry = parse(":glider: (p4) It moves.\n\n\t.*.\n\t..*\n\t***\n  Found in 1970.\n");
    expect([entry.name, entry.comments.at(-1), cellsOf(entry)]).toEqual(["glider", "Found in 1970.", GLIDER]);
  });
});

describe("Life 1.05 and 1.06", () => {
  test("blocks may come in any order and overlap, and an empty line is no row", () => {
    const universe = parse("#Life 1.05\n#D note\n#R 23/36\n#P 4 4\n*\n\n.*\n#P\n*\n#P -1 4\n*....*\n");
    expect(cellsOf(universe)).toEqual(["-1,4,1", "4,4,1", "5,5,1", "4,6,1"]);
    expect([universe.rule, universe.comments]).toEqual(["B36/S23", ["note"]]);
  });

  test("coordinates may come in any order and repeat", () => {
    expect(read("#Life 1.06\n3 1\n-2 -9\n3 1\n0 1\n")).toEqual(["-2,-9,1", "0,1,1", "3,1,1"]);
  });
});

describe("MCell", () => {
  test("cells run on from line to line, with the prefixes a to j", () => {
    const universe = parse("#MCell 4.00\n#GAME Generations\n#RULE 2/3/30\n#D note\n#L A1\n#L 0.aB$.C\n");
    expect([cellsOf(universe), universe.comments]).toEqual([["0,0,1", "11,0,26", "1,1,3"], ["note"]]);
  });

  test("a board bounds the grid and centres the cells", () => {
    const torus = parse("#MCell 2.0\n#GAME Life\n#RULE 23/3\n#BOARD 10x7\n#WRAP 1\n#L 3A\n");
    expect([torus.rule, cellsOf(torus)]).toEqual(["B3/S23:T10,7", ["-1,0,1", "0,0,1", "1,0,1"]]);
    const plane = parse("#MCell 4.20\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0\n#BOARD 8x8\n#WRAP 0\n#L C\n");
    expect(plane.rule).toBe("WireWorld:P8,8");
  });

  test("a state that the rule lacks becomes 1, with a warning", () => {
    const { universe, warnings } = open("#MCell 2.0\n#RULE 23/3\n#L AB\n");
    expect([cellsOf(universe), warnings]).toEqual([["0,0,1", "1,0,1"], [expect.stringMatching(/line 3: .*state 2/)]]);
  });

  test("a game whose rules are not understood is refused by name", () => {
    expect(refusal(() => parse("#MCell 4.0\n#GAME Vote for Life\n#RULE 46789\n#L A\n")).message).toContain(
      "Vote for Life",
    );
  });
});

describe("apgcodes", () => {
  const encode = (universe) => wechsler(Array.from(universe.cells(), ({ x, y }) => [Number(x), Number(y)]));

  test("a code is a pattern", () => {
    expect(read("xq4_153\n")).toEqual(["0,0,1", "1,0,1", "2,0,1", "2,1,1", "1,2,1"]);
    expect(encode(parse("xp15_4r4z4r4"))).toBe("4r4z4r4");
    expect(["xs4_33", "yl144_1_16", "xs4_", "xs4_33.rle"].map(isApgcode)).toEqual([true, false, false, false]);
  });

  test.each([
    [1, "101"],
    [2, "1w1"],
    [3, "1x1"],
    [4, "1y01"],
    [39, "1yz1"],
    [40, "1yz01"],
    [43, "1yzy01"],
  ])("a gap of %i columns is written %s", (gap, code) => {
    expect(
      wechsler([
        [-5, 7],
        [gap - 4, 7],
      ]),
    ).toBe(code);
  });

  test("reading undoes writing", () => {
    const points = fc.uniqueArray(fc.tuple(fc.nat(100), fc.nat(30)), { minLength: 1, selector: String });
    fc.assert(
      fc.property(points, (cells) => {
        const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
        const expected = cells.map(([x, y]) => `${x - left},${y - top},1`);
        expect(read(`xs${cells.length}_${wechsler(cells)}`).sort()).toEqual(expected.sort());
      }),
      { seed: 33, numRuns: 50 },
    );
  });
});

describe("rules that come with the pattern", () => {
  const pattern = "x = 1, y = 1, rule = Drift\no!\n";
  const zip = (files, level = 6) =>
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), { level });

  test.each([
    ["after it", pattern + DRIFT],
    ["before it", `${DRIFT}\n#C note\n${pattern}`],
    ["after it, gzipped", gzipSync(strToU8(pattern + DRIFT))],
    ["in its zip", zip({ "a/b.rle": pattern, "rules/Drift.rule": DRIFT, "README.txt": "", "__MACOSX/a/b.rle": "" })],
    ["in its zip as a bare table", zip({ "b.txt": pattern, "Drift.table": DRIFT.split("@TABLE\n")[1] })],
  ])("a rule is found %s, and can be embedded again", (_, input) => {
    const universe = parse(input);
    expect([universe.rule, cellsOf(universe)]).toEqual(["Drift", ["0,0,1"]]);
    expect(parse(universe.write("rle", { embedRule: true })).rule).toBe("Drift");
  });

  test("an embedded rule comes before a bundled one of its name", () => {
    expect(parse((pattern + DRIFT).replaceAll("Drift", "WireWorld")).states).toBe(2);
  });

  test("an error in an embedded rule gives the line in the pattern's file", () => {
    const error = refusal(() => parse(`${pattern}${DRIFT}1,1,1,1,1,7\n`, { file: "a.rle" }));
    expect([error.file, error.line]).toEqual(["a.rle", 10]);
  });

  test("an embedded rule that the header does not name gets a warning", () => {
    expect(open(`x = 1, y = 1, rule = B3/S23\no!\n${DRIFT}`).warnings).toEqual([
      expect.stringContaining("Drift is not used"),
    ]);
  });

  test("a zip of several patterns is refused with a list of them", () => {
    expect(refusal(() => parse(zip({ "a.rle": "o!", "b/c.mc": "[M2]" }))).message).toContain("(a.rle, b/c.mc)");
  });

  test("a changed byte in a zip or gzip file is noticed", () => {
    for (const bytes of [zip({ "a.rle": "3o!" }, 0), gzipSync(strToU8("3o!"), { level: 0 })]) {
      bytes[Buffer.from(bytes).indexOf("3o!")] = "4".charCodeAt(0);
      expect(refusal(() => parse(bytes)).message).toContain("damaged");
    }
  });
});
