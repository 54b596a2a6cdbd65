import { type Icons, iconsOf, LEAST_ICON_SIDE } from "../rules/icons/icons.js";
import type { Color, Rule } from "../rules/model/rule.js";
import type { Layout, RenderOptions } from "./layout.js";
import { paletteOf, stateColors } from "./palette.js";

/** From this many pixels a cell, a line of background parts the cells. */
const PARTED_ZOOM = 6;
/** In a larger cell, each pixel of the icon is drawn several times. */
const MOST_ICON_SIDE = 127;
/** Once so many colours have been added, each loses its lowest three bits, so that all indices fit in 16 bits. */
const MOST_EXACT_COLORS = 1 << 14;

/** What the cells of one picture look like, in all its frames. */
export class Styling {
  /** The shades of the states, and after them the colours of the icons and the legend, as they come to be needed. */
  readonly palette: Color[];
  /** Where those further colours begin. */
  readonly shadeCount: number;
  /** The side of the square that is drawn for a sample, in pixels. */
  readonly squareSide: number;
  /** The side of the icons that fill those squares. Absent if the squares are plain. */
  readonly iconSide?: number;
  private readonly icons?: Icons;
  private readonly iconPixels = new Map<string, Uint16Array>();
  /** By 0xRRGGBB. */
  private readonly indices = new Map<number, number>();

  constructor(
    readonly rule: Rule,
    { zoom }: Layout,
    { theme = "dark", icons, onWarning }: RenderOptions,
  ) {
    const colors = stateColors(rule, theme);
    this.palette = paletteOf(colors);
    this.shadeCount = this.palette.length;
    this.squareSide = zoom >= PARTED_ZOOM ? zoom - 1 : zoom;
    if (icons !== false && this.squareSide >= LEAST_ICON_SIDE) this.icons = iconsOf(rule, colors, onWarning);
    this.iconSide = this.icons && Math.min(this.squareSide, MOST_ICON_SIDE);
  }

  /** The palette index of a colour, which is added if it is new. */
  indexOf(color: Color): number {
    const { palette, indices } = this;
    if (color.every((channel, i) => channel === palette[0][i])) return 0;
    const rgb = (color[0] << 16) | (color[1] << 8) | color[2];
    const key = indices.size < MOST_EXACT_COLORS || indices.has(rgb) ? rgb : rgb & 0xf8f8f8;
    if (!indices.has(key)) indices.set(key, palette.push(color) - 1);
    return indices.get(key) as number;
  }

  /** The palette indices of a live state's icon, row by row, if icons are drawn. */
  icon(state: number, side = this.iconSide): Uint16Array | undefined {
    if (!this.icons || side === undefined) return undefined;
    const key = `${state} ${side}`;
    const pixels =
      this.iconPixels.get(key) ?? Uint16Array.from(this.icons(state, side), (color) => this.indexOf(color));
    this.iconPixels.set(key, pixels);
    return pixels;
  }
}
