import { stemFor } from "./file-names.js";
import type { Color, Rule, RuleFamily, RuleFile } from "./model/rule.js";

export type Decoration = Pick<Rule, "colors" | "stateNames">;

type Legend = ReadonlyArray<readonly [name: string, rgb?: number]>;

/** Live (odd) states are bright, and the marks that they leave are dark. History uses the first seven. */
const SUPER: Legend = [
  ["dead"],
  ["alive", 0x00e050],
  ["history", 0x203c98],
  ["marked alive", 0xd8ffd8],
  ["marked dead", 0xe02828],
  ["start alive", 0xffe020],
  ["boundary", 0x707070],
  ["second marked alive", 0xffb8f0],
  ["second marked dead", 0x982888],
  ["first trail alive", 0x40e0ff],
  ["first trail", 0x106070],
  ["second trail alive", 0xffa040],
  ["second trail", 0x784010],
  ["no-trail alive", 0xb8ff70],
  ["vanishing label", 0x485830],
  ["no-trail alive 15", 0xff7890],
  ["label 16", 0x683848],
  ["no-trail alive 17", 0x90a8ff],
  ["cycling label 18", 0x886020],
  ["no-trail alive 19", 0x70ffd0],
  ["cycling label 20", 0x208860],
  ["no-trail alive 21", 0xd090ff],
  ["cycling label 22", 0x602088],
  ["no-trail alive 23", 0xffd8a0],
  ["label 24", 0x405068],
  ["no-trail alive 25", 0xa8c8c8],
];

const INVESTIGATOR: Legend = [
  ["dead"],
  ["alive", 0x00c8ff],
  ["killer, counts as alive", 0xff4040],
  ["killer", 0x982020],
  ["wall, counts as alive", 0xd0d0d0],
  ["wall", 0x686868],
  ["blinking killer, counts as alive", 0xff9030],
  ["blinking killer", 0x985018],
  ["source, counts as alive", 0x50f050],
  ["source", 0x208828],
  ["blinking wall, counts as alive", 0xf8f070],
  ["blinking wall", 0x888030],
  ["blinking source, counts as alive", 0x60ffd0],
  ["blinking source", 0x208870],
  ["killer and source", 0xf060f0],
  ["catalyst", 0x9090ff],
  ["killing catalyst", 0xb060d0],
  ["alive to dead cells", 0xb0d880],
  ["alive to live cells", 0x4878c8],
  ["blinking, alive to dead cells", 0xffc0c8],
  ["blinking, alive to live cells", 0xa87088],
];

/** The colours that Golly gives these rules. JvN29 uses the first 29. */
const JVN: Legend = [
  ["ground", 0x303030],
  ["sensitised S", 0xff0000],
  ["sensitised S0", 0xff7d00],
  ["sensitised S1", 0xff9619],
  ["sensitised S00", 0xffaf32],
  ["sensitised S01", 0xffc84b],
  ["sensitised S10", 0xffe164],
  ["sensitised S11", 0xfffa7d],
  ["sensitised S000", 0xfbff00],
  ["ordinary east", 0x5959ff],
  ["ordinary north", 0x6a6aff],
  ["ordinary west", 0x7a7aff],
  ["ordinary south", 0x8b8bff],
  ["ordinary east, excited", 0x1bb01b],
  ["ordinary north, excited", 0x24c824],
  ["ordinary west, excited", 0x49ff49],
  ["ordinary south, excited", 0x6aff6a],
  ["special east", 0xeb2424],
  ["special north", 0xff3838],
  ["special west", 0xff4949],
  ["special south", 0xff5959],
  ["special east, excited", 0xb938ff],
  ["special north, excited", 0xbf49ff],
  ["special west, excited", 0xc559ff],
  ["special south, excited", 0xcb6aff],
  ["confluent", 0x00ff80],
  ["confluent, fires next", 0xff8040],
  ["confluent, fires now", 0xffff80],
  ["confluent, fires now and next", 0x21d7d7],
  ["crossing, fires horizontally", 0x1bb0b0],
  ["crossing, fires vertically", 0x189c9c],
  ["crossing, fires both ways", 0x158989],
];

const LEGENDS: Partial<Record<RuleFamily, Legend>> = {
  history: SUPER,
  super: SUPER,
  investigator: INVESTIGATOR,
  jvn: JVN,
};

