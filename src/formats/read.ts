import { located } from "../base/errors.js";
import { host } from "../base/host.js";
import { complete, type Work } from "../base/job.js";
import { MemoryAccount } from "../pattern/memory-account.js";
import { MemoryBudget } from "../store/memory-budget.js";
import type { Store } from "../store/store.js";
import { readApgcode } from "./apgcode.js";
import { unpacking } from "./archive.js";
import { detectFormat } from "./detect.js";
import { withoutGrid } from "./embedded-rule.js";
import { type Excerpt, sourcesOf, wholeOf } from "./excerpt.js";
import { entryName } from "./lexicon.js";
import { readLife } from "./life.js";
import { readMacrocell } from "./macrocell-reader.js";
import { readMCell } from "./mcell.js";
import type { Pattern } from "./pattern.js";
import { readPlaintext } from "./plaintext.js";
import { readRle } from "./rle.js";
import { leadingRule } from "./rule-mention.js";
import { readShip } from "./ship-database.js";
import { type Detected, findSignature, type InputFormat } from "./signature.js";
import { type Accounts, READS_ALL, type ReadOptions, Source } from "./source.js";
import { Splitter } from "./splitter.js";
import { headAt } from "./text.js";

export type { InputFormat, Pattern, ReadOptions };

const READERS: Record<InputFormat, (source: Source, start: number) => Work<Pattern>> = {
  rle: readRle,
  mc: readMacrocell,
  cells: readPlaintext,
  lif: readLife,
  mcl: readMCell,
  apgcode: readApgcode,
  sss: readShip,
};

function* load(
  input: string | Uint8Array,
  options: ReadOptions,
  memory: number,
  account: MemoryAccount,
): Work<Excerpt> {
  const { file, takesFirstOfZip } = options;
  if (typeof input === "string") return yield* wholeOf({ text: input, file }, memory, account);
  const warnOfSeveral = (paths: readonly string[], zip: string | undefined): void =>
    options.onWarning?.(located(`only ${paths[0]} was read, of ${paths.length} patterns${READS_ALL}`, { file: zip }));
  const onSeveral = takesFirstOfZip ? warnOfSeveral : undefined;
  return yield* wholeOf(yield* unpacking(input, file, memory, { account, onSeveral }), memory, account);
}

function sourceOf(excerpt: Excerpt, options: ReadOptions, accounts: Accounts): Source {
  const { text, file, firstLine, embedded } = excerpt;
  const own = sourcesOf("the pattern", embedded);
  const onWarning = (message: string): void => options.onWarning?.(message);
  const first = embedded.at(0);
  let hasWarned = false;

  const openStore = (spec: string | undefined): Store => {
    if (first && spec !== undefined && !hasWarned && !own[0].find(withoutGrid(leadingRule(spec)))) {
      hasWarned = true;
      onWarning(located(`@RULE ${first.name} is not used: the pattern names ${spec}`, { file, line: first.firstLine }));
    }
    return options.openStore(spec ?? first?.name, [...own, ...excerpt.sources]);
  };
  const source = new Source(text, { file, openStore, onWarning }, accounts, firstLine);
  if (first && text.trim() === "") {
    throw source.error("this is a rule file, not a pattern: expected a pattern that names it as its rule");
  }
  return source;
}

/** The first pattern of a Lexicon page with an RLE or a macrocell file in it, which would otherwise pass for the page's one. */
function* firstOfMixedPage(source: Source, start: number): Work<Detected | undefined> {
  const { text } = source;
  if (entryName(headAt(text, start)) === undefined || !(yield* findSignature(text))) return undefined;
  const splitter = yield* Splitter.of(text);
  const [first, second] = [yield* splitter.next(), yield* splitter.next()];
  if (!first || !second) return undefined;
  source.warnOfMore(second.anchor);
  const detected = yield* detectFormat(source.rewritten(text.slice(0, first.end)));
  return { ...detected, end: first.end };
}

function* detect(source: Source, { format }: Excerpt): Work<Detected> {
  const start = source.text.length - source.text.trimStart().length;
  if (format) return { format, start };
  return (yield* firstOfMixedPage(source, start)) ?? (yield* detectFormat(source));
}

function* parse(source: Source, excerpt: Excerpt): Work<Pattern & { format: InputFormat }> {
  const { format, start, end, guess } = yield* detect(source, excerpt);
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
  return { ...pattern, name: pattern.name ?? excerpt.name, format };
}

/**
 * Reads a pattern in any format, packed or not. Its content decides which. No other job may use the store meanwhile,
 * and the tree is not pinned.
 */
export function* readingPattern(
  input: string | Uint8Array | Excerpt,
  options: ReadOptions,
): Work<Pattern & { format: InputFormat }> {
  const memory = options.memory ?? host.defaultMemory();
  const budget = new MemoryBudget(memory);
  const accounts = { passing: new MemoryAccount(budget), lasting: new MemoryAccount(budget) };
  try {
    const isWholeFile = typeof input === "string" || input instanceof Uint8Array;
    // The text of a collection stays in memory while its patterns run.
    if (!isWholeFile) accounts.lasting.add(input.bytes);
    const excerpt = isWholeFile ? yield* load(input, options, memory, accounts.passing) : input;
    return yield* parse(sourceOf(excerpt, options, accounts), excerpt);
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
