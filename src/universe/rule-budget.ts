// Rules are compiled once and shared between stores, so no store's budget counts them. But loading a rule file takes
// several times its size, and so a file that is out of all proportion to the budget is refused before it is loaded.
import { HashLifeError } from "../base/errors.js";
import { formatSize } from "../base/print-numbers.js";
import type { RuleFile, RuleSource } from "../rules/model/rule.js";

/** Any budget allows this much for loading a rule: enough for a table of 300,000 lines. */
const FREE_BYTES = 48 * 2 ** 20;
/** Measured on tables, trees and lists of variables near the limits of a rule file. */
const BYTES_PER_CHARACTER = 3;
const BYTES_PER_LINE = 80;
const BYTES_PER_VARIABLE = 500;

function bytesToLoad(text: string): number {
  const lineEnd = text.includes("\n") ? "\n" : "\r";
  let lines = 1;
  for (let at = text.indexOf(lineEnd); at >= 0; at = text.indexOf(lineEnd, at + 1)) lines++;
  let variables = 0;
  for (const definition = /^[ \t]*var[ \t]/gim; definition.test(text); ) variables++;
  return BYTES_PER_CHARACTER * text.length + BYTES_PER_LINE * lines + BYTES_PER_VARIABLE * variables;
}

/** Gives the file back, or throws `memory-limit` if loading it would take more than a budget of `memory` bytes. */
export function fittingRuleFile(file: RuleFile, memory: number): RuleFile {
  const bytes = bytesToLoad(file.text);
  if (bytes <= Math.max(FREE_BYTES, memory)) return file;
  const reason = `the rule takes about ${formatSize(bytes)} to load, and does not fit in ${formatSize(memory)} of memory`;
  throw new HashLifeError("memory-limit", reason, { file: file.file, line: file.firstLine });
}

/** The same source, except that finding a file which is too large for the budget throws `memory-limit`. */
export function fittingSource(source: RuleSource, memory: number): RuleSource {
  function* findAll(name: string): Generator<RuleFile> {
    for (const file of source.findAll?.(name) ?? [source.find(name)]) if (file) yield fittingRuleFile(file, memory);
  }
  return {
    get place(): string {
      return source.place;
    },
    find: (name) => findAll(name).next().value,
    findAll,
  };
}
