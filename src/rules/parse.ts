import { badInput } from "../base/errors.js";
import { quote } from "../base/wording.js";
import { Misspelling } from "./birth-survival.js";
import { isLargerThanLife, parseBuiltIn, resemblesBuiltIn } from "./built-in.js";
import { bundledRules } from "./bundled-rules.js";
import { decorate } from "./decoration.js";
import { gridSuffix, parseGrid } from "./grid.js";
import { MAX_RULE_LENGTH } from "./model/limits.js";
import type { Grid, Rule, RuleFile, RuleSource } from "./model/rule.js";
import { Recent } from "./recent.js";
import { type LoadedFile, loadRuleFile } from "./rule-file.js";

export { bundledRules };

/** Golly has the von Neumann rules built in, under any case and these older names too. Here they are rule files. */
const JVN_NAMES = new Map([
  ["jvn29", "JvN29"],
  ["jvn-29", "JvN29"],
  ["nobili32", "Nobili32"],
  ["jvn-32", "Nobili32"],
  ["hutton32", "Hutton32"],
  ["modjvn-32", "Hutton32"],
]);

const builtIns = new Recent<Rule>(256);
/** The name of every rule file is one of these, and throwing it anew would be most of the cost of a look-up. */
const misspellings = new Recent<Misspelling>(256);

/**
 * The rule that `spec` spells or names, with any grid suffix. A name that is not built in is looked for in each of
 * `sources` in turn, with `_` in place of any slash or backslash.
 */
export function parseRule(spec: string, sources: readonly RuleSource[] = [bundledRules]): Rule {
  const known = builtIns.get(spec);
  if (known) return known;
  if (spec.length > MAX_RULE_LENGTH) {
    throw badInput(`the rule ${quote(spec)} has ${spec.length} characters, and the limit is ${MAX_RULE_LENGTH}`);
  }
  const colon = spec.indexOf(":");
  const name = (colon < 0 ? spec : spec.slice(0, colon)).trim();
  const compact = name.replace(/\s/g, "");
  if (name === "") throw badInput(`found ${quote(spec)}, expected a rule such as B3/S23 or WireWorld`);
  if (isLargerThanLife(compact)) {
    throw badInput(`${quote(name)} is a Larger than Life rule, and only rules of range 1 are supported`);
  }
  const grid = colon < 0 ? undefined : parseGrid(spec.slice(colon + 1));

  const reading = misspellings.get(compact) ?? readBuiltIn(compact);
  if (!(reading instanceof Misspelling)) return builtIns.set(spec, onGrid(reading, grid));

  const fileName = JVN_NAMES.get(name.toLowerCase()) ?? name;
  const { rule, decorator } = search(fileName, sources);
  if (rule) return onGrid(rule, grid);
  if (!decorator && resemblesBuiltIn(compact)) throw badInput(`bad rule ${quote(name)}: ${reading.cause}`);
  const places = sources.length > 0 ? `looked in ${sources.map(({ place }) => place).join("; ")}` : "nowhere to look";
  const note = decorator ? ` (${decorator.file} has neither @TABLE nor @TREE)` : "";
  throw badInput(
    `unknown rule ${quote(name)}: it is not built in, and no ${stemFor(fileName)}.rule defines it${note}; ${places}`,
  );
}

/**
 * The rule that a file defines, on the grid of `suffix` (`:T30,20`, the colon optional). It is named after the file or,
 * failing that, its `@RULE` line. A file of colours and names alone decorates the rule of its name in `sources`.
 */
export function ruleFromFile(file: RuleFile, suffix = "", sources: readonly RuleSource[] = [bundledRules]): Rule {
  const grid = parseGrid(suffix.replace(/^:/, ""));
  const stem = stemOf(file);
  // A blank or a colon would end the name in the header of a pattern file.
  const usable = (name?: string): string | undefined => (name && !/[\s:]/.test(name) ? name : undefined);
  const name = usable(stem) ?? usable(loadRuleFile(file).name) ?? stem?.replace(/[\s:]/g, "_") ?? "Unnamed";
  const { rule } = search(name, [{ place: file.file, find: () => file }, ...sources]);
  if (!rule) throw badInput("found neither @TABLE nor @TREE, expected one of them in a rule file", { file: file.file });
  return onGrid(rule, grid);
}

function readBuiltIn(text: string): Rule | Misspelling {
  try {
    return parseBuiltIn(text);
  } catch (error) {
    if (error instanceof Misspelling) return misspellings.set(text, error);
    throw error;
  }
}

/** The first definition of `name`, decorated by the files without one that come before it. */
function search(name: string, sources: readonly RuleSource[]): { rule?: Rule; decorator?: RuleFile } {
  const decorations: LoadedFile[] = [];
  let decorator: RuleFile | undefined;
  for (const source of sources) {
    const file = source.find(stemFor(name));
    if (!file) continue;
    const loaded = loadRuleFile(file);
    if (!loaded.rule) {
      decorator ??= file;
      decorations.unshift(loaded);
      continue;
    }
    // A source may ignore case, but Golly will need the name as the file has it.
    const stem = stemOf(file);
    let rule: Rule = { ...loaded.rule, name: stem?.toLowerCase() === name.toLowerCase() ? stem : name, source: file };
    for (const { colors, names } of decorations) rule = { ...rule, ...decorate(rule, colors, names) };
    return { rule };
  }
  return { decorator };
}

function stemFor(name: string): string {
  return name.replace(/[/\\]/g, "_");
}

/** The file's name without folder and extension, if the extension is that of a rule. */
function stemOf({ file }: RuleFile): string | undefined {
  const baseName = file.slice(Math.max(file.lastIndexOf("/"), file.lastIndexOf("\\")) + 1);
  return /^(.+)\.(?:rule|table|tree)$/i.exec(baseName)?.[1];
}

function onGrid(rule: Rule, grid: Grid | undefined): Rule {
  if (!grid) return rule;
  const bounded = { ...rule, name: rule.name + gridSuffix(grid), grid };
  return rule.base ? { ...bounded, base: onGrid(rule.base, grid) } : bounded;
}
