// A pattern file names its rule, and whoever opens it looks that name up. The name may lead to another table, or to none.
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { withoutGrid } from "../formats/embedded-rule.js";
import type { Format, WriteOptions } from "../formats/write-options.js";
import type { Rule, RuleFile } from "../rules/model/rule.js";
import { isFile } from "./files.js";
import { ruleNamed } from "./read.js";
import { ruleSourcesFor } from "./rule-folders.js";

function troubleWith(rule: Rule, source: RuleFile, path: string, isEmbedded: boolean): string | undefined {
  const name = withoutGrid(rule.name);
  if (ruleNamed(name, []))
    return `will reopen under the built-in rule ${name}, not ${source.file}: give that another name`;
  if (isEmbedded) {
    if (!/\.gz$/i.test(path)) return undefined;
    return `holds the rule ${name}, but Golly looks for none inside a .gz file: for Golly, write a plain .rle`;
  }
  const wayOut = `write an .rle with --embed-rule, or put the table beside the file as ${name}.rule`;
  const found = ruleNamed(name, ruleSourcesFor(dirname(path), []));
  if (!found) {
    const hasOwnFile = source.firstLine === undefined && isFile(source.file);
    return hasOwnFile ? undefined : `lacks the rule ${name}, which has no file of its own: ${wayOut}`;
  }
  if (found.source?.text === source.text || isDeepStrictEqual(found.kernel, rule.kernel)) return undefined;
  return `will reopen under another table called ${name} (${found.source?.file}), not the one in ${source.file}: ${wayOut}`;
}

/** Warns if a pattern written to `path`, which is - for standard output, will not open again under its rule. */
export function warnOfReopening(rule: Rule, path: string, format: Format, options: WriteOptions): void {
  const { embedRule = false, onWarning } = options;
  // The writers of the formats that name no rule say so themselves.
  if (!onWarning || !rule.source || (format !== "rle" && format !== "mc")) return;
  const trouble = troubleWith(rule, rule.source, path, embedRule && format === "rle");
  if (trouble) onWarning(`${path === "-" ? "the output" : path} ${trouble}`);
}
