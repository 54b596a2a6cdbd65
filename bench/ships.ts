// Identifies and verifies each large spaceship as a whole process, beside bgolly's run of one period, and prints a
// Markdown table. It ends with status 1 if a time is over its bound.
//
//   npm run bench:ships -- [--threads N] [ship...]
import { parseArgs } from "node:util";
import { formatInteger } from "../src/base/print-numbers.js";
import { dataFile, describeMachine, fail, measure, measureHashlife, printHeading, printRow } from "./processes.js";

interface Ship {
  readonly name: string;
  readonly file: string;
  readonly period: number;
  readonly dx: number;
  readonly dy: number;
  readonly publishedAt: string;
}

const SIMKIN = "github.com/simsim314/Caterloopilar";
const GOL_ENGINES = "github.com/das67333/gol_engines, in res/very_large_patterns";
const GOLLY = "Golly's pattern collection";

function ship(file: string, period: number, [dx, dy]: readonly [number, number], publishedAt: string): Ship {
  return { name: file.split(".")[0], file, period, dx, dy, publishedAt };
}

const SHIPS: readonly Ship[] = [
  ship("caterloopillar-c8.rle.gz", 2000, [0, -250], SIMKIN),
  ship("caterloopillar-c17.mc.gz", 1700, [0, -100], GOL_ENGINES),
  ship("caterloopillar-31c240.rle.gz", 1440, [0, -186], SIMKIN),
  ship("caterloopillar-c87.rle.gz", 8700, [0, -100], SIMKIN),
  ship("waterbear.mc.gz", 158, [10, -46], GOL_ENGINES),
  ship("centipede.mc.gz", 240, [0, -31], GOL_ENGINES),
  ship("half-baked-knightship.mc.gz", 2_621_440, [-3, -6], GOL_ENGINES),
  ship("demonoid-c512-hashlife-friendly.mc.gz", 2_097_152, [4096, -4096], GOLLY),
  ship("caterpillar.mc.gz", 270, [0, -102], GOL_ENGINES),
  ship("0hd-demonoid-p438852.mc.gz", 438_852, [65, -65], GOL_ENGINES),
];

const { values, positionals } = parseArgs({ allowPositionals: true, options: { threads: { type: "string" } } });
const ships = SHIPS.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
if (ships.length < positionals.length) fail(`The ships are: ${SHIPS.map(({ name }) => name).join(", ")}.`);

/** The cells for one command, which must find the ship's period and displacement: its time, and the bound on that. */
function timed({ name, period, dx, dy }: Ship, args: readonly string[], bound: number): string[] {
  const run = measureHashlife([...args, "--json", ...(values.threads ? ["--threads", values.threads] : [])]);
  const found = run.status === 0 ? JSON.parse(run.stdout) : {};
  const holds = found.verified === true || (found.proved === true && found.start === "0");
  if (!holds || `${found.period} ${found.dx} ${found.dy}` !== `${period} ${dx} ${dy}`) {
    fail(`${name}: ${args[0]} gave the wrong answer: ${run.stdout}${run.stderr}`);
  }
  if (run.seconds > bound) process.exitCode = 1;
  return [`${run.seconds.toFixed(1)}${run.seconds > bound ? " (over)" : ""}`, bound.toFixed(1)];
}

console.log(`${describeMachine()}\n`);
printHeading(["Ship", "Period", "Golly, one period: s", "`verify`: s", "bound", "`identify`: s", "bound"]);
for (const each of ships) {
  const { name, period, dx, dy } = each;
  const file = dataFile(`large/patterns/${each.file}`, each.publishedAt);
  const golly = measure("bgolly", ["-q", "-q", "-a", "HashLife", "-M", "8000", "-m", `${period}`, file]);
  if (golly.status !== 0) fail(`${name}: bgolly failed: ${golly.stdout}${golly.stderr}`);
  const claim = ["--period", `${period}`, "--displacement", `${dx},${dy}`];
  printRow([
    name,
    formatInteger(period),
    golly.seconds.toFixed(1),
    ...timed(each, ["verify", file, ...claim], 1.5 * golly.seconds + 2),
    ...timed(each, ["identify", file], 5 * golly.seconds + 15),
  ]);
}
