import QuickLRU from "quick-lru";
import { badInput } from "../base/errors.js";
import { quote } from "../base/wording.js";
import { spellingOfAlias } from "./aliases.js";
import { Misspelling } from "./birth-survival.js";
import { parseBuiltIn, resemblesBuiltIn } from "./built-in.js";
import { bundledRules } from "./bundled-rules.js";
import { ruleNameOfFile, stemFor } from "./file-names.js";
import { gridSuffix, parseGrid, parseRangeGrid } from "./grid.js";
import { MAX_RULE_LENGTH } from "./model/limits.js";
import type { Rule, RuleFile, RuleSource } from "./model/rule.js";
import { loadRuleFile } from "./rule-file.js";
import { decoratedBy, searchFor } from "./search.js";
import { unsupportedFamily } from "./unsupported.js";

export { bundledRules };

/** Built-in rules, by their spelling with its grid suffix. */
const builtIns = new QuickLRU<string, Rule>({ maxSize: 256 });
/** Every name of a rule file fails as a built-in rule first, and failing anew would be most of the cost of a look-up. */
const misspellings = new QuickLRU<string, Misspelling>({ maxSize: 256 });

/**
 * The rule that `spec` spells or names, with any grid suffix. A name that is not built in is looked for in each of
 * `sources` in turn, with `_` in place of any slash or backslash, and last among the aliases, such as HighLife.
 */
export function parseRule(spec: string, sources: readonly RuleSource[] = [bundledRules]): Rule {
  const known = builtIns.get(spec);
  if (known && known.family !== "jvn") return known;
  if (spec.length > MAX_RULE_LENGTH) {
    throw badInput(`the rule ${quote(spec)} has ${spec.length} characters, and the limit is ${MAX_RULE_LENGTH}`);
  }
  const colon = spec.indexOf(":");
  const name = (colon < 0 ? spec : spec.slice(0, colon)).trim();
  const compact = name.replace(/\s/g, "");
  if (name === "") throw badInput(`found ${quote(spec)}, expected a rule such as B3/S23 or WireWorld`);
  const suffix = colon < 0 ? "" : spec.slice(colon + 1);

  const builtIn = readBuiltIn(compact);
  if (builtIn instanceof Misspelling) return onGrid(ruleNamed(name, builtIn, sources), suffix);
  // These names are names of rule files too, and a pattern that was saved under such a file must keep its table.
  const fromFile = builtIn.family === "jvn" ? searchFor(name, sources).rule : undefined;
  if (fromFile) return onGrid(fromFile, suffix);
  const rule = known ?? onGrid(builtIn, suffix);
  builtIns.set(spec, rule);
  return rule;
}

/**
 * The rule that a file defines, on the grid of `suffix` (`:T30,20`, the colon optional). It is named after the file or,
 * failing that, its `@RULE` line. A file of colours and names alone decorates the rule of its name in `sources`.
 */
export function ruleFromFile(file: RuleFile, suffix = "", sources: readonly RuleSource[] = [bundledRules]): Rule {
  const stem = ruleNameOfFile(file.file);
  // A blank or a colon would end the name in the header of a pattern file.
  const usable = (name?: string): string | undefined => (name && !/[\s:]/.test(name) ? name : undefined);
  const name = usable(stem) ?? usable(loadRuleFile(file).name) ?? stem?.replace(/[\s:]/g, "_") ?? "Unnamed";
  const itself: RuleSource = { place: file.file, find: (wanted) => (wanted === stemFor(name) ? file : undefined) };
  const { rule } = searchFor(name, [itself, ...sources]);
  if (!rule) throw badInput("found neither @TABLE nor @TREE, expected one of them in a rule file", { file: file.file });
  return onGrid(rule, suffix.replace(/^:/, ""));
}

function readBuiltIn(text: string): Rule | Misspelling {
  try {
    return misspellings.get(text) ?? parseBuiltIn(text);
  } catch (error) {
    if (!(error instanceof Misspelling)) throw error;
    misspellings.set(text, error);
    return error;
  }
}

/** The rule of a file or an alias. `misspelling` says why `name` is no built-in rule. */
function ruleNamed(name: string, misspelling: Misspelling, sources: readonly RuleSource[]): Rule {
  const { rule, decorators } = searchFor(name, sources);
  if (rule) return rule;

  const spelling = spellingOfAlias(name);
  if (spelling !== undefined) {
    const aliased = readBuiltIn(spelling);
    if (aliased instanceof Misspelling) throw badInput(`bad rule ${quote(name)}: ${aliased.cause}`);
    return decoratedBy(decorators, aliased);
  }

  const compact = name.replace(/\s/g, "");
  const family = unsupportedFamily(compact);
  if (family) throw badInput(`${quote(name)} is ${family}, and that is not supported`);
  if (decorators.length === 0 && resemblesBuiltIn(compact)) {
    throw badInput(`bad rule ${quote(name)}: ${misspelling.cause}`);
  }
  const places = sources.length > 0 ? `looked in ${sources.map(({ place }) => place).join("; ")}` : "nowhere to look";
  const note = decorators.length > 0 ? ` (${decorators[0].file} has neither @TABLE nor @TREE)` : "";
  throw badInput(
    `unknown rule ${quote(name)}: it is not built in, and no ${stemFor(name)}.rule defines it${note}; ${places}`,
    { problem: "unknown-rule" },
  );
}

/** The rule, on the grid that the rule string `spec` ends in, unless it has a grid of its own. */
export function onGridOf(rule: Rule, spec = ""): Rule {
  const colon = spec.indexOf(":");
  return rule.grid || colon < 0 ? rule : onGrid(rule, spec.slice(colon + 1));
}

/** `suffix` is what follows the colon, if anything. */
function onGrid(rule: Rule, suffix: string): Rule {
  const grid = rule.family === "ltl" ? parseRangeGrid(suffix, rule.reach) : parseGrid(suffix);
  if (!grid) return rule;
  const bounded = { ...rule, name: rule.name + gridSuffix(grid), grid };
  return rule.base ? { ...bounded, base: onGrid(rule.base, suffix) } : bounded;
}
