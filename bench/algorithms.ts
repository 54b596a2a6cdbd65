// Times each workload under `auto` and under each algorithm on one thread, under `auto` on two, and in another build
// with its default options. All are whole processes, and each time is the best of several. It prints a Markdown table.
//
//   npm run bench:algorithms -- [--repeat 3] [--against FOLDER] [workload...]
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { BenchResult } from "../src/node/index.js";
import { describeMachine, fail, printHeading, printRow } from "./processes.js";
import { benchWorkload, LONG_STREAMS, WORKLOADS, type Workload, workloadsNamed } from "./workloads.js";

/** An algorithm is stopped, and not tried again, once it has taken this many times as long as `auto`. */
const PATIENCE = 1.5;
const NAMED = ["hashlife", "streams", "tiles"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { repeat: { type: "string", default: "3" }, against: { type: "string" } },
});

function race(workload: Workload): Promise<readonly BenchResult[]> {
  // What streams gain on a long run is worth knowing, however long plain HashLife takes.
  const patienceWith = (algorithm: string): number =>
    algorithm === "hashlife" && LONG_STREAMS.includes(workload) ? Infinity : PATIENCE;
  const settings = [
    { threads: 1 },
    ...NAMED.map((algorithm) => ({ algorithm, threads: 1, patience: patienceWith(algorithm) })),
    { threads: 2 },
    ...(values.against ? [{ script: join(values.against, "dist/cli.js") }] : []),
  ];
  return benchWorkload(workload, { settings, repeat: Number(values.repeat), timesProcesses: true });
}

function cell({ algorithm, seconds, error }: BenchResult): string {
  if (error && algorithm === "auto") fail(error.message);
  if (error?.code === "bad-input") return "";
  return seconds?.min.toFixed(2) ?? "slower";
}

console.log(`${describeMachine()}\n`);
const others = ["`auto` on 2", ...(values.against ? ["Other build"] : [])];
printHeading(["Workload", "`auto`: s", ...NAMED.map((name) => `\`${name}\``), ...others]);
for (const workload of workloadsNamed(positionals, [...WORKLOADS, ...LONG_STREAMS])) {
  const results = await race(workload);
  const { population } = results[0];
  const cells = results.map(cell);
  if (`${population}` !== workload.population) fail(`${workload.name}: the population is ${population}`);
  printRow([workload.name, ...cells]);
}
