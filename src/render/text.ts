// A picture in a terminal. A character is two pixels, one above the other, unless it has to tell states apart
// without colour: then it is one pixel.
import { checkOptions } from "../base/arguments.js";
import { badInput } from "../base/errors.js";
import { runSync, type Work } from "../base/job.js";
import type { JobOptions } from "../base/job-options.js";
import type { Color, Rule } from "../rules/model/rule.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { checkPicture, type RenderOptions, type SizeDefaults } from "./layout.js";
import { fullShade, stateOfShade } from "./palette.js";
import { eachPixelRow } from "./rows.js";
import { type Claim, drawing, type Scene } from "./scene.js";
import { characterOf } from "./states.js";

export interface TextOptions extends Pick<RenderOptions, "region" | "theme" | "legend">, JobOptions {
  /** The most characters a line, and the most lines. Default: 80 and 24. */
  readonly columns?: number;
  readonly rows?: number;
  /** Bits of colour, as Node's `getColorDepth` gives them. Below 8 there are no escape codes. Default: 1. */
  readonly colorDepth?: number;
}

const HALF_BLOCKS = " ▀▄█";
const LEAST_COLOR_DEPTH = 8;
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

function statesLine(indices: Uint16Array, rule: Rule): string {
  const characters = Array.from(indices, (index) => characterOf(rule, stateOfShade(index)));
  return `${characters.join("").trimEnd()}\n`;
}

function hasCharactersForStates({ states }: Rule, colorDepth: number): boolean {
  return states > 2 && colorDepth < LEAST_COLOR_DEPTH;
}

function* encodeText(scene: Scene, claim: Claim, colorDepth: number): Work<string> {
  const { width, height } = scene.layout;
  const { palette, rule } = scene.styling;
  const codes = colorDepth >= LEAST_COLOR_DEPTH ? palette.map((color) => colorCode(color, colorDepth)) : undefined;
  const isByState = hasCharactersForStates(rule, colorDepth);
  const upper = new Uint16Array(width);
  const lines: string[] = [];
  let characters = 0;
  const addLine = (line: string): void => {
    characters += line.length;
    if (characters > MAX_CHARACTERS) {
      throw badInput(`the text would have more than ${MAX_CHARACTERS} characters: choose a smaller size, or PNG`);
    }
    claim(line.length * CHARACTER_BYTES);
    lines.push(line);
  };
  const addPair = (lower: Uint16Array): void =>
    addLine(codes ? coloredLine(upper, lower, codes) : plainLine(upper, lower));
  yield* eachPixelRow({ ...scene, width, legend: undefined }, (indices, y) => {
    if (isByState) addLine(statesLine(indices, rule));
    else if (y % 2 === 0) upper.set(indices);
    else addPair(indices);
  });
  if (!isByState && height % 2 === 1) addPair(new Uint16Array(width));
  if (scene.legend) addLine("\n");
  for (const { state, label } of scene.legend?.entries ?? []) {
    const colored = codes && `\x1b[38;${codes[fullShade(state)]}m██\x1b[0m`;
    addLine(`${colored ?? (isByState ? characterOf(rule, state) : "█")}  ${label}\n`);
  }
  return lines.join("");
}

export function drawingText(universe: Universe, options: TextOptions): Work<string> {
  checkUniverse(universe);
  checkOptions(options, { columns: "number", rows: "number", colorDepth: "number" });
  const { region, theme, legend, columns = 80, rows = 24 } = options;
  const colorDepth = Number(options.colorDepth ?? 1);
  const pixelsPerLine = hasCharactersForStates(universe.world.store.rule, colorDepth) ? 1 : 2;
  const defaults: SizeDefaults = {
    width: Number(columns),
    height: pixelsPerLine * Number(rows),
    mostZoom: pixelsPerLine,
    leastSide: 1,
    margin: 0,
  };
  checkPicture({ width: defaults.width, height: defaults.height });
  return drawing(universe, { region, theme, legend }, defaults, (scene, claim) => encodeText(scene, claim, colorDepth));
}

/** Draws a universe in characters, as lines that each end in a newline. */
export function renderText(universe: Universe, options: TextOptions = {}): string {
  return runSync(drawingText(universe, options), options);
}
