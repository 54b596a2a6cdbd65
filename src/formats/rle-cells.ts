import { abbreviate } from "../base/print-numbers.js";
import { quote } from "../base/wording.js";
import { TreeBuilder } from "../pattern/builder.js";
import type { Tree } from "../pattern/tree.js";
import type { Store } from "../store/store.js";
import { MAX_RUN_LENGTH } from "./limits.js";
import type { Source } from "./source.js";
import { isBlank, lineEnd } from "./text.js";

const BANG = 33;
const HASH = 35;
const DOLLAR = 36;
const DOT = 46;
const ZERO = 48;
const NINE = 57;
const UPPER_A = 65;
const UPPER_B = 66;
const UPPER_O = 79;
const UPPER_X = 88;
const LOWER_A = 97;
const LOWER_B = 98;
const LOWER_O = 111;
const LOWER_P = 112;
const LOWER_X = 120;
const LOWER_Y = 121;
const LOWER_Z = 122;

/** The letters A to X name this many states, and each prefix from p to y adds as many again. */
const LETTERS = 24;

export interface RunOptions {
  /** Reads a state that the rule lacks as state 1, as MCell does. */
  readonly foldStates?: boolean;
  onComment?(line: string): void;
}

export interface Runs {
  /** The cells, with the first row's first column at (0, 0). */
  readonly tree: Tree;
  /** How far the live cells reach from there. Rounded beyond 2^53. */
  readonly width: number;
  readonly height: number;
  /** The offset of the closing `!`, if there is one. */
  readonly close?: number;
}

/** The letters that stand for a state in a multi-state RLE. */
export function stateLetters(state: number): string {
  if (state === 0) return ".";
  const letter = String.fromCharCode(UPPER_A + ((state - 1) % LETTERS));
  return state <= LETTERS ? letter : String.fromCharCode(LOWER_P - 1 + Math.floor((state - 1) / LETTERS)) + letter;
}

/** Whether B and O stand for b and o: they do where no other letter or dot shows multi-state notation. */
function isUpperCaseTwoState(text: string, start: number): boolean {
  const body = text.slice(start).replace(/#.*/g, "").split("!", 1)[0];
  return /o/i.test(body) && !/[.AC-NP-X]/.test(body);
}

/** Reads the cells of an RLE, from `start` to the closing `!` or the end of the text. */
export function readRuns(source: Source, start: number, store: Store, options: RunOptions = {}): Runs {
  const { text } = source;
  const { states } = store.rule;
  const builder = new TreeBuilder(store);
  let upperCase: boolean | undefined;
  let count = 0;
  /** The offset of the first digit of the pending count, or -1. */
  let countStart = -1;
  let x = 0;
  let y = 0;
  let width = 0;
  let height = 0;
  let at = start;

  try {
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= NINE) {
        if (countStart < 0) countStart = at;
        count = count * 10 + (code - ZERO);
        continue;
      }

      let state = 0;
      if (code === LOWER_O) state = 1;
      else if (code === LOWER_B || code === DOT || code === DOLLAR) state = 0;
      else if (code >= UPPER_A && code <= UPPER_X) {
        state = code - UPPER_A + 1;
        if (states === 2 && (code === UPPER_B || code === UPPER_O) && !options.foldStates) {
          upperCase ??= isUpperCaseTwoState(text, start);
          if (upperCase) state = code === UPPER_O ? 1 : 0;
        }
      } else if (code >= LOWER_P && code <= LOWER_Y) {
        let next = at + 1;
        while (states > LETTERS + 1 && isBlank(text.charCodeAt(next))) next++;
        const letter = text.charCodeAt(next);
        if (letter >= UPPER_A && letter <= UPPER_X) {
          state = (code - LOWER_P + 1) * LETTERS + letter - UPPER_A + 1;
          at = next;
        } else {
          // Old two-state files mark cells of interest with x and y.
          state = 1;
          if (code < LOWER_X || states > 2) {
            source.warn("prefix", `found ${quote(text[at])} with no letter A to X after it: read as state 1`, at);
          }
        }
      } else if (isBlank(code)) continue;
      else if (code === BANG) break;
      else if (code === HASH) {
        const end = lineEnd(text, at);
        const line = text.slice(at, end);
        if (!isBlank(text.charCodeAt(at - 1))) source.warn("hash", `read ${quote(line)} as a comment`, at);
        options.onComment?.(line);
        at = end;
        continue;
      } else {
        const found = `found ${quote(text[at])} among the cells`;
        if (states > 2 && code >= LOWER_A && code <= LOWER_Z) {
          throw source.error(`${found}: expected a dot or a state in capitals, A to X`, at);
        }
        source.warn("character", `${found} and skipped it: expected a count, b, o, a dot, A to X, $ or !`, at);
        count = 0;
        countStart = -1;
        continue;
      }

      if (countStart < 0) count = 1;
      if (count === 0) source.warn("zero", "found a count of 0 and read it as no cells: expected 1 or more", at);
      else if (state === 0) {
        const exact = Number.isSafeInteger(count)
          ? count
          : source.integer(text.slice(countStart, at).replace(/#.*|\D/g, ""), "a count", at);
        if (code === DOLLAR) {
          builder.down(exact);
          x = 0;
          y += count;
        } else {
          builder.skip(exact);
          x += count;
        }
      } else {
        if (state >= states) {
          if (!options.foldStates) throw source.stateError(state, store, at);
          source.warn("state", `the rule ${store.rule.name} has no state ${state}: read as state 1`, at);
          state = 1;
        }
        if (count > MAX_RUN_LENGTH) {
          const run = `the run of live cells ${quote(text.slice(countStart, at + 1))} is too long`;
          throw source.error(`${run}: the limit is ${abbreviate(MAX_RUN_LENGTH)}; a macrocell (.mc) file has none`, at);
        }
        builder.draw(count, state);
        x += count;
        if (x > width) width = x;
        height = y + 1;
      }
      count = 0;
      countStart = -1;
    }
  } catch (error) {
    throw source.locate(error, at);
  }

  if (countStart >= 0) source.warn("cut", "the cells end with a count: the file may be cut short", countStart);
  return { tree: builder.finish(), width, height, close: at < text.length ? at : undefined };
}
