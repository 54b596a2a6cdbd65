// Growth samples as an SVG plot.

import type { GrowthSample } from "../analysis/growth.js";
import { statesIn } from "../analysis/populations.js";
import { checkOptions, wrongArgument } from "../base/arguments.js";
import { greatest, log2Of } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import { abbreviate } from "../base/print-numbers.js";
import { distinctColor } from "../rules/decoration.js";
import type { Color } from "../rules/model/rule.js";
import { toHex } from "./palette.js";
import { type Axis, linearAxis, logAxis } from "./plot-axes.js";
import type { StateStyle } from "./states.js";
import { escapeXml, svgDocument } from "./xml.js";

export interface PlotOptions {
  /** Logarithmic axes, on which quadratic growth is a line of slope 2. Default: false. */
  readonly log?: boolean;
  readonly title?: string;
  /** The names and colours for the lines of the states, as `stateStyles` gives them. Default: their numbers. */
  readonly states?: ReadonlyArray<Partial<StateStyle>>;
}

interface Series {
  readonly name: string;
  readonly stroke: string;
  readonly values: readonly bigint[];
  readonly isDashed?: boolean;
}

interface Panel {
  readonly label: string;
  readonly top: number;
  readonly height: number;
  readonly series: readonly Series[];
  /** A panel for states is dark, like the pictures that their colours are made for, and has its key below it. */
  readonly ground?: Color;
}

const WIDTH = 800;
const LEFT = 104;
const RIGHT = 756;
const MOST_TITLE = 70;
/** The panel for states comes third, and its key has so many columns, for names of so many characters. */
const STATES_TOP = 628;
const STATES_HEIGHT = 260;
const KEY_COLUMNS = 3;
const MOST_NAME = 26;
const KEY_LINE = 18;
const DARK: Color = [13, 17, 26];

/** The least-squares slope of log population against log time, over the last quarter of the samples. */
function growthExponent(times: readonly bigint[], populations: readonly bigint[]): number | undefined {
  const count = Math.max(3, Math.ceil(times.length / 4));
  const tails = [times.slice(-count), populations.slice(-count)];
  if (times.length < count || tails.flat().includes(0n)) return undefined;
  const [xs, ys] = tails.map((tail) => tail.map(log2Of));
  const mean = xs.reduce((sum, x) => sum + x) / count;
  const moment = (values: number[]): number => values.reduce((sum, value, i) => sum + value * (xs[i] - mean), 0);
  return moment(ys) / moment(xs);
}

function label(x: number, y: number, anchor: string, text: string, attributes = ""): string {
  return `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" text-anchor="${anchor}"${attributes}>${escapeXml(text)}</text>`;
}

function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

function drawPanel(panel: Panel, times: readonly bigint[], log: boolean): string[] {
  const { label: name, top, height, series, ground } = panel;
  const axis = (values: readonly bigint[]): Axis => (log ? logAxis : linearAxis)(values.reduce(greatest));
  const across = axis(times);
  const up = axis(series.map(({ values }) => values.reduce(greatest)));
  const bottom = top + height;
  const xOf = (place = 0): number => Math.round(10 * (LEFT + place * (RIGHT - LEFT))) / 10;
  const yOf = (place = 0): number => Math.round(10 * (bottom - place * height)) / 10;
  const tickText = (value: bigint): string => abbreviate(value, log ? 3 : 7);
  const grid = `stroke="#66728a" stroke-opacity="${ground ? 0.4 : 0.18}"`;
  const elements = ground ? [`<path d="M${LEFT} ${top}V${bottom}H${RIGHT}V${top}z" fill="${toHex(ground)}"/>`] : [];
  for (const tick of across.ticks) {
    const x = xOf(across.place(tick));
    elements.push(`<path d="M${x} ${top}V${bottom}" ${grid}/>`, label(x, bottom + 18, "middle", tickText(tick)));
  }
  for (const tick of up.ticks) {
    const y = yOf(up.place(tick));
    elements.push(`<path d="M${LEFT} ${y}H${RIGHT}" ${grid}/>`, label(LEFT - 8, y + 4, "end", tickText(tick)));
  }
  elements.push(`<path d="M${LEFT} ${top}V${bottom}H${RIGHT}" fill="none" stroke="#66728a"/>`);
  elements.push(label(-(top + height / 2), 24, "middle", name, ' transform="rotate(-90)" font-size="14"'));
  // The key goes on top of all the lines, on a ground of its own, since one of them may run through it.
  const key: string[] = [];
  series.forEach(({ name, stroke, values, isDashed }, index) => {
    const points = values.flatMap((value, i) => {
      const [x, y] = [across.place(times[i]), up.place(value)];
      return x === undefined || y === undefined ? [] : [`${xOf(x)},${yOf(y)}`];
    });
    const style = `fill="none" stroke="${stroke}" stroke-width="2"${isDashed ? ' stroke-dasharray="6 4"' : ""}`;
    const x = ground ? LEFT + Math.round(((index % KEY_COLUMNS) * (RIGHT - LEFT)) / KEY_COLUMNS) : LEFT + 14;
    const y = ground ? bottom + 70 + KEY_LINE * Math.floor(index / KEY_COLUMNS) : top + 16 + KEY_LINE * index;
    elements.push(`<polyline points="${points.join(" ")}" stroke-linejoin="round" ${style}/>`);
    key.push(
      `<path d="M${x - 2} ${y - 6}h30v12h-30z" fill="${ground ? toHex(ground) : "#fff"}"/>`,
      `<path d="M${x} ${y}h26" ${style}/>`,
      label(
        x + 34,
        y + 4,
        "start",
        name,
        ' stroke="#fff" stroke-width="8" stroke-linejoin="round" paint-order="stroke"',
      ),
    );
  });
  return [...elements, ...key];
}

