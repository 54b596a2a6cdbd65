import { checkOptions, wrongArgument } from "../../base/arguments.js";
import { runAsync, runSync, type Work } from "../../base/job.js";
import { withoutGrid } from "../../formats/embedded-rule.js";
import { treeFile } from "../../rules/check/tree-file.js";
import { stemFor } from "../../rules/file-names.js";
import type { Rule } from "../../rules/model/rule.js";
import { checkRuleJobOptions, type RuleInput, type RuleJobOptions, ruleOf, searching } from "./rule-job.js";

export interface RuleTreeOptions extends RuleJobOptions {
  /** The word after `@RULE`. Golly wants the file to be called that. Default: the rule's own name, with `_` for `/`. */
  readonly name?: string;
}

/** @internal */
export function* writingRuleTree(rule: Rule, options: RuleTreeOptions): Work<string> {
  const name = options.name ?? stemFor(withoutGrid(rule.name));
  const text = yield* searching("write as a tree", options, (claim) => treeFile(rule, name, claim));
  if (rule.isInverted) {
    (options.onWarning ?? console.warn)(
      `${rule.name} has B0, so its tree is the rule for the holes in a live background`,
    );
  }
  return text;
}

function* writing(rule: RuleInput, options: RuleTreeOptions): Work<string> {
  checkRuleJobOptions(options);
  checkOptions(options, { name: "string" });
  if (options.name !== undefined && !/^[^\s:]+$/.test(options.name)) {
    throw wrongArgument("the option name", options.name, "a word without blanks or colons");
  }
  return yield* writingRuleTree(ruleOf(rule, options), options);
}

/** The text of a rule file that has any rule of range 1 as a `@TREE`, with its colours, names and icons. */
export function ruleTree(rule: RuleInput, options: RuleTreeOptions = {}): string {
  return runSync(writing(rule, options), options);
}

/** Like `ruleTree`, but keeps the event loop alive. */
export async function ruleTreeAsync(rule: RuleInput, options: RuleTreeOptions = {}): Promise<string> {
  return runAsync(writing(rule, options), options);
}
