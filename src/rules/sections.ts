import { badInput, type HashLifeError } from "../base/errors.js";
import { formatInteger } from "../base/print-numbers.js";
import { hasCodeMarks, removeCodeMarks } from "./code-marks.js";
import { MAX_FILE_LENGTH, MAX_FILE_LINES } from "./model/limits.js";
import type { RuleFile } from "./model/rule.js";

/** The body of a `@TABLE` or `@TREE` section. */
export interface Definition {
  readonly kind: "table" | "tree";
  /** Without blanks at either end. */
  readonly lines: readonly string[];
  /** The line of the rule's text, counted from 1, that `lines` start on. */
  readonly firstLine: number;
  /** An error at an index into `lines`. Index -1 is the section's heading. */
  fail(reason: string, index: number): HashLifeError;
}

export interface Sections {
  /** The word after `@RULE`. */
  readonly name?: string;
  /** Absent from a file that only decorates a rule. */
  readonly definition?: Definition;
  /** A table that is not run, because a tree comes before it. Usually the tree was made from it. */
  readonly tableAfterTree?: Definition;
  readonly colors: readonly string[];
  readonly names: readonly string[];
  /** The body of `@ICONS`, and the number of the file's lines that come before it. */
  readonly icons?: { readonly text: string; readonly linesBefore: number };
  /** The text without the code marks and prose of a forum post, if it may have had any. */
  readonly cleanText?: string;
}

const RUN_TOGETHER =
  "the rule's lines were run together, as when a rendered wiki page is copied: " +
  "the page's raw text (its source) is needed, with each setting and transition on a line of its own";

/** Whether a line holds several settings, or a heading and a setting. */
function isRunTogether(line: string): boolean {
  return /^(?:@T(?:ABLE|REE)\s+(?:n_states|num_states)|n_states\s*:\s*\d+\s+neighbou?rhood|num_states\s*=\s*\d+\s+num_)/i.test(
    line,
  );
}

/** Splits a `.rule` file, or recognises the bare body that a `.table` or `.tree` file is. */
export function splitSections({ file, text, firstLine = 1 }: RuleFile): Sections {
  if (text.length > MAX_FILE_LENGTH) {
    const limit = formatInteger(MAX_FILE_LENGTH);
    throw badInput(`the rule file has ${formatInteger(text.length)} characters, and the limit is ${limit}`, { file });
  }
  const lines = text.split(/\r\n|\r|\n/, MAX_FILE_LINES + 1);
  if (lines.length > MAX_FILE_LINES) {
    throw badInput(`the rule file passes the limit of ${formatInteger(MAX_FILE_LINES)} lines`, { file });
  }
  const isPosted = hasCodeMarks(text);
  if (isPosted) removeCodeMarks(lines);
  const cleanText = isPosted ? lines.join("\n") : undefined;
  const headings: number[] = [];
  lines.forEach((raw, index) => {
    // Trimming also takes off a byte-order mark.
    const line = raw.trim();
    lines[index] = line;
    // An indented line of prose may begin with an at sign.
    const isHeading = raw[0] === "@" || /^@(?:RULE\b|[A-Z]+$)/.test(line);
    if (isHeading) headings.push(index);
  });

  const definitionAt = (kind: Definition["kind"], start: number, end: number): Definition => ({
    kind,
    lines: lines.slice(start, end),
    firstLine: start + 1,
    fail: (reason, index) => badInput(reason, { file, line: firstLine + Math.max(start + index, 0) }),
  });
  let name: string | undefined;
  let definition: Definition | undefined;
  let tableAfterTree: Definition | undefined;
  let colors: string[] | undefined;
  let names: string[] | undefined;
  let icons: Sections["icons"];
  headings.forEach((index, i) => {
    const end = headings[i + 1] ?? lines.length;
    const [heading, word] = lines[index].split("#", 1)[0].trimEnd().split(/\s+/, 2);
    const title = heading.toUpperCase();
    if (title === "@RULE") name ??= word;
    else if (word !== undefined) return;
    else if (title === "@TABLE" && definition?.kind === "tree")
      tableAfterTree ??= definitionAt("table", index + 1, end);
    else if (title === "@TABLE") definition ??= definitionAt("table", index + 1, end);
    else if (title === "@TREE") definition ??= definitionAt("tree", index + 1, end);
    else if (title === "@COLORS") colors ??= lines.slice(index + 1, end);
    else if (title === "@NAMES") names ??= lines.slice(index + 1, end);
    else if (title === "@ICONS") icons ??= { text: lines.slice(index + 1, end).join("\n"), linesBefore: index + 1 };
  });

  const bareEnd = headings[0] ?? lines.length;
  const setting = definition ? undefined : lines.slice(0, bareEnd).find((line) => /^(?:n|num)_states\b/i.test(line));
  if (setting) definition = definitionAt(/^num/i.test(setting) ? "tree" : "table", 0, bareEnd);

  // A sound definition may come with a description that quotes its settings.
  const suspects = definition ?? definitionAt("table", 0, lines.length);
  const runTogether = suspects.lines.findIndex(isRunTogether);
  if (runTogether >= 0) throw suspects.fail(RUN_TOGETHER, runTogether);

  if (!definition) {
    const stray = lines.findIndex((line) => /^(?:n_states\s*:|num_states\s*=)/i.test(line));
    if (stray >= 0) throw suspects.fail("expected a line that holds only @TABLE or @TREE before this setting", stray);
  }
  return { name, definition, tableAfterTree, colors: colors ?? [], names: names ?? [], icons, cleanText };
}
