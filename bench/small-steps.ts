// What Golly does not win by hashing: start-up, and a generation at a time beside `bgolly -i 1`.
import { fileURLToPath } from "node:url";
import { describeMachine, fail, measure, measureHashlife, printHeading, printRow } from "./processes.js";

const LIBRARY = new URL("../dist/node.js", import.meta.url).href;
const STARTS = 21;
const LOOPS: ReadonlyArray<readonly [pattern: string, steps: number]> = [
  ["cordership", 1_000_000],
  ["gosper-gun", 300_000],
  ["bunnies", 17_332],
  ["puffer-train", 30_000],
];

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1];
}

console.log(`${describeMachine()}\n`);
const starts = Array.from({ length: STARTS }, () => [
  measure(process.execPath, ["-e", "0"]).seconds,
  measureHashlife(["run", "glider", "-g", "1000"]).seconds,
]);
printHeading(["Command", `Median of ${STARTS}: ms`]);
["node -e 0", "hashlife run glider -g 1000"].forEach((command, i) => {
  printRow([`\`${command}\``, (1000 * median(starts.map((pair) => pair[i]))).toFixed(0)]);
});

console.log();
printHeading(["Pattern", "Steps", "`bgolly -i 1`: s", "`advance(1)`: s", "speed"]);
for (const [name, steps] of LOOPS) {
  const file = fileURLToPath(new URL(`../patterns/${name}.rle`, import.meta.url));
  const golly = measure("bgolly", ["-q", "-q", "-a", "HashLife", "-i", "1", "-m", `${steps}`, file]);
  const loop = `import { readUniverse } from ${JSON.stringify(LIBRARY)};
    const universe = readUniverse(${JSON.stringify(file)}, { threads: 1 });
    for (let i = 0; i < ${steps}; i++) universe.advance(1);
    console.log(String(universe.population));`;
  const ours = measure(process.execPath, ["--input-type=module", "-e", loop]);
  const expected = measure("bgolly", ["-a", "HashLife", "-m", `${steps}`, file]).stdout.replaceAll(",", "");
  if (!expected.endsWith(`: ${ours.stdout}`) || ours.status !== 0) fail(`${name}: the populations differ`);
  printRow([
    name,
    steps,
    golly.seconds.toFixed(2),
    ours.seconds.toFixed(2),
    `${(golly.seconds / ours.seconds).toFixed(2)}x`,
  ]);
}
