import fc from "fast-check";
import type { GridCase, RuleCase } from "./rule-arbitraries.js";

/** A Larger than Life rule in its canonical spelling. */
export interface RangeCase extends RuleCase {
  readonly reach: number;
}

const between = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));
const hex = (length: number, digits = "0123456789ABCDEF") =>
  fc.string({ unit: fc.constantFrom(...digits), minLength: length, maxLength: length });
const valuesOf = (digits: string, each: number) =>
  (digits.match(new RegExp(`.{${each}}`, "g")) ?? []).map((code) => Number.parseInt(code, 16));

function cellsWithin(r: number, squaredRadius: number) {
  let count = -1;
  for (let dy = -r; dy <= r; dy++) count += 2 * Math.floor(Math.sqrt(squaredRadius - dy * dy)) + 1;
  return count;
}

/** The greatest count of each neighbourhood that has no digits. */
export const MOST_NEIGHBORS: Record<string, (r: number) => number> = {
  M: (r) => 4 * r * (r + 1),
  N: (r) => 2 * r * (r + 1),
  C: (r) => cellsWithin(r, r * r + r),
  2: (r) => cellsWithin(r, r * r),
  B: (r) => 2 * r * (r + 1),
  D: (r) => 2 * r * (r + 1),
  "+": (r) => 4 * r,
  X: (r) => 4 * r,
  "*": (r) => 8 * r,
  "#": (r) => 8 * r,
  H: (r) => 3 * r * (r + 1),
  A: (r) => 6 * r,
  3: (r) => 3 * r,
  L: (r) => 6 * r * (r + 1),
  G: (r) => (r + 1) ** 4,
};

export const NEIGHBORHOOD_LETTERS = [...Object.keys(MOST_NEIGHBORS), "@", "W"];

/** What follows the N, the greatest count, and the count in empty space. */
function neighborhoods(letter: string, r: number, states: number): fc.Arbitrary<[string, number, number]> {
  const lattice = fc.constantFrom("", "H", "L");
  if (letter === "@") {
    return fc.tuple(fc.oneof(hex(r * (r + 1)), hex(r * (r + 1), "0FFF")), lattice).map(([digits, end]) => {
      const bits = valuesOf(digits, 1).map((digit) => digit.toString(2).replaceAll("0", ""));
      return [`@${digits}${end}`, bits.join("").length, 0];
    });
  }
  if (letter !== "W") return fc.constant([letter, MOST_NEIGHBORS[letter](r), 0]);
  const cells = (2 * r + 1) ** 2;
  const weights = fc.oneof(hex(cells), hex(cells, "11129"), hex(2 * cells), hex(2 * cells, "01777F"));
  return fc.tuple(weights, fc.option(hex(states), { freq: 2 }), lattice).map(([digits, stateDigits, end]) => {
    const minus = digits.length === cells ? 8 : 128;
    const signed = valuesOf(digits, digits.length / cells).map((code) => (code < minus ? code : minus - code));
    const byState = valuesOf(stateDigits ?? "01", 1);
    const most = signed.reduce((sum, weight) => sum + Math.max(weight, 0), 0) * Math.max(...byState);
    const empty = signed.reduce((sum, weight) => sum + weight) * byState[0];
    return [`W${digits}${stateDigits ? `,${stateDigits}` : ""}${end}`, most, byState[0] === 0 ? 0 : empty];
  });
}

/** A canonical list of the counts from 0 to `most` for which `has` holds. It changes only at 1, at `most` and at `cuts`. */
function listOf(most: number, cuts: number[], has: (count: number) => boolean) {
  const starts = [...new Set([0, 1, most, ...cuts])].filter((n) => n >= 0 && n <= most).sort((a, b) => a - b);
  const items: number[][] = [];
  starts.forEach((low, i) => {
    const high = (starts[i + 1] ?? most + 1) - 1;
    const last = items.at(-1);
    if (has(low) && last?.[1] === low - 1) last[1] = high;
    else if (has(low)) items.push([low, high]);
  });
  return items.map(([low, high]) => (low === high ? low : `${low}-${high}`)).join(",");
}

/** Rules on one neighbourhood, in both notations, with two states or more, and with both kinds of B0. */
export function rangeRules(letter: string, ranges = between(1, letter === "L" ? 3 : 5)): fc.Arbitrary<RangeCase> {
  const stateCounts = fc.constantFrom(2, 2, 2, 2, 3, 4, letter === "W" ? 17 : 256);
  const shares = fc.array(between(0, 600), { minLength: 2, maxLength: 6 });
  return fc.tuple(ranges, stateCounts).chain(([r, states]) =>
    fc
      .tuple(neighborhoods(letter, r, states), shares, shares, between(0, 5))
      .map(([[shape, most, empty], births, survivals, style]) => {
        const head = `R${r},C${states === 2 ? 0 : states}`;
        const [b, s] = [births, survivals].map((list) =>
          list.map((n) => Math.ceil((n * most) / 1000)).sort((x, y) => x - y),
        );
        const reach = letter === "L" ? 2 * r : r;
        if (style < 2 && b[0] > 0 && !shape.includes(",")) {
          const rule = `${head},M${style},S${s[0] + style}..${s[s.length - 1] + style},B${b[0]}..${b[1]},N${shape}`;
          return { rule, states, reach };
        }
        const hasB0 = style > 3 && states === 2 && !/,[^0]/.test(shape);
        const isIn = (cuts: number[], n: number) => cuts.filter((cut) => cut <= n).length % 2 === 1;
        const birth = listOf(most, [...b, empty, empty + 1], (n) => (n === 0 ? hasB0 : n !== empty && isIn(b, n)));
        const survival = listOf(most, s, (n) => (n === most && hasB0 ? style === 4 : isIn(s, n)));
        return { rule: `${head},S${survival},B${birth}${shape === "M" ? "" : `,N${shape}`}`, states, reach };
      }),
  );
}

export const anyRangeRule = fc.constantFrom(...NEIGHBORHOOD_LETTERS).chain((letter) => rangeRules(letter));

/** The two grids that a rule of this reach can have, from the smallest size up. */
export function rangeGrids(reach: number, mostExtra = 40): fc.Arbitrary<GridCase> {
  const side = fc.integer({ min: 2 * reach, max: 2 * reach + mostExtra });
  return fc
    .tuple(fc.constantFrom("T", "T", "P"), side, side)
    .map(([shape, width, height]) => ({ suffix: `:${shape}${width},${height}`, width, height }));
}
