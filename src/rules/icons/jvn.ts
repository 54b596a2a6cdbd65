// Icons for von Neumann's rule and its two variants, whose wires are unreadable without their directions.
import type { Rule } from "../model/rule.js";
import { bitmapOf, type Shape, SIDES } from "./icon.js";

const FIRST_ORDINARY = 9;
const FIRST_SPECIAL = 17;
const FIRST_CONFLUENT = 25;
const FIRST_CROSSING = 29;

/** Whether the rule is one of the three, built in or as a table of the same name. */
export function isJvn({ family, name, states }: Rule): boolean {
  return family === "jvn" || /^(?:JvN|Nobili|Hutton)(\d+)(?::|$)/i.exec(name)?.[1] === String(states);
}

/** An ordinary transmission state that points east. */
const ARROW: Shape = (x, y) => (x < 0 ? Math.abs(y) < 0.2 : Math.abs(y) < 0.95 - x);
/** A special one has two heads. */
const DOUBLE_ARROW: Shape = (x, y) => Math.abs(y) < (x < 0 ? 0.15 - x * 0.8 : 0.95 - x);
const DISC: Shape = (x, y) => Math.hypot(x, y) < 0.7;
const DIAMOND: Shape = (x, y) => Math.abs(x) + Math.abs(y) < 1.1;
const ACROSS: Shape = (x, y) => Math.abs(y) < 0.42 || Math.abs(x) < 0.14;
const CROSSINGS: readonly Shape[] = [ACROSS, (x, y) => ACROSS(y, x), (x, y) => ACROSS(x, y) || ACROSS(y, x)];

/** Directions are in the order of the states: east, north, west, south. */
function turned(east: Shape, direction: number): Shape {
  const turns: readonly Shape[] = [east, (x, y) => east(-y, x), (x, y) => east(-x, y), (x, y) => east(y, x)];
  return turns[direction];
}

export function jvnShape(state: number): Shape {
  if (state < FIRST_ORDINARY) return DISC;
  if (state < FIRST_CONFLUENT)
    return turned(state < FIRST_SPECIAL ? ARROW : DOUBLE_ARROW, (state - FIRST_ORDINARY) % 4);
  return CROSSINGS[state - FIRST_CROSSING] ?? DIAMOND;
}

/** The same icons as the body of an `@ICONS` section. */
export function jvnIconLines(states: number): string[] {
  return SIDES.flatMap((side) => {
    const icons = Array.from({ length: states - 1 }, (_, i) => [...bitmapOf(jvnShape(i + 1), side).pixels]);
    const greys = [...new Set(icons.flat())];
    const colors = greys.map((rgb, key) => `${key} c #${rgb.toString(16).padStart(6, "0")}`);
    const keys = icons.flat().map((rgb) => greys.indexOf(rgb));
    const rows = Array.from({ length: side * icons.length }, (_, y) => keys.slice(y * side, (y + 1) * side).join(""));
    return ["XPM", ...[`${side} ${rows.length} ${greys.length} 1`, ...colors, ...rows].map((text) => `"${text}"`)];
  });
}
