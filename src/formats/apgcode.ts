import { complete } from "../base/job.js";
import { bounds } from "../pattern/bounds.js";
import { TreeBuilder } from "../pattern/builder.js";
import { population } from "../pattern/population.js";
import { shift } from "../pattern/tree.js";
import type { Pattern } from "./pattern.js";
import { placeBox } from "./placement.js";
import type { Source } from "./source.js";

const STRIP_HEIGHT = 5;
/** `y` and one more character stand for 4 to 39 empty columns. */
const MIN_LONG_GAP = 4;
const MAX_LONG_GAP = 39;

/** Whether `text` is the code of a still life, an oscillator or a spaceship. */
export function isApgcode(text: string): boolean {
  return /^x[spq]\d+_[0-9a-z]+$/i.test(text);
}

/** The columns of each strip that are not empty, with the top cell in the lowest bit. */
function decodeStrips(source: Source, code: string, offset: number): Array<Array<{ x: number; bits: number }>> {
  const strips: Array<Array<{ x: number; bits: number }>> = [[]];
  let x = 0;
  for (let at = code.indexOf("_") + 1; at < code.length; at++) {
    const symbol = code[at];
    if (symbol === "z") {
      strips.push([]);
      x = 0;
    } else if (symbol === "y") {
      if (++at === code.length) throw source.error('the apgcode ends with "y": expected a character after it', offset);
      x += MIN_LONG_GAP + Number.parseInt(code[at], 36);
    } else if (symbol === "w" || symbol === "x") x += symbol === "w" ? 2 : 3;
    else strips[strips.length - 1].push({ x: x++, bits: Number.parseInt(symbol, 32) });
  }
  return strips;
}

/** Reads a text that is one apgcode, which starts at `start`. */
export function readApgcode(source: Source, start: number): Pattern {
  const code = source.text.trim().toLowerCase();
  const strips = decodeStrips(source, code, start);
  const builder = new TreeBuilder(source.openStore());
  for (const columns of strips) {
    for (let y = 0; y < STRIP_HEIGHT; y++) {
      let pen = 0;
      for (const { x, bits } of columns) {
        if (((bits >> y) & 1) === 0) continue;
        builder.skip(x - pen);
        builder.draw(1, 1);
        pen = x + 1;
      }
      builder.down(1);
    }
  }
  const tree = builder.finish();
  const stated = code.slice(2, code.indexOf("_"));
  if (code[1] === "s" && Number(stated) !== Number(complete(population(tree)))) {
    source.warn(
      "population",
      `the apgcode says ${stated} cells but holds ${complete(population(tree))}: it may be cut short`,
    );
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
