import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { gzipSync, strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import {
  type CollectionEntry,
  HashLifeError,
  type ParseOptions,
  parseCollection,
  parseCollectionAsync,
  Universe,
  verify,
} from "../../src/index.js";
import { readCollection } from "../../src/node/index.js";
import { scratchFolder } from "../support/cli.js";
import { tickingClock } from "../support/clock.js";
import { soup, universeOf } from "../support/universes.js";
import { cellsOf, DRIFT, GLIDER, open, refusal } from "./support.js";

const BLOCK = "x = 2, y = 2\n2o$2o!\n";
const BLINKER = "x = 3, y = 1\n3o!\n";
const SHIP = "5, B3/S23, 1, 1, 4, bo$2bo$3o!";

/** An entry's name, rule and population, or else the message of its error. */
function summary(entry: CollectionEntry): string {
  try {
    const { name, rule, population } = entry.parse();
    return [name, rule, population].filter((field) => field !== undefined).join(" ");
  } catch (error) {
    if (error instanceof HashLifeError) return error.message;
    throw error;
  }
}

function summaries(input: string | Uint8Array, options: ParseOptions = {}): string[] {
  return Array.from(parseCollection(input, { file: "f", onWarning: () => {}, ...options }), summary);
}

function zipOf(files: Record<string, string | Uint8Array>, level: 0 | 6 = 6): Uint8Array {
  const entries = Object.entries(files).map(([path, data]) => [path, typeof data === "string" ? strToU8(data) : data]);
  return zipSync(Object.fromEntries(entries), { level });
}

describe("patterns one after another", () => {
  const rules = fc.constantFrom<[string, number]>(["B3/S23", 2], ["B2-a/S12", 2], ["/2/3", 3], ["345/2/200", 200]);
  const texts = fc
    .tuple(rules, fc.nat(), fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 6 }), fc.nat(3), fc.nat(3))
    .map(([[rule, states], seed, width, height, format, labels]) => {
      const formats = rule === "B3/S23" ? (["rle", "mc", "cells", "lif"] as const) : (["rle", "mc"] as const);
      const chosen = formats[format % formats.length];
      const universe = universeOf({ rule }, soup(seed, width, height, states)).setCell(0, 0, 1);
      if (labels & 1 || chosen === "cells") universe.name = `Soup ${seed}`;
      if (labels & 2) universe.comments = ["Not a header: x = 1, y = 1", "Nor cells: 3o!"];
      return { text: universe.shift(seed % 3, 0).write(chosen), isRle: chosen === "rle" };
    });
  const facts = (universe: Universe): unknown[] => [universe.rule, universe.name, universe.comments, cellsOf(universe)];

  test("each is read as it would be from a file of its own, whatever the formats", () => {
    const gaps = fc.constantFrom("", "\n", "\n\n", "\nAnd here is the next, at last!\n\n", "[/code]\n[code]\n");
    fc.assert(
      fc.property(fc.array(fc.tuple(texts, gaps), { minLength: 1, maxLength: 5 }), fc.boolean(), (parts, isWindows) => {
        // Only an RLE has an end mark, after which there may be prose.
        const joined = parts.map(([{ text, isRle }, gap]) => text + (isRle || !gap.trim() ? gap : "")).join("");
        const warnings: string[] = [];
        const entries = parseCollection(isWindows ? joined.replaceAll("\n", "\r\n") : joined, {
          onWarning: (message) => warnings.push(message),
        });
        expect(Array.from(entries, (entry) => facts(entry.parse()))).toEqual(
          parts.map(([{ text }]) => facts(Universe.parse(text))),
        );
        expect(warnings).toEqual([]);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test.each([
    ["joined with no line break", BLOCK.trim() + BLINKER, ["B3/S23 4", "B3/S23 3"]],
    ["with no headers", "2o$2o!\n3o!\nbo$2bo$3o!", ["B3/S23 4", "B3/S23 3", "B3/S23 5"]],
    ["with no end mark", `x = 2, y = 2\n2o$2o\n#N Second\n${BLINKER}`, ["B3/S23 4", "Second B3/S23 3"]],
    ["parted by lines of stars", `${BLOCK}*****\n${BLINKER}`, ["B3/S23 4", "B3/S23 3"]],
    ["each on one line", "x = 2, y = 2, rule = B36/S23 2o$2o!\nx = 3, y = 1 3o!", ["B36/S23 4", "B3/S23 3"]],
    ["quoted in a reply", `You wrote:\n${(BLOCK + BLINKER).replace(/^(?=.)/gm, "> ")}`, ["B3/S23 4", "B3/S23 3"]],
    ["in Markdown fences", `\`\`\`\n${BLOCK}\`\`\`\nand\n\`\`\`rle\n${BLINKER}\`\`\`\n`, ["B3/S23 4", "B3/S23 3"]],
    ["in tags", `[code]${BLOCK.trim()}[/code] or [code]${BLINKER.trim()}[/code]`, ["B3/S23 4", "B3/S23 3"]],
    ["as apgcodes", "xs4_33\nxp2_7\n", ["xs4_33 B3/S23 4", "xp2_7 B3/S23 3"]],
    ["of which one is empty", `x = 0, y = 0\n!\n${BLINKER}`, ["B3/S23 0", "B3/S23 3"]],
  ])("are found %s", (_, text, expected) => {
    expect(summaries(text)).toEqual(expected);
  });

  test("a damaged one costs only itself, and its error has the line in the whole file", () => {
    expect(summaries(`${BLOCK}\nx = 1, y = 1\nC!\nx = 1, y = 1, rule = B9\no!\n${BLINKER}`)).toEqual([
      "B3/S23 4",
      expect.stringMatching(/^f:5: state 3/),
      expect.stringMatching(/^f:6: bad rule/),
      "B3/S23 3",
    ]);
  });

  test("each runs under the table beside it, though another has the same name", () => {
    const [lone, still] = ["x = 1, y = 1, rule = Drift\no!\n", DRIFT.replace(/0,0,0,0,1,1\n.*\n/, "")];
    for (const parts of [
      [lone, DRIFT, lone, still],
      [DRIFT, lone, still, lone],
    ]) {
      const places = Array.from(parseCollection(parts.join("\n")), (entry) => entry.parse().advance(5).bounds?.x);
      expect(places).toEqual([5n, 0n]);
    }
    expect(summaries(lone + lone + DRIFT)).toEqual(["Drift 1", "Drift 1"]);
  });

  test("a text with no pattern has one entry, which says so", () => {
    expect(summaries("Nothing here.")).toEqual([expect.stringMatching(/^f:1: .*no pattern/)]);
  });
});

describe("a 5S database", () => {
  test("has an entry for each line but comments, with its rule and its claim", () => {
    const text = `# Ships\n${SHIP}\n\n9, R1,C0,M0,S2..3,B3..3,NM, 2, 0, 4, bo2bo$o$o3bo$4o!\n3, B3/S23, 0, 0, 2, 3o!`;
    const entries = [...parseCollection(text)];
    expect(entries).toMatchObject([
      { index: 1, line: 2, claim: { period: 4n, speed: "(1,1)c/4" } },
      { index: 2, line: 4, claim: { period: 4n, speed: "(2,0)c/4" } },
      { index: 3, line: 5, claim: { period: 2n, displacement: { dx: 0n, dy: 0n } } },
    ]);
    expect(cellsOf(entries[0].parse())).toEqual(GLIDER);
    expect(entries[1].parse().rule).toBe("R1,C0,M0,S2..3,B3..3,NM");
    for (const { parse, claim } of entries) expect(claim && verify(parse(), claim).verified).toBe(true);
  });

  test.each([
    ["garbage", /expected a line of "least population, rule/],
    ["5, B3/S23, 1, one, 4, 3o!", /"one" as dy/],
    ["5, B3/S23, 1, 1, 0, 3o!", /0 as the period/],
    ["5, B9/S23, 1, 1, 4, 3o!", /bad rule/],
    ["5, B3/S23, 1, 1, 4, 3C!", /state 3/],
  ])("goes on past the line %s, wherever it is", (line, cause) => {
    expect(summaries([line, SHIP, line, SHIP].join("\n"))).toEqual(
      [1, 3].flatMap((at) => [expect.stringMatching(new RegExp(`^f:${at}: .*${cause.source}`)), "B3/S23 5"]),
    );
  });

  test("opens by itself as its first ship, with a warning", () => {
    const { universe, warnings } = open(`# Ships\n${SHIP}\n3, B3/S23, 0, 0, 2, 3o!`);
    expect([cellsOf(universe), warnings]).toEqual([
      GLIDER,
      [expect.stringMatching(/^line 3: only the pattern before/)],
    ]);
  });
});

describe("a page of the Lexicon", () => {
  const expected = ["block B3/S23 4", "glider B3/S23 5", "glider B3/S23 3"];

  test("as text gives each diagram under its entry's name", () => {
    const page =
      ":block: (p1) Small.\n\t**\n\t**\n\n:empty: No diagram... at all.\n\n:glider: (c/4)\n\t.*.\n\t..*\n\t***\n   Not this:\n\t***\n";
    expect(summaries(page)).toEqual(expected);
  });

  test("may have a macrocell file or an RLE among its diagrams, and opens by itself as its first pattern", () => {
    const block = ":block: (p1)\n\t**\n\t**\n";
    const macrocell = ":macrocell: Such as:\n\t[M2]\n\t***$\n\t4 1 1 0 0\n   That is two blinkers.\n";
    const rle = ":rle: Such as:\n\tx = 3, y = 3\n\tbo$2bo$3o!\n";
    expect(summaries(macrocell + block + rle)).toEqual(["macrocell B3/S23 6", "block B3/S23 4", "rle B3/S23 5"]);
    expect([open(macrocell + block), open(block + rle)]).toMatchObject([
      { universe: { population: 6n }, warnings: [expect.stringMatching(/^line 7: only the pattern before/)] },
      { universe: { population: 4n }, warnings: [expect.stringMatching(/^line 5: only the pattern before/)] },
    ]);
  });

  test("as a web page gives the same, and no table", () => {
    const entry = (name: string): string => `<p><a name=${name}>:</a><b>${name}</b> Some <i>words</i>.\n`;
    const diagram = (rows: string): string => `<center><pre><a href="lexpatt:">\n${rows}\n</a></pre></center>\n`;
    const parts = [entry("block"), diagram("OO\nOO"), entry("table"), "<pre>\n  p3   O.K.\n</pre>\n", entry("glider")];
    const page = `<html>\n${parts.join("")}${diagram(".O.$\n..O$\nOOO$")}Not this:\n${diagram("OOO")}</html>\n`;
    expect(summaries(page)).toEqual(expected);
    expect(Array.from(parseCollection(page), ({ line }) => line)).toEqual([4, 13, 19]);
  });
});

describe("a zip", () => {
  test("gives the patterns of each file, under the zip's rules", () => {
    const zip = zipOf({
      "README.txt": "Read me.",
      "a/two.rle": BLOCK + BLINKER,
      "lone.rle.gz": gzipSync(strToU8("x = 1, y = 1, rule = Drift\no!")),
      "rules/Drift.rule": DRIFT,
    });
    expect(summaries(zip)).toEqual(["B3/S23 4", "B3/S23 3", "Drift 1"]);
    expect(Array.from(parseCollection(gzipSync(zip)), ({ index, member, line }) => [index, member, line])).toEqual([
      [1, "a/two.rle", 1],
      [2, "a/two.rle", 3],
      [3, "lone.rle.gz", 1],
    ]);
  });

  test("goes on past a file that is damaged", () => {
    const zip = zipOf({ "a.rle": BLOCK, "b.rle": BLINKER }, 0);
    zip[Buffer.from(zip).indexOf("2o$2o")] = "3".charCodeAt(0);
    expect(summaries(zip)).toEqual([expect.stringMatching(/^f: .*damaged/), "B3/S23 3"]);
  });

  test("goes on past a file that it has no time to unpack", () => {
    const zip = zipOf({ "a.rle": `${"#C\n".repeat(2e6)}${BLOCK}`, "b.rle": BLINKER }, 0);
    tickingClock(1);
    expect(summaries(zip, { timeLimit: 0.02 })).toEqual(["the time limit has passed", "B3/S23 3"]);
  });
});

test("entries are found one at a time, and a signal stops that between any two", async () => {
  const controller = new AbortController();
  const entries = parseCollectionAsync(`${SHIP}\n`.repeat(3), { signal: controller.signal });
  const { value: first } = await entries.next();
  expect((await first.parseAsync()).population).toBe(5n);
  controller.abort();
  await expect(entries.next()).rejects.toMatchObject({ code: "interrupted" });
});

test("a collection on disk finds the rule beside it", () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "Drift.rule"), DRIFT);
  writeFileSync(join(folder, "ships.sss"), `1, Drift, 1, 0, 1, o!\n${SHIP}`);
  expect(Array.from(readCollection(join(folder, "ships.sss")), summary)).toEqual(["Drift 1", "B3/S23 5"]);
});

test("wrong arguments are refused at the call", () => {
  const wrong = (value: unknown): never => value as never;
  expect(refusal(() => parseCollection(wrong(null))).message).toMatch(/the pattern must be/);
  expect(refusal(() => parseCollection(SHIP, wrong("Life"))).message).toMatch(/the options must be/);
  expect(refusal(() => parseCollection(SHIP, { timeLimit: -1 })).message).toMatch(/time limit/);
  expect(refusal(() => [...parseCollection(SHIP)][0].parse(wrong(5))).message).toMatch(/the options must be/);
  expect(refusal(() => readCollection(wrong(5))).message).toMatch(/path/);
});
