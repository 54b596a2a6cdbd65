import { gzipSync, strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { cellsOf, parse, refusal, tower } from "./support.js";

const FULL_ROW = "********$";

test.each([
  ["B3/S23", "o", "b"],
  ["WireWorld", "C", "."],
])("runs of 10^9 cells under %s are read and written without being expanded", (rule, live, dead) => {
  const text = `x = 2000000007, y = 2, rule = ${rule}\n1000000000${live}7${dead}1000000000${live}$3${dead}999999999${live}!\n`;
  const universe = parse(text, { memory: 1 << 20 });
  expect(universe.population).toBe(2_999_999_999n);
  expect(universe.write("rle")).toBe(text);
});

test("gaps of any size are exact", () => {
  const gap = 10n ** 60n + 1n;
  expect(cellsOf(parse(`o${gap}bo${gap}$9007199254740993bo!`))).toEqual([
    "0,0,1",
    `${gap + 1n},0,1`,
    `9007199254740993,${gap},1`,
  ]);
});

test("a live run past the limit is refused", () => {
  expect(refusal(() => parse("x = 1, y = 1\n1000000001o!")).message).toMatch(/line 2: .*1,000,000,000.*\.mc/);
});

test("a tree may be 4,096 levels deep and no deeper", () => {
  const deepest = tower("*$", 4096, [1, 0, 0, 0]);
  expect(parse(deepest).write("mc").split("\n").slice(2)).toEqual(deepest.split("\n").slice(1));
  expect(refusal(() => parse(tower("*$", 4097, [1, 0, 0, 0]))).message).toContain("limit of 4096");
  expect(refusal(() => parse(`o${2n ** 4096n}bo!`)).message).toContain("2^4096");
  expect(refusal(() => parse(`#Life 1.06\n0 0\n0 ${2n ** 4096n}`, { file: "a" })).message).toMatch(/^a: .*2\^4096/);
});

test("a number past 10,000 digits is refused", () => {
  expect(refusal(() => parse(`o${"9".repeat(10_001)}bo!`)).message).toContain("10,001 digits");
  expect(refusal(() => parse(`[M2]\n#G ${"9".repeat(10_001)}\n`)).message).toContain("10,001 digits");
});

test.each([
  ["rle", "a field of 2^54 dots", tower("*$", 30, [1, 1, 1, 1]), /50,000,000 runs/],
  ["rle", "a solid square", tower(FULL_ROW.repeat(8), 29, [1, 1, 1, 1]), /50,000,000 runs/],
  ["rle", "a line of 2^30 cells", tower(FULL_ROW, 30, [1, 1, 0, 0]), /1,000,000,000 cells/],
  ["rle", "a line of 2^2000 cells", tower(FULL_ROW, 2000, [1, 1, 0, 0]), /1,000,000,000 cells/],
  ["cells", "two distant cells", "o10000$10000bo!", /10,001 x 10,001/],
  ["lif", "a long line", "10000001o!", /10,000,001 cells/],
])("writing %s of %s is refused in favour of macrocell", (format, _, text, cause) => {
  const universe = parse(text);
  const { message } = refusal(() => universe.write(format));
  expect(message).toMatch(cause);
  expect(message).toContain(".mc");
  expect(parse(universe.write("mc")).population).toBe(universe.population);
});

test("an archive that states a size past the limit is refused before it is unpacked", () => {
  const gzip = Buffer.from(gzipSync(strToU8("o!".padEnd(600_000)), { level: 0 }));
  gzip.writeUInt32LE(500_000_001, gzip.length - 4);
  const zip = Buffer.from(zipSync({ "a.rle": strToU8("o!") }, { level: 0 }));
  zip.writeUInt32LE(500_000_001, zip.indexOf("PK\x01\x02") + 24);
  for (const bytes of [gzip, zip]) expect(refusal(() => parse(bytes)).message).toMatch(/500,000,000 bytes.*\.mc/);
});

// bench/formats.ts shows that the time is in proportion to the length.
test.each([" ", "\n", "#", "x", "x=", "1", "$", ".", ". ", "o", "p", "!", ",", "@RULE ", "> "])(
  "a text of 200,000 times %j is a pattern or bad input",
  (unit) => {
    for (const lead of ["", "a", "x = 1, y = 1", "x = 1, y = 1, rule = B3/S23", "#CXRLE ", "[M2]\n", "#Life 1.06\n1"]) {
      try {
        parse(`${lead}${unit.repeat(200_000)}?`);
      } catch (error) {
        expect(error.code ?? error.message).toMatch(/^bad-input|^unexpected warning/);
      }
    }
  },
);
