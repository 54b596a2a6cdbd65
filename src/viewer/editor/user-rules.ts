// The rule files that the viewer has been handed, and the order in which a name is looked for in them.
import { badInput } from "../../base/errors.js";
import { withoutGrid } from "../../formats/embedded-rule.js";
import { ruleFilesOf } from "../../rules/decoration.js";
import { ruleNameOfFile, stemFor } from "../../rules/file-names.js";
import type { Rule, RuleFile, RuleSource } from "../../rules/model/rule.js";
import { bundledRules, parseRule, ruleFromFile } from "../../rules/parse.js";
import { splitSections } from "../../rules/sections.js";
import type { Input, Start } from "../shared/protocol.js";
import type { RuleRecord } from "../shared/stored-work.js";

export function isFileOf(name: string, { file }: RuleFile): boolean {
  return ruleNameOfFile(file)?.toLowerCase() === stemFor(withoutGrid(name)).toLowerCase();
}

export function sourcesOf(files: readonly RuleFile[]): RuleSource[] {
  return files.map((file) => ({ place: file.file, find: (name) => (isFileOf(name, file) ? file : undefined) }));
}

/** The table keeps the numbers that its lines have in the file that it came in. */
export function recordOf(rule: Rule): RuleRecord {
  const { text, firstLine } = rule.source ?? {};
  return {
    name: rule.name,
    files: ruleFilesOf(rule).map((file) => (file.text === text ? { ...file, firstLine } : file)),
  };
}

/** Whether the rule is defined by a file that other programs will not have. */
export function hasOwnTable({ name, source }: Rule): boolean {
  return source !== undefined && source.text !== bundledRules.find(withoutGrid(name))?.text;
}

/** A file answers to its own name, unless a browser has numbered it, and to the one on its `@RULE` line. */
function namesOf(file: RuleFile, sources: readonly RuleSource[]): string[] {
  const isNumbered = /\(\d+\)$/.test(ruleNameOfFile(file.file) ?? "");
  const title = splitSections(file).name;
  const { name } = ruleFromFile(file, "", sources);
  const names = title === undefined || title.includes(":") ? [name] : isNumbered ? [title] : [name, title];
  return [...new Set(names)];
}

/** Whether a name means the file's table, as a built-in rule's name does not. */
function canName(name: string, file: RuleFile, sources: readonly RuleSource[]): boolean {
  return parseRule(name, [...sourcesOf([file]), ...sources]).source !== undefined;
}

export class UserRules {
  /** Those that the user has opened, the latest first. */
  files: readonly RuleFile[] = [];
  private start: Start = {};

  configure(start: Start): void {
    this.start = start;
  }

  /** Takes up the files of stored work. One of the same name in start.json is newer. */
  restore(files: readonly RuleFile[]): void {
    const known = [...this.files, ...(this.start.rules ?? [])];
    const isNew = ({ file }: RuleFile): boolean => !known.some((other) => isFileOf(ruleNameOfFile(file) ?? "", other));
    this.files = [...this.files, ...files.filter(isNew)];
  }

  /** A table that has come with the first pattern takes the place of a bundled one for that pattern alone. */
  sources(scope?: Input["rules"]): RuleSource[] {
    const served = sourcesOf(this.start.rules ?? []);
    if (scope) return scope === "start" ? [...served, bundledRules] : [bundledRules];
    const given = this.start.pattern === undefined ? [...served, bundledRules] : [bundledRules, ...served];
    return [...sourcesOf(this.files), ...given];
  }

  /** Keeps a file unless it is bad, and gives the names that it answers to, the best first. */
  add(file: RuleFile): string[] {
    const sources = this.sources();
    const named = (name: string): RuleFile => ({ ...file, file: `${stemFor(name)}.rule` });
    const wanted = namesOf(file, sources);
    const names = wanted.filter((name) => canName(name, named(name), sources));
    if (names.length === 0) {
      const builtIn = parseRule(wanted[0], sources).name;
      const reason = `${wanted[0]} always means the built-in rule ${builtIn}, so this table was not loaded`;
      throw badInput(`${reason}: give the file or its @RULE line another name`, { file: file.file });
    }
    // A file of colours alone decorates the table that is behind it.
    const hasTable = splitSections(file).definition !== undefined;
    const isReplaced = (old: RuleFile): boolean =>
      names.some((name) => isFileOf(name, old)) && (hasTable || old.text === file.text);
    this.files = [...names.map(named), ...this.files.filter((old) => !isReplaced(old))];
    return names;
  }
}