/** The colours and names that a rule has unless its file gives others. Two-state rules leave colour to the theme. */
export function familyDecoration(family: RuleFamily, states: number): Decoration {
  const each = <T>(value: (state: number) => T): T[] => Array.from({ length: states }, (_, state) => value(state));
  const legend = LEGENDS[family];
  if (legend) {
    return { colors: each((state) => unpack(legend[state][1])), stateNames: each((state) => legend[state][0]) };
  }
  const fromFile = family === "table" || family === "tree";
  const fading = (state: number): Color =>
    family === "ltl" ? blend([255, 255, 0], [255, 0, 0], state - 1, states - 2) : agingColor(state, states);
  const color = fromFile ? distinctColor : fading;
  return {
    colors: each((state) => (state === 0 || states === 2 ? undefined : color(state))),
    stateNames: each((state) => (fromFile ? undefined : (["dead", "alive"][state] ?? `dying ${state - 1}`))),
  };
}

function unpack(rgb: number | undefined): Color | undefined {
  return rgb === undefined ? undefined : [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
}

/** Under Generations a live cell is yellow, and a dying one goes from orange to purple. */
function agingColor(state: number, states: number): Color {
  return state === 1 ? [255, 208, 48] : blend([240, 88, 32], [88, 32, 128], state - 2, states - 3);
}

/** Hues a golden angle apart, so that states with close numbers differ most. */
export function distinctColor(state: number): Color {
  const hue = (200 + 137.508 * (state - 1)) / 360;
  const channel = (third: number): number => Math.round(150 + 105 * Math.cos(2 * Math.PI * (hue - third / 3)));
  return [channel(0), channel(1), channel(2)];
}

function blend(from: readonly number[], to: readonly number[], step: number, steps: number): Color {
  const channel = (i: number): number => Math.round(from[i] + ((to[i] - from[i]) * step) / Math.max(steps, 1));
  return [channel(0), channel(1), channel(2)];
}

/** The numbers with which a line of `@COLORS` begins, up to the six of a gradient. */
function leadingNumbers(line: string): number[] {
  const numbers = /^[\s,]*(\d[\d\s,]*)/.exec(line)?.[1].split(/[\s,]+/, 6) ?? [];
  return numbers.filter((digits) => digits !== "").map(Number);
}

function isGradient(numbers: readonly number[]): boolean {
  return numbers.length === 6 && Math.max(...numbers) <= 255;
}

/** `plain` with the lines of `@COLORS` and `@NAMES` applied. As in Golly, a line that makes no sense is skipped. */
export function decorate(plain: Decoration, colorLines: readonly string[], nameLines: readonly string[]): Decoration {
  const colors = [...plain.colors];
  const stateNames = [...plain.stateNames];
  const states = colors.length;
  // A gradient overrides every earlier one in full, so only the last is drawn.
  const gradient = colorLines.findLastIndex((line) => isGradient(leadingNumbers(line)));
  for (const [index, line] of colorLines.entries()) {
    const numbers = leadingNumbers(line);
    if (index === gradient) {
      const to = numbers.slice(3);
      for (let state = 1; state < states; state++) colors[state] = blend(numbers, to, state - 1, states - 2);
    } else if (numbers.length === 4 || numbers.length === 5) {
      const [state, red, green, blue] = numbers;
      if (state < states && Math.max(red, green, blue) <= 255) colors[state] = [red, green, blue];
    }
  }
  for (const line of nameLines) {
    const match = /^(\d+)\s+(\S.*)/.exec(line);
    if (match && Number(match[1]) < states) stateNames[Number(match[1])] = match[2];
  }
  return { colors, stateNames };
}

/** The files from which a table or tree can be loaded again. Its colours, names and icons may have come from other files. */
export function ruleFilesOf({ name, source, colors, stateNames, icons }: Rule): RuleFile[] {
  if (!source) return [];
  const stem = stemFor(name.split(":", 1)[0]);
  const decoration = [
    `@RULE ${stem}`,
    "@COLORS",
    ...colors.flatMap((color, state) => (color ? [`${state} ${color.join(" ")}`] : [])),
    "@NAMES",
    ...stateNames.flatMap((text, state) => (text ? [`${state} ${text}`] : [])),
    ...(icons && !source.text.includes(icons.text) ? ["@ICONS", icons.text] : []),
  ];
  return [decoration.join("\n"), source.text].map((text) => ({ file: `${stem}.rule`, text }));
}
