import fc from "fast-check";
import { bundledPatterns, Universe, type UniverseOptions } from "../../src/node/library.js";
import type { NaiveCell } from "../../src/reference/index.js";
import type { RuleCase } from "./rule-arbitraries.js";

export function bundled(name: string, options?: UniverseOptions) {
  const pattern = bundledPatterns.find((candidate) => candidate.name === name);
  if (!pattern) throw new Error(`no bundled pattern is called ${name}`);
  return Universe.parse(pattern.rle, options);
}

/** A rectangle of random states, of which about `density` are not 0, in row order. */
export function soup(seed: number, width: number, height: number, states = 2, density = 0.4): NaiveCell[] {
  let bits = seed;
  const random = () => {
    bits = (bits + 0x9e3779b9) | 0;
    const mixed = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
  };
  const cells: NaiveCell[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (random() < density) cells.push({ x, y, state: random() < 0.5 ? 1 : 1 + Math.floor(random() * (states - 1)) });
    }
  }
  return cells;
}

export function moved(cells: readonly NaiveCell[], dx: number, dy: number) {
  return cells.map(({ x, y, state }) => ({ x: x + dx, y: y + dy, state }));
}

/** Soups of up to that side, near the origin. */
export function soups(states: number, side = 20) {
  const length = fc.integer({ min: 1, max: side });
  const offset = fc.integer({ min: -40, max: 40 });
  return fc
    .tuple(fc.nat(), length, length, fc.constantFrom(0.1, 0.4, 0.8), offset, offset)
    .map(([seed, width, height, density, dx, dy]) => moved(soup(seed, width, height, states, density), dx, dy));
}

/** A rule of those given, and a soup in its states. */
export function withSoup(rules: fc.Arbitrary<RuleCase>, side?: number) {
  return rules.chain((rule) => soups(rule.states, side).map((cells) => ({ ...rule, cells })));
}

export function universeOf(
  { rule, ruleFile }: Pick<RuleCase, "rule" | "ruleFile">,
  cells: readonly NaiveCell[],
  options?: UniverseOptions,
) {
  return Universe.empty({ rule, rules: ruleFile ? { Random: ruleFile } : undefined, ...options }).setCells(cells);
}

export function cellsOf(universe: Universe): NaiveCell[] {
  return Array.from(universe.cells(), ({ x, y, state }) => ({ x: Number(x), y: Number(y), state }));
}

/** Cells as one string, which is much quicker to compare than a list of objects. */
export function listed(cells: readonly NaiveCell[]) {
  return cells.map(({ x, y, state }) => `${x},${y}:${state}`).join(" ");
}
