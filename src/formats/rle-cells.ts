import type { Work } from "../base/job.js";
import { abbreviate } from "../base/print-numbers.js";
import { quote } from "../base/wording.js";
import { TreeBuilder } from "../pattern/builder.js";
import type { Tree } from "../pattern/tree.js";
import type { Store } from "../store/store.js";
import { MAX_RUN_LENGTH } from "./limits.js";
import { opensPattern } from "./signature.js";
import type { Source } from "./source.js";
import { HEAD_LENGTH, headAt, isBlank, lineEnd } from "./text.js";

const NEWLINE = 10;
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
/** Stands for `$` where a state is expected. */
const ROW_END = -1;
/** How much is read between two pauses. */
const CHARACTERS_AT_ONCE = 1 << 15;

/** By character, for `readShortRuns`: a digit's value in the low four bits, and these. Any other character has 0. */
const IS_DIGIT = 16;
const IS_CELL = 32;
const IS_ALIVE = 64;
const SHORT_RUN_CLASSES = new Uint8Array(128);
for (let digit = 1; digit <= 9; digit++) SHORT_RUN_CLASSES[ZERO + digit] = IS_DIGIT | digit;
SHORT_RUN_CLASSES[LOWER_B] = IS_CELL;
SHORT_RUN_CLASSES[LOWER_O] = IS_CELL | IS_ALIVE;

export interface RunOptions {
  /** Reads a state that the rule lacks as state 1, as MCell does. */
  readonly foldStates?: boolean;
  onComment?(line: string): void;
}

export interface Runs {
  /** The cells, with the first row's first column at (0, 0). */
  readonly tree: Tree;
  /** How far the live cells extend from there. Rounded beyond 2^53. */
  readonly width: number;
  readonly height: number;
  /** The offset of the closing `!`, or of the first line of another pattern, or the length of the text. */
  readonly end: number;
}

/** The letters that stand for a state in a multi-state RLE. */
export function stateLetters(state: number): string {
  if (state === 0) return ".";
  const letter = String.fromCharCode(UPPER_A + ((state - 1) % LETTERS));
  return state <= LETTERS ? letter : String.fromCharCode(LOWER_P - 1 + Math.floor((state - 1) / LETTERS)) + letter;
}

