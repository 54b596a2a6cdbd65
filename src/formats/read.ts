import { located } from "../base/errors.js";
import type { Work } from "../base/job.js";
import type { RuleSource } from "../rules/model/rule.js";
import type { Store } from "../store/store.js";
import { readApgcode } from "./apgcode.js";
import { type Unpacked, unpack } from "./archive.js";
import { detectFormat, type InputFormat } from "./detect.js";
import { type NamedRule, splitEmbeddedRules, withoutGrid } from "./embedded-rule.js";
import { readLife } from "./life.js";
import { readMacrocell } from "./macrocell-reader.js";
import { withoutMarkup } from "./markup.js";
import { readMCell } from "./mcell.js";
import type { Pattern } from "./pattern.js";
import { readPlaintext } from "./plaintext.js";
import { readRle } from "./rle.js";
import { type ReadOptions, Source } from "./source.js";
import { decodeText, normalizeText } from "./text.js";

export type { InputFormat, Pattern, ReadOptions };

const READERS: Record<InputFormat, (source: Source, start: number) => Pattern> = {
  rle: readRle,
  mc: readMacrocell,
  cells: readPlaintext,
  lif: readLife,
  mcl: readMCell,
  apgcode: readApgcode,
};

function findRule(rules: readonly NamedRule[], name: string): NamedRule | undefined {
  return (
    rules.find((rule) => rule.name === name) ?? rules.find((rule) => rule.name.toLowerCase() === name.toLowerCase())
  );
}

function ruleSources(place: string, rules: readonly NamedRule[]): RuleSource[] {
  return rules.length === 0 ? [] : [{ place, find: (name) => findRule(rules, name) }];
}

function textOf(input: string | Uint8Array, file: string | undefined): Omit<Unpacked, "bytes"> & { text: string } {
  if (typeof input === "string") return { text: input, file, rules: [] };
  const { bytes, ...rest } = unpack(input, file);
  return { text: decodeText(bytes), ...rest };
}

/** Reads a pattern in any format, packed or not. Its content decides which. */
export function readPattern(input: string | Uint8Array, options: ReadOptions): Pattern & { format: InputFormat } {
  const { text, file, rules: zipped } = textOf(input, options.file);
  const { pattern, rules: embedded } = splitEmbeddedRules(withoutMarkup(normalizeText(text)), file);
  const sources = [...ruleSources("the pattern", embedded), ...ruleSources("the pattern's zip", zipped)];
  const onWarning = (message: string): void => options.onWarning?.(message);

  const openStore = (spec: string | undefined): Store => {
    const first = embedded.at(0);
    if (first !== undefined && spec !== undefined && findRule(embedded, withoutGrid(spec)) === undefined) {
      onWarning(located(`@RULE ${first.name} is not used: the pattern names ${spec}`, { file, line: first.firstLine }));
    }
    return options.openStore(spec ?? first?.name, sources);
  };
  const source = new Source(pattern, { file, openStore, onWarning });
  if (embedded.length > 0 && pattern.trim() === "") {
    throw source.error("this is a rule file, not a pattern: expected a pattern that names it as its rule");
  }
  const { format, start } = detectFormat(source);
  try {
    return { ...READERS[format](source, start), format };
  } catch (error) {
    throw source.locate(error);
  }
}

export function* readingPattern(
  input: string | Uint8Array,
  options: ReadOptions,
): Work<Pattern & { format: InputFormat }> {
  yield;
  return readPattern(input, options);
}
