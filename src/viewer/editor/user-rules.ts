// The rule files that the user has handed to the viewer.
import { splitEmbeddedRules, withoutGrid } from "../../formats/embedded-rule.js";
import { decodeText, normalizeText } from "../../formats/text.js";
import { ruleNameOfFile } from "../../rules/file-names.js";
import type { Rule, RuleFile, RuleSource } from "../../rules/model/rule.js";
import { bundledRules, ruleFromFile } from "../../rules/parse.js";
import type { Input } from "../shared/protocol.js";

function sourceOf(file: RuleFile): RuleSource {
  const stem = ruleNameOfFile(file.file)?.toLowerCase();
  return { place: file.file, find: (name) => (name.toLowerCase() === stem ? file : undefined) };
}

/** The rule files in an input that holds nothing else; none if it is a pattern. */
export function ruleFilesIn({ file, content }: Input): RuleFile[] {
  const isText = typeof content === "string";
  if (file !== undefined && ruleNameOfFile(file)) return [{ file, text: isText ? content : decodeText(content) }];
  if (!isText) return [];
  const { pattern, rules } = splitEmbeddedRules(normalizeText(content), file);
  return pattern.trim() === "" ? rules.map(({ name, text }) => ({ file: `${name}.rule`, text })) : [];
}

export class UserRules {
  /** The latest first. */
  private files: readonly RuleFile[] = [];

  get sources(): RuleSource[] {
    return [...this.files.map(sourceOf), bundledRules];
  }

  /** Keeps a file unless it is bad, and gives the name of its rule. */
  add(file: RuleFile): string {
    const { name } = ruleFromFile(file, "", this.sources);
    this.files = [{ ...file, file: `${name}.rule` }, ...this.files.filter(({ text }) => text !== file.text)];
    return name;
  }

  /** Keeps the table of a rule that came inside a pattern, so that it can be named again. */
  remember({ name, source }: Rule): void {
    if (!source || this.sources.some((place) => place.find(withoutGrid(name))?.text === source.text)) return;
    this.files = [{ file: `${withoutGrid(name)}.rule`, text: source.text }, ...this.files];
  }
}