/** Whether B and O stand for b and o: they do where no other letter or dot shows multi-state notation. */
function isUpperCaseTwoState(text: string, start: number): boolean {
  const body = text
    .slice(start, start + 16 * HEAD_LENGTH)
    .replace(/#.*/g, "")
    .split("!", 1)[0];
  return /o/i.test(body) && !/[.AC-NP-X]/.test(body);
}

/** The characters as bytes, which are quicker to read, if all are ASCII. */
function asciiOf(text: string): Uint8Array | undefined {
  const bytes = new TextEncoder().encode(text);
  return bytes.length === text.length ? bytes : undefined;
}

class RunReader {
  readonly builder: TreeBuilder;
  at: number;
  isDone = false;
  /** The offset of the first digit of the pending count, or -1. */
  countStart = -1;
  width = 0;
  height = 0;
  private count = 0;
  private x = 0;
  private y = 0;
  private readonly states: number;
  private isUpperCase: boolean | undefined;

  constructor(
    private readonly source: Source,
    private readonly start: number,
    private readonly store: Store,
    private readonly options: RunOptions,
  ) {
    this.builder = new TreeBuilder(store, source.accounts.passing);
    this.states = store.rule.states;
    this.at = start;
  }

  /** Reads on to about `limit`, or to the end of the cells. */
  readUpTo(limit: number): void {
    const { text } = this.source;
    const first = this.at;
    const ascii = this.states === 2 ? asciiOf(text.slice(first, limit)) : undefined;
    for (; this.at < limit; this.at++) {
      const code = text.charCodeAt(this.at);
      if (code >= ZERO && code <= NINE) {
        if (this.countStart < 0) this.countStart = this.at;
        this.count = this.count * 10 + (code - ZERO);
      } else if (code === LOWER_O) {
        this.run(1);
        if (ascii) this.readShortRuns(ascii, first);
      } else if (code === LOWER_B || code === DOT) this.run(0);
      else if (code === DOLLAR) this.run(ROW_END);
      else if (code >= UPPER_A && code <= UPPER_X) this.run(this.capitalState(code));
      else if (isBlank(code)) continue;
      else if (code === BANG || this.isAtAnotherPattern()) {
        this.isDone = true;
        return;
      } else if (code >= LOWER_P && code <= LOWER_Y) this.run(this.prefixedState(code));
      else if (code === HASH) this.comment();
      else this.stray(code);
    }
  }

  /**
   * Reads the runs of b and o that follow `at`, while none is over 15 cells, and leaves `at` on the last that it has read.
   * In a soup no branch on a character can be predicted, so this has next to none, and takes a third of the time.
   * `ascii` is the text from the offset `first` on.
   */
  private readShortRuns(ascii: Uint8Array, first: number): void {
    // V8 would load a module's table afresh for each character.
    const classes = SHORT_RUN_CLASSES;
    let last = this.at - first;
    let count = 0;
    let bits = 0;
    let cells = 0;
    for (let at = last + 1; at < ascii.length && count < 16; at++) {
      const kind = classes[ascii[at]];
      if (kind === 0) {
        if (ascii[at] === NEWLINE && count === 0) continue;
        break;
      }
      // Each of these is all ones or all zeros.
      const ifCell = (kind << 26) >> 31;
      const ifAlive = (kind << 25) >> 31;
      const length = (count | ((count - 1) >>> 31)) & ifCell;
      bits |= (((1 << length) - 1) & ifAlive) << cells;
      cells += length;
      count = (10 * count + (kind & 15)) & ~ifCell;
      last += (at - last) & ifCell;
      if (cells < 16) continue;
      this.drawBits(bits & 0xffff, 16);
      bits >>= 16;
      cells -= 16;
    }
    if (cells > 0) this.drawBits(bits, cells);
    this.at = first + last;
  }

  private drawBits(bits: number, cells: number): void {
    this.builder.drawBits(bits, cells);
    if (bits !== 0) this.width = Math.max(this.width, this.x + 32 - Math.clz32(bits));
    this.x += cells;
  }

  private isAtAnotherPattern(): boolean {
    const { text } = this.source;
    return text.charCodeAt(this.at - 1) === NEWLINE && opensPattern(headAt(text, this.at));
  }

  private capitalState(code: number): number {
    if (this.states === 2 && (code === UPPER_B || code === UPPER_O) && !this.options.foldStates) {
      this.isUpperCase ??= isUpperCaseTwoState(this.source.text, this.start);
      if (this.isUpperCase) return code === UPPER_O ? 1 : 0;
    }
    return code - UPPER_A + 1;
  }

  private prefixedState(prefix: number): number {
    const { source, at, states } = this;
    let next = at + 1;
    while (states > LETTERS + 1 && isBlank(source.text.charCodeAt(next))) next++;
    const letter = source.text.charCodeAt(next);
    if (letter >= UPPER_A && letter <= UPPER_X) {
      this.at = next;
      return (prefix - LOWER_P + 1) * LETTERS + letter - UPPER_A + 1;
    }
    // Old two-state files mark cells of interest with x and y.
    if (prefix < LOWER_X || states > 2) {
      source.warn("prefix", `found ${quote(source.text[at])} with no letter A to X after it: read as state 1`, at);
    }
    return 1;
  }

  private comment(): void {
    const { source, at } = this;
    this.at = lineEnd(source.text, at);
    const line = source.text.slice(at, this.at);
    if (!isBlank(source.text.charCodeAt(at - 1))) source.warn("hash", `read ${quote(line)} as a comment`, at);
    this.options.onComment?.(line);
  }

  private stray(code: number): void {
    const { source, at } = this;
    const found = `found ${quote(source.text[at])} among the cells`;
    if (this.states > 2 && code >= LOWER_A && code <= LOWER_Z) {
      throw source.error(`${found}: expected a dot or a state in capitals, A to X`, at);
    }
    source.warn("character", `${found} and skipped it: expected a count, b, o, a dot, A to X, $ or !`, at);
    source.skipProse(source.text[at], at);
    this.count = 0;
    this.countStart = -1;
  }

  /** Repeats a state, or the end of a row, by the pending count. */
  private run(state: number): void {
    const count = this.countStart < 0 ? 1 : this.count;
    if (count === 0) {
      this.source.warn("zero", "found a count of 0 and read it as no cells: expected 1 or more", this.at);
    } else if (state > 0) this.liveRun(count, state);
    else {
      const exact = count <= Number.MAX_SAFE_INTEGER ? count : this.largeCount();
      if (state === ROW_END) {
        this.builder.down(exact);
        this.x = 0;
        this.y += count;
      } else {
        this.builder.skip(exact);
        this.x += count;
      }
    }
    this.count = 0;
    this.countStart = -1;
  }

  private largeCount(): bigint {
    const text = this.source.text.slice(this.countStart, this.at);
    return this.source.integer(text.length > HEAD_LENGTH ? text : text.replace(/#.*|\D/g, ""), "a count", this.at);
  }

  private liveRun(count: number, state: number): void {
    const { source, at } = this;
    if (state >= this.states) {
      if (!this.options.foldStates) throw source.stateError(state, this.store, at);
      source.warn("state", `the rule ${this.store.rule.name} has no state ${state}: read as state 1`, at);
    }
    if (count > MAX_RUN_LENGTH) {
      const run = `the run of live cells ${quote(source.text.slice(this.countStart, at + 1))} is too long`;
      throw source.error(`${run}: the limit is ${abbreviate(MAX_RUN_LENGTH)}; a macrocell (.mc) file has none`, at);
    }
    this.builder.draw(count, state < this.states ? state : 1);
    this.x += count;
    if (this.x > this.width) this.width = this.x;
    this.height = this.y + 1;
  }
}

/** Reads the cells of an RLE, from `start` to the closing `!` or the end of the text. */
export function* readRuns(source: Source, start: number, store: Store, options: RunOptions = {}): Work<Runs> {
  const { length } = source.text;
  const reader = new RunReader(source, start, store, options);
  for (;;) {
    try {
      reader.readUpTo(Math.min(length, reader.at + CHARACTERS_AT_ONCE));
    } catch (error) {
      throw source.locate(error, reader.at);
    }
    if (reader.isDone || reader.at >= length) break;
    yield* reader.builder.catchUp();
    yield;
  }
  const { builder, countStart, width, height, at } = reader;
  if (countStart >= 0) source.warn("cut", "the cells end with a count: the file may be cut short", countStart);
  return { tree: yield* builder.finish(), width, height, end: Math.min(at, length) };
}
