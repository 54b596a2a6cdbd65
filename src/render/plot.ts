// Growth samples as an SVG plot. Values are bigints of any size until they become positions on an axis.

import type { GrowthSample } from "../analysis/growth.js";
import { checkOptions, wrongArgument } from "../base/arguments.js";
import { greatest, log2Of } from "../base/arithmetic.js";
import { badInput } from "../base/errors.js";
import { abbreviate } from "../base/print-numbers.js";
import { escapeXml, svgDocument } from "./xml.js";

export interface PlotOptions {
  /** Logarithmic axes, on which quadratic growth is a line of slope 2. Default: false. */
  readonly log?: boolean;
  readonly title?: string;
}

interface Axis {
  readonly ticks: readonly bigint[];
  /** From 0 to 1. A logarithmic axis has no place for 0. */
  place(value: bigint): number | undefined;
}

interface Series {
  readonly name: string;
  readonly stroke: string;
  readonly values: readonly bigint[];
}

interface Panel {
  readonly label: string;
  readonly top: number;
  readonly height: number;
  readonly series: readonly Series[];
}

const WIDTH = 800;
const HEIGHT = 640;
const LEFT = 104;
const RIGHT = 756;
const MOST_TITLE = 70;

function linearAxis(most: bigint): Axis {
  const unit = 10n ** BigInt(Math.max(0, most.toString().length - 2));
  const gap = [1n, 2n, 5n, 10n].map((factor) => factor * unit).find((gap) => most <= 6n * gap) ?? 20n * unit;
  const count = greatest(1n, (most + gap - 1n) / gap);
  return {
    ticks: Array.from({ length: Number(count) + 1 }, (_, i) => BigInt(i) * gap),
    place: (value) => Number((value * 100_000n) / (count * gap)) / 100_000,
  };
}

function logAxis(most: bigint): Axis {
  const decades = greatest(1n, most - 1n).toString().length;
  const gap = Math.ceil(decades / 8);
  const count = Math.ceil(decades / gap);
  return {
    ticks: Array.from({ length: count + 1 }, (_, i) => 10n ** BigInt(i * gap)),
    place: (value) => (value > 0n ? log2Of(value) / Math.log2(10) / (count * gap) : undefined),
  };
}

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

function drawPanel({ label: name, top, height, series }: Panel, times: readonly bigint[], log: boolean): string[] {
  const axis = (values: readonly bigint[]): Axis => (log ? logAxis : linearAxis)(values.reduce(greatest));
  const across = axis(times);
  const up = axis(series.flatMap(({ values }) => values));
  const bottom = top + height;
  const xOf = (place = 0): number => Math.round(10 * (LEFT + place * (RIGHT - LEFT))) / 10;
  const yOf = (place = 0): number => Math.round(10 * (bottom - place * height)) / 10;
  const tickText = (value: bigint): string => abbreviate(value, log ? 3 : 7);
  const elements: string[] = [];
  for (const tick of across.ticks) {
    const x = xOf(across.place(tick));
    elements.push(
      `<path d="M${x} ${top}V${bottom}" stroke="#e3e7ee"/>`,
      label(x, bottom + 18, "middle", tickText(tick)),
    );
  }
  for (const tick of up.ticks) {
    const y = yOf(up.place(tick));
    elements.push(`<path d="M${LEFT} ${y}H${RIGHT}" stroke="#e3e7ee"/>`, label(LEFT - 8, y + 4, "end", tickText(tick)));
  }
  elements.push(`<path d="M${LEFT} ${top}V${bottom}H${RIGHT}" fill="none" stroke="#66728a"/>`);
  elements.push(label(-(top + height / 2), 24, "middle", name, ' transform="rotate(-90)" font-size="14"'));
  series.forEach(({ name, stroke, values }, index) => {
    const points = values.flatMap((value, i) => {
      const [x, y] = [across.place(times[i]), up.place(value)];
      return x === undefined || y === undefined ? [] : [`${xOf(x)},${yOf(y)}`];
    });
    const style = `fill="none" stroke="${stroke}" stroke-width="2"${index > 0 ? ' stroke-dasharray="6 4"' : ""}`;
    const y = top + 16 + 18 * index;
    elements.push(`<polyline points="${points.join(" ")}" stroke-linejoin="round" ${style}/>`);
    elements.push(`<path d="M${LEFT + 14} ${y}h26" ${style}/>`, label(LEFT + 48, y + 4, "start", name));
  });
  return elements;
}

function checkSamples(samples: readonly GrowthSample[]): void {
  if (!Array.isArray(samples)) throw wrongArgument("the samples", samples, "an array, such as growth returns");
  if (samples.length === 0) throw badInput("there are no samples to plot");
  for (const sample of samples) {
    const counts = [sample?.generation, sample?.population, sample?.bounds?.width ?? 0n, sample?.bounds?.height ?? 0n];
    if (counts.every((count) => typeof count === "bigint" && count >= 0n)) continue;
    throw wrongArgument("each sample", sample, "{ generation, population, bounds } in bigints, as growth gives it");
  }
}

/** Plots the samples that `growth` gives as an SVG file: the population above, and the bounding box below. */
export function plotGrowth(samples: readonly GrowthSample[], options: PlotOptions = {}): string {
  checkSamples(samples);
  checkOptions(options, { log: "boolean", title: "label" });
  const { log = false, title } = options;
  // Logarithmic sampling begins one generation after the start.
  const origin = greatest(0n, samples[0].generation - (log ? 1n : 0n));
  const times = samples.map(({ generation }) => generation - origin);
  const populations = samples.map(({ population }) => population);
  const exponent = log ? growthExponent(times, populations) : undefined;
  const slope = exponent === undefined ? "" : `, final slope ${Number(exponent.toFixed(2)).toFixed(2)}`;
  const population: Series = { name: `population${slope}`, stroke: "#1565d8", values: populations };
  const sides: Series[] = [
    { name: "width", stroke: "#0b8f6a", values: samples.map(({ bounds }) => bounds?.width ?? 0n) },
    { name: "height", stroke: "#d9570f", values: samples.map(({ bounds }) => bounds?.height ?? 0n) },
  ];
  const heading = title ?? "Growth";
  const shortened = heading.length > MOST_TITLE ? `${heading.slice(0, MOST_TITLE)}…` : heading;
  const timeLabel = origin === 0n ? "Generation" : `Generations after ${abbreviate(origin, 40)}`;
  return svgDocument(WIDTH, HEIGHT, 'font-family="system-ui, sans-serif" font-size="12" fill="#222b3a"', [
    `<title>${escapeXml(heading)}</title>`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    label(LEFT, 32, "start", shortened, ' font-size="17" font-weight="600"'),
    ...drawPanel({ label: "Population (cells)", top: 52, height: 290, series: [population] }, times, log),
    ...drawPanel({ label: "Bounding box (cells)", top: 390, height: 190, series: sides }, times, log),
    label((LEFT + RIGHT) / 2, HEIGHT - 16, "middle", timeLabel, ' font-size="14"'),
  ]);
}
