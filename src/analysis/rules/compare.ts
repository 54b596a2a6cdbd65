import { runAsync, runSync, type Work } from "../../base/job.js";
import { type Counterexample, differenceBetween } from "../../rules/check/difference.js";
import type { Rule } from "../../rules/model/rule.js";
import { checkRuleJobOptions, type RuleInput, type RuleJobOptions, ruleOf, searching } from "./rule-job.js";

export interface RuleComparison {
  /** Whether the two give the same next state on every neighbourhood of the states that both have. */
  readonly equal: boolean;
  readonly counterexample?: Counterexample;
}

/** @internal */
export function* comparingRules(a: Rule, b: Rule, options: RuleJobOptions): Work<RuleComparison> {
  const task = "settle whether the rules are equal";
  const counterexample = yield* searching(task, options, (claim) => differenceBetween(a, b, claim));
  if (a.states !== b.states) {
    const common = `only states 0 to ${Math.min(a.states, b.states) - 1} were compared`;
    (options.onWarning ?? console.warn)(`${a.name} has ${a.states} states and ${b.name} has ${b.states}: ${common}`);
  }
  return counterexample ? { equal: false, counterexample } : { equal: true };
}

function* comparing(a: RuleInput, b: RuleInput, options: RuleJobOptions): Work<RuleComparison> {
  checkRuleJobOptions(options);
  return yield* comparingRules(ruleOf(a, options), ruleOf(b, options), options);
}

/** Proves two rules of range 1 equal, whatever their families, or finds a neighbourhood on which they differ. */
export function compareRules(a: RuleInput, b: RuleInput, options: RuleJobOptions = {}): RuleComparison {
  return runSync(comparing(a, b, options), options);
}

/** Like `compareRules`, but keeps the event loop alive. */
export async function compareRulesAsync(
  a: RuleInput,
  b: RuleInput,
  options: RuleJobOptions = {},
): Promise<RuleComparison> {
  return runAsync(comparing(a, b, options), options);
}
