// A picture in a terminal. A character is two pixels, one above the other.
import type { Color } from "../rules/model/rule.js";
import type { Universe } from "../universe/universe.js";
import { checkPicture, type RenderOptions, type Room } from "./layout.js";
import { pixelInks, sceneOf } from "./scene.js";

export interface TextOptions extends Pick<RenderOptions, "region" | "theme"> {
  /** The most characters a line, and the most lines. Default: 80 and 24. */
  readonly columns?: number;
  readonly rows?: number;
  /** Bits of colour, as Node's `getColorDepth` gives them. Below 8 there are no escape codes. Default: 1. */
  readonly colorDepth?: number;
}

const HALF_BLOCKS = " ▀▄█";

function colorCode(color: Color, depth: number): string {
  if (depth >= 24) return `2;${color.join(";")}`;
  const [red, green, blue] = color.map((channel) => (channel < 48 ? 0 : Math.max(1, Math.round((channel - 55) / 40))));
  return `5;${16 + 36 * red + 6 * green + blue}`;
}

/** Draws a universe in block characters, as lines that each end in a newline. */
export function renderText(universe: Universe, options: TextOptions = {}): string {
  const { region, theme, columns = 80, rows = 24, colorDepth = 1 } = options;
  checkPicture({ width: columns, height: 2 * rows });
  const room: Room = { width: columns, height: 2 * rows, zoom: 2, least: 1, margin: 0 };
  const scene = sceneOf(universe, { region, theme }, room);
  const { width, height } = scene.layout;
  const inks = pixelInks(scene);
  const codes = scene.colors.map((color) => colorCode(color, colorDepth));
  const colored = colorDepth >= 8;
  let text = "";
  for (let y = 0; y < height; y += 2) {
    let line = "";
    let style = "";
    for (let x = 0; x < width; x++) {
      const upper = inks[y * width + x];
      const lower = y + 1 < height ? inks[(y + 1) * width + x] : 0;
      const wanted = colored ? `\x1b[38;${codes[upper]};48;${codes[lower]}m` : "";
      if (wanted !== style) line += wanted;
      style = wanted;
      line += colored ? "▀" : HALF_BLOCKS[Math.sign(upper) + 2 * Math.sign(lower)];
    }
    text += colored ? `${line}\x1b[0m\n` : `${line.trimEnd()}\n`;
  }
  return text;
}