function checkSamples(samples: readonly GrowthSample[]): void {
  if (!Array.isArray(samples)) throw wrongArgument("the samples", samples, "an array, such as growth returns");
  if (samples.length === 0) throw badInput("there are no samples to plot");
  for (const sample of samples) {
    const { generation, population, bounds, populations }: Partial<GrowthSample> = sample ?? {};
    const counts = [
      generation,
      population,
      bounds?.width ?? 0n,
      bounds?.height ?? 0n,
      ...Object.values(populations ?? {}),
    ];
    const hasStates = Object.keys(populations ?? {}).every((state) => /^\d{1,3}$/.test(state));
    if (hasStates && counts.every((count) => typeof count === "bigint" && count >= 0n)) continue;
    throw wrongArgument("each sample", sample, "{ generation, population, bounds } in bigints, as growth gives it");
  }
}

function checkStates(states: PlotOptions["states"]): void {
  const isColor = (color: unknown): boolean =>
    Array.isArray(color) && color.length === 3 && color.every((channel) => channel === (Number(channel) & 255));
  const isStyle = (style?: Partial<StateStyle>): boolean =>
    typeof (style?.name ?? "") === "string" && isColor(style?.color ?? DARK);
  if (Array.isArray(states) && states.every(isStyle)) return;
  throw wrongArgument("the option states", states, "an array of { name, color }, such as stateStyles returns");
}

/** Every other line is dashed, since neighbouring states often have the same count, as heads and tails do. */
function stateSeries(samples: readonly GrowthSample[], styles: NonNullable<PlotOptions["states"]>): Series[] {
  return statesIn(samples).map((state, index) => ({
    name: shortened(styles[state]?.name ? `${state} ${styles[state].name}` : `state ${state}`, MOST_NAME),
    stroke: toHex(styles[state]?.color ?? distinctColor(state)),
    values: samples.map(({ populations }) => populations?.[state] ?? 0n),
    isDashed: index % 2 === 1,
  }));
}

/** Plots the samples that `growth` gives as an SVG file: the population, the bounding box, and any states' populations. */
export function plotGrowth(samples: readonly GrowthSample[], options: PlotOptions = {}): string {
  checkSamples(samples);
  checkOptions(options, { log: "boolean", title: "label" });
  const { log = false, title } = options;
  const styles = options.states ?? [];
  checkStates(styles);
  // Logarithmic sampling begins one generation after the start.
  const origin = greatest(0n, samples[0].generation - (log ? 1n : 0n));
  const times = samples.map(({ generation }) => generation - origin);
  const populations = samples.map(({ population }) => population);
  const exponent = log ? growthExponent(times, populations) : undefined;
  const slope = exponent === undefined ? "" : `, final slope ${Number(exponent.toFixed(2)).toFixed(2)}`;
  const population: Series = { name: `population${slope}`, stroke: "#1565d8", values: populations };
  const sides: Series[] = [
    { name: "width", stroke: "#0b8f6a", values: samples.map(({ bounds }) => bounds?.width ?? 0n) },
    { name: "height", stroke: "#d9570f", values: samples.map(({ bounds }) => bounds?.height ?? 0n), isDashed: true },
  ];
  const heading = title ?? "Growth";
  const states = stateSeries(samples, styles);
  const panels: Panel[] = [
    { label: "Population (cells)", top: 52, height: 290, series: [population] },
    { label: "Bounding box (cells)", top: 390, height: 190, series: sides },
  ];
  const ground = styles[0]?.color ?? DARK;
  if (states.length > 0)
    panels.push({ label: "States (cells)", top: STATES_TOP, height: STATES_HEIGHT, series: states, ground });
  const bottom = Math.max(...panels.map(({ top, height }) => top + height));
  const height = bottom + 60 + (states.length > 0 ? 12 + KEY_LINE * Math.ceil(states.length / KEY_COLUMNS) : 0);
  const timeLabel = origin === 0n ? "Generation" : `Generations after ${abbreviate(origin, 40)}`;
  return svgDocument(WIDTH, height, 'font-family="system-ui, sans-serif" font-size="12" fill="#222b3a"', [
    `<title>${escapeXml(heading)}</title>`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    label(LEFT, 32, "start", shortened(heading, MOST_TITLE), ' font-size="17" font-weight="600"'),
    ...panels.flatMap((panel) => drawPanel(panel, times, log)),
    label((LEFT + RIGHT) / 2, bottom + 44, "middle", timeLabel, ' font-size="14"'),
  ]);
}
