// How the states of a rule are shown.
import { checkOptions } from "../base/arguments.js";
import { iconsOf } from "../rules/icons/icons.js";
import { isJvn } from "../rules/icons/jvn.js";
import type { Color, Rule } from "../rules/model/rule.js";
import { checkUniverse, type Universe } from "../universe/universe.js";
import { rgbaWords, stateColors, type Theme } from "./palette.js";

export interface StateStyle {
  /** From the rule's `@NAMES`, or from its family. */
  readonly name?: string;
  readonly color: Color;
  /** What stands for the state in text without colour. */
  readonly character: string;
}

export interface StateStylesOptions {
  /** For rules without colours of their own. Default: `dark`. */
  readonly theme?: Theme;
}

/** The first are the least alike, since most rules have few states. */
const FIRST_CHARACTERS = " @o.+x#*=%&~:$^?!ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz0123456789";
/** Further states take the accented letters from Ā on. */
const LATER_CHARACTERS = 0x100;
/** Ground, the sensitised states, transmission (ordinary and special, each quiet and excited), confluent, crossing. */
const JVN_CHARACTERS = " 12345678→↑←↓⇒⇑⇐⇓▷△◁▽▶▲◀▼◇◈◆■─│┼";

/** @internal */
export function characterOf(rule: Rule, state: number): string {
  const characters = isJvn(rule) ? JVN_CHARACTERS : FIRST_CHARACTERS;
  return characters[state] ?? String.fromCharCode(LATER_CHARACTERS + state - characters.length);
}

/** @internal */
export function stylesOf(rule: Rule, theme: Theme): StateStyle[] {
  return stateColors(rule, theme).map((color, state) => ({
    name: rule.stateNames[state],
    color: [...color],
    character: characterOf(rule, state),
  }));
}

/** The name, colour and character of each state of a universe's rule, from state 0. */
export function stateStyles(universe: Universe, options: StateStylesOptions = {}): StateStyle[] {
  checkUniverse(universe);
  checkOptions(options);
  return stylesOf(universe.world.store.rule, options.theme === undefined ? "dark" : options.theme);
}

/** @internal For each state: its icon as RGBA pixels, `side` wide. There is none for state 0, or if the rule has none. */
export function iconImages(rule: Rule, theme: Theme, side: number): Array<Uint8ClampedArray<ArrayBuffer> | undefined> {
  const colors = stateColors(rule, theme);
  const icons = iconsOf(rule, colors);
  return colors.map((_, state) =>
    icons && state > 0 ? new Uint8ClampedArray(rgbaWords(icons(state, side)).buffer) : undefined,
  );
}
