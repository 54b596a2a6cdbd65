import { quote } from "../base/wording.js";
import { type BirthSurvival, Misspelling, parseBirthSurvival } from "./birth-survival.js";
import { familyDecoration } from "./decoration.js";
import { decodeMap, encodeMap } from "./map.js";
import { MAX_STATES } from "./model/limits.js";
import { bitOf, C, MOORE, ringAround, type TwoStateRule, tabulate, VON_NEUMANN } from "./model/neighborhood.js";
import type { VonNeumannProgram } from "./model/program.js";
import type { BitKernel, Kernel, Rule, RuleFamily } from "./model/rule.js";
import { kernelOf } from "./range/kernel.js";
import { maskOf, reachOf } from "./range/neighborhoods.js";
import { isLargerThanLife, readNotation } from "./range/notation.js";

const OVERLAYS = {
  history: { word: "History", states: 7 },
  super: { word: "Super", states: 26 },
  investigator: { word: "Investigator", states: 21 },
} as const;

type OverlayFamily = keyof typeof OVERLAYS;

/** The von Neumann rules, by their names and by Golly's older names, in lower case. */
const JVN_NAMES = new Map<string, VonNeumannProgram["name"]>([
  ["jvn29", "JvN29"],
  ["jvn-29", "JvN29"],
  ["nobili32", "Nobili32"],
  ["jvn-32", "Nobili32"],
  ["hutton32", "Hutton32"],
  ["modjvn-32", "Hutton32"],
]);

/** Before History, Super or Investigator, `Life` may carry the letter of a neighbourhood, as in `LifeHHistory`. */
const LIFE_AS_BASE = /^life(?=[hv]?$)/;
const MAP = /^map([a-z\d+/]{86}|[a-z\d+/]{22}|[a-z\d+/]{6})(?:==)?(?:\/[cg]?(\d+)|(history|super|investigator))?$/i;

/** The rule of a built-in family that `text` spells, on an unbounded grid. Throws a `Misspelling` if there is none. */
export function parseBuiltIn(text: string): Rule {
  if (isLargerThanLife(text)) return largerThanLife(text);
  if (/^map/i.test(text)) return parseMap(text);
  const lower = text.toLowerCase();
  const jvnName = JVN_NAMES.get(lower);
  if (jvnName) return vonNeumann(jvnName);
  if (/^w\d+$/.test(lower)) return wolfram(Number(lower.slice(1)));

  const [, body, word] = /^(.*?)(history|super|investigator)?$/s.exec(lower) as RegExpExecArray;
  if (word && /^w\d+$/.test(body)) throw new Misspelling("expected a B/S or MAP rule as the base, not a Wolfram rule");
  const { counts, letter, states } = splitSpelling(body.replace(word ? LIFE_AS_BASE : /^life$/, "b3/s23"));
  const rule = parseBirthSurvival(counts, letter);
  if (states !== undefined) {
    if (word) throw new Misspelling("expected a two-state rule as the base, not a Generations rule");
    return generations(rule, states, (n) => `${rule.survival}/${rule.birth}/${n}${letter}`);
  }
  const base = lifeLike(rule);
  return word ? overlay(word as OverlayFamily, base.name === "B3/S23" ? "Life" : base.name, rule, base) : base;
}

/** Whether `text` is so like a built-in rule that a `Misspelling` explains more than a missing file would. */
export function resemblesBuiltIn(text: string): boolean {
  return text.includes("/") || /^(?:[bs]\d|bs\d|w\d+(?:$|history|super|investigator)|g\d+[bs]|map.{20})/i.test(text);
}

/** Takes the neighbourhood's letter and any number of states off a B/S or Generations rule. */
function splitSpelling(text: string): { counts: string; letter: string; states?: string } {
  let letter = "";
  const takeLetter = (part: string): string => {
    if (letter !== "" || !/[hv]$/.test(part)) return part;
    letter = part.slice(-1).toUpperCase();
    return part.slice(0, -1);
  };
  const rest = takeLetter(/[a-z]/.test(text) ? text.replaceAll("_", "/") : text);
  const leading = /^g(\d+)\/?([bs].*)$/.exec(rest);
  if (leading) return { counts: leading[2], letter, states: leading[1] };
  const parts = rest.split("/");
  if (parts.length > 3) throw new Misspelling(`found ${parts.length - 1} slashes, expected at most two`);
  if (parts.length < 3) return { counts: rest, letter };
  const counts = takeLetter(`${parts[0]}/${parts[1]}`);
  return { counts, letter, states: parts[2].replace(/^[cg]/, "") };
}

