// Identifies and verifies each large spaceship as a whole process, beside bgolly's run of one period, and prints a
// Markdown table. A period of Gemini is too long for Golly, so there it runs 2^17 generations.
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
  /** Set if plain HashLife, Golly's or ours, is too slow for a whole period. */
  readonly gollyGenerations?: number;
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
  { ...ship("gemini.mc.gz", 33_699_586, [-1024, -5120], GOL_ENGINES), gollyGenerations: 2 ** 17 },
];

const { values, positionals } = parseArgs({ allowPositionals: true, options: { threads: { type: "string" } } });
const ships = SHIPS.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
if (ships.length < positionals.length) fail(`The ships are: ${SHIPS.map(({ name }) => name).join(", ")}.`);

/** The seconds that a command takes, which must find the ship's period and displacement. */
function timed({ name, period, dx, dy }: Ship, args: readonly string[]): string {
  const run = measureHashlife([...args, "--json", ...(values.threads ? ["--threads", values.threads] : [])]);
  const found = run.status === 0 ? JSON.parse(run.stdout) : {};
  const holds = found.verified === true || (found.proved === true && found.start === "0");
  if (!holds || `${found.period} ${found.dx} ${found.dy}` !== `${period} ${dx} ${dy}`) {
    fail(`${name}: ${args[0]} gave the wrong answer: ${run.stdout}${run.stderr}`);
  }
  return run.seconds.toFixed(2);
}

console.log(`${describeMachine()}\n`);
printHeading(["Ship", "Period", "Golly, one period: s", "`verify`: s", "with `hashlife` alone", "`identify`: s"]);
for (const each of ships) {
  const { name, period, dx, dy, gollyGenerations } = each;
  const file = dataFile(`large/patterns/${each.file}`, each.publishedAt);
  const golly = measure("bgolly", [
    "-q",
    "-q",
    "-a",
    "HashLife",
    "-M",
    "8000",
    "-m",
    `${gollyGenerations ?? period}`,
    file,
  ]);
  if (golly.status !== 0) fail(`${name}: bgolly failed: ${golly.stdout}${golly.stderr}`);
  const claim = ["--period", `${period}`, "--displacement", `${dx},${dy}`];
  printRow([
    name,
    formatInteger(period),
    `${golly.seconds.toFixed(1)}${gollyGenerations ? ` for ${formatInteger(gollyGenerations)}` : ""}`,
    timed(each, ["verify", file, ...claim]),
    gollyGenerations ? "" : timed(each, ["verify", file, ...claim, "--algorithm", "hashlife"]),
    timed(each, ["identify", file]),
  ]);
}
