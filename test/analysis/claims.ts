// Patterns under every kind of rule, and what the naive stepper says of the claims that are made about them.
import fc from "fast-check";
import type { Universe } from "../../src/node/library.js";
import { type NaiveCell, naiveRule, naiveStep } from "../../src/reference/index.js";
import { anyRangeRule, type RangeCase, rangeGrids, rangeRules } from "../support/range-arbitraries.js";
import {
  anyRule,
  type GridCase,
  gridArbitraries,
  type RuleCase,
  ruleArbitraries,
} from "../support/rule-arbitraries.js";
import { listed, moved, soup, universeOf } from "../support/universes.js";

/** Islands of cells, so far apart that they cannot meet in a test. Island i lies at i times `spacing`. */
export interface Example extends RuleCase {
  readonly islands: ReadonlyArray<readonly NaiveCell[]>;
  readonly spacing: readonly [x: bigint, y: bigint];
  readonly generation: number;
}

/** The naive stepper has plain numbers for coordinates, so there the islands are only this far apart. */
const NAIVE_SPACING = 2 ** 20;

export function universeFor({ islands, spacing, generation, ...rule }: Example) {
  const universe = universeOf(rule, []);
  islands.forEach((cells, i) => {
    const [dx, dy] = spacing.map((distance) => distance * BigInt(i));
    universe.setCells(cells.map(({ x, y, state }) => ({ x: BigInt(x) + dx, y: BigInt(y) + dy, state })));
  });
  universe.generation = generation;
  return universe;
}

/** The cells of a universe that started as the example, with the islands where the naive stepper has them. */
export function naiveCellsOf(universe: Universe, { spacing }: Example): NaiveCell[] {
  const cells = Array.from(universe.cells(), ({ x, y, state }) => {
    const island = spacing[0] !== 0n && 2n * x > spacing[0] ? 1n : 0n;
    return {
      x: Number(x - island * spacing[0]) + Number(island) * NAIVE_SPACING,
      y: Number(y - island * spacing[1]),
      state,
    };
  });
  return sorted(cells);
}

export function sorted(cells: readonly NaiveCell[]) {
  return [...cells].sort((a, b) => a.y - b.y || a.x - b.x);
}

/** An example's future under its whole rule, with no state left out. */
export class Future {
  readonly rule;
  readonly hasTrail: boolean;
  private readonly states: NaiveCell[][];

  constructor(readonly example: Example) {
    this.rule = naiveRule(example.rule, example.ruleFile);
    this.hasTrail = /History|Super/.test(example.rule);
    this.states = [sorted(example.islands.flatMap((cells, i) => moved(cells, i * NAIVE_SPACING, 0)))];
  }

  all(time: number) {
    for (let last = this.states.length - 1; last < time; last++) {
      this.states.push(naiveStep(this.states[last], this.rule, this.example.generation + last));
    }
    return this.states[time];
  }

  /** The cells that the analyses make claims about: under History and Super, those in the odd states. */
  live(time: number) {
    if (!this.hasTrail) return this.all(time);
    return this.all(time).flatMap((cell) => (cell.state % 2 === 1 ? [{ ...cell, state: 1 }] : []));
  }

  /** Whether the live cells at each of `span` times from `start` are there again, shifted, a period later. */
  repeats(start: number, span: number, period: number, dx: number, dy: number) {
    for (let time = start; time < start + span; time++) {
      if (listed(moved(this.live(time), dx, dy)) !== listed(this.live(time + period))) return false;
    }
    return true;
  }

  /** The shift of the first live cell over a period. */
  shift(start: number, period: number) {
    const [[from], [to]] = [this.live(start), this.live(start + period)];
    return [to.x - from.x, to.y - from.y] as const;
  }
}

const between = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));
const withStates = (states: number, ...rules: string[]) => rules.map((rule) => ({ rule, states }));

/** Life, but for two crowded neighbourhoods, which leave it no symmetry. */
export const LOPSIDED_LIFE = lifeWith([0b111100000 | 0b1000, 0b110110001]);

/** Life as a MAP rule, with the opposite outcome for some neighbourhoods. */
export function lifeWith(flipped: readonly number[]) {
  const bytes = new Uint8Array(64);
  for (let index = 0; index < 512; index++) {
    const count = (index & ~16).toString(2).replaceAll("0", "").length;
    const lives = count === 3 || (count === 2 && (index & 16) !== 0);
    if (lives !== flipped.includes(index)) bytes[index >> 3] |= 128 >> (index & 7);
  }
  return `MAP${Buffer.from(bytes).toString("base64").slice(0, 86)}`;
}

/** Random rules mostly explode or die at once. These have ships and oscillators. */
const livelyRule = fc.constantFrom<RuleCase>(
  ...withStates(2, "B3/S23", "B36/S125", "B368/S245", "B2/S34H", "B245/S3H", "B2/S013V", LOPSIDED_LIFE),
  ...withStates(2, "B017/S1", "B026/S1", "B0123478/S01234678"),
  ...withStates(3, "/2/3"),
  ...withStates(4, "345/2/4"),
);
const overlaidLife = fc.constantFrom<RuleCase>(
  ...withStates(7, "LifeHistory", "B2/S34HHistory"),
  ...withStates(26, "LifeSuper", "B36/S23Super"),
  ...withStates(21, "LifeInvestigator"),
);

const fromRows = (...rows: string[]) =>
  rows.flatMap((row, y) => [...row].flatMap((symbol, x) => (symbol === "o" ? [{ x, y, state: 1 }] : [])));
