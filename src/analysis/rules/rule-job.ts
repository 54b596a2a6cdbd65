// What the functions that take a rule have in common: finding the rule, a budget, and what is said at a limit.
import { checkOptions, wrongArgument } from "../../base/arguments.js";
import { HashLifeError } from "../../base/errors.js";
import { checkJobOptions, type Work } from "../../base/job.js";
import type { JobOptions } from "../../base/job-options.js";
import { MAX_MEMORY, MIN_MEMORY } from "../../base/limits.js";
import { formatSize } from "../../base/print-numbers.js";
import type { Claim } from "../../rules/check/residues.js";
import { warnOfDoubts } from "../../rules/doubts.js";
import type { Rule } from "../../rules/model/rule.js";
import { isOutOfMemory, MemoryBudget } from "../../store/memory-budget.js";
import { budgetOf, checkRuleOptions, chosenRule, type RuleOptions } from "../../universe/options.js";
import { checkUniverse, Universe } from "../../universe/universe.js";

/** A rule string, a rule's name, the text of a rule file, or a universe, which stands for its rule. */
export type RuleInput = string | Universe;

export interface RuleJobOptions extends RuleOptions, JobOptions {
  /** The budget of the search: bytes, or text such as `256M`. Default: that of a universe. */
  readonly memory?: number | bigint | string;
}

export function checkRuleJobOptions(options: RuleJobOptions): void {
  checkOptions(options);
  checkJobOptions(options);
  checkRuleOptions(options);
  if (!(budgetOf(options) >= MIN_MEMORY)) {
    throw wrongArgument("the option memory", options.memory, `at least ${formatSize(MIN_MEMORY)}`);
  }
}

/** A table that is loaded here gives its warning, unless `isQuiet`. That of a universe has given it already. */
export function ruleOf(input: RuleInput, options: RuleJobOptions, isQuiet = false): Rule {
  if (input instanceof Universe) {
    checkUniverse(input);
    return input.world.store.rule;
  }
  if (typeof input !== "string") throw wrongArgument("the rule", input, "a string or a Universe");
  const rule = chosenRule({ ...options, rule: input });
  if (!isQuiet) warnOfDoubts(rule, options.onWarning);
  return rule;
}

/** Does a search within the budget of the options. If a limit ends it, the error says that `task` could not be done. */
export function* searching<T>(task: string, options: RuleJobOptions, search: (claim: Claim) => Work<T>): Work<T> {
  const budget = new MemoryBudget(Math.min(budgetOf(options), MAX_MEMORY));
  const claim = (bytes: number): void => {
    if (budget.tryClaim(bytes)) return;
    throw new HashLifeError("memory-limit", `the search does not fit in ${formatSize(budget.limit)} of memory`);
  };
  try {
    // A job that has been stopped already stops here, however small the rule.
    yield;
    return yield* search(claim);
  } catch (error) {
    if (!isOutOfMemory(error) && !(error instanceof HashLifeError && error.code === "time-limit")) throw error;
    throw new HashLifeError(error.code, `too large to ${task}: ${error.reason}`);
  }
}
