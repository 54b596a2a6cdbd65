import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { complete, type Work } from "../../src/base/job.js";
import type { Pattern } from "../../src/formats/pattern.js";
import { readingPattern } from "../../src/formats/read.js";
import { decoding } from "../../src/formats/text.js";
import { patternText, writingPattern } from "../../src/formats/write.js";
import { countRuns, traceRuns } from "../../src/pattern/runs.js";
import { shift } from "../../src/pattern/tree.js";
import { bundledRules, parseRule } from "../../src/rules/parse.js";
import { Store } from "../../src/store/store.js";
import { arbitraryCells, parse, tower, universeOf } from "./support.js";

const MB = 2 ** 20;
const HEADER = "x = 0, y = 0\n";
const FORMATS = ["rle", "mc", "cells", "lif"] as const;

function reading(input: string | Uint8Array, memory = 256 * MB, onStore?: (store: Store) => void): Work<Pattern> {
  return readingPattern(input, {
    memory,
    openStore: (spec = "B3/S23") => {
      const store = new Store(parseRule(spec, [bundledRules]), { memory, threads: 1 });
      onStore?.(store);
      return store;
    },
  });
}

function pausesOf(work: Work<unknown>, atPause?: () => void): number {
  let pauses = 0;
  for (; !work.next().done; pauses++) atPause?.();
  return pauses;
}

function soup(side: number): string {
  let seed = 1;
  const cell = (): string => {
    seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
    return seed < 0 ? "O" : ".";
  };
  return `!\n${Array.from({ length: side }, () => Array.from({ length: side }, cell).join("")).join("\n")}\n`;
}

function scattered(cells: number): string {
  const lines = Array.from({ length: cells }, (_, i) => `${(i * i * 7919) % 1_000_003} ${(i * 104_729) % 999_983}`);
  return `#Life 1.06\n${lines.join("\n")}`;
}

