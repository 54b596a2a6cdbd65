// A picture in a terminal. A character is two pixels, one above the other.
import { checkOptions } from "../base/arguments.js";
import { badInput } from "../base/errors.js";
import { runSync, type Work } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import type { Color } from "../rules/model/rule.js";
import type { Universe } from "../universe/universe.js";
import { checkPicture, type RenderOptions, type SizeDefaults } from "./layout.js";
import { type Claim, drawing, eachPixelRow, type Scene } from "./scene.js";

export interface TextOptions extends Pick<RenderOptions, "region" | "theme">, JobOptions {
  /** The most characters a line, and the most lines. Default: 80 and 24. */
  readonly columns?: number;
  readonly rows?: number;
  /** Bits of colour, as Node's `getColorDepth` gives them. Below 8 there are no escape codes. Default: 1. */
  readonly colorDepth?: number;
}

const HALF_BLOCKS = " ▀▄█";
/** Half of what a JavaScript string can hold. */
const MAX_CHARACTERS = 2 ** 28;
/** A character takes two bytes in its line, and two more in the whole text. */
const CHARACTER_BYTES = 4;

function colorCode(color: Color, depth: number): string {
  if (depth >= 24) return `2;${color.join(";")}`;
  const [red, green, blue] = color.map((channel) => (channel < 48 ? 0 : Math.max(1, Math.round((channel - 55) / 40))));
  return `5;${16 + 36 * red + 6 * green + blue}`;
}

function plainLine(upper: Uint16Array, lower: Uint16Array): string {
  const blocks = Array.from(upper, (index, x) => HALF_BLOCKS[Math.sign(index) + 2 * Math.sign(lower[x])]);
  return `${blocks.join("").trimEnd()}\n`;
}

/** Every character is the upper half block, in the upper pixel's colour on a background of the lower's. */
function coloredLine(upper: Uint16Array, lower: Uint16Array, codes: readonly string[]): string {
  let style = "";
  const blocks = Array.from(upper, (index, x) => {
    const previous = style;
    style = `\x1b[38;${codes[index]};48;${codes[lower[x]]}m`;
    return style === previous ? "▀" : `${style}▀`;
  });
  return `${blocks.join("")}\x1b[0m\n`;
}

function* encodeText(scene: Scene, claim: Claim, colorDepth: number): Work<string> {
  const { width, height } = scene.layout;
  const codes = colorDepth >= 8 ? scene.palette.map((color) => colorCode(color, colorDepth)) : undefined;
  const upper = new Uint16Array(width);
  const lines: string[] = [];
  let characters = 0;
  const addLine = (lower: Uint16Array): void => {
    const line = codes ? coloredLine(upper, lower, codes) : plainLine(upper, lower);
    characters += line.length;
    if (characters > MAX_CHARACTERS) {
      throw badInput(`the text would have more than ${MAX_CHARACTERS} characters: choose a smaller size, or PNG`);
    }
    claim(line.length * CHARACTER_BYTES);
    lines.push(line);
  };
  yield* eachPixelRow(scene, (indices, y) => (y % 2 === 0 ? upper.set(indices) : addLine(indices)));
  if (height % 2 === 1) addLine(new Uint16Array(width));
  return lines.join("");
}

export function drawingText(universe: Universe, options: TextOptions): Work<string> {
  checkOptions(options, { columns: "number", rows: "number", colorDepth: "number" });
  const { region, theme, columns = 80, rows = 24, colorDepth = 1 } = options;
  const defaults: SizeDefaults = {
    width: Number(columns),
    height: 2 * Number(rows),
    mostZoom: 2,
    leastSide: 1,
    margin: 0,
  };
  checkPicture({ width: defaults.width, height: defaults.height });
  return drawing(universe, { region, theme }, defaults, (scene, claim) => encodeText(scene, claim, Number(colorDepth)));
}

/** Draws a universe in block characters, as lines that each end in a newline. */
export function renderText(universe: Universe, options: TextOptions = {}): string {
  return runSync(drawingText(universe, options), options);
}
