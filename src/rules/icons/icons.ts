import { HashLifeError } from "../../base/errors.js";
import type { Color, Rule } from "../model/rule.js";
import { type Bitmap, bitmapOf, colorsOf, resized } from "./icon.js";
import { isJvn, jvnShape } from "./jvn.js";
import { type IconSection, readIconSection } from "./section.js";

/** The icon of a live state, `side` pixels wide, as the colours of its pixels row by row. */
export type Icons = (state: number, side: number) => Color[];

/** Icons are drawn from this size on, which is that of the smallest bitmaps. */
export const LEAST_ICON_SIDE = 7;

/** The smallest bitmap that need not be enlarged, or else the largest. */
function bitmapFor({ sets, shape }: IconSection, state: number, side: number): Bitmap {
  if (shape && sets.length === 0) return bitmapOf(shape, side);
  const set = sets.find(([icon]) => icon.side >= side) ?? sets[sets.length - 1];
  return set[Math.min(state, set.length) - 1];
}

function sectionOf({ icons, states }: Rule, onWarning?: (message: string) => void): IconSection | undefined {
  try {
    const section = icons && readIconSection(icons, states);
    return section?.shape || section?.sets.length ? section : undefined;
  } catch (error) {
    if (!(error instanceof HashLifeError)) throw error;
    onWarning?.(`${error.message}; the cells are drawn without these icons`);
    return undefined;
  }
}

/** A rule's icons in these colours of its states, if it has any. A damaged `@ICONS` is a warning, and counts as none. */
export function iconsOf(
  rule: Rule,
  colors: readonly Color[],
  onWarning?: (message: string) => void,
): Icons | undefined {
  const section = sectionOf(rule, onWarning);
  if (!section && !isJvn(rule)) return undefined;
  return (state, side) => {
    const bitmap = section ? bitmapFor(section, state, side) : bitmapOf(jvnShape(state), side);
    return resized(colorsOf(bitmap, colors[state], colors[0]), side);
  };
}
