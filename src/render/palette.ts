// A palette has a colour for each shade of each state, at the index state * SHADES + shade. Index 0 is the background.

import { describeValue } from "../base/arguments.js";
import { bitLength } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import type { Color, Rule } from "../rules/model/rule.js";

export const SHADES = 32;
export type Theme = "dark" | "light";

/** How much of its state's colour the faintest shade has. A lone glider in a huge view gets this much. */
const LEAST_COVER = 0.42;
/** A sample this dense has the full colour. No still life is denser. */
const FULL_DENSITY = 0.5;
const THEMES: Readonly<Record<Theme, { readonly background: Color; readonly cell: Color }>> = {
  dark: { background: [13, 17, 26], cell: [150, 235, 255] },
  light: { background: [252, 252, 250], cell: [16, 42, 84] },
};

/** The palette index of a state's own colour. */
export function fullShade(state: number): number {
  return state * SHADES + SHADES - 1;
}

export function stateOfShade(index: number): number {
  return Math.floor(index / SHADES);
}

/**
 * The shade of each density, for samples of `step` > 1 cells. It is mostly logarithmic, from one cell in the sample to a
 * full one, because the densities in a large pattern span many powers of ten. It does not depend on what is in view,
 * so nothing flickers in an animation.
 */
export function shadesFor(step: bigint): (density: number) => number {
  const octaves = Math.min(100, 2 * (bitLength(step) - 1));
  // The table is indexed by a float's exponent and the first two bits of its fraction.
  const float = new Float32Array(1);
  const bits = new Uint32Array(float.buffer);
  const table = new Uint8Array(1024).map((_, index) => {
    bits[0] = index << 21;
    const fullness = Math.min(1, float[0] / FULL_DENSITY);
    const logarithmic = Math.max(0, 1 + Math.log2(fullness) / octaves);
    return Math.round((SHADES - 1) * (0.7 * logarithmic + 0.3 * Math.sqrt(fullness)));
  });
  return (density) => {
    float[0] = density;
    return table[bits[0] >>> 21];
  };
}

export function isLight([red, green, blue]: Color): boolean {
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}

export function checkTheme(theme: Theme): void {
  if (typeof theme === "string" && Object.hasOwn(THEMES, theme)) return;
  throw badInput(`found ${describeValue(theme)} as the theme: expected "dark" or "light"`);
}

/** A colour for every state. Rules' own colours are made for a dark ground, so the theme applies only without them. */
export function stateColors({ colors, states }: Rule, theme: Theme): Color[] {
  checkTheme(theme);
  const background = colors[0] ?? THEMES[colors.some(Boolean) ? "dark" : theme].background;
  const { cell } = THEMES[isLight(background) ? "light" : "dark"];
  return Array.from({ length: states }, (_, state) => (state === 0 ? background : (colors[state] ?? cell)));
}

/** The palette for states of these colours. */
export function paletteOf(states: readonly Color[]): Color[] {
  const [background] = states;
  return Array.from({ length: states.length * SHADES }, (_, index): Color => {
    const full = states[stateOfShade(index)];
    const cover = LEAST_COVER + ((1 - LEAST_COVER) * (index % SHADES)) / (SHADES - 1);
    const channel = (i: number): number => Math.round(background[i] + (full[i] - background[i]) * cover);
    return [channel(0), channel(1), channel(2)];
  });
}

export function toHex(color: Color): string {
  return `#${color.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** Each colour as the word that holds its red, green, blue and alpha bytes. */
export function rgbaWords(palette: readonly Color[]): Int32Array<ArrayBuffer> {
  return new Int32Array(Uint8Array.from(palette.flatMap((color) => [...color, 255])).buffer);
}

/** Fills `pixels` with the RGBA words of these palette indices. */
export function paint(pixels: Int32Array, indices: Uint16Array, words: Int32Array): void {
  pixels.fill(words[0]);
  // Most of a picture is background, which is passed over eight indices at a time where they start at a whole word.
  const skippable = indices.byteOffset % 4 === 0 ? indices.length & ~7 : 0;
  const pairs = new Int32Array(indices.buffer, indices.byteOffset & ~3, skippable / 2);
  for (let i = 0; i < pairs.length; i += 4) {
    if ((pairs[i] | pairs[i + 1] | pairs[i + 2] | pairs[i + 3]) === 0) continue;
    for (let at = 2 * i; at < 2 * i + 8; at++) pixels[at] = words[indices[at]];
  }
  for (let at = skippable; at < indices.length; at++) pixels[at] = words[indices[at]];
}
