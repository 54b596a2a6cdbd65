// Runs each workload as a whole process beside bgolly, one after the other, and prints a Markdown table.
//
//   npm run bench:golly -- [--threads 1,2] [--memory MB] [--repeat N] [workload...]
import { parseArgs } from "node:util";
import { toInteger } from "../src/base/read-numbers.js";
import {
  describeMachine,
  fail,
  geometricMean,
  type Measured,
  measure,
  measureHashlife,
  median,
  printHeading,
  printRow,
} from "./processes.js";
import { argumentsFor, fileOf, rulesFolder, type Workload, workloadsNamed } from "./workloads.js";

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

function runGolly(workload: Workload, algorithm: string, verbosity = ["-q", "-q"]): Measured {
  const generations = `${toInteger(workload.generations, "generations")}`;
  const limits = ["-M", values.memory ?? "8000", "-m", generations];
  const run = measure("bgolly", [...verbosity, "-a", algorithm, "-s", rulesFolder(), ...limits, fileOf(workload)]);
  return run.status === 0 ? run : fail(`bgolly failed on ${workload.name}: ${run.stdout}`);
}

/** Golly is timed without counting cells. It is run again to count them if the file is not the one on record. */
function checkPopulation(workload: Workload, population: string): void {
  if (population === workload.population) return;
  const golly = /: ([\d,]+)\s*$/.exec(runGolly(workload, workload.algorithm, []).stdout)?.[1].replaceAll(",", "");
  if (population !== golly) fail(`${workload.name}: the population is ${population}, and Golly's is ${golly}`);
}

function runHashlife(workload: Workload, threads: string): Measured {
  const options = ["--threads", threads, ...(values.memory ? ["--memory", `${values.memory}M`] : [])];
  const run = measureHashlife([...argumentsFor(workload), ...options]);
  if (run.status !== 0) fail(`hashlife failed on ${workload.name}: ${run.stderr}`);
  checkPopulation(workload, JSON.parse(run.stdout).population);
  return run;
}

/** Takes the programs in turn, so that a slow spell of the machine falls on all. Gives each one's median run. */
function race(workload: Workload): Measured[] {
  const programs = [
    () => runGolly(workload, workload.algorithm),
    ...threadCounts.map((threads) => () => runHashlife(workload, threads)),
  ];
  const rounds = Array.from({ length: Number(values.repeat) }, () => programs.map((program) => program()));
  return programs.map(
    (_, i) => rounds.map((round) => round[i]).sort((a, b) => a.seconds - b.seconds)[rounds.length >> 1],
  );
}

console.log(`${describeMachine()}\n`);
const perThreadCount = threadCounts.flatMap((n) => [`${n} thread${n === "1" ? "" : "s"}: s`, "speed", "MB", "memory"]);
printHeading(["Workload", "Generations", "Golly: s", "MB", ...perThreadCount]);
const results = workloads.map((workload) => {
  const [golly, ...ours] = race(workload);
  const ratios = ours.map((run) => ({ speed: golly.seconds / run.seconds, memory: run.megabytes / golly.megabytes }));
  const cells = ours.flatMap((run, i) => [
    run.seconds.toFixed(1),
    `${ratios[i].speed.toFixed(2)}x`,
    run.megabytes.toFixed(0),
    ratios[i].memory.toFixed(2),
  ]);
  printRow([workload.name, workload.generations, golly.seconds.toFixed(1), golly.megabytes.toFixed(0), ...cells]);
  return { workload, ours, ratios };
});
const means = threadCounts.flatMap((_, i) => {
  const mean = (field: "speed" | "memory"): string =>
    geometricMean(results.map(({ ratios }) => ratios[i][field])).toFixed(2);
  return ["", `**${mean("speed")}x**`, "", `**${mean("memory")}**`];
});
printRow(["**Geometric mean**", "", "", "", ...means]);

const soups = results.filter(({ workload }) => workload.soup);
if (soups.length > 0) {
  const startUp = median(
    Array.from({ length: SHORT_RUNS }, () => measureHashlife(["run", "glider", "-g", "1"]).seconds),
  );
  console.log(`\nLess ${startUp.toFixed(2)} s for starting up, and the median of ${SHORT_RUNS}:\n`);
  printHeading(["Workload", "Golly's QuickLife: s", ...threadCounts.flatMap((n) => [`on ${n}: s`, "speed"])]);
  for (const { workload } of soups) {
    const rounds = Array.from({ length: SHORT_RUNS }, () => [
      runGolly(workload, "QuickLife").seconds,
      ...threadCounts.map((threads) => runHashlife(workload, threads).seconds - startUp),
    ]);
    const [golly, ...ours] = rounds[0].map((_, i) => median(rounds.map((round) => round[i])));
    const cells = ours.flatMap((seconds) => [seconds.toFixed(2), `${(golly / seconds).toFixed(2)}x`]);
    printRow([workload.name, golly.toFixed(2), ...cells]);
  }
}
