// Every claim that is called proved is run on in the naive stepper, under the whole rule, for several further periods.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { advancePeriodic, type Census, census, identify, Universe, verify } from "../../src/node/library.js";
import { type NaiveCell, naiveRun } from "../../src/reference/index.js";
import { cellsOf, listed, moved } from "../support/universes.js";
import { EXAMPLES, type Example, Future, naiveCellsOf, sorted, universeFor } from "./claims.js";
import { checkEmitter } from "./emitters/prediction.js";

const MAX_GENERATIONS = 32;
/** Claims are followed for at least this long, in which a glider crosses all that an example puts in its way. */
const FOLLOWED = 48;
/** For a longer search than `npm test` can afford. */
const RUNS_FACTOR = Number(process.env.HASHLIFE_PROOF_FACTOR ?? 1);
const SEED = Number(process.env.HASHLIFE_PROOF_SEED ?? 10);

function checkCycle(future: Future, start: number, period: number, dx: number, dy: number) {
  const span = Math.max(3 * period, FOLLOWED);
  expect(future.live(start)).not.toEqual([]);
  expect(future.repeats(start, span, period, dx, dy)).toBe(true);
  if (start > 0) expect(future.repeats(start - 1, span, period, dx, dy)).toBe(false);
  const alternates = /(?:^|,)B0/.test(future.example.rule) || future.example.rule.startsWith("MAP");
  for (let shorter = 1; shorter < period; shorter++) {
    if (period % shorter !== 0 || (alternates && shorter % 2 === 1)) continue;
    const [x, y] = future.shift(start, shorter);
    const isAllowed = !(x !== 0 && future.rule.grid?.width) && !(y !== 0 && future.rule.grid?.height);
    const flipsTriangles = future.example.rule.split(":")[0].endsWith("L") && (x + y) % 2 !== 0;
    expect(isAllowed && !flipsTriangles && future.repeats(start, span, shorter, x, y)).toBe(false);
  }
}

function checkDeath(future: Future, start: number) {
  for (let time = start; time < start + FOLLOWED; time++) expect(future.live(time)).toEqual([]);
  if (start > 0) expect(future.live(start - 1)).not.toEqual([]);
}

const periodOf = (key: string) => (key.startsWith("xs") ? 1 : Number(/\d+/.exec(key)));
const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/** From the lifespan on, the populations have the objects' periods, and are the sums of theirs where codes tell them. */
function checkCensus(future: Future, { lifespan, population, objects }: Census & { settled: true }) {
  const start = Number(lifespan);
  const keys = Object.keys(objects);
  expect(future.live(start)).toHaveLength(Number(population));
  if (keys.length === 0) return checkDeath(future, start);
  const period = keys.map(periodOf).reduce((a, b) => (a * b) / gcd(a, b));
  const span = Math.min(Math.max(3 * period, FOLLOWED), 200);
  const populations = Array.from({ length: span }, (_, time) => future.live(start + time).length);
  for (let time = period; time < span; time++) expect(populations[time]).toBe(populations[time - period]);
  if (!keys.every((key) => key.startsWith("x")) || period > span) return;

  // The code does not say which phase an object is in, so the populations are added up over a whole period.
  let total = 0;
  for (const [code, count] of Object.entries(objects)) {
    let cells: readonly NaiveCell[] = cellsOf(Universe.parse(code));
    const first = cells;
    for (let time = 0; time < period; time++) {
      total += count * cells.length;
      cells = naiveRun(cells, { ...future.rule, grid: undefined }, 1).filter(({ state }) => state % 2 === 1);
    }
    const [dx, dy] = [cells[0].x - first[0].x, cells[0].y - first[0].y];
    expect(listed(cells)).toBe(listed(sorted(moved(first, dx, dy))));
    expect(dx !== 0 || dy !== 0).toBe(code.startsWith("xq"));
  }
  expect(total).toBe(populations.slice(0, period).reduce((a, b) => a + b));
}

/** Islands that never meet have the objects that they have one by one, and settle when the last of them does. */
function checkIslands(example: Example, whole: Census & { settled: true }) {
  const options = { maxGenerations: MAX_GENERATIONS };
  const parts = example.islands.map((cells) => census(universeFor({ ...example, islands: [cells] }), options));
  if (!parts.every((part) => part.settled)) return;
  const objects: Record<string, number> = {};
  for (const [key, count] of parts.flatMap((part) => Object.entries(part.objects)))
    objects[key] = (objects[key] ?? 0) + count;
  expect(whole.objects).toEqual(objects);
  expect(Number(whole.lifespan)).toBe(Math.max(...parts.map((part) => Number(part.lifespan))));
}

/** Checks all that the analyses claim about an example. One about which they prove nothing does not count as a run. */
function checkClaims(example: Example) {
  const future = new Future(example);
  const universe = universeFor(example);
  const options = { maxGenerations: MAX_GENERATIONS };
  // Most random rules explode, which takes long to search and leaves nothing to prove.
  fc.pre(universe.clone().advance(12).population <= 100n);
  const found = identify(universe, { ...options, stats: false });
  fc.pre(found.proved);
  // Islands are brought near enough for the naive stepper's coordinates.
  if (found.output)
    return fc.pre(checkEmitter(universeFor({ ...example, spacing: [2n ** 20n, 0n] }), example.ruleFile));
  const [start, period, dx, dy] = [found.start, found.period, found.dx, found.dy].map(Number);
  expect(future.live(start)).toHaveLength(Number(found.population));
  if (found.kind === "dies") checkDeath(future, start);
  if (found.period !== undefined) {
    checkCycle(future, start, period, dx, dy);
    const claim = { period, displacement: { dx, dy } };
    expect(verify(universe, claim).verified).toBe(start === 0);
    expect(verify(universe.clone().advance(start), claim).verified).toBe(true);
    expect(verify(universe.clone().advance(start), { period: 2 * period }).verified).toBe(false);
  }

  if (found.kind === "dies" && start > 0) expect(verify(universe, { period: start }).verified).toBe(false);

  const counted = census(universe, options);
  if (!counted.settled) throw new Error(`a pattern that is proved to be "${found.kind}" has no census`);
  expect(counted.lifespan).toBe(found.start);
  checkCensus(future, counted);
  if (example.islands.length > 1) checkIslands(example, counted);

  const later = start + 3 * (period || 4) + 5;
  advancePeriodic(universe, later, { onWarning: () => {} });
  expect(listed(naiveCellsOf(universe, example))).toBe(listed(future.all(later)));
}

describe("what is proved holds in the naive stepper", () => {
  test.each(EXAMPLES)("%s", (_name, runs, examples) => {
    fc.assert(fc.property(examples, checkClaims), { seed: SEED, numRuns: runs * RUNS_FACTOR, endOnFailure: true });
  });

  test("a cell in each state of Super, between a blinker and a boundary", () => {
    const others = [0, 1, 2].map((x) => ({ x, y: 0, state: 1 })).concat({ x: 1, y: 2, state: 6 });
    for (let state = 1; state < 26; state++) {
      const islands = [[...others, { x: 1, y: 1, state }]];
      checkClaims({ rule: "LifeSuper", states: 26, islands, spacing: [0n, 0n], generation: 0 });
    }
  });
});
