// The figures and words that the page shows.
import { abbreviate, formatInteger, formatSize, superscript } from "../../base/print-numbers.js";
import type { Point } from "../shared/camera.js";
import type { Figures, PatternInfo } from "../shared/frame.js";
import type { Extent } from "../shared/protocol.js";
import { element, setText } from "./dom.js";

const MAX_COMMENTS = 500;
const narrow = matchMedia("(max-width: 760px), (max-height: 480px)");

function showCount(id: string, count: bigint): void {
  const exact = formatInteger(count);
  setText(id, abbreviate(count, narrow.matches ? 7 : 15), exact);
  setText(`exact-${id}`, exact);
}

export function describeExtent({ width, height }: Extent): string {
  return `${formatInteger(width)} × ${formatInteger(height)}`;
}

/** With a blank after the comma between them, and none after those within. */
export function describePoint({ x, y }: Point): string {
  return `${formatInteger(x)}, ${formatInteger(y)}`;
}

function showStep(id: "undo" | "redo", label: string | undefined, title: string, keys: string): void {
  const button = element<HTMLButtonElement>(id);
  button.disabled = label === undefined;
  button.title = [title, label, `(${keys})`].filter(Boolean).join(" ");
}

export function showFigures({ generation, population, bounds, memory, undo, redo }: Figures): void {
  showCount("generation", generation);
  showCount("population", population);
  showMemory(memory);
  setText("size", bounds ? describeExtent(bounds) : "empty");
  setText("corner", bounds ? describePoint(bounds) : "none");
  showStep("undo", undo, "Undo", "Ctrl+Z");
  showStep("redo", redo, "Redo", "Ctrl+Shift+Z");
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
