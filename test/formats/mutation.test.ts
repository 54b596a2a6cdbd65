import fc from "fast-check";
import { gzipSync, strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { HashLifeError } from "../../src/index.js";
import { DRIFT, open, parse } from "./support.js";

const RLE = "#CXRLE Pos=-3,4 Gen=7\n#N Name\n#C note\nx = 13, y = 5, rule = B3/S23:T30,20\nbo$12bo3$3o!\n";
const SAMPLES = {
  RLE: strToU8(RLE),
  "multi-state RLE": strToU8("x = 9, y = 2, rule = 345/2/200\n2A.3pB$X.rC!\n"),
  "RLE with a rule": strToU8(`x = 2, y = 1, rule = Drift\n2o!\n${DRIFT}`),
  macrocell: strToU8("[M2] (a)\n#R B3/S23\n#G 12\n#C note\n.*$..*$***$\n$$**$\n4 1 0 2 1\n5 3 3 0 3\n6 0 4 4 0\n"),
  "multi-state macrocell": strToU8("[M2]\n#R WireWorld\n1 1 2 3 0\n1 3 3 0 0\n2 1 2 0 1\n3 3 0 0 3\n4 4 4 0 0\n"),
  plaintext: strToU8("!Name: a\n!Rule: B3/S23\n.O.\n\n2.O\nOOO\n"),
  "a diagram in prose": strToU8(":glider: (p4) Text.\n\t.*.\n\t..*\n\t***\nMore text.\n"),
  "Life 1.05": strToU8("#Life 1.05\n#D note\n#R 23/3\n#P -1 -1\n.*\n..*\n#P 10 10\n***\n"),
  "Life 1.06": strToU8("#Life 1.06\n0 -1\n10 0\n-1 1\n"),
  MCell: strToU8("#MCell 4.00\n#GAME Generations\n#RULE 345/2/30\n#BOARD 20x20\n#WRAP 1\n#L 2A.B$\n#L 3.aA\n"),
  apgcode: strToU8("xp15_4r4y2w1z4r4"),
  gzip: gzipSync(strToU8(RLE), { mtime: 0 }),
  zip: zipSync({ "a.rle": strToU8("#r Drift\n2o!"), "Drift.rule": strToU8(DRIFT) }, { mtime: "2000-01-01" }),
};

const TOKENS = [
  "\n",
  "\r",
  " ",
  "0",
  "-",
  "$",
  "!",
  "#",
  ",",
  "=",
  ":",
  "*",
  "y",
  "@RULE ",
  "999999999",
  "9".repeat(400),
];
const insertion = fc.oneof(
  fc.uint8Array({ maxLength: 2 }),
  fc.constantFrom(...TOKENS).map((token) => strToU8(token)),
);
const edit = fc.record({
  at: fc.noBias(fc.nat(9999)),
  removed: fc.constantFrom(0, 0, 1, 1, 2, 10, 9999),
  inserted: insertion,
});

function mutate(bytes, { at, removed, inserted }) {
  const start = at % (bytes.length + 1);
  return Buffer.concat([bytes.subarray(0, start), inserted, bytes.subarray(start + removed)]);
}

function outcomeOf(input) {
  try {
    return open(input).universe;
  } catch (error) {
    if (error instanceof HashLifeError) return error;
    throw error;
  }
}

test.each(Object.entries(SAMPLES))("mutated %s gives a pattern that can be saved, or a clean error", (_, sample) => {
  expect(parse(sample).population).toBeGreaterThan(0n);
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      const outcome = outcomeOf(edits.reduce(mutate, sample));
      if (outcome instanceof HashLifeError) expect(outcome.code).toBe("bad-input");
      else expect(outcome.write("mc")).toMatch(/^\[M2\]/);
    }),
    { seed: 2718, numRuns: 200 },
  );
});
