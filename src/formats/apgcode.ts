import { badInput } from "../base/errors.js";
import type { Work } from "../base/job.js";
import { quote } from "../base/wording.js";
import { bounds } from "../pattern/bounds.js";
import { TreeBuilder } from "../pattern/builder.js";
import { PauseCounter } from "../pattern/pause-counter.js";
import { population } from "../pattern/population.js";
import { shift } from "../pattern/tree.js";
import type { Pattern } from "./pattern.js";
import { placeBox } from "./placement.js";
import type { Source } from "./source.js";
import { headAt, lineEnd } from "./text.js";

const STRIP_HEIGHT = 5;
/** `y` and one more character stand for 4 to 39 empty columns. */
const MIN_LONG_GAP = 4;
const MAX_LONG_GAP = 39;

/** Whether `text` is the code of a still life, an oscillator or a spaceship. */
export function isApgcode(text: string): boolean {
  return /^x[spq]\d+_[0-9a-z]+$/i.test(text);
}

/**
 * Draws row `y` of the symbol at `at`, which is a column with its top cell in the lowest bit, or else a gap. Returns the
 * offset of the symbol's last character.
 */
function drawSymbol(builder: TreeBuilder, code: string, at: number, y: number): number {
  const symbol = code[at];
  if (symbol === "y") {
    if (at + 1 === code.length) throw badInput('the apgcode ends with "y": expected a character after it');
    builder.skip(MIN_LONG_GAP + Number.parseInt(code[at + 1], 36));
    return at + 1;
  }
  if (symbol === "w" || symbol === "x") builder.skip(symbol === "w" ? 2 : 3);
  else if ((Number.parseInt(symbol, 32) >> y) & 1) builder.draw(1, 1);
  else builder.skip(1);
  return at;
}

/** Reads a text whose first line is an apgcode, which starts at `start`. */
export function* readApgcode(source: Source, start: number): Work<Pattern> {
  const { text } = source;
  const end = lineEnd(text, start);
  const code = text.slice(start, end).trimEnd().toLowerCase();
  if (!isApgcode(code)) throw source.error(`found ${quote(code)}: expected an apgcode`, start);
  const rest = text.slice(end).trimStart();
  if (isApgcode(headAt(rest, 0).trimEnd())) source.warnOfMore(text.length - rest.length);
  else if (rest !== "") {
    const reason = `found ${quote(headAt(rest, 0))} after the apgcode: expected the whole code on one line, and no more`;
    throw source.error(reason, text.length - rest.length);
  }

  const builder = new TreeBuilder(source.openStore(), source.accounts.passing);
  const pauses = new PauseCounter();
  for (let strip = code.indexOf("_") + 1; strip <= code.length; ) {
    let at = strip;
    for (let y = 0; y < STRIP_HEIGHT; y++) {
      for (at = strip; at < code.length && code[at] !== "z"; at++) {
        at = drawSymbol(builder, code, at, y);
        if (pauses.isDue()) yield;
      }
      builder.down(1);
    }
    strip = at + 1;
    if (builder.isBehind) yield* builder.catchUp();
    if (pauses.isDue()) yield;
  }
  const tree = yield* builder.finish();
  const stated = code.slice(2, code.indexOf("_"));
  const cells = yield* population(tree);
  if (code[1] === "s" && Number(stated) !== Number(cells)) {
    source.warn("population", `the apgcode says ${stated} cells but holds ${cells}: it may be cut short`);
  }
  const box = bounds(tree);
  const placed = box === null ? tree : placeBox(shift(tree, -box.x, -box.y), box.width, box.height);
  return { tree: placed, generation: 0n, name: code, comments: [] };
}

function encodeGap(columns: number): string {
  const whole = "yz".repeat(Math.floor(columns / MAX_LONG_GAP));
  const rest = columns % MAX_LONG_GAP;
  return whole + (rest < MIN_LONG_GAP ? ["", "0", "w", "x"][rest] : `y${(rest - MIN_LONG_GAP).toString(36)}`);
}

/** The part of an apgcode after the underscore, for the cells in this orientation and at any position. */
export function wechsler(cells: ReadonlyArray<readonly [x: number, y: number]>): string {
  if (cells.length === 0) return "0";
  const left = cells.reduce((least, [x]) => Math.min(least, x), Infinity);
  const top = cells.reduce((least, [, y]) => Math.min(least, y), Infinity);
  const strips: number[][] = [];
  for (const [x, y] of cells) {
    const strip = Math.floor((y - top) / STRIP_HEIGHT);
    while (strips.length <= strip) strips.push([]);
    const columns = strips[strip];
    while (columns.length <= x - left) columns.push(0);
    columns[x - left] |= 1 << ((y - top) % STRIP_HEIGHT);
  }
  const encodeStrip = (columns: readonly number[]): string => {
    let text = "";
    let gap = 0;
    for (const bits of columns) {
      if (bits !== 0) text += encodeGap(gap) + bits.toString(32);
      gap = bits === 0 ? gap + 1 : 0;
    }
    return text;
  };
  return strips.map(encodeStrip).join("z");
}
