// The figures and words that the page shows.
import type { Identification } from "../../analysis/identify.js";
import { abbreviate, formatInteger, formatSize, superscript } from "../../base/print-numbers.js";
import type { Point } from "../shared/camera.js";
import type { Figures, PatternInfo } from "../shared/protocol.js";
import { element, setText } from "./dom.js";

const MAX_COMMENTS = 500;
const narrow = matchMedia("(max-width: 760px)");

function showCount(id: string, count: bigint): void {
  const exact = formatInteger(count);
  setText(id, abbreviate(count, narrow.matches ? 8 : 15), exact);
  setText(`exact-${id}`, exact);
}

export function showFigures({ generation, population, bounds, memory, canUndo }: Figures): void {
  showCount("generation", generation);
  showCount("population", population);
  showMemory(memory);
  setText("size", bounds ? `${formatInteger(bounds.width)} × ${formatInteger(bounds.height)}` : "empty");
  setText("corner", bounds ? `${bounds.x}, ${bounds.y}` : "none");
  element<HTMLButtonElement>("undo").disabled = !canUndo;
}

export function showMemory(bytes: number): void {
  setText("memory", formatSize(bytes).replace(/\D$/, " $&B"));
}

function describeScale(zoom: number): string {
  const rounded = (value: number): string => formatInteger(Math.round(value));
  const ratio = 2 ** Math.abs(zoom);
  const amount = ratio < 10 ? String(Number(ratio.toFixed(1))) : rounded(ratio);
  if (zoom >= 0) return `${amount} px a cell`;
  return `${zoom > -17 ? amount : `${Number.isInteger(zoom) ? "" : "≈"}2${superscript(Math.round(-zoom))}`} cells a px`;
}

export function showPosition({ x, y }: Point, zoom: number): void {
  setText("x", formatInteger(x));
  setText("y", formatInteger(y));
  setText("scale", describeScale(zoom));
}

export function showInfo({ name = "Untitled", comments, rule }: PatternInfo): void {
  document.title = `${name} – hashlife`;
  setText("name", name, name);
  setText("rule", rule, rule);
  element<HTMLInputElement>("rule-input").value = rule;
  const more = comments.length > MAX_COMMENTS ? [`(and ${comments.length - MAX_COMMENTS} more lines)`] : [];
  setText("comments", [...comments.slice(0, MAX_COMMENTS), ...more].join("\n"));
}

/** `generation` is the one at which the search began. */
export function showIdentity(identity: Identification | undefined, generation = 0n): void {
  element("identity").hidden = identity === undefined;
  if (!identity) return;
  const { kind, proved, start, period, dx, dy, speed, growth, searched } = identity;
  const facts = [
    period !== undefined && `period ${formatInteger(period)}`,
    speed,
    (dx || dy) && `moves (${dx}, ${dy})`,
    growth !== undefined && `gains ${formatInteger(growth)} cells a period`,
    start && `${kind === "dies" ? "at" : "from"} generation ${abbreviate(generation + start, 40)}`,
    searched !== undefined && `no period in ${formatInteger(searched)} generations`,
    kind !== "unknown" && (proved ? "proved" : "not proved"),
  ];
  setText("kind", kind);
  setText("facts", facts.filter(Boolean).join(" · "));
}