describe("reading", () => {
  const filled = (unit: string): string => unit.repeat(MB / unit.length);

  test.each([
    ["RLE", `${HEADER}${filled("bo$\n")}!`],
    ["RLE on one line", `${HEADER}${filled("bo")}!`],
    ["comments", `${filled("#C a\n")}${HEADER}o!`],
    ["prose before the pattern", `${filled("Some words\n")}${HEADER}o!`],
    ["prose after the pattern", `${HEADER}o!\n${filled("Some words\n")}`],
    ["macrocell", `[M2]\n${filled("*.*$\n")}`],
    ["plaintext", `!\n${filled(".O.O.O.\n")}`],
    ["plaintext on one line", `!\n${filled(".O")}`],
    ["Life 1.05 on one line", `#Life 1.05\n${filled("...*")}`],
    ["Life 1.06", `#Life 1.06\n${filled("100 200\n-100 -50\n")}`],
    ["MCell", `#MCell\n${filled("#L A.A$\n")}`],
    ["an apgcode", `xp2_${filled("x1yy")}`],
  ])("a megabyte of %s pauses several times", (_, text) => {
    expect(pausesOf(reading(text))).toBeGreaterThanOrEqual(3);
  });

  test("a zip pauses while it is unpacked", () => {
    let pauses = 0;
    let beforeStore = 0;
    const zip = zipSync({ "a.cells": strToU8(soup(400)) });
    pausesOf(
      reading(zip, 64 * MB, () => {
        beforeStore = pauses;
      }),
      () => pauses++,
    );
    expect(beforeStore).toBeGreaterThan(zip.length / 8192);
  });

  test("a character or a line end that lies across two pieces is decoded whole", () => {
    for (const lead of ["", "a", "aa", "aaa", "aaaa", "aaaaa"]) {
      const text = lead + "é\r\r\n😀\r\n".repeat(60_000);
      const expected = lead + "é\n😀\n".repeat(60_000);
      for (const input of [text, Buffer.from(text), Buffer.from(`\ufeff${text}`, "utf16le")]) {
        expect(complete(decoding(input)) === expected).toBe(true);
      }
    }
  });

  test("a gzip file that is too large to unpack at once is checked member by member", () => {
    const members = [gzipSync(`${HEADER}o${" ".repeat(13 * MB)}`), gzipSync("2o!")];
    expect(parse(Buffer.concat(members)).population).toBe(3n);
    members[0][members[0].length - 8] ^= 1;
    expect(() => parse(Buffer.concat(members))).toThrow("damaged");
  });

  test("text that the budget cannot hold is refused, packed or not, and whatever size a zip states", () => {
    const text = Buffer.alloc(33 * MB, "\n");
    const gzip = gzipSync(text);
    const zip = Buffer.from(zipSync({ "a.rle.gz": gzip }, { level: 0 }));
    const stored = Buffer.from(zipSync({ "a.rle": gzip.subarray(10, -8) }, { level: 0 }));
    // The deflated stream of the gzip file becomes a zip's, whose stated size is then a thousandth of the truth.
    stored.writeUInt16LE(8, stored.lastIndexOf("PK\x01\x02") + 10);
    for (const input of [text, gzip, zip, stored]) {
      expect(() => complete(reading(input, 64 * MB))).toThrow(/the text is over 32.*does not fit in 64/);
    }
  });

  test("one character beyond Latin-1 makes a text count double, as it does in memory", () => {
    const text = Buffer.alloc(17 * MB, " ");
    text.write("#C ä\no!");
    expect(complete(reading(text, 64 * MB)).comments).toEqual(["ä"]);
    text.write("#C –\no!");
    expect(() => complete(reading(text, 64 * MB))).toThrow(expect.objectContaining({ code: "memory-limit" }));
  });

  test.each([
    ["comments", `${"#C\n".repeat(400_000)}o!`],
    ["listed cells", `#Life 1.06\n${"0 0\n".repeat(600_000)}`],
    ["one row of runs", `${HEADER}${"o16b".repeat(600_000)}!`],
    ["far-flung sectors", `${HEADER}${"o9999999999b".repeat(10_000)}!`],
    ["rules", `o!\n${"@RULE A\n".repeat(90_000)}`],
    ["macrocell leaves", `[M2]\n${"$\n".repeat(1_100_000)}`],
  ])("the memory for %s counts against the budget", (_, text) => {
    expect(() => complete(reading(text, MB))).toThrow(expect.objectContaining({ code: "memory-limit" }));
  });

  test("a pattern may come with any number of rules or other files that the budget can list", () => {
    expect(parse(`${HEADER}3o!\n${"@RULE A\n".repeat(10_001)}`, { rule: "Life" }).population).toBe(3n);
    const zip = Buffer.from(zipSync({ "a.rle": strToU8("3o!"), "b.md": strToU8("") }, { level: 0 }));
    const [directory, last, end] = [zip.indexOf("PK\x01\x02"), zip.lastIndexOf("PK\x01\x02"), zip.length - 22];
    // The directory lists the second file 100,000 times more, and so needs the end record and locator of ZIP64.
    const listed = Buffer.concat([zip.subarray(0, end), ...Array(100_000).fill(zip.subarray(last, end))]);
    const zip64 = Buffer.alloc(56 + 20);
    zip64.writeUInt32LE(0x06064b50, 0);
    zip64.writeUInt32LE(100_002, 32);
    zip64.writeUInt32LE(directory, 48);
    zip64.writeUInt32LE(0x07064b50, 56);
    zip64.writeUInt32LE(listed.length, 64);
    const crowded = Buffer.concat([listed, zip64, zip.subarray(end)]);
    expect(parse(crowded).population).toBe(3n);
    expect(() => complete(reading(crowded, MB))).toThrow(expect.objectContaining({ code: "memory-limit" }));
  });

  test("what reading has claimed is given back, whether it ends or is stopped", () => {
    const text = `#Life 1.06\n${"0 0\n".repeat(200_000)}`;
    const isAllFree = ({ budget }: Store): boolean => budget.room === budget.limit - budget.arenaBytes;
    expect(isAllFree(complete(reading(text)).tree.store)).toBe(true);

    const stores: Store[] = [];
    const work = reading(text, 256 * MB, (store) => stores.push(store));
    while (stores.length === 0) work.next();
    expect(isAllFree(stores[0])).toBe(false);
    expect(() => work.throw(new Error("stop"))).toThrow("stop");
    expect(isAllFree(stores[0])).toBe(true);
  });
});

