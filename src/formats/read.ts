import { located } from "../base/errors.js";
import { host } from "../base/host.js";
import { complete, type Work } from "../base/job.js";
import { MemoryAccount } from "../pattern/memory-account.js";
import type { RuleSource } from "../rules/model/rule.js";
import { MemoryBudget } from "../store/memory-budget.js";
import type { Store } from "../store/store.js";
import { readApgcode } from "./apgcode.js";
import { unpacking } from "./archive.js";
import { detectFormat } from "./detect.js";
import { type NamedRule, splittingEmbeddedRules, withoutGrid } from "./embedded-rule.js";
import { readLife } from "./life.js";
import { checkTextFits, FREE_TEXT_BYTES } from "./limits.js";
import { readMacrocell } from "./macrocell-reader.js";
import { readMCell } from "./mcell.js";
import type { Pattern } from "./pattern.js";
import { readPlaintext } from "./plaintext.js";
import { readRle } from "./rle.js";
import { leadingRule } from "./rule-mention.js";
import type { InputFormat } from "./signature.js";
import { type Accounts, type ReadOptions, Source } from "./source.js";
import { decoding } from "./text.js";

export type { InputFormat, Pattern, ReadOptions };

const READERS: Record<InputFormat, (source: Source, start: number) => Work<Pattern>> = {
  rle: readRle,
  mc: readMacrocell,
  cells: readPlaintext,
  lif: readLife,
  mcl: readMCell,
  apgcode: readApgcode,
};

/** Those with exactly this name come first, and then those that differ in case. */
function rulesNamed(rules: readonly NamedRule[], name: string): NamedRule[] {
  const alike = rules.filter((rule) => rule.name.toLowerCase() === name.toLowerCase());
  return [...alike.filter((rule) => rule.name === name), ...alike.filter((rule) => rule.name !== name)];
}

function ruleSources(place: string, rules: readonly NamedRule[]): RuleSource[] {
  const findAll = (name: string): NamedRule[] => rulesNamed(rules, name);
  return rules.length === 0 ? [] : [{ place, find: (name) => findAll(name).at(0), findAll }];
}

interface Loaded {
  readonly text: string;
  /** What to call the text, which may be one file of a zip. */
  readonly file: string | undefined;
  readonly zippedRules: readonly NamedRule[];
}

/** A string is not counted against the budget, since the caller holds it in any case. */
function* load(
  input: string | Uint8Array,
  name: string | undefined,
  memory: number,
  account: MemoryAccount,
): Work<Loaded> {
  if (typeof input === "string") return { text: yield* decoding(input), file: name, zippedRules: [] };
  const { bytes, file, rules } = yield* unpacking(input, name, memory, account);
  let size = 0;
  const text = yield* decoding(bytes, (soFar) => {
    size = soFar;
    checkTextFits(size, memory, file);
  });
  account.add(Math.max(0, bytes.length + size - 2 * FREE_TEXT_BYTES));
  return { text, file, zippedRules: rules };
}

function* sourceOf({ text, file, zippedRules }: Loaded, options: ReadOptions, accounts: Accounts): Work<Source> {
  const { pattern, rules: embedded } = yield* splittingEmbeddedRules(text, file, accounts.passing);
  const sources = [...ruleSources("the pattern", embedded), ...ruleSources("the pattern's zip", zippedRules)];
  const onWarning = (message: string): void => options.onWarning?.(message);
  const first = embedded.at(0);
  let hasWarned = false;

  const openStore = (spec: string | undefined): Store => {
    if (
      first &&
      spec !== undefined &&
      !hasWarned &&
      rulesNamed(embedded, withoutGrid(leadingRule(spec))).length === 0
    ) {
      hasWarned = true;
      onWarning(located(`@RULE ${first.name} is not used: the pattern names ${spec}`, { file, line: first.firstLine }));
    }
    return options.openStore(spec ?? first?.name, sources);
  };
  const source = new Source(pattern, { file, openStore, onWarning }, accounts);
  if (first && pattern.trim() === "") {
    throw source.error("this is a rule file, not a pattern: expected a pattern that names it as its rule");
  }
  return source;
}

function* parse(source: Source): Work<Pattern & { format: InputFormat }> {
  const { format, start, end, guess } = yield* detectFormat(source);
  let pattern: Pattern;
  try {
    pattern = yield* READERS[format](end === undefined ? source : source.rewritten(source.text.slice(0, end)), start);
  } catch (error) {
    throw source.locate(error);
  }
  const doubt = pattern.tree.node === 0 ? { reason: "it has no live cell", offset: undefined } : source.doubt;
  if (guess !== undefined && doubt !== undefined && !source.isFormatCertain) {
    source.warn("guess", `guessed that this is ${guess}, but ${doubt.reason}: it may be no pattern`, doubt.offset);
  }
  return { ...pattern, format };
}

/**
 * Reads a pattern in any format, packed or not. Its content decides which. No other job may use the store meanwhile,
 * and the tree is not pinned.
 */
export function* readingPattern(
  input: string | Uint8Array,
  options: ReadOptions,
): Work<Pattern & { format: InputFormat }> {
  const memory = options.memory ?? host.defaultMemory();
  const budget = new MemoryBudget(memory);
  const accounts = { passing: new MemoryAccount(budget), lasting: new MemoryAccount(budget) };
  try {
    const source = yield* sourceOf(yield* load(input, options.file, memory, accounts.passing), options, accounts);
    return yield* parse(source);
  } catch (error) {
    accounts.lasting.close();
    throw error;
  } finally {
    accounts.passing.close();
  }
}

export function readPattern(input: string | Uint8Array, options: ReadOptions): Pattern & { format: InputFormat } {
  return complete(readingPattern(input, options));
}
