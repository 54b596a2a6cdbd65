import { complete, type Work } from "../base/job.js";
import type { MemoryAccount } from "../pattern/memory-account.js";
import type { Rule, RuleFile } from "../rules/model/rule.js";
import { CODE_CLOSING, CODE_OPENING, withoutCodeMarks, withoutQuoting } from "./markup.js";
import { countLines, headAt, lineEnd, normalizeText, search } from "./text.js";

export interface NamedRule extends RuleFile {
  readonly name: string;
}

/** A rule's name without its grid suffix. */
export function withoutGrid(spec: string): string {
  return spec.split(":", 1)[0].trim();
}

/** The first line of a rule file, with all that comes before its `@`. */
const TITLE = new RegExp(`^((?:${CODE_OPENING})?[ \\t]*)@RULE(?!\\S)`, "im");
/** A mark of a forum or of Markdown, and all that comes before it on its line. */
const CODE_MARK = new RegExp(`^(?:${CODE_OPENING}|(.*?)(?:${CODE_CLOSING}))`, "im");
const RLE_START = /^(?:#(?:CXRLE|[CNO] ).*\n){0,200}[ \t]*x[ \t]*=[ \t]*\d+[ \t]*,[ \t]*y[ \t]*=/im;

/** What is kept for each rule that is found, besides its text. */
const RULE_BYTES = 256;

export interface PatternAndRules {
  /** The text without its rules and markup. Every line is where it was. */
  readonly pattern: string;
  readonly rules: NamedRule[];
}

/** Where the rule file that starts at `start` ends, at `limit` or before: at a code mark, or at an RLE after it. */
function* ruleEnd(text: string, start: number, limit: number): Work<number> {
  // The free text before the table may hold anything.
  const table = yield* search(text, /^[ \t]*@(?:TABLE|TREE|COLORS)/im, { start, end: limit, clues: ["@"] });
  if (table === undefined) return limit;
  const mark = yield* search(text, CODE_MARK, { start: table.index, end: limit, clues: ["[", "`", "elect", "ELECT"] });
  const end = mark === undefined ? limit : mark.index + (mark[1]?.length ?? 0);
  const rle = yield* search(text, RLE_START, { start: table.index, end });
  if (rle === undefined) return end;
  const laterSection = yield* search(text, /^@[A-Z]+[ \t]*$/m, { start: rle.index, end, clues: ["@"] });
  return laterSection === undefined ? rle.index : end;
}

/** Parts a text into its pattern and the `@RULE` files before or after that. */
export function* splittingEmbeddedRules(
  marked: string,
  file: string | undefined,
  account?: MemoryAccount,
): Work<PatternAndRules> {
  const text = yield* withoutQuoting(marked);
  const parts: string[] = [];
  const rules: NamedRule[] = [];
  let at = 0;
  let line = 1;
  for (let title = yield* search(text, TITLE, { clues: ["@"] }); title !== undefined; yield) {
    const start = title.index + title[1].length;
    const before = text.slice(at, start);
    line += yield* countLines(before);
    account?.add(RULE_BYTES);
    title = yield* search(text, TITLE, { start: lineEnd(text, start) + 1, clues: ["@"] });
    at = yield* ruleEnd(text, start, title?.index ?? text.length);
    const name = /^\S+\s+(\S+)/.exec(headAt(text, start))?.[1] ?? "";
    rules.push({ name, file: file ?? "the pattern", text: text.slice(start, at), firstLine: line });
    const lines = yield* countLines(text.slice(start, at));
    parts.push(before, at === text.length ? "" : "\n".repeat(lines));
    line += lines;
  }
  return { pattern: yield* withoutCodeMarks(parts.join("") + text.slice(at)), rules };
}

export function splitEmbeddedRules(text: string, file: string | undefined): PatternAndRules {
  return complete(splittingEmbeddedRules(text, file));
}

/** The rule's file as it must read after a pattern: under the name that the header gives. Empty if it has none. */
export function embeddedRuleText({ name, source }: Rule): string {
  if (source === undefined) return "";
  const text = normalizeText(source.text).trimEnd();
  const title = `@RULE ${withoutGrid(name)}\n`;
  const ownTitle = text.search(/^[ \t]*@RULE\b/im);
  if (ownTitle >= 0 && !/^[ \t]*@(?:TABLE|TREE)/im.test(text.slice(0, ownTitle))) {
    return `${title}${text.slice(lineEnd(text, ownTitle) + 1)}\n`;
  }
  if (/^[ \t]*@(?:TABLE|TREE)/im.test(text)) return `${title}${text.replace(/^[ \t]*@RULE\b.*/im, "")}\n`;
  return `${title}${/^[ \t]*num_nodes/im.test(text) ? "@TREE" : "@TABLE"}\n${text}\n`;
}