const GLIDER = fromRows(".o", "..o", "ooo");
const LIFE_OBJECTS = [
  GLIDER,
  moved(
    GLIDER.map((cell) => ({ ...cell, x: -cell.x })),
    2,
    0,
  ),
  fromRows("oo", "oo"),
  fromRows("ooo"),
];

function anySoup(states: number) {
  return fc.tuple(fc.noBias(fc.nat()), between(2, 5), between(2, 5)).map((size) => soup(...size, states, 0.5));
}

/** An object of Life among short lines in any state, some of which lie in a glider's way. */
function objectAmongMarks(states: number) {
  // State 6 is History's boundary. Every other state is drawn too.
  const state = fc.oneof(between(1, states - 1), fc.constant(6));
  const line = fc
    .tuple(between(-2, 9), between(-1, 8), between(1, 6), state)
    .map(([x, top, length, state]) => Array.from({ length }, (_, i) => ({ x, y: top + i, state })));
  return fc
    .tuple(fc.constantFrom(...LIFE_OBJECTS), fc.array(line, { maxLength: 2 }))
    .map(([object, lines]) => [
      ...new Map([...lines.flat(), ...object].map((cell) => [`${cell.x} ${cell.y}`, cell])).values(),
    ]);
}

const farApart = fc
  .tuple(between(20, 200), between(-1, 1), between(0, 15))
  .map(([bits, slope, extra]) => [2n ** BigInt(bits) + BigInt(extra), BigInt(slope) * 2n ** BigInt(bits)] as const);

function onPlane(rules: fc.Arbitrary<RuleCase>, island: (states: number) => fc.Arbitrary<NaiveCell[]>) {
  return rules.chain((rule) =>
    fc
      .tuple(fc.array(island(rule.states), { minLength: 1, maxLength: 2 }), farApart, between(0, 1))
      .map(([islands, spacing, generation]): Example => ({ ...rule, islands, spacing, generation })),
  );
}

function onGrid(grids: fc.Arbitrary<GridCase>) {
  return fc
    .tuple(
      fc.oneof(livelyRule, overlaidLife, anyRule),
      grids.filter(({ width, height }) => width <= 9 && height <= 9),
      fc.noBias(fc.nat()),
    )
    .map(([rule, { suffix, width, height }, seed]): Example => {
      const cells = moved(soup(seed, width || 4, height || 4, rule.states), -(width >> 1), -(height >> 1));
      return { ...rule, rule: rule.rule + suffix, islands: [cells], spacing: [0n, 0n], generation: 0 };
    });
}

/** Small soups leave oscillators and ships under these: the last three are triangular. */
const livelyRangeRule = fc.constantFrom<RangeCase>(
  { rule: "R2,C0,S6-9,B7-8", states: 2, reach: 2 },
  { rule: "R2,C0,S4-7,9-12,B4,11-12,NB", states: 2, reach: 2 },
  { rule: "R3,C0,S2,B3,N+", states: 2, reach: 3 },
  { rule: "R2,C3,S3-5,B4,NN", states: 3, reach: 2 },
  { rule: "R2,C0,S13-17,B0-5", states: 2, reach: 2 },
  { rule: "R1,C0,S3-4,B4-6,NL", states: 2, reach: 2 },
  { rule: "R1,C0,S2,B2,N@1AL", states: 2, reach: 1 },
  { rule: "R1,C0,S1,B1,NW090100000L", states: 2, reach: 1 },
);
const someRangeRule = fc.oneof(
  livelyRangeRule,
  rangeRules("@", between(1, 2)),
  anyRangeRule.filter(({ reach }) => reach < 4),
);

/** Two soups that are just within each other's influence, or just outside it, on cells of either parity. */
function nearbySoups(rule: RangeCase) {
  const offset = between(-2 * rule.reach - 6, 2 * rule.reach + 6);
  return fc
    .tuple(anySoup(rule.states), anySoup(rule.states), between(6, 2 * rule.reach + 6), offset, between(0, 1))
    .map(
      ([one, other, dx, dy, generation]): Example => ({
        ...rule,
        islands: [[...one, ...moved(other, dx, dy)]],
        spacing: [0n, 0n],
        generation,
      }),
    );
}

function onRangeGrid(rule: RangeCase) {
  return fc
    .tuple(rangeGrids(rule.reach, 8), fc.noBias(fc.nat()), fc.constantFrom(0.1, 0.3))
    .map(([{ suffix, width, height }, seed, density]): Example => {
      const cells = moved(soup(seed, width, height, rule.states, density), -(width >> 1), -(height >> 1));
      return { ...rule, rule: rule.rule + suffix, islands: [cells], spacing: [0n, 0n], generation: 0 };
    });
}

type Row = readonly [name: string, runs: number, examples: fc.Arbitrary<Example>];

export const EXAMPLES: readonly Row[] = [
  ...Object.entries(ruleArbitraries).map(([name, rules]): Row => [`${name} rules`, 4, onPlane(rules, anySoup)]),
  ...Object.entries(gridArbitraries).map(([name, grids]): Row => [`${name} grids`, 4, onGrid(grids)]),
  ["Larger than Life, with soups that are near each other", 40, someRangeRule.chain(nearbySoups)],
  ["Larger than Life on its grids", 20, someRangeRule.chain(onRangeGrid)],
  ["B0, hexagonal, asymmetric and other lively rules", 20, onPlane(livelyRule, anySoup)],
  ["soups in every state of History, Super and Investigator", 20, onPlane(overlaidLife, anySoup)],
  ["Life's objects among cells in every such state", 25, onPlane(overlaidLife, objectAmongMarks)],
  [
    "Life's objects far apart",
    10,
    onPlane(fc.constant({ rule: "B3/S23", states: 2 }), () => fc.constantFrom(...LIFE_OBJECTS)),
  ],
];
