// The three notations of Larger than Life: R5,C0,M1,S34..58,B34..45,NM and 5,34,45,34,58 and R5,C0,S33-57,B34-45.
import { badInput, type HashLifeError } from "../../base/errors.js";
import { oneOf, quote } from "../../base/wording.js";
import { MAX_GAUSSIAN_RANGE, MAX_REACH, MAX_STATES } from "../model/limits.js";
import type { Interval, RangeNeighborhood } from "../model/range-kernel.js";
import { merged } from "./intervals.js";
import { SHAPE_LETTERS } from "./neighborhoods.js";

/** A rule as it is written. Its counts have not been checked against its neighbourhood. */
export interface WrittenRule {
  /** The canonical spelling. */
  readonly name: string;
  readonly states: number;
  /** 1 if a cell of state 1 counts itself, and otherwise 0. */
  readonly middle: number;
  readonly survival: readonly Interval[];
  readonly birth: readonly Interval[];
  readonly neighborhood: RangeNeighborhood;
  /** One for each state, if `NW` lists them. */
  readonly stateWeights?: readonly number[];
}

const EVANS = /^(\d+),(\d+),(\d+),(\d+),(\d+)$/;
const LARGER_THAN_LIFE = /^R(\d+),C(\d+),M(\d+),S(\d+)\.\.(\d+),B(\d+)\.\.(\d+),N(.*)$/;
const HROT = /^R(\d+),C(\d+),S([-\d,]*),B([-\d,]*?)(?:,N(.*))?$/;

/** Whether `text`, which has no blanks, is meant as a Larger than Life rule, though it may be a faulty one. */
export function isLargerThanLife(text: string): boolean {
  return /^r\+?\d+,c\+?\d+(?:,|$)/i.test(text) || /^\+?\d+(?:,\+?\d+){4}$/.test(text);
}

export function badRule(text: string, cause: string): HashLifeError {
  return badInput(`bad rule ${quote(text)}: ${cause}`);
}

/** Reads any of the notations, in any case. `text` has no blanks and no grid suffix. */
export function readNotation(text: string): WrittenRule {
  const fail = (cause: string): HashLifeError => badRule(text, cause);
  // A number may carry a plus sign. The one that names the cross neighbourhood has no digit after it.
  const plain = text.toUpperCase().replace(/(?<=^|[-,.RCMSB])\+(?=\d)/g, "");
  const oneInterval = LARGER_THAN_LIFE.exec(plain.replace(EVANS, "R$1,C0,M1,S$4..$5,B$2..$3,NM"));
  const lists = HROT.exec(plain);
  const match = oneInterval ?? lists;
  if (!match) throw fail("expected the form R5,C0,M1,S34..58,B34..45,NM or the form R2,C2,S6-9,12,B7-8,NN");

  const range = Number(match[1]);
  const states = Math.max(2, Number(match[2]));
  if (states > MAX_STATES) throw fail(`found C${match[2]}, expected a number of states up to ${MAX_STATES}`);
  const shape = match.at(-1) ?? "M";
  const head = `R${range},C${states === 2 ? 0 : states}`;
  const common = { states, ...readNeighborhood(shape, range, states, fail) };
  if (oneInterval) {
    const middle = Math.min(1, Number(match[3]));
    const [survival, birth] = [4, 6].map((at) => intervalOf(match[at], match[at + 1], fail));
    const name = `${head},M${middle},S${survival.join("..")},B${birth.join("..")},N${shape}`;
    return { ...common, name, middle, survival: [survival], birth: [birth] };
  }
  const [survival, birth] = [match[3], match[4].replace(/,$/, "")].map((list) => readList(list, fail));
  const name = `${head},S${spellList(survival)},B${spellList(birth)}${shape === "M" ? "" : `,N${shape}`}`;
  return { ...common, name, middle: 0, survival, birth };
}

type Fail = (cause: string) => HashLifeError;

function intervalOf(low: string, high: string, fail: Fail): Interval {
  if (Number(low) > Number(high)) throw fail(`found the counts from ${low} to ${high}, expected the lower one first`);
  return [Number(low), Number(high)];
}

function readList(list: string, fail: Fail): Interval[] {
  const intervals = (list === "" ? [] : list.split(",")).map((item) => {
    const match = /^(\d+)(?:-(\d+))?$/.exec(item);
    if (!match) throw fail(`found ${quote(item)} in a list, expected a count such as 7 or an interval such as 7-9`);
    return intervalOf(match[1], match[2] ?? match[1], fail);
  });
  return merged(intervals);
}

function spellList(intervals: readonly Interval[]): string {
  return intervals.map(([low, high]) => (low === high ? low : `${low}-${high}`)).join(",");
}

/** `shape` is all that follows the `N`. */
function readNeighborhood(
  shape: string,
  range: number,
  states: number,
  fail: Fail,
): Pick<WrittenRule, "neighborhood" | "stateWeights"> {
  const letter = shape.slice(0, 1);
  const mostRange = letter === "G" ? MAX_GAUSSIAN_RANGE : letter === "L" ? MAX_REACH / 2 : MAX_REACH;
  if (range < 1 || range > mostRange) {
    throw fail(
      `found R${range}, expected a range from 1 to ${mostRange}${mostRange < MAX_REACH ? ` for N${letter}` : ""}`,
    );
  }
  if (SHAPE_LETTERS.includes(shape)) return { neighborhood: { letter, range, isTriangular: letter === "L" } };
  if (letter !== "@" && letter !== "W") {
    throw fail(`found ${quote(`N${shape}`)}, expected N and then ${oneOf([...SHAPE_LETTERS, "@", "W"])}`);
  }
  const match = /^.([\dA-F]*)(?:,([\dA-F]*))?([HL]?)$/.exec(shape);
  if (!match || (letter === "@" && match[2] !== undefined)) {
    throw fail(`expected hexadecimal digits after N${letter}, and then H, L or nothing`);
  }
  const [, digits, stateDigits, lattice] = match;
  const weights = letter === "@" ? readSelection(digits, range, fail) : readWeights(digits, range, fail);
  if (stateDigits !== undefined && stateDigits.length !== states) {
    throw fail(`found ${stateDigits.length} state weights, expected ${states}: a digit for each state`);
  }
  return {
    neighborhood: { letter, range, weights, isTriangular: lattice === "L" },
    stateWeights: stateDigits?.split("").map((digit) => Number.parseInt(digit, 16)),
  };
}

/** A bit for each cell of the square but the centre, highest first. */
function readSelection(digits: string, range: number, fail: Fail): Int8Array {
  const expected = range * (range + 1);
  if (digits.length !== expected) throw fail(`found ${digits.length} digits after N@, expected ${expected}`);
  const bits = [...digits].flatMap((digit) => [3, 2, 1, 0].map((bit) => (Number.parseInt(digit, 16) >> bit) & 1));
  return Int8Array.from(bits.toSpliced(bits.length / 2, 0, 0));
}

/** One or two digits for each cell of the square. The highest bit is a minus sign. */
function readWeights(digits: string, range: number, fail: Fail): Int8Array {
  const cells = (2 * range + 1) ** 2;
  const each = digits.length / cells;
  if (each !== 1 && each !== 2) throw fail(`found ${digits.length} digits after NW, expected ${cells} or ${2 * cells}`);
  const minus = 16 ** each / 2;
  return Int8Array.from({ length: cells }, (_, cell) => {
    const code = Number.parseInt(digits.slice(cell * each, (cell + 1) * each), 16);
    return code < minus ? code : minus - code;
  });
}
