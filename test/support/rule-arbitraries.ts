import fc from "fast-check";

/** A rule in a spelling that both `parseRule` and `naiveRule` read. A table or tree is named `Random`. */
export interface RuleCase {
  readonly rule: string;
  readonly ruleFile?: string;
  readonly states: number;
}

/** A canonical suffix with its colon, and the grid's size, where 0 is infinite. */
export interface GridCase {
  readonly suffix: string;
  readonly width: number;
  readonly height: number;
}

const range = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
const between = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));
const exactly = <T>(length: number, item: fc.Arbitrary<T>) => fc.array(item, { minLength: length, maxLength: length });

/** Birth and survival conditions, and the neighbourhood's letter. */
interface Counts {
  readonly b: string;
  readonly s: string;
  readonly letter: string;
}

const SIZES: Record<string, number> = { "": 8, H: 6, V: 4 };
const digits = (from: number, to: number) => fc.subarray(range(from, to)).map((counts) => counts.join(""));

function totalistic(letter: string): fc.Arbitrary<Counts> {
  // B1 fills the plane at the speed of light, so it is kept rare.
  const b = fc.oneof({ arbitrary: digits(2, SIZES[letter]), weight: 3 }, digits(1, SIZES[letter]));
  return fc.record({ b, s: digits(0, SIZES[letter]), letter: fc.constant(letter) });
}

const HENSEL_LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""];

function henselConditions(from: number): fc.Arbitrary<string> {
  const condition = (count: number) => {
    const letters = [...HENSEL_LETTERS[count]];
    if (letters.length === 0) return fc.constantFrom("", `${count}`);
    const some = fc.subarray(letters, { minLength: 1, maxLength: letters.length - 1 }).map((list) => list.join(""));
    const lettered = fc.tuple(fc.constantFrom("", "-"), some).map(([minus, list]) => `${count}${minus}${list}`);
    return fc.oneof(fc.constantFrom("", "", `${count}`), lettered);
  };
  return fc.tuple(...range(from, 8).map(condition)).map((parts) => parts.join(""));
}

const hensel = fc.record({
  b: fc.oneof({ arbitrary: henselConditions(2), weight: 3 }, henselConditions(1)),
  s: henselConditions(0),
  letter: fc.constant(""),
});
const anyCounts = fc.oneof(totalistic(""), totalistic("H"), totalistic("V"), hensel);
const spell = ({ b, s, letter }: Counts) => `B${b}/S${s}${letter}`;

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** A MAP rule on any of the three neighbourhoods. `smax` is left to chance unless it is given. */
function map(b0: boolean, smax?: boolean): fc.Arbitrary<string> {
  return fc.constantFrom(512, 128, 32).chain((size) =>
    exactly(Math.ceil(size / 6), between(0, 63)).map((sextets) => {
      const bits = sextets.flatMap((sextet) => [...sextet.toString(2).padStart(6, "0")]).fill("0", size);
      bits[0] = b0 ? "1" : "0";
      if (smax !== undefined) bits[size - 1] = smax ? "1" : "0";
      return `MAP${bits.join("").replace(/.{6}/g, (sextet) => BASE64[Number.parseInt(sextet, 2)])}`;
    }),
  );
}

function withB0(smax: boolean): fc.Arbitrary<string> {
  const counted = anyCounts.map(({ b, s, letter }) => {
    const top = String(SIZES[letter]);
    return spell({ b: `0${b}`, s: s.replace(top, "") + (smax ? top : ""), letter });
  });
  return fc.oneof({ arbitrary: counted, weight: 3 }, map(true, smax));
}

const twoState = (rules: fc.Arbitrary<string>): fc.Arbitrary<RuleCase> => rules.map((rule) => ({ rule, states: 2 }));

const generations: fc.Arbitrary<RuleCase> = fc
  .tuple(
    fc.oneof({ arbitrary: anyCounts, weight: 3 }, map(false)),
    fc.oneof({ arbitrary: between(2, 6), weight: 4 }, fc.integer({ min: 7, max: 256 })),
  )
  .map(([base, states]) => ({
    rule: typeof base === "string" ? `${base}/${states}` : `${base.s}/${base.b}/${states}${base.letter}`,
    states,
  }));

function overlay(word: string, states: number): fc.Arbitrary<RuleCase> {
  return fc
    .oneof(fc.constant("Life"), { arbitrary: anyCounts.map(spell), weight: 3 }, map(false), withB0(true))
    .map((base) => ({ rule: base + word, states }));
}

const TABLE_SHAPES = [
  ["vonNeumann", 4, "none rotate4 rotate4reflect reflect_horizontal permute"],
  ["Moore", 8, "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute"],
  ["hexagonal", 6, "none rotate2 rotate3 rotate6 rotate6reflect permute"],
  ["oneDimensional", 2, "none reflect permute"],
] as const;

/** Every neighbourhood with each of its symmetries. */
export const tableShapes = TABLE_SHAPES.flatMap(([neighborhood, size, symmetries]) =>
  symmetries.split(" ").map((symmetry) => ({ neighborhood, size, symmetry })),
);

/**
 * Tables of one shape. Most entries are wildcards, so that lines often match. The variables `b`, `a` and `Z`, declared
 * against their ASCII order and with shuffled values, are bound wherever a line happens to repeat them.
 */
