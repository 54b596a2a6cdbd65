// Times each workload under `auto` and under each algorithm on one thread, under `auto` on two, and in another build
// with its default options. All are whole processes, and each time is the best of several. It prints a Markdown table.
//
//   npm run bench:algorithms -- [--repeat 3] [--against FOLDER] [workload...]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { CLI, describeMachine, fail, measure, printHeading, printRow } from "./processes.js";
import { argumentsFor, LONG_STREAMS, WORKLOADS, type Workload, workloadsNamed } from "./workloads.js";

/** An algorithm is stopped, and not tried again, once it has taken this many times as long as `auto`. */
const PATIENCE = 1.5;

interface Setting {
  readonly title: string;
  readonly cli: string;
  readonly flags: readonly string[];
  readonly mayLose?: boolean;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { repeat: { type: "string", default: "3" }, against: { type: "string" } },
});
const settings: Setting[] = [
  { title: "`auto`: s", cli: CLI, flags: ["--threads", "1"] },
  ...["hashlife", "streams", "tiles"].map((name) => ({
    title: `\`${name}\``,
    cli: CLI,
    flags: ["--threads", "1", "--algorithm", name],
    mayLose: true,
  })),
  { title: "`auto` on 2", cli: CLI, flags: ["--threads", "2"] },
  ...(values.against ? [{ title: "Other build", cli: join(values.against, "dist/cli.js"), flags: [] }] : []),
];

/** The seconds that a run takes: infinite if it is stopped after `most`, and NaN if the algorithm refuses the rule. */
function time(workload: Workload, { cli, flags, mayLose }: Setting, most: number): number {
  const limit = ["--foreground", "-s", "KILL", `${Number.isFinite(most) ? most : 0}`];
  const run = measure("timeout", [...limit, process.execPath, cli, ...argumentsFor(workload), ...flags]);
  if (mayLose && run.status !== 0) return run.status === 2 ? Number.NaN : Number.POSITIVE_INFINITY;
  if (run.status !== 0) fail(`${workload.name} failed: ${run.stderr}`);
  const { population } = JSON.parse(run.stdout);
  return population === workload.population ? run.seconds : fail(`${workload.name}: the population is ${population}`);
}

/** The settings take turns, so that a slow spell of the machine falls on all. */
function race(workload: Workload): number[] {
  const isLong = LONG_STREAMS.includes(workload);
  const best: number[] = [];
  for (let round = 0; round < Number(values.repeat); round++) {
    settings.forEach((setting, i) => {
      if (round > 0 && (setting.mayLose || isLong) && !(best[i] <= PATIENCE * best[0])) return;
      const isPatient = !setting.mayLose || (isLong && setting.flags.includes("hashlife"));
      const seconds = time(workload, setting, isPatient ? Number.POSITIVE_INFINITY : PATIENCE * best[0]);
      best[i] = Math.min(best[i] ?? seconds, seconds);
    });
  }
  return best;
}

function cell(seconds: number): string {
  if (Number.isNaN(seconds)) return "";
  return Number.isFinite(seconds) ? seconds.toFixed(2) : "slower";
}

console.log(`${describeMachine()}\n`);
printHeading(["Workload", ...settings.map(({ title }) => title)]);
for (const workload of workloadsNamed(positionals, [...WORKLOADS, ...LONG_STREAMS])) {
  printRow([workload.name, ...race(workload).map(cell)]);
}
