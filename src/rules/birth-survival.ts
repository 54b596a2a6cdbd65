import { oneOf, quote } from "../base/wording.js";
import { henselIndices, henselLetters } from "./hensel.js";
import { bitOf, C, HEXAGONAL, MOORE, maskOf, type TwoStateRule, VON_NEUMANN } from "./model/neighborhood.js";

/** Thrown for a string that is not a valid built-in rule, though it may yet be the name of a rule file. */
export class Misspelling {
  constructor(readonly cause: string) {}
}

export interface BirthSurvival extends TwoStateRule {
  /** The two lists of conditions, in canonical form. */
  readonly birth: string;
  readonly survival: string;
  /** "H", "V" or nothing. */
  readonly letter: string;
}

/** By count of live neighbours: true for every shape, or some of the Hensel letters. */
type Conditions = Array<true | string[] | undefined>;

/** Reads the lower-case `text` in any order and spelling. `letter` is "H", "V" or nothing. */
export function parseBirthSurvival(text: string, letter: string): BirthSurvival {
  const neighbors = letter === "H" ? HEXAGONAL : letter === "V" ? VON_NEUMANN : MOORE;
  const [birth, survival] = splitParts(text).map((part) => parseConditions(part, neighbors));
  const table = new Uint8Array(512);
  fill(table, 0, birth, neighbors);
  fill(table, bitOf(C), survival, neighbors);
  return { table, neighbors, letter, birth: spell(birth), survival: spell(survival) };
}

function splitParts(text: string): [birth: string, survival: string] {
  const parts = text.includes("/") ? text.split("/") : text.split(/(?=[bs])/);
  if (parts.length > 2) throw new Misspelling("expected one B part and one S part, as in B3/S23");
  const [first, second = ""] = parts;
  if (parts.length === 1 && !/^[bs]/.test(first)) throw new Misspelling("expected B, S or a slash, as in B3/S23");
  if (/^[bs]/.test(first) && first[0] === second[0]) {
    throw new Misspelling(`found two ${first[0].toUpperCase()} parts, expected one B part and one S part`);
  }
  const [birth, survival] = first[0] === "b" || second[0] === "s" ? [first, second] : [second, first];
  return [birth.replace(/^b/, ""), survival.replace(/^s/, "")];
}

function parseConditions(text: string, neighbors: readonly number[]): Conditions {
  if (/^\D/.test(text)) {
    throw new Misspelling(`found ${quote(text[0])}, expected a number of neighbours from 0 to ${neighbors.length}`);
  }
  const written = new Map<number, { form: string; letters: string }>();
  for (const [, digit, minus, letters] of text.matchAll(/(\d)(-?)(\D*)/g)) {
    const count = Number(digit);
    if (count > neighbors.length) {
      throw new Misspelling(`found ${count}, expected a number of neighbours from 0 to ${neighbors.length}`);
    }
    if (minus && !letters) throw new Misspelling(`expected Hensel letters after "${count}-"`);
    for (const letter of letters) checkLetter(letter, count, neighbors);
    const form = minus ? "without" : letters ? "with" : "all";
    const earlier = written.get(count);
    if (earlier && earlier.form !== form) {
      throw new Misspelling(`${count} is written in two different ways, expected it bare, with letters, or with "-"`);
    }
    written.set(count, { form, letters: letters + (earlier?.letters ?? "") });
  }

  const conditions: Conditions = [];
  for (const [count, { form, letters }] of written) {
    const all = henselLetters(count);
    const chosen = all.filter((letter) => letters.includes(letter) === (form === "with"));
    if (chosen.length === all.length) conditions[count] = true;
    else if (chosen.length > 0) conditions[count] = chosen;
  }
  return conditions;
}

function checkLetter(letter: string, count: number, neighbors: readonly number[]): void {
  const valid = neighbors === MOORE ? henselLetters(count) : [];
  if (valid.includes(letter)) return;
  const found = `found ${quote(letter)} after ${count}`;
  if (neighbors !== MOORE) throw new Misspelling(`${found}, but an H or V rule takes digits only`);
  if (valid.length === 0) throw new Misspelling(`${found}, which takes no Hensel letters`);
  throw new Misspelling(`${found}, expected a digit or one of the Hensel letters ${oneOf(valid)}`);
}

function fill(table: Uint8Array, centre: number, conditions: Conditions, neighbors: readonly number[]): void {
  const mask = maskOf(neighbors);
  for (let index = 0; index < 512; index++) {
    if ((index & bitOf(C)) !== centre) continue;
    let count = 0;
    for (let bits = index & mask; bits !== 0; bits &= bits - 1) count++;
    if (conditions[count] === true) table[index] = 1;
  }
  conditions.forEach((letters, count) => {
    if (!Array.isArray(letters)) return;
    for (const letter of letters) for (const index of henselIndices(count, letter)) table[index | centre] = 1;
  });
}

/** Golly lists the missing letters instead only where that is strictly shorter, the minus sign included. */
function spell(conditions: Conditions): string {
  const spelled = conditions.map((letters, count) => {
    if (!Array.isArray(letters)) return String(count);
    const missing = henselLetters(count).filter((letter) => !letters.includes(letter));
    return missing.length + 1 < letters.length ? `${count}-${missing.join("")}` : `${count}${letters.join("")}`;
  });
  return spelled.join("");
}
