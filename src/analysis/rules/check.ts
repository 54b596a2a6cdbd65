import { runAsync, runSync, type Work } from "../../base/job.js";
import { findingsOf, type RuleFinding } from "../../rules/check/findings.js";
import { neighborhoodName } from "../../rules/check/one-cell.js";
import { type Rule, ruleSourceOf } from "../../rules/model/rule.js";
import { checkRuleJobOptions, type RuleInput, type RuleJobOptions, ruleOf, searching } from "./rule-job.js";

export interface RuleCheck {
  /** As Golly spells it. */
  readonly rule: string;
  /** For a table or a tree: its file's path, `bundled`, or `embedded` if it came as text. */
  readonly ruleSource?: string;
  readonly states: number;
  /** `Moore`, `vonNeumann`, `hexagonal` or `oneDimensional`. Above range 1, the range and the letter: `R5,NM`. */
  readonly neighborhood: string;
  /** In the order of their lines. Only a file with a table can have any. */
  readonly findings: RuleFinding[];
}

/** @internal */
export function* checkingRule(rule: Rule, options: RuleJobOptions): Work<RuleCheck> {
  const findings = yield* searching("settle which lines are unreachable", options, (claim) => findingsOf(rule, claim));
  const { name, states } = rule;
  return { rule: name, ruleSource: ruleSourceOf(rule), states, neighborhood: neighborhoodName(rule), findings };
}

function* checking(rule: RuleInput, options: RuleJobOptions): Work<RuleCheck> {
  checkRuleJobOptions(options);
  return yield* checkingRule(ruleOf(rule, options, true), options);
}

/** Describes a rule, and finds exactly the lines of its table that can never apply, and those that look like slips. */
export function checkRule(rule: RuleInput, options: RuleJobOptions = {}): RuleCheck {
  return runSync(checking(rule, options), options);
}

/** Like `checkRule`, but keeps the event loop alive. */
export async function checkRuleAsync(rule: RuleInput, options: RuleJobOptions = {}): Promise<RuleCheck> {
  return runAsync(checking(rule, options), options);
}
