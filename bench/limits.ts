// Runs every command that reads a pattern, on inputs made to break its limits, and prints a Markdown table. It fails
// if a run takes too long or too much memory, or ends without an answer or a stated cause. It needs a built dist.
//
//   npm run bench:limits -- [input...]
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { LIMIT_INPUTS, type LimitInput } from "./limit-inputs.js";
import { describeMachine, fail, type Measured, measure, printHeading, printRow } from "./processes.js";

const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const LIMITS = ["--memory", "64M", "--time-limit", "2"];
const MOST_SECONDS = 5;
const MOST_MEGABYTES = 300;
/** A run that has used this much processor time is killed, so that one miss does not hold up the rest. */
const KILL_SECONDS = 20;

const CHECKPOINT = "checkpoint.mc";
/** `IN` stands for the input. `resume` runs if the command before it has left a checkpoint. */
const COMMANDS = [
  "info IN",
  "convert IN out.mc",
  "convert IN out.rle.gz",
  "convert IN out.cells",
  "convert IN out.lif",
  "run IN -g 1 -o out.rle",
  `run IN -g 1e9 --checkpoint ${CHECKPOINT} -o out.mc`,
  `resume ${CHECKPOINT}`,
  "identify IN --stats",
  "verify IN --period 4",
  "census IN",
  "objects IN",
  "circuit IN",
  "find IN block",
  "replace IN block xs6_696 -o out.mc",
  "diff IN glider --align -o out.png",
  "edit IN --rotate 90 --tile 3x3@1000,1000 -o out.mc",
  "probe IN --at 0,0 -g 1e9 -o out.csv",
  "run IN -g 1e9 --until-found pulsar",
  "explain IN --at 0,0 -g 1e9",
  "rule WireWorld --used-by IN -g 1e9",
  "bench IN -g 1e9 --repeat 1",
  "growth IN -g 1e6",
  "render IN -o out.gif",
  "render IN --size 8192x8192 -o out.png",
  "render IN --size 8192x8192 -o out.svg",
  "render IN --size 4096x4096 --frames 256 -o out.gif",
  "render IN --size 16384x2048",
];

/** The causes for which a command may refuse one of these inputs. */
const REFUSAL = /\blimit\b|would have more than|holds only states|outside the grid|unbounded plane|found no ship/;

/** What is wrong with a run, if anything is. */
function missOf(command: string, { seconds, megabytes, status, stderr }: Measured): string | undefined {
  const isAnswer = status === 0 || (status === 1 && /^(verify|diff|circuit) /.test(command));
  const isStopped = status === 3 && /time limit|does not fit/.test(stderr);
  const isRefused = status === 2 && REFUSAL.test(stderr);
  const faults = [
    seconds > MOST_SECONDS && `${seconds.toFixed(1)} s`,
    megabytes > MOST_MEGABYTES && `${Math.round(megabytes)} MB`,
    !(isAnswer || isStopped || isRefused) && `status ${status}: ${stderr.trim().split("\n")[0].slice(0, 200)}`,
  ];
  return faults.filter(Boolean).join(", ") || undefined;
}

function run(command: string, { pipe, flags = [] }: LimitInput, folder: string): Measured {
  // `rule` has its rule as an argument, and takes no flag for another.
  const given = command.startsWith("rule ") ? [] : flags;
  const args = command.split(" ").flatMap((word) => (word === "IN" ? [pipe ? "-" : "input", ...given] : word));
  const feed = pipe && command.includes("IN") ? `${pipe} |` : "";
  const script = `cd "$0" && ulimit -c 0 && ulimit -t ${KILL_SECONDS} && ${feed} "$@"`;
  return measure("sh", ["-c", script, folder, process.execPath, CLI, ...args, ...LIMITS]);
}

/** Prints the input's row of the table, and gives a line for each miss. */
function measureInput(input: LimitInput, folder: string): string[] {
  input.make?.(join(folder, "input"));
  const runs = COMMANDS.flatMap((command) =>
    command.startsWith("resume") && !existsSync(join(folder, CHECKPOINT))
      ? []
      : { command, ...run(command, input, folder) },
  );
  const statuses = runs.map(({ status }) => status).sort();
  printRow([
    input.name,
    Math.max(...runs.map(({ seconds }) => seconds)).toFixed(1),
    Math.round(Math.max(...runs.map(({ megabytes }) => megabytes))),
    [...new Set(statuses)]
      .map((status) => `${status} (${statuses.filter((each) => each === status).length})`)
      .join(", "),
  ]);
  return runs.flatMap(({ command, ...measured }) => {
    const miss = missOf(command, measured);
    return miss ? `- \`${command.replace("IN", input.name)}\`: ${miss}` : [];
  });
}

const names = process.argv.slice(2);
const inputs = LIMIT_INPUTS.filter(({ name }) => names.length === 0 || names.includes(name));
if (inputs.length < new Set(names).size) fail(`The inputs are: ${LIMIT_INPUTS.map(({ name }) => name).join(", ")}.`);

console.log(`${describeMachine()}. Each command has ${LIMITS.join(" ")}.\n`);
printHeading(["Input", "Most seconds", "Most MB", "Statuses (runs)"]);
const scratch = mkdtempSync(join(tmpdir(), "hashlife-limits-"));
try {
  const misses = inputs.flatMap((input) => {
    const folder = join(scratch, input.name);
    mkdirSync(folder);
    return measureInput(input, folder);
  });
  const verdict = `${misses.length || "No"} runs passed ${MOST_SECONDS} s or ${MOST_MEGABYTES} MB, or ended badly.`;
  console.log(["", verdict, ...misses].join("\n"));
  process.exitCode = misses.length > 0 ? 1 : 0;
} finally {
  rmSync(scratch, { recursive: true });
}
