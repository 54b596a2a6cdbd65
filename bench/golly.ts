// Runs each workload as a whole process beside bgolly, one after the other, and prints a Markdown table.
//
//   npm run bench:golly -- [--threads 1,2] [--memory MB] [--repeat N] [workload...]
import { parseArgs } from "node:util";
import { Universe } from "../src/index.js";
import { bench } from "../src/node/index.js";
import { describeMachine, type Figures, figuresOf, geometricMean, printHeading, printRow } from "./processes.js";
import { benchWorkload, type Workload, workloadsNamed } from "./workloads.js";

/** How often a run of under a second is repeated. */
const SHORT_RUNS = 5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    threads: { type: "string", default: "1,2" },
    memory: { type: "string" },
    repeat: { type: "string", default: "1" },
  },
});
const threadCounts = values.threads.split(",");
const workloads = workloadsNamed(positionals);

/** The figures of one of Golly's algorithms, and then ours for each number of threads. */
async function race(workload: Workload, algorithm: string, repeat: number): Promise<Figures[]> {
  const memory = values.memory && `${values.memory}M`;
  const options = { golly: [algorithm], threads: threadCounts.map(Number), repeat, memory, patience: Infinity };
  const figures = (await benchWorkload(workload, options)).map(figuresOf);
  return [...figures.slice(-1), ...figures.slice(0, -1)];
}

console.log(`${describeMachine()}\n`);
const perThreadCount = threadCounts.flatMap((n) => [`${n} thread${n === "1" ? "" : "s"}: s`, "speed", "MB", "memory"]);
printHeading(["Workload", "Generations", "Golly: s", "MB", ...perThreadCount]);
const results: Array<Array<Record<"speed" | "memory", number>>> = [];
for (const workload of workloads) {
  const [golly, ...ours] = await race(workload, workload.algorithm, Number(values.repeat));
  const ratios = ours.map((run) => ({ speed: golly.seconds / run.seconds, memory: run.megabytes / golly.megabytes }));
  const cells = ours.flatMap((run, i) => [
    run.seconds.toFixed(1),
    `${ratios[i].speed.toFixed(2)}x`,
    run.megabytes.toFixed(0),
    ratios[i].memory.toFixed(2),
  ]);
  printRow([workload.name, workload.generations, golly.seconds.toFixed(1), golly.megabytes.toFixed(0), ...cells]);
  results.push(ratios);
}
const means = threadCounts.flatMap((_, i) => {
  const mean = (field: "speed" | "memory"): string =>
    geometricMean(results.map((ratios) => ratios[i][field])).toFixed(2);
  return ["", `**${mean("speed")}x**`, "", `**${mean("memory")}**`];
});
printRow(["**Geometric mean**", "", "", "", ...means]);

const soups = workloads.filter(({ soup }) => soup);
if (soups.length > 0) {
  const idle = await bench(Universe.parse("xq4_153"), { generations: 1, repeat: SHORT_RUNS, timesProcesses: true });
  const startUp = figuresOf(idle.results[0]).seconds;
  console.log(`\nLess ${startUp.toFixed(2)} s for starting up, and the median of ${SHORT_RUNS}:\n`);
  printHeading(["Workload", "Golly's QuickLife: s", ...threadCounts.flatMap((n) => [`on ${n}: s`, "speed"])]);
  for (const workload of soups) {
    const [golly, ...ours] = (await race(workload, "QuickLife", SHORT_RUNS)).map(({ seconds }) => seconds);
    const cells = ours.flatMap((whole) => [(whole - startUp).toFixed(2), `${(golly / (whole - startUp)).toFixed(2)}x`]);
    printRow([workload.name, golly.toFixed(2), ...cells]);
  }
}
