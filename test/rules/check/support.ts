// Small tables, and an oracle for them that tries every neighbourhood with the naive stepper's reader of rules.
import fc from "fast-check";
import { type NaiveRule, naiveRule } from "../../../src/reference/index.js";
import type { tableShapes } from "../../support/rule-arbitraries.js";
import { soup } from "../../support/universes.js";

export type Shape = (typeof tableShapes)[number];

/** Set HASHLIFE_RUNS to run each property so many times as often, with other seeds. */
const FACTOR = Number(process.env.HASHLIFE_RUNS ?? 1);
export const runs = (count: number) => ({ numRuns: count * FACTOR, seed: FACTOR });

/** Where each of a table's cells is among the nine in reading order. */
export const PLACES: Record<string, number[]> = {
  Moore: [4, 1, 2, 5, 8, 7, 6, 3, 0],
  hexagonal: [4, 1, 5, 8, 7, 3, 0],
  vonNeumann: [4, 1, 5, 7, 3],
  oneDimensional: [4, 3, 5],
};

export interface SmallTable extends Shape {
  readonly states: number;
  /** The settings and the variables. */
  readonly head: string[];
  readonly lines: string[][];
}

const upTo = (count: number) => Array.from({ length: count }, (_, i) => i);
const between = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));

/**
 * Tables with so few states that every neighbourhood can be tried. Most entries are wide, so that lines often hide one
 * another. `b`, `a` and `Z` are bound wherever a line repeats them, and so may `any0` and `any1` be.
 */
export function smallTables(shape: Shape, { widest = 2 * shape.size, lines: mostLines = 10 } = {}) {
  const { neighborhood, size, symmetry } = shape;
  const mostStates = { 2: 6, 4: 4, 6: 3, 8: 3 }[size] as number;
  const names = ["b", "a", "Z"];
  return fc.tuple(between(2, mostStates), between(1, widest)).chain(([states, wideness]): fc.Arbitrary<SmallTable> => {
    const state = between(0, states - 1).map(String);
    const variable = fc.constantFrom(...names, "any0", "any1");
    const entry = fc.oneof(
      { arbitrary: fc.constant("*"), weight: wideness },
      { arbitrary: state, weight: 2 },
      variable,
    );
    const inputs = fc.array(entry, { minLength: size + 1, maxLength: size + 1 });
    const line = fc.tuple(inputs, state, variable).map(([entries, output, name]) => {
      const named = entries.map((input, i) => (input === "*" ? `any${i}` : input));
      return [...named, entries.includes(name) ? name : output];
    });
    const sets = fc.array(fc.shuffledSubarray(upTo(states), { minLength: 1 }), { minLength: 3, maxLength: 3 });
    return fc
      .tuple(sets, fc.array(line, { minLength: 2, maxLength: mostLines, size: "max" }))
      .map(([values, lines]) => {
        const head = [
          ...["@RULE Random", "@TABLE", `n_states:${states}`, `neighborhood:${neighborhood}`, `symmetries:${symmetry}`],
          ...upTo(size + 1).map((i) => `var any${i}={${upTo(states)}}`),
          ...names.map((name, i) => `var ${name}={${values[i]}}`),
        ];
        const table = { ...shape, states, head, lines };
        const staysEmpty = naiveOf(table).next(Array(9).fill(0)) === 0;
        return staysEmpty ? table : { ...table, lines: [Array(size + 2).fill("0"), ...lines] };
      });
  });
}

export const textOf = ({ head, lines }: SmallTable) => `${[...head, ...lines.map(String)].join("\n")}\n`;

export const naiveOf = (table: SmallTable, grid = "") => naiveRule(`Random${grid}`, textOf(table));

export const lineNumbersOf = ({ head, lines }: SmallTable) => lines.map((_, i) => head.length + 1 + i);

/** Gives the line that decides nine cells, or null: each line is given a state of its own, from 100 on, to turn them to. */
export function lineFinder(table: SmallTable) {
  const numbers = lineNumbersOf(table);
  // The output leaves the line, so a variable that only it repeated is now free, which matches the same cells.
  const marked = naiveOf({ ...table, lines: table.lines.map((line, i) => line.with(-1, String(100 + i))) });
  return (nine: ArrayLike<number>) => numbers[marked.next(nine) - 100] ?? null;
}

export function nineCells(neighborhood: string, cells: readonly number[]) {
  const nine = Array(9).fill(0);
  PLACES[neighborhood].forEach((place, i) => {
    nine[place] = cells[i];
  });
  return nine;
}

/** Every neighbourhood, as nine cells in reading order. */
export function* everyNeighborhood(neighborhood: string, states: number) {
  const places = PLACES[neighborhood];
  for (let number = 0; number < states ** places.length; number++) {
    yield nineCells(
      neighborhood,
      places.map((_, i) => Math.floor(number / states ** i) % states),
    );
  }
}

export function agreeEverywhere(a: NaiveRule, b: NaiveRule, neighborhood: string) {
  for (const nine of everyNeighborhood(neighborhood, Math.min(a.states, b.states))) {
    if (a.next(nine) !== b.next(nine)) return false;
  }
  return true;
}

/** The text of a table, from its settings in one line and then its lines. */
export function table(settings: string, ...lines: string[]) {
  const [states, neighborhood, symmetry] = settings.split(" ");
  const head = ["@RULE Test", "@TABLE", `n_states:${states}`, `neighborhood:${neighborhood}`, `symmetries:${symmetry}`];
  return `${[...head, ...lines].join("\n")}\n`;
}

/** A table of wide lines, which overlap in a vast number of ways. */
export function hardTable(states = 24, count = 40) {
  const sets = upTo(16).map((seed) => soup(seed, states, 1, 2, 0.9).map(({ x }) => x));
  const variables = upTo(8).flatMap((place) => sets.map((set, i) => `var v${place}_${i}={${set}}`));
  const picks = fc.sample(fc.array(between(0, 15), { minLength: 8, maxLength: 8 }), { numRuns: count, seed: 1 });
  const lines = picks.map((pick, i) => `1,${pick.map((set, place) => `v${place}_${set}`)},${i % states}`);
  return table(`${states} Moore rotate8reflect`, ...variables, ...lines);
}
