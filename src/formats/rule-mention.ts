// Where a rule ends on its line. Golly ends it at the first blank, but people put blanks inside rule strings, and
// well-known names have several words. So a blank ends the rule unless what follows can only be more of it.
import { spellingOfAlias } from "../rules/aliases.js";
import { isLargerThanLife } from "../rules/range/notation.js";
import { withoutGrid } from "./embedded-rule.js";

/** A rule as a pattern file names it, with anything that follows on the line, and where. */
export interface RuleMention {
  readonly spec: string;
  readonly offset: number;
}

/** No rule has more words than this. */
const MOST_WORDS = 12;
const LONGEST_NAME = 100;

function isWellKnownName(spec: string): boolean {
  return spec.length <= LONGEST_NAME && spellingOfAlias(withoutGrid(spec)) !== undefined;
}

/** Whether a text that might as well be a remark is a rule: a string such as `B36/S23`, or a well-known name. */
export function isRuleSpec(text: string): boolean {
  return /^[BS]?\d*\/\S+$/i.test(text) || isLargerThanLife(text) || isWellKnownName(text);
}

/** Whether a spec starts as a rule string does. Any other may be the name of a file, blanks and all. */
export function startsAsRuleString(spec: string): boolean {
  return /^(?:\S*\/|[BSWR]?\d+(?![^\s,:])|MAP)/i.test(spec);
}

function continuesRule(rule: string, word: string): boolean {
  if (/^(?:\/(?!\/)|[:,]|(?:History|Super|Investigator)\b)/i.test(word)) return true;
  if (/[/:]$/.test(rule)) return /^(?:[A-Z]?\d|[BS]$)/i.test(word);
  if (rule.endsWith(",")) return /^R\d/i.test(rule) || (/^\d/.test(word) && /:|^\d+,/.test(rule));
  return /^[BS]\d*$/i.test(rule) && /^[BS](?:\d|$)/i.test(word);
}

/** The start of `text` that is a rule. */
export function leadingRule(text: string): string {
  const word = /\S+/g;
  let rule = word.exec(text)?.[0] ?? "";
  let isUnbroken = true;
  for (let next = word.exec(text), count = 1; next !== null && count < MOST_WORDS; next = word.exec(text), count++) {
    const longer = text.slice(0, word.lastIndex);
    const isName = !longer.includes(":") || !rule.includes(":") ? isWellKnownName(longer) : false;
    isUnbroken = isName || (isUnbroken && continuesRule(rule, next[0]));
    if (isUnbroken) rule = longer;
  }
  return rule;
}
