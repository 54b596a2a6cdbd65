// What `rule` and `explain` print for people.
import type { RuleCheck } from "../../analysis/rules/check.js";
import type { RuleComparison } from "../../analysis/rules/compare.js";
import type { Explanation } from "../../analysis/rules/explain.js";
import { located } from "../../base/errors.js";
import { formatInteger } from "../../base/print-numbers.js";
import type { Counterexample } from "../../rules/check/difference.js";
import type { Offset } from "../../rules/check/one-cell.js";
import { C, MOORE, offsetOf } from "../../rules/model/neighborhood.js";
import { alternates, lineInFile, type Rule } from "../../rules/model/rule.js";
import { columns, printable } from "../shared/print.js";

/** A neighbourhood that reaches further would not fit in a terminal. */
const LONGEST_DRAWN_REACH = 12;

/** The rows of a picture with a label at each offset. The first is the centre's, and is in brackets. */
function drawn(offsets: readonly Offset[], labels: ReadonlyArray<string | number>): string[] {
  const [reachX, reachY] = (["dx", "dy"] as const).map((axis) => Math.max(...offsets.map((at) => Math.abs(at[axis]))));
  const width = Math.max(...offsets.map((_, i) => String(labels[i]).length));
  const rows = Array.from({ length: 2 * reachY + 1 }, () => Array<string>(2 * reachX + 1).fill(" ".repeat(width + 2)));
  offsets.forEach(({ dx, dy }, i) => {
    const label = String(labels[i]).padStart(width);
    rows[reachY + dy][reachX + dx] = i === 0 ? `[${label}]` : ` ${label} `;
  });
  return rows.map((row) => row.join(""));
}

/** Pictures of one height, side by side. */
function beside(...pictures: string[][]): string {
  return pictures[0].map((_, y) => `  ${pictures.map((rows) => rows[y]).join("    ")}`.trimEnd()).join("\n");
}

function named({ stateNames }: Rule, state: number): string {
  return stateNames[state] === undefined ? String(state) : `${state} (${stateNames[state]})`;
}

function describeDifference({ cells, next }: Counterexample, rule: Rule, other: Rule): string {
  const ring = rule.neighbors?.length === cells.length - 1 ? rule.neighbors : MOORE;
  const fates = [rule, other].map((each, i) => `${named(each, next[i])} under ${each.name}`);
  return `${beside(drawn([C, ...ring].map(offsetOf), cells))}\n\nThe centre becomes ${fates.join(", and ")}.`;
}

function countOf({ length }: readonly unknown[]): string {
  return length === 0 ? "none" : formatInteger(length);
}

/** Each of the lines with its text, since a bundled rule has no file to look it up in. */
function quoted(unusedLines: readonly number[], { source }: Rule): string {
  if (!source || unusedLines.length === 0) return "";
  const [texts, first] = [source.text.split(/\r\n|\r|\n/), lineInFile(source, 1)];
  return unusedLines
    .map((line) => located(`unused: ${texts[line - first].trim()}`, { file: source.file, line }))
    .join("\n");
}

interface RuleReport extends RuleCheck, Partial<RuleComparison> {
  readonly unusedLines?: readonly number[];
}

export function describeRule(report: RuleReport, rule: Rule, other?: Rule): string {
  const { findings, unusedLines, counterexample } = report;
  const summary = columns([
    ["rule", report.rule],
    ["source", report.ruleSource],
    ["states", String(report.states)],
    ["neighborhood", report.neighborhood],
    ["findings", countOf(findings)],
    ["unused lines", unusedLines && countOf(unusedLines)],
    ["against", other && `${other.name}: ${counterexample ? "different" : "equal on every neighbourhood"}`],
  ]);
  const file = rule.source?.file;
  const lines = findings.map(({ line, kind, message }) => located(`${kind}: ${message}`, { file, line })).join("\n");
  const difference = other && counterexample && describeDifference(counterexample, rule, other);
  return printable([summary, lines, quoted(unusedLines ?? [], rule), difference].filter(Boolean).join("\n\n"));
}

function describeLine({ line, text, matched, variables }: Explanation, rule: Rule): string | undefined {
  if (line === null || matched === null) {
    return rule.family === "table" ? "No line matches, so the cell keeps its state." : undefined;
  }
  const values = Object.entries(variables).map(([name, state]) => `${name}=${state}`);
  return columns([
    ["line", `${rule.source?.file}:${line}`],
    ["written", text ?? ""],
    ["matched", matched.join(",")],
    ["variables", values.join(" ") || undefined],
  ]);
}

export function describeCell(explanation: Explanation, rule: Rule, x: bigint, y: bigint): string {
  const { cells, offsets, next, matched, generation } = explanation;
  const showsHoles = rule.isInverted || alternates(rule);
  const summary = columns([
    ["rule", explanation.rule],
    ["source", explanation.ruleSource],
    ["cell", `(${x}, ${y}) at generation ${formatInteger(generation)}`],
    ["state", named(rule, cells[0])],
    ["next", `${named(rule, next)}${next === cells[0] ? ", unchanged" : ""}`],
    ["note", showsHoles ? "under B0, state 1 is a cell that differs from the background" : undefined],
  ]);
  const isDrawn = rule.reach <= LONGEST_DRAWN_REACH;
  const pictures = isDrawn ? [cells, ...(matched ? [matched] : [])].map((labels) => drawn(offsets, labels)) : [];
  const neighbors = cells.slice(1);
  const counts = [...new Set(neighbors)]
    .sort((a, b) => a - b)
    .map(
      (state) => `${formatInteger(neighbors.filter((other) => other === state).length)} of state ${named(rule, state)}`,
    );
  const parts = [
    summary,
    isDrawn && beside(...pictures),
    `Neighbours: ${counts.join(", ") || "none"}.`,
    describeLine(explanation, rule),
  ];
  return printable(parts.filter(Boolean).join("\n\n"));
}
