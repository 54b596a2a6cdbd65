// The work of the command `rule`.
import { checkJump } from "../../algorithms/jump.js";
import { checkingRule } from "../../analysis/rules/check.js";
import { comparingRules } from "../../analysis/rules/compare.js";
import { writingRuleTree } from "../../analysis/rules/tree.js";
import { findingUnusedLines } from "../../analysis/rules/unused-lines.js";
import { HashLifeError } from "../../base/errors.js";
import { runAsync, runSync, type Work } from "../../base/job.js";
import { isSameFile, statOf } from "../../node/files.js";
import { checkWritable, writeAtomically } from "../../node/output.js";
import { parseOptionsFor, ruleNamed } from "../../node/read.js";
import { ringForTree } from "../../rules/check/tree-file.js";
import { ringOf } from "../../rules/check/tree-order.js";
import { warnOfDoubts } from "../../rules/doubts.js";
import { ruleNameOfFile } from "../../rules/file-names.js";
import type { Rule } from "../../rules/model/rule.js";
import { chosenRule, type ParseOptions, ruleSources } from "../../universe/options.js";
import type { Universe } from "../../universe/universe.js";
import { asUsage, raiseStatus, STATUSES, UsageError } from "../shared/failures.js";
import type { Flags } from "../shared/flags.js";
import { type Limits, withProgressBar } from "../shared/job.js";
import { loadPattern, pipedRule } from "../shared/load.js";
import { print, toJson, warn } from "../shared/print.js";
import { standardError, standardOutput } from "../shared/streams.js";
import { describeRule } from "./rule-report.js";

export interface RuleFlags extends Flags {
  readonly usedBy?: string;
  readonly generations?: bigint;
  readonly against?: string;
  readonly output?: string;
}

/** Loading a rule has no pause, but inside a job the time limit stops it. */
function withinLimits<T>(limits: Limits, load: () => T): T {
  function* work(): Work<T> {
    yield;
    return load();
  }
  return runSync(work(), limits);
}

/** How to find a rule. There is no pattern to look beside, so a name that is found nowhere else may be a file here. */
async function lookUp(
  spec: string,
  flags: Flags,
  limits: Limits,
): Promise<{ options: ParseOptions; folders: string[] }> {
  const piped = await pipedRule(spec, limits);
  const within = (folders: string[]): { options: ParseOptions; folders: string[] } => ({
    options: parseOptionsFor(undefined, { rule: spec, ruleFolders: folders, memory: flags.memory }, piped),
    folders,
  });
  const usual = within([...(flags.rules ?? [])]);
  const isFound = usual.options.ruleFile ?? withinLimits(limits, () => ruleNamed(spec, ruleSources(usual.options, [])));
  return isFound ? usual : within([...usual.folders, "."]);
}

/** `blamed` is named in an error that is not in a file. */
async function loadRule(spec: string, flags: Flags, limits: Limits, blamed?: string): Promise<Rule> {
  const { options } = await lookUp(spec, flags, limits);
  try {
    return withinLimits(limits, () => chosenRule(options));
  } catch (error) {
    if (!(error instanceof HashLifeError) || error.code !== "bad-input" || error.file !== undefined) throw error;
    throw new UsageError(blamed === undefined ? error.reason : `${blamed}: ${error.reason}`);
  }
}

/** The pattern under the rule, on its own grid. The rule's doubts are left to the findings. */
async function loadUser(pattern: string, spec: string, flags: Flags, limits: Limits): Promise<Universe> {
  const { options, folders } = await lookUp(spec, flags, limits);
  const warnings = new Set<string>();
  const onWarning = (message: string): void => void warnings.add(message);
  const extra = { rule: spec, ruleFile: options.ruleFile, keepsGrid: true, onWarning };
  const universe = await loadPattern(pattern, { ...flags, rules: folders }, limits, extra);
  warnOfDoubts(universe.world.store.rule, (message) => warnings.delete(message));
  for (const message of warnings) warn(message);
  return universe;
}

/** Refuses, before any work is done, an output that could not be written or that would replace an input. */
function checkOutput(output: string, inputs: ReadonlyArray<string | undefined>): void {
  if (!/\.rule$/i.test(output) || !/^[^\s:]+$/.test(ruleNameOfFile(output) ?? "")) {
    throw new UsageError(`-o: found ${output}, expected Name.rule, with no blank or colon in the name`);
  }
  checkWritable(output);
  if (inputs.some((input) => input !== undefined && statOf(input) && isSameFile(output, input))) {
    throw new UsageError(`-o would overwrite ${output}, which is being read: give the tree another name`);
  }
}

export async function checkRule(spec: string, flags: RuleFlags, limits: Limits): Promise<void> {
  const { usedBy, generations, against, output } = flags;
  if ((usedBy === undefined) !== (generations === undefined)) throw new UsageError("--used-by and -g go together");
  asUsage(() => checkJump(generations ?? 0n), "-g");
  const universe = usedBy === undefined ? undefined : await loadUser(usedBy, spec, flags, limits);
  const rule = universe?.world.store.rule ?? (await loadRule(spec, flags, limits));
  const other = against === undefined ? undefined : await loadRule(against, flags, limits, "--against");
  if (universe && rule.family !== "table")
    warn(`--used-by: ${rule.name} is not run from a table, so it has no lines to list`);
  if (other) {
    if (other.kernel !== rule.kernel) warnOfDoubts(other, warn);
    for (const each of [rule, other]) asUsage(() => ringOf(each, "compared"), "--against");
  }
  if (output !== undefined) asUsage(() => ringForTree(rule), "-o");
  if (output !== undefined && output !== "-") checkOutput(output, [rule.source?.file, other?.source?.file, usedBy]);

  const options = { memory: flags.memory, onWarning: warn };
  const check = await runAsync(checkingRule(rule, options), limits);
  const comparison = other && (await runAsync(comparingRules(rule, other, options), limits));
  const unreachable = check.findings.filter(({ kind }) => kind === "unreachable").length;
  const unusedLines =
    universe &&
    (await withProgressBar(limits, (job) =>
      runAsync(findingUnusedLines(universe, generations ?? 0n, job, unreachable), job),
    ));
  if (output !== undefined) {
    const text = await runAsync(writingRuleTree(rule, { ...options, name: ruleNameOfFile(output) }), limits);
    if (output === "-") standardOutput.write(text);
    else writeAtomically(output, text);
  }

  if (comparison?.equal === false) raiseStatus(STATUSES["answered-no"]);
  const result = { ...check, unusedLines, ...comparison };
  print(
    flags.json ? toJson(result) : describeRule(result, rule, other),
    output === "-" ? standardError : standardOutput,
  );
}
