import { complete } from "../../base/job.js";
import { splitEmbeddedRules } from "../../formats/embedded-rule.js";
import { findOtherPattern } from "../../formats/signature.js";
import { decodeText, normalizeText } from "../../formats/text.js";
import { ruleNameOfFile } from "../../rules/file-names.js";
import type { RuleFile } from "../../rules/model/rule.js";
import type { Input } from "../shared/protocol.js";

/** A rule that comes alone begins within this many characters. */
const HEAD = 1 << 16;
const TITLE = /@RULE\s/i;

/** The rule files in an input that holds no pattern, whatever its name and whatever prose is around them. */
export function ruleFilesIn({ file, content }: Input): RuleFile[] {
  const textOf = (part: string | Uint8Array): string => (typeof part === "string" ? part : decodeText(part));
  if (file !== undefined && ruleNameOfFile(file)) return [{ file, text: textOf(content) }];
  if (!TITLE.test(textOf(content.slice(0, HEAD)))) return [];
  const whole = normalizeText(textOf(content));
  const text = /^>[> ]*@RULE\s/im.test(whole) ? whole.replace(/^>[> ]*/gm, "") : whole;
  const { pattern, rules } = splitEmbeddedRules(text, file);
  if (complete(findOtherPattern(pattern, 0)) !== undefined || /^[\dbo.A-X$]+!\s*$/m.test(pattern)) return [];
  const place = file ?? "the pasted rule";
  // A rule that is found after prose or a mark on its own line is left for the rule's parser to cut out.
  if (rules.length === 0) return /^\s*@(?:TABLE|TREE|COLORS)/im.test(text) ? [{ file: place, text }] : [];
  return rules.map(({ text, firstLine }) => ({ file: place, text, firstLine }));
}