describe("writing", () => {
  test.each([
    ["rle", tower("*$", 12, [1, 1, 1, 1])],
    ["rle", tower("*$", 21, [1, 1, 0, 0])],
    ["cells", "o2000000bo!"],
    ["cells", "o1000000$o!"],
    ["lif", "200000o!"],
    ["mc", `${"#C a comment\n".repeat(100_000)}o!`],
  ] as const)("a large %s file of a small tree leaves in chunks, with pauses between", (format, text) => {
    const sizes: number[] = [];
    const work = writingPattern(complete(reading(text)), format, {}, (chunk) => sizes.push(chunk.length));
    const pauses = pausesOf(work);
    expect(sizes.length).toBeGreaterThan(6);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(MB / 4);
    expect(pauses).toBeGreaterThanOrEqual(sizes.length - 2);
  });

  test.each(FORMATS)("%s is the same if the store is collected at every pause, and builds no node", (format) => {
    const read = complete(reading(format === "mc" ? scattered(2000) : soup(300)));
    const pattern = { ...read, tree: shift(read.tree, 2n ** 40n + 3n, -5n) };
    const { store } = pattern.tree;
    const { nodes } = store;
    const expected = complete(patternText(pattern, format));
    expect(store.nodes).toBe(nodes);

    const chunks: Uint8Array[] = [];
    const work = writingPattern(pattern, format, {}, (chunk) => chunks.push(chunk));
    const pauses = pausesOf(work, () => {
      store.collector.collectNow();
      for (let i = 1; i < 500; i++) store.leaves.fromRows(() => i);
    });
    expect(pauses).toBeGreaterThan(0);
    expect([Buffer.concat(chunks).toString() === expected, store.pins.size]).toEqual([true, 0]);
  });

  test("with no memory left for its tables, macrocell is longer and holds the same cells", () => {
    const pattern = complete(reading(`${HEADER}${`${"bo2b2o3b3ob".repeat(20)}3$`.repeat(60)}!`));
    const shortest = complete(patternText(pattern, "mc"));
    const { budget } = pattern.tree.store;
    budget.claim(budget.room);
    const longer = complete(patternText(pattern, "mc"));
    expect(longer.length).toBeGreaterThan(shortest.length);
    expect(parse(longer).write("mc")).toBe(shortest);
  });

  test("a row of more runs than the budget can list is refused", () => {
    const lines = tower("*$", 26, [1, 1, 0, 0]).replace("5 2 2 0 0", "5 2 0 0 0");
    const pattern = complete(reading(lines, MB));
    expect(() => complete(patternText(pattern, "rle"))).toThrow(expect.objectContaining({ code: "memory-limit" }));
  });

  test.each([
    ["B3/S23", 2],
    ["WireWorld", 4],
  ])("runs that are counted under %s are as many as are traced", (rule, states) => {
    fc.assert(
      fc.property(arbitraryCells(states, 50n), (cells) => {
        const { tree } = complete(reading(universeOf(rule, cells).write("mc")));
        let traced = 0;
        complete(
          traceRuns(tree, tree.x, tree.y, function* (runs) {
            traced += runs.length;
            yield;
          }),
        );
        expect(complete(countRuns(tree))).toBe(traced);
      }),
      { seed: 7, numRuns: 25 },
    );
  });
});
