// Runs soups, in which nothing repeats, as whole processes beside Golly's fastest algorithm, and prints a Markdown table.
//
//   npm run bench:chaos -- [--threads 1,2] [--algorithm auto,tiles,hashlife] [--repeat N] [--seed S] [row...]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { soup } from "../src/index.js";
import { writeUniverse } from "../src/node/index.js";
import { benchFile, describeMachine, fail, figuresOf, geometricMean, printHeading, printRow } from "./processes.js";

/** `golly` is its fastest algorithm for the rule, and `target` the least ratio of its time to ours on one thread. */
type Row = readonly [
  name: string,
  rule: string,
  size: string,
  density: number,
  generations: number,
  golly: string,
  target: number,
];

const ROWS: readonly Row[] = [
  ["life", "B3/S23", "4096x4096", 0.37, 4096, "QuickLife", 2.5],
  ["explosive", "B34/S34", "64x64", 0.5, 8192, "QuickLife", 2],
  ["isotropic", "B3/S2-i34q", "4096x4096", 0.37, 4096, "QuickLife", 1.2],
  ["life-torus", "B3/S23:T1024,1024", "1024x1024", 0.37, 10000, "QuickLife", 30],
  ["day-and-night-torus", "B3678/S34678:T1000,1000", "1000x1000", 0.5, 10000, "QuickLife", 12],
  ["life-klein", "B3/S23:K500*,500", "500x500", 0.37, 10000, "QuickLife", 30],
  ["brians-brain", "/2/3", "128x128", 0.3, 2048, "Generations", 10],
  ["star-wars-torus", "345/2/4:T512,512", "512x512", 0.3, 2000, "Generations", 10],
  ["history", "LifeHistory", "512x512", 0.37, 4096, "RuleLoader", 5],
  ["bosco-torus", "R5,C0,M1,S34..58,B34..45,NM:T1024,1024", "1024x1024", 0.5, 1000, "Larger than Life", 1],
];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    threads: { type: "string", default: "1,2" },
    algorithm: { type: "string", default: "auto" },
    repeat: { type: "string", default: "1" },
    seed: { type: "string", default: "1" },
  },
});
const rows = ROWS.filter(([name]) => positionals.length === 0 || positionals.includes(name));
if (rows.length < positionals.length) fail(`The rows are: ${ROWS.map(([name]) => name).join(", ")}.`);
const algorithms = values.algorithm.split(",");
const threadCounts = values.threads.split(",").map(Number);
const settings = algorithms.flatMap((algorithm) => threadCounts.map((threads) => ({ algorithm, threads })));

const folder = mkdtempSync(join(tmpdir(), "hashlife-chaos-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const file = join(folder, "soup.rle");

/** The median time of Golly, and then of each setting. */
async function race([, rule, size, density, generations, golly]: Row): Promise<number[]> {
  const [width, height] = size.split("x").map(Number);
  writeUniverse(soup(width, height, { rule, density, seed: values.seed }), file);
  const options = { generations, algorithms, threads: threadCounts, repeat: Number(values.repeat) };
  const results = await benchFile(file, { ...options, golly: [golly], patience: Infinity });
  const seconds = results.map((result) => figuresOf(result).seconds);
  return [...seconds.slice(-1), ...seconds.slice(0, -1)];
}

console.log(`${describeMachine()}\n`);
const titles = settings.flatMap(({ algorithm, threads }) => [`${algorithm} on ${threads}: s`, "speed"]);
printHeading(["Soup", "Golly's algorithm", "s", "Target", ...titles]);
const speeds: number[][] = [];
for (const row of rows) {
  const [name, , , , , algorithm, target] = row;
  const [golly, ...ours] = await race(row);
  const cells = ours.flatMap((seconds) => [seconds.toFixed(2), `${(golly / seconds).toFixed(1)}x`]);
  printRow([name, algorithm, golly.toFixed(2), `${target}x`, ...cells]);
  speeds.push(ours.map((seconds) => golly / seconds));
}
const means = settings.flatMap((_, i) => ["", `**${geometricMean(speeds.map((row) => row[i])).toFixed(1)}x**`]);
printRow(["**Geometric mean**", "", "", "", ...means]);
