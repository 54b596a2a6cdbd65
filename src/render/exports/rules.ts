export { checkRule, checkRuleAsync, type RuleCheck } from "../../analysis/rules/check.js";
export { compareRules, compareRulesAsync, type RuleComparison } from "../../analysis/rules/compare.js";
export { type ExplainOptions, type Explanation, explain, explainAsync } from "../../analysis/rules/explain.js";
export type { RuleInput, RuleJobOptions } from "../../analysis/rules/rule-job.js";
export { type RuleTreeOptions, ruleTree, ruleTreeAsync } from "../../analysis/rules/tree.js";
export { unusedLines, unusedLinesAsync } from "../../analysis/rules/unused-lines.js";
export type { Counterexample } from "../../rules/check/difference.js";
export type { RuleFinding } from "../../rules/check/findings.js";
