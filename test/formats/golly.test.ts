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
