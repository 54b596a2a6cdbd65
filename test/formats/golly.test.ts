import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { arbitraryCells, cellsOf, DRIFT, parse, universeOf } from "./support.js";

const hasGolly = spawnSync("bgolly").error === undefined;
const folder = mkdtempSync(join(tmpdir(), "hashlife-golly-"));
writeFileSync(join(folder, "Drift.rule"), DRIFT);
afterAll(() => rmSync(folder, { recursive: true }));

/** The cells of a macrocell file, read without the reader under test. */
function cellsOfMacrocell(text) {
  const nodes = [[]];
  let level = 1;
  for (const line of text.split("\n").filter((line) => /^[\d.*$]/.test(line))) {
    const [own, ...children] = line.split(" ").map(Number);
    level = children.length === 0 ? 3 : own;
    const half = 2 ** (level - 1);
    const quadrant = (child) => (level > 1 ? nodes[child] : child > 0 ? [[0, 0, child]] : []);
    nodes.push(
      children.length === 0
        ? line.split("$").flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "*" ? [[x, y, 1]] : [])))
        : children.flatMap((child, q) =>
            quadrant(child).map(([x, y, s]) => [x + (q & 1) * half, y + (q >> 1) * half, s]),
          ),
    );
  }
  const half = 2 ** (level - 1);
  const cells = nodes.at(-1).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  return cells.map(([x, y, state]) => `${x - half},${y - half + 1},${state}`);
}

/** What Golly saves after loading `text`. Only its macrocell output keeps the position. */
function resave(text, format, algorithm, generation) {
  const [input, output] = [join(folder, `in.${format}`), join(folder, "out.mc")];
  writeFileSync(input, text);
  rmSync(output, { force: true });
  execFileSync(
    "bgolly",
    ["-q", "-q", "-a", algorithm, "-s", `${folder}/`, "-m", `${generation}`, "-o", output, input],
    { stdio: "pipe" },
  );
  return readFileSync(output, "utf8");
}

describe.skipIf(!hasGolly).each(["rle", "mc"])("Golly loads our %s", (format) => {
  test.each([
    ["B36/S23", 2, "HashLife", 100_000n],
    ["B3/S23:T400,300", 2, "HashLife", 80n],
    ["345/2/256", 256, "Generations", 100_000n],
    ["Drift", 2, "RuleLoader", 1000n],
  ])("with the same cells, position and generation under %s", (rule, states, algorithm, reach) => {
    const dot = [{ x: 0n, y: 0n, state: 1 }];
    const nonEmpty = fc
      .oneof(arbitraryCells(states, 3n), arbitraryCells(states, reach))
      .filter((cells) => cells.length > 0);
    const after = rule === "Drift" ? DRIFT : "";
    fc.assert(
      fc.property(nonEmpty, (cells) => {
        const universe = universeOf(rule, cells, { generation: 42n, after });
        const saved = resave(universe.write(format), format, algorithm, 42);
        expect(cellsOfMacrocell(saved)).toEqual(cellsOf(universe));
        const back = parse(saved + after);
        expect([cellsOf(back), back.generation, back.rule]).toEqual([cellsOf(universe), 42n, rule]);
      }),
      { seed: 33, numRuns: 6, examples: [[dot]] },
    );
  });
});

describe("a file that Golly would misread or refuse", () => {
  const comment = (length) => `#C ${"o".repeat(length)}\no!`;
  const cases = [
    ["a gap of 2^32", "rle", "o4294967297bo!", /2\^31.*\.mc/],
    ["a gap that ends at 2^31", "rle", "o2147483647bo!", /2\^31.*\.mc/],
    ["a gap just short of that", "rle", "o2147483646bo!", undefined],
    ["a position of -2^31 in y", "rle", "#CXRLE Pos=0,-2147483648\no!", /2\^31/],
    ["a position of -2^31 in x", "rle", "#CXRLE Pos=-2147483648,2147483647\no!", undefined],
    ["a coordinate of 2^31", "lif", "#Life 1.06\n2147483648 0", /2\^31.*\.mc/],
    ["a far cell", "mc", "o4294967297bo!", undefined],
    ["B0 without S8", "mc", readFileSync(new URL("faults/b0.rle", import.meta.url)), /B0 without S8.*\.rle/],
    ["B0 with S8", "mc", "x = 1, y = 1, rule = B03/S238\no!", undefined],
    ["a comment of 20,000 bytes", "rle", comment(20_000), /comment is 20,003 bytes/],
    ["a comment of 19,990 bytes", "rle", comment(19_990), undefined],
    ["a comment of 10,000 bytes", "mc", comment(10_000), /comment is 10,003 bytes/],
    ["a comment of 9,990 bytes", "mc", comment(9990), undefined],
    ["a row of 20,002 cells", "cells", "o20000bo!", /rows of 20,000.*\.rle/],
    ["a row of 19,999 cells", "cells", "o19997bo!", undefined],
    ["comments that look like settings", "cells", "#C Rule: B2/S\n#C Name: a\no!", undefined],
    ["comments that look like settings", "lif", "#C Rule: B2/S\n#C Name: a\no!", undefined],
  ];

  test.each(cases)("%s in %s gets a warning only if it is one", (_, format, text, cause) => {
    const warnings = [];
    parse(text).write(format, { onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual(cause ? [expect.stringMatching(cause)] : []);
  });

  test.skipIf(!hasGolly).each(cases)("%s in %s is one only if it gets a warning", (_, format, text, cause) => {
    const universe = parse(text);
    const [input, output] = [join(folder, `limit.${format}`), join(folder, "limit-out.mc")];
    writeFileSync(input, universe.write(format));
    const { status } = spawnSync("bgolly", ["-a", "HashLife", "-m", "0", "-o", output, input]);
    const isRight = status === 0 && `${cellsOfMacrocell(readFileSync(output, "utf8"))}` === `${cellsOf(universe)}`;
    expect(isRight).toBe(cause === undefined);
  });

  test("asking for a table inside a macrocell file gets a warning with the way out", () => {
    const warnings = [];
    const options = { embedRule: true, onWarning: (message) => warnings.push(message) };
    parse("o!").write("mc", options);
    parse(`x = 1, y = 1, rule = Drift\no!\n${DRIFT}`).write("mc", options);
    expect(warnings).toEqual([expect.stringMatching(/lacks the rule's table: write an \.rle.*Drift\.rule/)]);
  });
});
