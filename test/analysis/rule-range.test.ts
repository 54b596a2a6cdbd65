import fc from "fast-check";
import { expect, test } from "vitest";
import { identify, Universe } from "../../src/node/library.js";
import { type NaiveCell, type NaiveRule, naiveRule, naiveRun, naiveStep } from "../../src/reference/index.js";
import { anyGrid, ruleArbitraries } from "../support/rule-arbitraries.js";
import { bundled, cellsOf, listed, moved, soup, universeOf } from "../support/universes.js";

const LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""];
const SHAPES = LETTERS.flatMap((letters, count) => (letters ? [...letters].map((each) => count + each) : [`${count}`]));
const ALL_CELLS = Array.from({ length: 512 }, (_, bits) => Array.from({ length: 9 }, (_, i) => (bits >> i) & 1));
/** Each transition but B0, as the naive stepper's rule that has no other, and a neighbourhood that it matches. */
const TRANSITIONS = [...SHAPES.slice(1).map((shape) => `B${shape}/S`), ...SHAPES.map((shape) => `B/S${shape}`)].map(
  (name) => {
    const only = naiveRule(name);
    return { name, only, sample: ALL_CELLS.find((cells) => only.next(cells) === 1) as number[] };
  },
);

function phases(cells: NaiveCell[], rule: NaiveRule, count: number) {
  const all = [cells];
  while (all.length <= count) all.push(naiveStep(all[all.length - 1], rule));
  return all;
}

function runsAs(expected: NaiveCell[][], rule: NaiveRule) {
  return expected.slice(1).every((next, time) => listed(naiveStep(expected[time], rule)) === listed(next));
}

/** Checks both ends of the range, every rule one transition beyond either, and the box of the phases. */
function expectTight(rule: string, cells: NaiveCell[], found: ReturnType<typeof identify>) {
  const naive = naiveRule(rule);
  const expected = phases(naiveRun(cells, naive, Number(found.start)), naive, Number(found.period));
  for (const [end, beyond] of [
    [naiveRule(found.minRule as string), 0],
    [naiveRule(found.maxRule as string), 1],
  ] as const) {
    expect(end.grid === undefined).toBe(naive.grid === undefined);
    expect(runsAs(expected, end)).toBe(true);
    const harmless = TRANSITIONS.filter(({ only, sample }) => {
      const next = (around: ArrayLike<number>) => (only.next(around) === 1 ? beyond : end.next(around));
      return end.next(sample) !== beyond && runsAs(expected, { ...end, next });
    });
    expect(harmless.map(({ name }) => name)).toEqual([]);
  }
  const extent = (axis: "x" | "y") =>
    Math.max(
      ...expected.map((phase) => phase.map((cell) => cell[axis])).map((at) => Math.max(...at) - Math.min(...at)),
    );
  expect(found.phaseBox).toEqual({ width: BigInt(extent("x") + 1), height: BigInt(extent("y") + 1) });
}

test("the glider and the LWSS have their published figures", () => {
  expect(identify(bundled("glider"))).toMatchObject({
    minRule: "B3aijn/S2ae3jnr",
    phaseBox: { width: 3n, height: 3n },
  });
  expect(identify(bundled("lwss")).phaseBox).toEqual({ width: 5n, height: 4n });
});

test.each(["glider", "copperhead", "pentadecathlon", "block"])("the range of the %s is tight", (name) => {
  expectTight("B3/S23", cellsOf(bundled(name)), identify(bundled(name)));
});

test("a pattern evolves the same at both ends of its range, and differently one transition beyond either", () => {
  const { lifelike, isotropic, vonNeumann } = ruleArbitraries;
  const lively = fc.constantFrom("B3/S23", "B36/S125", "B2-a/S12", "B368/S245").map((rule) => ({ rule }));
  const rules = fc.oneof(lively, lively, lifelike, isotropic, vonNeumann);
  const grids = fc.option(
    anyGrid.filter(({ width, height }) => width <= 20 && height <= 20),
    { freq: 2 },
  );
  let checked = 0;
  fc.assert(
    fc.property(rules, grids, fc.nat(), fc.nat(20), ({ rule: base }, grid, seed, offset) => {
      const { suffix = "", width = 0, height = 0 } = grid ?? {};
      const [rule, across, down] = [base + suffix, Math.min(width || 5, 5), Math.min(height || 4, 4)];
      const cells = moved(soup(seed, across, down), width ? -(width >> 1) : offset, height ? -(height >> 1) : -offset);
      const found = identify(universeOf({ rule }, cells), { maxGenerations: 16 });
      if (found.minPopulation === undefined) return;
      expectTight(rule, cells, found);
      checked++;
    }),
    { seed: 1, numRuns: 100 },
  );
  expect(checked).toBeGreaterThan(25);
});

test("the range is that of all the parts, however far apart", () => {
  const apart = (gap: bigint) =>
    identify(
      Universe.parse("3o!").setCells(
        ["0,0", "0,1", "1,0", "1,1"].map((at) => ({ x: gap + BigInt(at[0]), y: gap + BigInt(at[2]), state: 1 })),
      ),
    );
  expect(apart(2n ** 70n - 1n)).toMatchObject({ minRule: "B3i/S2i3a", maxRule: apart(9n).maxRule });
});

test.each([
  "B0123478/S01234678",
  "B017/S1",
  "R1,C0,M0,S1..8,B0..4,NM",
  // B0/S012345678
  `MAP${Buffer.from(`8000ffff${"0000ffff".repeat(15)}`, "hex").toString("base64")}`,
  "B2/S345H",
  "23/3/3",
  "R2,C0,M0,S3..3,B9..9,NM",
])("there is no range under %s", (rule) => {
  const found = ["2o$2o!", "o!", "3o!", "3o$3o$3o!"].map((rle) =>
    identify(Universe.parse(rle, { rule }), { maxGenerations: 16 }),
  );
  expect(found.filter(({ minRule, maxRule }) => minRule ?? maxRule)).toEqual([]);
  expect(found.some(({ phaseBox }) => phaseBox)).toBe(true);
});
