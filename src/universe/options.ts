// The options that make a universe, and the rule and the store that they ask for.

import { namedAlgorithm } from "../algorithms/registry.js";
import { checkKind, checkOptions, toNumber } from "../base/arguments.js";
import { host } from "../base/host.js";
import type { JobOptions } from "../base/job-options.js";
import { toBytes } from "../base/read-numbers.js";
import type { Rule, RuleFile, RuleSource } from "../rules/model/rule.js";
import { bundledRules, parseRule, ruleFromFile } from "../rules/parse.js";
import { Store, type StoreOptions } from "../store/store.js";
import { fittingRuleFile, fittingSource } from "./rule-budget.js";

export interface RuleOptions {
  /** The texts of rule files, by rule name. They come after any inside the pattern, and before the bundled ones. */
  readonly rules?: Readonly<Record<string, string>>;
  /** Told of anything doubtful in input that could be read. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void;
  /** @internal The places to look in after `rules`. Default: the bundled rules. */
  readonly sources?: readonly RuleSource[];
  /** @internal A file to use as the rule, with its grid suffix. */
  readonly ruleFile?: { readonly file: RuleFile; readonly suffix: string };
}

export interface UniverseOptions extends RuleOptions {
  /** A rule string, a rule's name or the text of a rule file, in place of the pattern's own. Default: Life. */
  readonly rule?: string;
  /** The budget: bytes, or text such as `256M`. Default: what suits the machine, up to 4G. */
  readonly memory?: number | bigint | string;
  /** The most threads that a long job may use. Default: the machine's cores, up to 8; in a web page of your own, one. */
  readonly threads?: number;
  /** `auto`, `hashlife`, `streams` or `tiles`. It never changes a result. Default: `auto`, which measures as it goes. */
  readonly algorithm?: string;
}

export interface ParseOptions extends UniverseOptions, JobOptions {
  /** What to call the input in messages. */
  readonly file?: string;
  /** @internal Gives the store to read into, in place of a new one. `ownRule` finds the rule that would apply. */
  readonly storeFor?: (ownRule: () => Rule) => Store;
  /** @internal Under another rule that names no grid, the pattern stays on its own. */
  readonly keepsGrid?: boolean;
  /** @internal Of a zip with several patterns, the first is read, with a warning. */
  readonly takesFirstOfZip?: boolean;
}

export const DEFAULT_RULE = "B3/S23";

export function checkRuleOptions(options: RuleOptions): void {
  checkOptions(options, { rules: "object", onWarning: "function" });
  for (const [name, text] of Object.entries(options.rules ?? {}))
    checkKind(text, "string", `the text of rules.${name}`);
}

export function checkUniverseOptions(options: UniverseOptions): void {
  checkOptions(options, { rule: "string", threads: "number", algorithm: "string" });
  checkRuleOptions(options);
  storeOptions(options);
}

/** The bytes of the budget that these options ask for. */
export function budgetOf({ memory }: UniverseOptions): number {
  return memory === undefined ? host.defaultMemory() : toBytes(memory);
}

/** Where a rule's name is looked up: first in `embedded`, the rules that came with the pattern. */
export function ruleSources(options: UniverseOptions, embedded: readonly RuleSource[]): readonly RuleSource[] {
  const { rules, sources = [bundledRules] } = options;
  const find = (name: string): RuleFile | undefined =>
    rules && Object.hasOwn(rules, name) ? { file: `${name}.rule`, text: rules[name] } : undefined;
  const given = rules ? [{ place: "the rules given", find }] : [];
  return [...embedded, ...given, ...sources].map((source) => fittingSource(source, budgetOf(options)));
}

/** The rule that the options ask for, or else Life. */
export function chosenRule(options: UniverseOptions, embedded: readonly RuleSource[] = []): Rule {
  const { rule = DEFAULT_RULE, ruleFile } = options;
  const sources = ruleSources(options, embedded);
  const isFileText = /[\r\n]/.test(rule.trim());
  const file = ruleFile?.file ?? (isFileText ? { file: "rule", text: rule } : undefined);
  if (!file) return parseRule(rule, sources);
  return ruleFromFile(fittingRuleFile(file, budgetOf(options)), ruleFile?.suffix ?? "", sources);
}

export function storeOptions({ memory, threads, algorithm }: UniverseOptions): StoreOptions {
  return {
    memory: memory === undefined ? undefined : toBytes(memory),
    threads: threads === undefined ? undefined : toNumber(threads, "the option threads"),
    algorithm,
  };
}

/** Throws if the options name an algorithm that cannot run the rule. */
export function storeFor(rule: Rule, options: StoreOptions): Store {
  namedAlgorithm(options.algorithm ?? "auto", rule);
  return new Store(rule, options);
}
