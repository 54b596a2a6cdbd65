import { dirname } from "node:path";
import { wrongArgument } from "../base/arguments.js";
import { HashLifeError } from "../base/errors.js";
import type { Work } from "../base/job.js";
import type { Rule, RuleFile, RuleSource } from "../rules/model/rule.js";
import { parseRule } from "../rules/parse.js";
import { type CollectionEntry, parseCollection } from "../universe/collection.js";
import { budgetOf, checkUniverseOptions, type ParseOptions } from "../universe/options.js";
import { Universe } from "../universe/universe.js";
import { checkPath, isFile, readBytes } from "./files.js";
import { readRuleFile, ruleSourcesFor } from "./rule-folders.js";

export interface ReadFileOptions extends ParseOptions {
  /** As for `Universe.parse`, or the path of a rule file. */
  readonly rule?: string;
  /** Folders to look for rules in, after the pattern's own. */
  readonly ruleFolders?: readonly string[];
}

/** @internal The rule that `spec` spells or names, if there is one. */
export function ruleNamed(spec: string, sources: readonly RuleSource[]): Rule | undefined {
  try {
    return parseRule(spec, sources);
  } catch (error) {
    if (error instanceof HashLifeError) return undefined;
    throw error;
  }
}

/**
 * The file that `rule` is the path of, if it is one, and any grid suffix after it. Without a rule's extension the path
 * must exist, and must not also be a rule: a file called `WireWorld` is more likely a pattern.
 */
function ruleFileOf(rule: string, sources: readonly RuleSource[], alreadyRead?: RuleFile): ParseOptions["ruleFile"] {
  const [, stem, suffix] = /^(.+)(:[^:/\\]*)$/.exec(rule) ?? [];
  const readings = [{ path: rule, suffix: "" }, ...(stem === undefined ? [] : [{ path: stem, suffix }])];
  const found =
    readings.find(({ path }) => /^.+\.(?:rule|table|tree)$/i.test(path)) ??
    readings.find(({ path }) => isFile(path) && !ruleNamed(path, sources));
  return (
    found && { file: alreadyRead?.file === found.path ? alreadyRead : readRuleFile(found.path), suffix: found.suffix }
  );
}

/**
 * @internal The options for parsing a pattern that came from `folder`, or from no file. `alreadyRead` is a rule file
 * that cannot be read again, since it came through a pipe.
 */
export function parseOptionsFor(
  folder: string | undefined,
  { ruleFolders, ...options }: ReadFileOptions,
  alreadyRead?: RuleFile,
): ParseOptions {
  const sources = ruleSourcesFor(folder, ruleFolders ?? []);
  return {
    ...options,
    sources,
    ruleFile: options.rule === undefined ? undefined : ruleFileOf(options.rule, sources, alreadyRead),
  };
}

/** The bytes of a pattern file, and the options that find its rule wherever the command would. */
function inputAt(path: string, options: ReadFileOptions): [Uint8Array, ParseOptions] {
  checkPath(path);
  checkUniverseOptions(options);
  const ruleFolders = options.ruleFolders ?? [];
  if (!Array.isArray(ruleFolders) || ruleFolders.some((folder) => typeof folder !== "string")) {
    throw wrongArgument("the option ruleFolders", ruleFolders, "a list of paths");
  }
  return [readBytes(path, budgetOf(options)), parseOptionsFor(dirname(path), { file: path, ...options })];
}

/** Reads a pattern file, and finds its rule wherever the command would. */
export function readUniverse(path: string, options: ReadFileOptions = {}): Universe {
  return Universe.parse(...inputAt(path, options));
}

/** Like `parseCollection`, for a file. Rules are found as in `readUniverse`. */
export function readCollection(path: string, options: ReadFileOptions = {}): IterableIterator<CollectionEntry> {
  return parseCollection(...inputAt(path, options));
}

/** @internal */
export function readingUniverse(path: string, options: ReadFileOptions): Work<Universe> {
  return Universe.parsing(...inputAt(path, options));
}