function parseMap(text: string): Rule {
  const match = MAP.exec(text);
  if (!match) {
    const found = /^[a-z\d+/]*/i.exec(text.slice(3))?.[0].length;
    throw new Misspelling(`found ${found} characters of base64 after MAP, expected 86, 22 or 6`);
  }
  const [, data, states, word] = match;
  const rule = decodeMap(data, states || word ? "overlaid" : "alone");
  if (states) return generations(rule, states, (n) => `${encodeMap(rule, "overlaid")}/${n}`);
  const base = twoState(encodeMap(rule, "alone"), "map", rule);
  return word ? overlay(word.toLowerCase() as OverlayFamily, encodeMap(rule, "overlaid"), rule, base) : base;
}

/** A fault is an error at once, since no rule file is likely to have such a name. */
function largerThanLife(text: string): Rule {
  const written = readNotation(text);
  const reach = reachOf(written.neighborhood);
  const { kernel, isInverted } = kernelOf(written);
  const isTriangular = kernel.kind === "range" && kernel.neighborhood.isTriangular;
  const weights = reach === 1 && !isTriangular ? [...maskOf(written.neighborhood).weights] : undefined;
  const neighbors = weights && ringAround([...weights.keys()].filter((position) => weights[position] !== 0));
  return { ...assemble(written.name, "ltl", written.states, kernel, neighbors), reach, isInverted };
}

function vonNeumann(name: VonNeumannProgram["name"]): Rule {
  const states = name === "JvN29" ? 29 : 32;
  return assemble(name, "jvn", states, { kind: "states", states, program: { kind: "jvn", name } }, VON_NEUMANN);
}

function lifeLike(rule: BirthSurvival): Rule {
  const { birth, survival, letter } = rule;
  return twoState(`B${birth}/S${survival}${letter}`, /\D/.test(birth + survival) ? "isotropic" : "lifelike", rule);
}

function wolfram(number: number): Rule {
  if (number > 254 || number % 2 !== 0) throw new Misspelling(`found ${number}, expected an even number from 0 to 254`);
  // The top three bits of an index are NW, N and NE.
  const table = tabulate((index) => (index & bitOf(C)) !== 0 || ((number >> (index >> 6)) & 1) === 1);
  return twoState(`W${number}`, "wolfram", { table, neighbors: MOORE });
}

function twoState(name: string, family: RuleFamily, { table, neighbors }: TwoStateRule): Rule {
  const isInverted = table[0] === 1 && table[511] === 1;
  return { ...assemble(name, family, 2, storedKernel(table), ringAround(neighbors)), isInverted };
}

/** Under B0 the background is alive, always or at odd generations, and it is the holes in it that are stored. */
function storedKernel(table: Uint8Array): BitKernel {
  if (table[0] === 0) return { kind: "bits", even: table };
  if (table[511] === 1) return { kind: "bits", even: tabulate((index) => table[511 - index] === 0) };
  return {
    kind: "bits",
    even: tabulate((index) => table[index] === 0),
    odd: tabulate((index) => table[511 - index] === 1),
  };
}

function generations({ table, neighbors }: TwoStateRule, statesText: string, spell: (states: number) => string): Rule {
  const states = /^\d+$/.test(statesText) ? Number(statesText) : 0;
  if (states < 2 || states > MAX_STATES) {
    throw new Misspelling(`found ${quote(statesText)}, expected a number of states from 2 to ${MAX_STATES}`);
  }
  if (table[0] === 1) throw new Misspelling("a Generations rule cannot have B0");
  if (states === 2) return twoState(spell(2), "generations", { table, neighbors });
  const program = { kind: "generations", neighbors, base: table } as const;
  return assemble(spell(states), "generations", states, { kind: "states", states, program }, ringAround(neighbors));
}

function overlay(family: OverlayFamily, baseName: string, { table, neighbors }: TwoStateRule, base: Rule): Rule {
  const { word, states } = OVERLAYS[family];
  const { even, odd } = storedKernel(table);
  if (odd) {
    throw new Misspelling(`${word} rules can have B0 only together with S${neighbors.length}`);
  }
  const program = { kind: family, neighbors, base: even };
  const rule = assemble(baseName + word, family, states, { kind: "states", states, program }, ringAround(neighbors));
  return family === "investigator" ? rule : { ...rule, base };
}

function assemble(
  name: string,
  family: RuleFamily,
  states: number,
  kernel: Kernel,
  neighbors: Rule["neighbors"],
): Rule {
  return { name, family, states, reach: 1, neighbors, kernel, ...familyDecoration(family, states) };
}
