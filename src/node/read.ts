import { dirname } from "node:path";
import type { ParseOptions } from "../universe/open.js";
import { Universe } from "../universe/universe.js";
import { readBytes } from "./files.js";
import { readRuleFile, ruleSourcesFor } from "./rule-folders.js";

export interface ReadFileOptions extends ParseOptions {
  /** As for `Universe.parse`, or the path of a `.rule`, `.table` or `.tree` file. */
  readonly rule?: string;
  /** Folders to look for rules in, after the pattern's own. */
  readonly ruleFolders?: readonly string[];
}

/** The options for parsing a pattern that came from `folder`, or from no file. */
export function parseOptionsFor(folder: string | undefined, options: ReadFileOptions): ParseOptions {
  const [, path, suffix = ""] = /^(.+\.(?:rule|table|tree))(:[^:]*)?$/i.exec(options.rule ?? "") ?? [];
  return {
    ...options,
    sources: ruleSourcesFor(folder, options.ruleFolders ?? []),
    ruleFile: path === undefined ? undefined : { file: readRuleFile(path), suffix },
  };
}

/** Reads a pattern file, and finds its rule wherever the command would. */
export function readUniverse(path: string, options: ReadFileOptions = {}): Universe {
  return Universe.parse(readBytes(path), parseOptionsFor(dirname(path), { file: path, ...options }));
}
