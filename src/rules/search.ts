// Finding a rule's file by name, and the other files that lend it colours.
import { type Decoration, decorate } from "./decoration.js";
import { ruleNameOfFile, stemFor } from "./file-names.js";
import type { Rule, RuleFile, RuleSource } from "./model/rule.js";
import { type LoadedFile, loadRuleFile } from "./rule-file.js";
import { type Sections, splitSections } from "./sections.js";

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
      icons: iconsIn(file, loaded) ?? sharedIcons(name, sources),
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
  const icons = files.map((file) => iconsIn(file, loadRuleFile(file))).find(Boolean) ?? plain.icons;
  return { ...plain, ...decoration, icons };
}

function iconsIn({ file, firstLine = 1 }: RuleFile, { icons }: Pick<Sections, "icons">): RuleFile | undefined {
  return icons && { file, text: icons.text, firstLine: firstLine + icons.linesBefore };
}

function hasColors({ colors }: Pick<LoadedFile, "colors">): boolean {
  return colors.some((line) => line !== "");
}

/** As in Golly, `Worm-shared.rule` has the colours and icons of every `Worm-anything` that lacks its own. */
function sharedFiles(name: string, sources: readonly RuleSource[]): Iterable<RuleFile> {
  const hyphen = name.lastIndexOf("-");
  return hyphen < 0 ? [] : filesNamed(`${name.slice(0, hyphen)}-shared`, sources);
}

function withSharedColors(plain: Decoration, name: string, sources: readonly RuleSource[]): Decoration | undefined {
  for (const file of sharedFiles(name, sources)) {
    const sections = splitSections(file);
    if (hasColors(sections)) return decorate(plain, sections.colors, []);
  }
  return undefined;
}

function sharedIcons(name: string, sources: readonly RuleSource[]): RuleFile | undefined {
  for (const file of sharedFiles(name, sources)) {
    const icons = iconsIn(file, splitSections(file));
    if (icons) return icons;
  }
  return undefined;
}
