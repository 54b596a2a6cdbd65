import type { Rule, RuleFile } from "../rules/model/rule.js";
import { lineEnd, normalizeText } from "./text.js";

export interface NamedRule extends RuleFile {
  readonly name: string;
}

/** A rule's name without its grid suffix. */
export function withoutGrid(spec: string): string {
  return spec.split(":", 1)[0].trim();
}

/** Parts the text of a pattern from the `@RULE` files in it. The pattern keeps its line numbers. */
export function splitEmbeddedRules(text: string, file: string | undefined): { pattern: string; rules: NamedRule[] } {
  if (!text.includes("@")) return { pattern: text, rules: [] };
  const [lead, ...sections] = text.split(/^(?=[ \t]*@RULE\s)/im);
  const countLines = (part: string): number => part.length - part.replaceAll("\n", "").length;
  const isRule = (part: string): boolean => /^[ \t]*@RULE\s/i.test(part);
  let pattern = isRule(lead) ? "" : lead;
  let patternLines = countLines(pattern);
  let linesBefore = patternLines;
  const header = /^(?:#(?:CXRLE|[CNO] ).*\n){0,200}[ \t]*x[ \t]*=[ \t]*\d+[ \t]*,[ \t]*y[ \t]*=/im;
  let hasCells = /[$!]/.test(pattern) && (header.test(pattern) || /^[^\s#]*[$!]/m.test(pattern));

  const rules: NamedRule[] = [];
  for (const section of isRule(lead) ? [lead, ...sections] : sections) {
    // A forum post may give the rule first and the pattern after it.
    const body = hasCells ? -1 : section.search(/^[ \t]*@(?:TABLE|TREE)/im);
    const after = body < 0 ? -1 : section.slice(body).search(header);
    const ruleText = after < 0 ? section : section.slice(0, body + after);
    const name = ruleText.slice(0, lineEnd(ruleText, 0)).trim().split(/\s+/)[1] ?? "";
    rules.push({ name, file: file ?? "the pattern", text: ruleText, firstLine: linesBefore + 1 });
    if (after >= 0) {
      pattern += "\n".repeat(linesBefore + countLines(ruleText) - patternLines) + section.slice(ruleText.length);
      patternLines = countLines(pattern);
      hasCells = true;
    }
    linesBefore += countLines(section);
  }
  return { pattern, rules };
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
