import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { ROOT } from "../support/cli.js";

// A process of its own, so that its peak memory is this loop's. Nothing is disposed of, and the event loop never runs.
const LOOP = `
  import { Universe } from "hashlife";
  const cases = [
    ["x = 3, y = 3, rule = B3/S23\\nbo$2bo$3o!", (n) => n, 5n],
    ["x = 3, y = 3, rule = B36/S23\\nbo$o$3o!", (n) => -n, 5n],
    ["x = 2, y = 2, rule = /2/3\\nBA$BA!", (n) => 4n * n, 4n],
    ["x = 4, y = 1, rule = WireWorld\\nBA2C!", () => 0n, 4n],
  ];
  let right = 0;
  for (let i = 0; i < 100_000; i++) {
    const [text, left, population] = cases[i % cases.length];
    const n = BigInt(i % 37);
    const original = Universe.parse(text);
    const copy = original.clone().advance(4n * n);
    if (copy.bounds.x === left(n) && copy.population === population && original.bounds.x === 0n) right++;
  }
  console.log(JSON.stringify({ right, megabytes: process.resourceUsage().maxRSS / 1024 }));
`;

test("a plain loop parses, clones and advances 100,000 patterns under alternating rules in bounded memory", () => {
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", LOOP], { cwd: ROOT, encoding: "utf8" });
  const { right, megabytes } = JSON.parse(output);
  expect(right).toBe(100_000);
  expect(megabytes).toBeLessThan(400);
});