export function tablesOf({ neighborhood, size, symmetry }: (typeof tableShapes)[number]): fc.Arbitrary<RuleCase> {
  const names = ["b", "a", "Z"];
  return fc.oneof({ arbitrary: between(2, 5), weight: 6 }, between(33, 40)).chain((states) => {
    const all = range(0, states - 1);
    const state = between(0, states - 1).map(String);
    const variable = fc.constantFrom(...names);
    const entry = fc.oneof({ arbitrary: fc.constant("*"), weight: size / 2 }, state, variable);
    const line = fc.tuple(exactly(size + 1, entry), state, variable).map(([inputs, output, name]) => {
      const entries = inputs.map((input, i) => (input === "*" ? `any${i}` : input));
      return [...entries, inputs.includes(name) ? name : output].join(",");
    });
    const values = fc.shuffledSubarray(all, { minLength: 1, maxLength: Math.min(states, 6) });
    return fc
      .tuple(exactly(names.length, values), fc.array(line, { minLength: 1, maxLength: 12 }))
      .map(([sets, lines]) => {
        const text = [
          ...["@RULE Random", "@TABLE", `n_states:${states}`, `neighborhood:${neighborhood}`, `symmetries:${symmetry}`],
          ...range(0, size).map((i) => `var any${i}={${all}}`),
          ...names.map((name, i) => `var ${name}={${sets[i]}}`),
          Array(size + 2)
            .fill(0)
            .join(","),
          ...lines,
        ];
        return { rule: "Random", ruleFile: `${text.join("\n")}\n`, states };
      });
  });
}

/** Trees with the same number of nodes at each level below the root. The first node of a level keeps empty space empty. */
const tree: fc.Arbitrary<RuleCase> = fc
  .tuple(between(2, 5), fc.constantFrom(4, 8), between(1, 5))
  .chain(([states, neighbors, width]) => {
    const level = (number: number) =>
      exactly(number > neighbors ? 1 : width, exactly(states, between(0, (number === 1 ? states : width) - 1))).map(
        (nodes) => {
          const firstChild = Math.max(number - 2, 0) * width;
          const child = (pick: number, node: number, state: number) => firstChild + (node + state === 0 ? 0 : pick);
          return nodes.map((picks, node) => `${number} ${picks.map((pick, s) => child(pick, node, s)).join(" ")}`);
        },
      );
    return fc.tuple(...range(1, neighbors + 1).map(level)).map((levels) => {
      const nodes = levels.flat();
      const head = `@RULE Random\n@TREE\nnum_states=${states}\nnum_neighbors=${neighbors}\nnum_nodes=${nodes.length}`;
      return { rule: "Random", ruleFile: `${head}\n${nodes.join("\n")}\n`, states };
    });
  });

export const ruleArbitraries = {
  lifelike: twoState(totalistic("").map(spell)),
  hexagonal: twoState(totalistic("H").map(spell)),
  vonNeumann: twoState(totalistic("V").map(spell)),
  isotropic: twoState(hensel.map(spell)),
  map: twoState(map(false)),
  wolfram: twoState(between(0, 127).map((half) => `W${2 * half}`)),
  b0WithSmax: twoState(withB0(true)),
  b0WithoutSmax: twoState(withB0(false)),
  generations,
  history: overlay("History", 7),
  super: overlay("Super", 26),
  investigator: overlay("Investigator", 21),
  jvn: fc.constantFrom(
    { rule: "JvN29", states: 29 },
    { rule: "Nobili32", states: 32 },
    { rule: "Hutton32", states: 32 },
  ),
  table: fc.constantFrom(...tableShapes).chain(tablesOf),
  tree,
} satisfies Record<string, fc.Arbitrary<RuleCase>>;

export const anyRule: fc.Arbitrary<RuleCase> = fc.oneof(...Object.values(ruleArbitraries));

const side = fc.integer({ min: 1, max: 40 });

function grids(suffix: (w: number, h: number, pick: number) => string): fc.Arbitrary<GridCase> {
  return fc.tuple(side, side, fc.nat(1000)).map(([w, h, pick]) => {
    const text = suffix(w, h, pick);
    const [width, height = width] = text.split(",").map((part) => Number(/\d+/.exec(part)));
    return { suffix: text, width, height };
  });
}

function shift(size: number, pick: number): string {
  const amount = (pick >> 2) % size;
  return amount === 0 ? "" : `${pick & 2 ? "-" : "+"}${amount}`;
}

const twist = (size: number, pick: number) => `${size}*${pick & 2 && size % 2 === 0 ? "+1" : ""}`;

export const gridArbitraries = {
  plane: grids((w, h) => `:P${w},${h}`),
  torus: grids((w, h) => `:T${w},${h}`),
  shiftedTorus: grids((w, h, pick) => (pick & 1 ? `:T${w}${shift(w, pick)},${h}` : `:T${w},${h}${shift(h, pick)}`)),
  strip: grids((w, h, pick) => `:${pick & 2 ? "P" : "T"}${pick & 1 ? `${w},0` : `0,${h}`}`),
  klein: grids((w, h, pick) => (pick & 1 ? `:K${twist(w, pick)},${h}` : `:K${w},${twist(h, pick)}`)),
  cross: grids((w, h) => `:C${w},${h}`),
  sphere: grids((w) => `:S${w}`),
} satisfies Record<string, fc.Arbitrary<GridCase>>;

export const anyGrid: fc.Arbitrary<GridCase> = fc.oneof(...Object.values(gridArbitraries));

/** The `sources` with which `parseRule` finds a case's rule file. */
export function sourcesOf({ ruleFile }: RuleCase) {
  return ruleFile === undefined ? [] : [{ place: "the test", find: () => ({ file: "Random.rule", text: ruleFile }) }];
}
