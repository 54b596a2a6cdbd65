// Benny suites on the bundled patterns, with the naive stepper as the baseline. Every run starts with an empty memo.
import benny from "benny";
import { bundledPatterns, Universe } from "../src/node/library.js";
import { naiveRule, naiveRun } from "../src/reference/index.js";

const SUITES: ReadonlyArray<readonly [pattern: string, generations: number]> = [
  ["cordership", 960],
  ["gosper-gun", 1000],
  ["r-pentomino", 1103],
  ["wireworld-clock", 1000],
  ["wwe-extender", 1000],
];
const TIMING = { maxTime: 2 };

for (const [name, generations] of SUITES) {
  const rle = bundledPatterns.find((pattern) => pattern.name === name)?.rle ?? "";
  const start = Universe.parse(rle);
  const cells = Array.from(start.cells(), ({ x, y, state }) => ({ x: Number(x), y: Number(y), state }));
  const rule = naiveRule(start.rule, start.world.store.rule.source?.text);
  if (start.advance(generations).population !== BigInt(naiveRun(cells, rule, generations).length)) {
    throw new Error(`${name}: the engine and the naive stepper disagree`);
  }
  const oneAtATime = (): void => {
    const universe = Universe.parse(rle);
    for (let i = 0; i < generations; i++) universe.advance(1);
  };
  await benny.suite(
    `${name}, ${generations} generations`,
    benny.add("naive stepper", () => void naiveRun(cells, rule, generations), TIMING),
    benny.add("hashlife, a generation at a time", oneAtATime, TIMING),
    benny.add("hashlife, one jump", () => void Universe.parse(rle).advance(generations), TIMING),
    benny.add("hashlife, one jump of 10^30 instead", () => void Universe.parse(rle).advance(10n ** 30n), TIMING),
    benny.cycle(),
    benny.complete(),
  );
}
