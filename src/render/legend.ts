// The key to a picture's colours, which goes below it in as many columns as fit.
import type { Rule } from "../rules/model/rule.js";
import { drawText, LETTER_HEIGHT, LETTER_WIDTH } from "./font.js";
import { fullShade, isLight } from "./palette.js";
import type { Styling } from "./styling.js";

export interface LegendEntry {
  readonly state: number;
  readonly label: string;
  /** The top-left pixel of the state's square, from the legend's own corner. */
  readonly x: number;
  readonly y: number;
}

export interface Legend {
  /** At least that of the picture. */
  readonly width: number;
  readonly height: number;
  readonly entries: readonly LegendEntry[];
  /** How many pixels wide each pixel of a letter is. */
  readonly scale: number;
  /** The palette index of the letters. */
  readonly textColor: number;
}

export const SWATCH_SIDE = 15;
/** From the left of a state's square to its label. */
export const LABEL_INDENT = 22;
const LINE_HEIGHT = 22;
const MARGIN = 10;
const COLUMN_GAP = 16;
/** A picture this wide has letters of twice the size. */
const WIDE = 480;
const LONGEST_NAME = 40;

/** A state's number and name, on one line and with no control characters. */
function labelOf({ stateNames }: Rule, state: number): string {
  const letters = [
    ...(stateNames[state] ?? "")
      .normalize()
      .replace(/\s+/g, " ")
      .replace(/\p{Cc}/gu, "\ufffd"),
  ];
  const name = letters.length > LONGEST_NAME ? [...letters.slice(0, LONGEST_NAME - 3), "..."] : letters;
  return name.length > 0 ? `${state} ${name.join("")}` : `state ${state}`;
}

export function layOutLegend(styling: Styling, states: readonly number[], pictureWidth: number): Legend | undefined {
  if (states.length === 0) return undefined;
  const scale = pictureWidth >= WIDE ? 2 : 1;
  const labels = states.map((state) => labelOf(styling.rule, state));
  const entryWidth =
    LABEL_INDENT + scale * LETTER_WIDTH * Math.max(...labels.map((label) => label.normalize("NFD").length));
  const width = Math.max(pictureWidth, entryWidth + 2 * MARGIN);
  const columns = Math.floor((width - 2 * MARGIN + COLUMN_GAP) / (entryWidth + COLUMN_GAP));
  const rows = Math.ceil(states.length / columns);
  const entries = states.map((state, i) => ({
    state,
    label: labels[i],
    x: MARGIN + Math.floor(i / rows) * (entryWidth + COLUMN_GAP),
    y: MARGIN + (i % rows) * LINE_HEIGHT,
  }));
  for (const state of states) styling.icon(state, SWATCH_SIDE);
  const textColor = styling.indexOf(isLight(styling.palette[0]) ? [34, 43, 58] : [222, 228, 238]);
  return { width, height: rows * LINE_HEIGHT + 2 * MARGIN - (LINE_HEIGHT - SWATCH_SIDE), entries, scale, textColor };
}

/** The palette indices of the legend's pixels, row by row. */
export function legendPixels({ width, height, entries, scale, textColor }: Legend, styling: Styling): Uint16Array {
  const pixels = new Uint16Array(width * height);
  const fill = (left: number, top: number, side: number, index: (pixel: number) => number): void => {
    for (let i = 0; i < side * side; i++) pixels[(top + Math.floor(i / side)) * width + left + (i % side)] = index(i);
  };
  const textTop = (SWATCH_SIDE - scale * (LETTER_HEIGHT - 2) + 1) >> 1;
  for (const { state, label, x, y } of entries) {
    const icon = styling.icon(state, SWATCH_SIDE);
    fill(x, y, SWATCH_SIDE, (pixel) => icon?.[pixel] ?? fullShade(state));
    drawText(label, (i, j) => fill(x + LABEL_INDENT + scale * i, y + textTop + scale * j, scale, () => textColor));
  }
  return pixels;
}
