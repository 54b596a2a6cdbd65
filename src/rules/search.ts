// Finding a rule's file by name, and the other files that lend it colours.
import { type Decoration, decorate } from "./decoration.js";
import { ruleNameOfFile, stemFor } from "./file-names.js";
import type { Rule, RuleFile, RuleSource } from "./model/rule.js";
import { type LoadedFile, loadRuleFile } from "./rule-file.js";
import { splitSections } from "./sections.js";

export interface Found {
  /** From the first file that has a table or a tree, and already decorated. */
  readonly rule?: Rule;
  /** The files before that one, which have only colours and names. */
  readonly decorators: readonly RuleFile[];
}

function* filesNamed(name: string, sources: readonly RuleSource[]): Generator<RuleFile> {
  const stem = stemFor(name);
  for (const source of sources) {
    for (const file of source.findAll?.(stem) ?? [source.find(stem)]) if (file) yield file;
  }
}

export function searchFor(name: string, sources: readonly RuleSource[]): Found {
  const decorators: RuleFile[] = [];
  for (const file of filesNamed(name, sources)) {
    const loaded = loadRuleFile(file);
    if (!loaded.rule) {
      decorators.push(file);
      continue;
    }
    // A source may ignore case, but Golly will need the name as the file has it.
    const stem = ruleNameOfFile(file.file);
    const rule: Rule = {
      ...loaded.rule,
      ...(hasColors(loaded) ? undefined : withSharedColors(loaded.rule, name, sources)),
      name: stem?.toLowerCase() === name.toLowerCase() ? stem : name,
      source: loaded.cleanText === undefined ? file : { ...file, text: loaded.cleanText },
    };
    return { rule: decoratedBy(decorators, rule), decorators };
  }
  return { decorators };
}

/** Where two files colour or name the same state, the earlier wins. */
export function decoratedBy(files: readonly RuleFile[], plain: Rule): Rule {
  const loaded = files.toReversed().map(loadRuleFile);
  const decoration = loaded.reduce<Decoration>((sofar, { colors, names }) => decorate(sofar, colors, names), plain);
  return { ...plain, ...decoration };
}

function hasColors({ colors }: Pick<LoadedFile, "colors">): boolean {
  return colors.some((line) => line !== "");
}

/** As in Golly, `Worm-shared.rule` has the colours of every `Worm-anything` that lacks its own. */
function withSharedColors(plain: Decoration, name: string, sources: readonly RuleSource[]): Decoration | undefined {
  const hyphen = name.lastIndexOf("-");
  if (hyphen < 0) return undefined;
  for (const file of filesNamed(`${name.slice(0, hyphen)}-shared`, sources)) {
    const sections = splitSections(file);
    if (hasColors(sections)) return decorate(plain, sections.colors, []);
  }
  return undefined;
}
